"""How far a figure may be off: bootstrap intervals, a paired test, and the interval of a judged share."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from factloom.errors import InputError
from factloom.evaluation.results import Counts, Figures, Floats, Result

LEVEL = 0.95
RESAMPLES = 2_000
_TIE = 1e-12


class Interval(NamedTuple):
    low: float
    high: float


class Comparison(NamedTuple):
    difference: float  # the first system's F1 less the second's
    interval: Interval
    p_value: float  # two-sided


def bootstrap(result: Result, *, seed: int = 0, resamples: int = RESAMPLES) -> dict[str, Interval]:
    """Efron's percentile intervals of precision, recall, F1 and any AUC. Passages are drawn; the threshold stays."""
    random, counts = np.random.default_rng(seed), np.array(result.counts, dtype=float)
    drawn = []
    for _ in range(resamples):
        weights = _weights(random, len(counts))
        area = [result.curve(weights).auc] if result.has_curve else []
        drawn.append([*Counts(*weights @ counts).figures, *area])
    return dict(zip((*Figures._fields, "auc"), map(_middle, np.array(drawn).T), strict=False))


def paired_test(first: Result, second: Result, *, seed: int = 0, resamples: int = RESAMPLES) -> Comparison:
    """Whether two systems differ in F1 on the same passages.

    The p-value is by approximate randomisation (Noreen, 1989): each passage's two outputs change sides at random.
    The interval is from a bootstrap that draws the same passages for both.
    """
    if [outcome.passage for outcome in first.outcomes] != [outcome.passage for outcome in second.outcomes]:
        raise InputError(f"{first.system} and {second.system} cannot be paired. Score both on the same passages.")
    random = np.random.default_rng(seed)
    ours, theirs = np.array(first.counts, dtype=float), np.array(second.counts, dtype=float)
    gaps, sums = theirs - ours, (ours.sum(axis=0), theirs.sum(axis=0))
    difference, as_large, drawn = first.f1 - second.f1, 0, []
    for _ in range(resamples):
        moved = random.integers(0, 2, len(ours)) @ gaps
        as_large += abs(_f1(sums[0] + moved) - _f1(sums[1] - moved)) >= abs(difference) - _TIE
        weights = _weights(random, len(ours))
        drawn.append(_f1(weights @ ours) - _f1(weights @ theirs))
    return Comparison(difference, _middle(np.array(drawn)), (as_large + 1) / (resamples + 1))


def wilson(right: int, judged: int) -> Interval:
    """Wilson's score interval of a share, which holds up for small samples and near 0 and 1."""
    if not judged:
        return Interval(0.0, 1.0)
    square = NormalDist().inv_cdf((1 + LEVEL) / 2) ** 2
    middle = (right + square / 2) / (judged + square)
    reach = math.sqrt(square * (right * (judged - right) / judged + square / 4)) / (judged + square)
    return Interval(max(middle - reach, 0.0), min(middle + reach, 1.0))


def _weights(random: np.random.Generator, size: int) -> Floats:
    return np.bincount(random.integers(0, size, size), minlength=size).astype(float)


def _f1(counts: Floats) -> float:
    return float(Counts(*counts).figures.f1)


def _middle(values: Floats) -> Interval:
    return Interval(*map(float, np.quantile(values, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])))
