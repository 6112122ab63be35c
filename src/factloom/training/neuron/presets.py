"""The sizes and the optimiser: the paper's (section 4.4), and a set that trains on a laptop in minutes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import torch
from torch import nn

from factloom.extractors.neuron.network import Shape


@dataclass(frozen=True, kw_only=True)
class Preset:
    shape: Shape
    read: int  # the words that have a vector
    written: int  # those of them that the decoder can write without copying
    optimiser: Callable[[Iterable[nn.Parameter]], torch.optim.Optimizer]
    pace: Callable[[float], float]  # the share of the learning rate, by the share of the run that is done
    steps: int
    most_epochs: int | None = None  # so that few pairs get fewer steps
    batch: int = 64  # instances


def _decayed(done: float) -> float:
    """The paper gives the decay, 0.7, but not its times. Here it comes at each tenth of the run's second half."""
    return 0.7 ** max(int(10 * done) - 4, 0)


PRESETS = {
    "paper": Preset(
        shape=Shape(width=300, hidden=256, layers=3, dropout=0.3, additive=True),
        read=50_000,
        written=50_000,
        optimiser=lambda parameters: torch.optim.SGD(parameters, lr=1.0),
        pace=_decayed,
        steps=100_000,
    ),
    "small": Preset(
        shape=Shape(width=96, hidden=128, layers=1, dropout=0.2, additive=False),
        read=8_000,
        written=300,
        optimiser=lambda parameters: torch.optim.AdamW(parameters, lr=5e-3, betas=(0.9, 0.98), fused=True),
        pace=lambda done: min(0.1 + 30 * done, 1.0, 1.5 * (1 - done)),
        steps=3_000,
        most_epochs=12,
    ),
}
