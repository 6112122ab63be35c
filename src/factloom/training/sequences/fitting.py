"""Batches and an optimiser for the sequence taggers."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from factloom.extractors.sessions import Integers
from factloom.training.descent import descend, mixed_precision
from factloom.training.steps import OnStep, rounded

IGNORED = -100  # the target of padding, as torch's losses know it


@dataclass(frozen=True)
class Plan:
    epochs: int
    seed: int = 0


def padded(arrays: Sequence[Integers], fill: int = 0) -> Tensor:
    """The arrays as the rows of one tensor."""
    rows = np.full((len(arrays), rounded(max(map(len, arrays))), *arrays[0].shape[1:]), fill)
    for row, array in zip(rows, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(rows)


def fit(
    rates: Sequence[tuple[Sequence[nn.Parameter], float]],
    loss_of: Callable[[list[int]], Tensor],
    lengths: Sequence[int],
    batch_size: int,
    plan: Plan,
    on_step: OnStep,
) -> None:
    """Train each group of parameters at its rate. `loss_of` gets the numbers of a batch's examples.

    `batch_size` counts what `lengths` counts, with the padding.
    """
    optimiser = torch.optim.AdamW([{"params": own, "lr": rate} for own, rate in rates], betas=(0.9, 0.98), fused=True)
    batches = _batches(lengths, batch_size, plan)
    descend(optimiser, batches, len(batches), mixed_precision()(loss_of), on_step)


def _batches(lengths: Sequence[int], batch_size: int, plan: Plan) -> list[list[int]]:
    """Every epoch's batches, each of examples that are about equally long."""
    chance = random.Random(plan.seed)
    batches: list[list[int]] = []
    for _ in range(plan.epochs):
        order = sorted(range(len(lengths)), key=lambda at: (-rounded(lengths[at]), chance.random()))
        epoch, start = [], 0
        while start < len(order):
            count = max(1, batch_size // rounded(lengths[order[start]]))
            epoch.append(order[start : start + count])
            start += count
        chance.shuffle(epoch)
        batches += epoch
    return batches
