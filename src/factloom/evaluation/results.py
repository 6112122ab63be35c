"""What scoring gives: counts for each passage at each confidence, from which every figure and curve follows."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factloom.records import Fact, Passage

Floats = NDArray[np.float64]
EVERY = -math.inf  # the threshold that keeps every fact
RIGHT = 0.75  # where a benchmark gives part of a point, the least that counts as right
_TIE = 1e-12  # sums of fractions differ in their last digits


class Figures(NamedTuple):
    precision: float
    recall: float
    f1: float


class Counts(NamedTuple):
    """Precision is `correct / predicted` and recall `found / gold`. Some benchmarks give part of a point."""

    correct: float = 0
    predicted: float = 0
    found: float = 0
    gold: float = 0

    @property
    def figures(self) -> Figures:
        precision = self.correct / self.predicted if self.predicted else 0.0
        recall = self.found / self.gold if self.gold else 0.0
        return Figures(precision, recall, 2 * precision * recall / (precision + recall) if precision + recall else 0.0)


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(math.fsum, zip(*counts, strict=True)))


def micro_average(groups: Iterable[Counts]) -> Figures:
    """The figures of the pooled counts: every prediction weighs the same."""
    return total(groups).figures


def macro_average(groups: Iterable[Counts]) -> Figures:
    """The mean of the groups' figures: every group weighs the same."""
    columns = list(zip(*(group.figures for group in groups), strict=True))
    return Figures(*map(fmean, columns)) if columns else Counts().figures


@dataclass(frozen=True)
class Matching:
    """How the facts that a threshold keeps compare with one passage's gold."""

    counts: Counts
    credits: Sequence[float | None]  # for each fact from 0 to 1; None where it is not kept, or counts for nothing
    found: Sequence[float]  # for each gold fact from 0 to 1, then for those of any second labelling


@dataclass(frozen=True)
class Outcome:
    """One passage of a benchmark, with a system's facts."""

    passage: Passage
    group: str
    facts: Sequence[Fact]
    gold: float
    steps: Sequence[tuple[float, Counts]]  # at each confidence among the facts, the highest first

    def at(self, threshold: float) -> Counts:
        kept = [counts for confidence, counts in self.steps if confidence >= threshold]
        return kept[-1] if kept else Counts(gold=self.gold)


@dataclass(frozen=True)
class Curve:
    """Precision and recall at each threshold, the highest threshold first."""

    thresholds: Floats
    precision: Floats
    recall: Floats

    @property
    def auc(self) -> float:
        """The area by trapezoids, from recall 0 and precision 1."""
        precision, recall = np.append(1, self.precision), np.append(0, self.recall)
        return float(np.diff(recall) @ (precision[1:] + precision[:-1]) / 2)

    @property
    def best_threshold(self) -> float:
        """The lowest threshold with the best F1."""
        if not len(self.thresholds):
            return EVERY
        f1 = 2 * self.precision * self.recall / np.maximum(self.precision + self.recall, _TIE)
        return float(self.thresholds[f1 >= f1.max() - _TIE][-1])


@dataclass(frozen=True)
class Result:
    """A system's score. Where the benchmark ranks, the figures are those of the best threshold on these very data."""

    system: str
    outcomes: Sequence[Outcome]
    ranked: bool
    unmatched: int = 0  # facts about passages that the gold lacks; they count for nothing
    default: "Result | None" = None  # where this is at the best threshold: an engine's score at its own
    best: "Result | None" = None  # where this is of all the facts given: the score at the best threshold

    @property
    def has_curve(self) -> bool:
        return self.ranked or self.best is not None

    @cached_property
    def threshold(self) -> float:
        return self.curve().best_threshold if self.ranked else EVERY

    @cached_property
    def counts(self) -> list[Counts]:
        """Each passage's counts at `threshold`."""
        return [outcome.at(self.threshold) for outcome in self.outcomes]

    @cached_property
    def figures(self) -> Figures:
        return micro_average(self.counts)

    @property
    def precision(self) -> float:
        return self.figures.precision

    @property
    def recall(self) -> float:
        return self.figures.recall

    @property
    def f1(self) -> float:
        return self.figures.f1

    @property
    def auc(self) -> float | None:
        """The area under the precision-recall curve, where the benchmark has one."""
        return self.curve().auc if self.has_curve else None

    def groups(self) -> dict[str, Counts]:
        """The counts of each group of passages, such as a domain."""
        grouped = defaultdict(list)
        for outcome, counts in zip(self.outcomes, self.counts, strict=True):
            grouped[outcome.group].append(counts)
        return {group: total(grouped[group]) for group in sorted(grouped)}

    def curve(self, weights: Floats | None = None) -> Curve:
        """The precision-recall curve. `weights` says how often each passage counts, for resampling."""
        confidence, owner, gains, gold = (self.best or self)._gains
        weights = np.ones(len(gold)) if weights is None else weights
        last = np.diff(confidence, append=EVERY) != 0
        correct, predicted, found = np.cumsum(gains * weights[owner], axis=1)[:, last]
        precision = np.divide(correct, predicted, out=np.ones(len(correct)), where=predicted > _TIE)
        return Curve(confidence[last], precision, found / max(float(gold @ weights), _TIE))

    @cached_property
    def _gains(self) -> tuple[Floats, NDArray[np.int64], Floats, Floats]:
        """What each step adds to the counts, by falling confidence."""
        rows = []
        for owner, outcome in enumerate(self.outcomes):
            before = Counts()
            for confidence, counts in outcome.steps:
                rows.append((confidence, owner, *(now - was for now, was in zip(counts[:3], before[:3], strict=True))))
                before = counts
        table = np.array(sorted(rows, reverse=True), dtype=float).reshape(-1, 5).T
        return table[0], table[1].astype(np.int64), table[2:], np.array([o.gold for o in self.outcomes], dtype=float)

    def __str__(self) -> str:
        text = f"{self.system}: precision {self.precision:.4f}, recall {self.recall:.4f}, F1 {self.f1:.4f}"
        text += f", AUC {self.auc:.4f}" if self.has_curve else ""
        return text + (f"; at its own threshold F1 {self.default.f1:.4f}" if self.default else "")
