from itertools import repeat

import pytest
import torch

from factloom.errors import ModelError
from factloom.training.descent import descend


def descended(slope, steps):
    weight = torch.nn.Parameter(torch.zeros(()))
    optimiser = torch.optim.SGD([weight], lr=2.0)
    descend(optimiser, repeat(slope), steps, weight.mul, lambda *_: None, pace=lambda step, total: 1 - step / total)
    return weight.item()


def test_each_step_is_clipped_and_paced():
    assert descended(100.0, 4) == pytest.approx(-2 * (1 + 0.75 + 0.5 + 0.25))


def test_a_run_that_diverges_is_stopped():
    with pytest.raises(ModelError, match="diverged"):
        descended(torch.nan, 4)
