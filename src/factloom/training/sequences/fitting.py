"""The training loop of the sequence taggers."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from factloom.extractors.tagger.inputs import Integers
from factloom.training.loop import has_bfloat16

IGNORED = -100  # the target of padding, as torch's losses know it
OnStep = Callable[[int, int, float], None]  # gets the step, the total and the loss
_WARM_UP = 0.05
_LENGTH_STEP = 4


@dataclass(frozen=True)
class Plan:
    epochs: int
    seed: int = 0


def rounded(size: int, step: int = _LENGTH_STEP) -> int:
    """The size, rounded up: a CPU's kernels are compiled anew for each shape."""
    return -(-size // step) * step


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
    halved = has_bfloat16(torch.device("cpu"))
    for step, batch in enumerate(batches):
        pace = min((step + 1) / (_WARM_UP * len(batches)), (1 - step / len(batches)) / (1 - _WARM_UP), 1)
        for group, (_, rate) in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * pace
        with torch.autocast("cpu", torch.bfloat16, enabled=halved):
            loss = loss_of(batch)
        loss.backward()
        nn.utils.clip_grad_norm_([parameter for own, _ in rates for parameter in own], 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        on_step(step + 1, len(batches), loss.item())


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
