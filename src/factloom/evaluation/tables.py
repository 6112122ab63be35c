"""Scores as rows, for the command line and the report alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from factloom.errors import InputError
from factloom.evaluation.benchmark import Benchmark
from factloom.evaluation.classification import Classification
from factloom.evaluation.intervals import bootstrap, paired_test
from factloom.evaluation.mistakes import (
    SAMPLE,
    Mistake,
    by_system,
    count_kinds,
    find_mistakes,
    gold_as_mistakes,
    sample_mistakes,
)
from factloom.evaluation.pooling import DEFAULT_K, pooled_figures
from factloom.evaluation.results import EVERY, Result, macro_average, micro_average

Row = dict[str, Any]


@dataclass(frozen=True)
class FactTables:
    """The tables of some systems on one benchmark. Each of the others is compared with the first."""

    benchmark: Benchmark[Any]
    results: Sequence[Result]
    yardsticks: Sequence[Result] = ()  # baselines and agreement, which only `scores` and `groups` list
    intervals: bool = False
    k: int = DEFAULT_K
    sample_size: int = SAMPLE
    seed: int = 0

    def scores(self) -> Iterator[Row]:
        yield from (self._figures(result) | _thresholds(result) for result in self.results)
        yield from map(self._figures, self.yardsticks)

    def groups(self) -> Iterator[Row]:
        """Each group's figures, then their averages. Where the gold has no groups, each passage is one."""
        for result in (*self.results, *self.yardsticks):
            named = {group: counts for group, counts in result.groups().items() if group}
            for group, counts in named.items():
                details = self.benchmark.details(result, group)
                yield {"system": result.system, "group": group, **counts.figures._asdict(), **details}
            parts = list(result.groups().values()) if named else result.counts
            for name, average in (("micro", micro_average), ("macro", macro_average)):
                yield {"system": result.system, "group": f"{name} average", **average(parts)._asdict()}

    def curve(self) -> Iterator[Row]:
        if not self.benchmark.has_curve:
            raise InputError(f"{self.benchmark.title} takes no confidences, so it has no curve. Use CaRB for one.")
        for result in self.results:
            curve = result.curve()
            for point in zip(curve.thresholds.tolist(), curve.precision.tolist(), curve.recall.tolist(), strict=True):
                yield {"system": result.system, **dict(zip(("threshold", "precision", "recall"), point, strict=True))}

    def compare(self) -> Iterator[Row]:
        if len(self.results) < 2:
            raise InputError("A paired test takes two systems. Name another file, or another --engine.")
        first, *others = self.results
        for other in others:
            difference, (low, high), p_value = paired_test(first, other, seed=self.seed)
            gap = {"f1_difference": difference, "f1_difference_low": low, "f1_difference_high": high}
            yield {"system": first.system, "against": other.system, **gap, "p_value": p_value}

    def pooled(self) -> Iterator[Row]:
        for result, figures in zip(self.results, pooled_figures(self.benchmark, self.results, self.k), strict=True):
            yield {"system": result.system, **figures._asdict(), "k": self.k}

    def errors(self) -> Iterator[Row]:
        """The kinds of error in a sample of each system's, then by which of the first two systems made them.

        The last row has the shares among all gold facts, to read the others against.
        """
        names = [result.system for result in self.results]
        sets = list(zip(names, self._mistakes, strict=True))
        if len(names) > 1:
            makers = (f"both {names[0]} and {names[1]}", f"only {names[0]}", f"only {names[1]}")
            sets += zip(makers, by_system(*self._mistakes[:2]), strict=True)
        for maker, mistakes in sets:
            sample = self._sample(mistakes)
            wrong = sum(mistake.side == "wrong" for mistake in mistakes)
            sizes = {"wrong": wrong, "missed": len(mistakes) - wrong, "sampled": len(sample)}
            yield {"made_by": maker, **sizes, **count_kinds(sample)}
        usual = count_kinds(gold_as_mistakes(self.benchmark)) | {"polarity": None, "boundary": None}
        yield {"made_by": "(all gold facts)", **dict.fromkeys(("wrong", "missed", "sampled")), **usual}

    def mistakes(self) -> Iterator[Row]:
        for result, sample in zip(self.results, self.samples(), strict=True):
            for one in sample:
                about = {"error": one.side, "fact": one.fact, "nearest": one.nearest, "kinds": ", ".join(one.kinds)}
                yield {"system": result.system, "id": one.passage.id, **about, **dict(one.passage.fields.items())}

    def samples(self) -> list[list[Mistake]]:
        """Each system's sampled errors."""
        return list(map(self._sample, self._mistakes))

    def _figures(self, result: Result) -> Row:
        row: Row = {"system": result.system, **result.figures._asdict(), "auc": result.auc}
        for name, interval in bootstrap(result, seed=self.seed).items() if self.intervals else ():
            row |= {f"{name}_low": interval.low, f"{name}_high": interval.high}
        return row | self.benchmark.details(result)

    def _sample(self, mistakes: list[Mistake]) -> list[Mistake]:
        return sample_mistakes(mistakes, self.sample_size, seed=self.seed)

    @cached_property
    def _mistakes(self) -> list[list[Mistake]]:
        return [find_mistakes(self.benchmark, result) for result in self.results]


@dataclass(frozen=True)
class LabelTables:
    """The tables of some labellings of one finite population."""

    results: Sequence[Classification]

    def scores(self) -> Iterator[Row]:
        for result in self.results:
            macro = {f"macro_{name}": value for name, value in result.macro._asdict().items()}
            agreement = {"accuracy": result.accuracy, "kappa": result.kappa}
            yield {"system": result.system, **result.micro._asdict(), **macro, **agreement}

    def labels(self) -> Iterator[Row]:
        for result in self.results:
            for label in result.labels:
                own = result.confusion(label)
                rates = {"true_negative_rate": own.true_negative_rate, "false_positive_rate": own.false_positive_rate}
                ranks = label in result.scores and own.counts.gold and own.true_negative_rate is not None
                figures = {**own.counts.figures._asdict(), **rates, "auc": result.roc(label).auc if ranks else None}
                yield {"system": result.system, "label": label, **figures, **own._asdict()}

    def confusion(self) -> Iterator[Row]:
        """The cells of the matrix that are not empty."""
        for result in self.results:
            for (gold, predicted), count in sorted(result.matrix.items()):
                yield {"system": result.system, "gold": gold, "predicted": predicted, "count": count}

    def roc(self) -> Iterator[Row]:
        if not any(result.scores for result in self.results):
            raise InputError("ROC needs scores. Give the predictions a column named `score`, or `score:LABEL`.")
        for result in self.results:
            for label in result.scores:
                for threshold, rate, recall in zip(*result.roc(label)[:3], strict=True):
                    point = {"threshold": threshold, "false_positive_rate": rate, "recall": recall}
                    yield {"system": result.system, "label": label, **point}


def _thresholds(result: Result) -> Row:
    """The best threshold, and the figures at whichever of the set and the best one does not lead the row."""
    row: Row = {}
    for prefix, own in (("", result), ("default_", result.default), ("best_", result.best)):
        if own and prefix:
            row |= {prefix + name: value for name, value in own.figures._asdict().items()}
        if own and own.threshold != EVERY:
            row[f"{prefix}threshold"] = own.threshold
    return row


def shown(row: Row) -> dict[str, str]:
    """A row for people: three decimals, with each interval beside its figure."""
    cells = {}
    for name, value in row.items():
        if name.endswith(("_low", "_high")):
            continue
        cells[name] = f"{value:.3f}" if isinstance(value, float) else "" if value is None else str(value)
        if name == "mean_words":
            cells[name] = f"{value:.0f}"
        elif name == "p_value" and value < 0.001:
            cells[name] = "< 0.001"
        elif cells[name] and f"{name}_low" in row:
            cells[name] += f" ({row[f'{name}_low']:.3f} to {row[f'{name}_high']:.3f})"
    return cells
