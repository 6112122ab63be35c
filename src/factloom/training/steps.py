"""The arithmetic of a training run. It needs no torch."""

from collections.abc import Callable

OnStep = Callable[[int, int, float], None]  # gets the step, the total and the loss
Pace = Callable[[int, int], float]  # the share of the peak learning rate, by the step and the total


def rise_and_fall(step: int, total: int, warm_up: float = 0.05) -> float:
    """A `Pace` that rises over the first `warm_up` of the run, and then falls to nothing."""
    return min((step + 1) / (warm_up * total), (1 - step / total) / (1 - warm_up), 1)


def rounded(size: int, step: int = 4) -> int:
    """The size, rounded up: a CPU's kernels are compiled anew for each shape."""
    return -(-size // step) * step
