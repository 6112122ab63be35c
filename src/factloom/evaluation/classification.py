"""Labels for a finite population, where true negatives can be counted: the confusion matrix, rates and ROC."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import NamedTuple

from factloom.errors import InputError, needs_extra
from factloom.evaluation.results import Counts, Figures, macro_average, micro_average

NOT_FINITE = (
    "True negatives can be counted only in a finite population, and the facts that a system might extract have no end. "
    "Use precision, recall and their curve (--show curve), or label a fixed list and run `factloom evaluate labels`."
)


class Confusion(NamedTuple):
    """One label against all others."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def counts(self) -> Counts:
        right = self.true_positives
        return Counts(right, right + self.false_positives, right, right + self.false_negatives)

    @property
    def true_negative_rate(self) -> float | None:
        """None where the population has no negative."""
        negatives = self.true_negatives + self.false_positives
        return self.true_negatives / negatives if negatives else None

    @property
    def false_positive_rate(self) -> float | None:
        return None if self.true_negative_rate is None else 1 - self.true_negative_rate


class Roc(NamedTuple):
    thresholds: list[float]
    false_positive_rate: list[float]
    recall: list[float]
    auc: float


@dataclass(frozen=True)
class Classification:
    """A system's labels against the gold ones, both by id. The gold's ids are the population.

    `negative` is the label that means "none of these". It stays out of the averages, and what the system leaves out has
    it. `scores` holds, for a label, each id's score for that label.
    """

    gold: Mapping[str, str]
    predicted: Mapping[str, str]
    scores: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    negative: str | None = None
    system: str = "system"

    def __post_init__(self) -> None:
        if not self.gold:
            raise InputError("The gold has no labels. Give each member of the population one.")
        if stray := next((name for name in self.predicted if name not in self.gold), None):
            raise InputError(
                f"{self.system}: the id {stray!r:.40} is not in the gold, so the gold is not the whole population, "
                "and true negatives cannot be counted. List every member in the gold, the negatives too."
            )
        if self.negative is None and (lost := next((name for name in self.gold if name not in self.predicted), None)):
            raise InputError(
                f"{self.system}: the id {lost!r:.40} has no label. "
                "Label it, or name the label of what is left out with --negative."
            )

    @cached_property
    def matrix(self) -> Counter[tuple[str, str]]:
        """How many have each pair of a gold and a predicted label."""
        return Counter((label, self.predicted.get(name, self.negative or "")) for name, label in self.gold.items())

    @cached_property
    def labels(self) -> list[str]:
        return sorted({label for pair in self.matrix for label in pair})

    @cached_property
    def _margins(self) -> tuple[Counter[str], Counter[str]]:
        gold: Counter[str] = Counter()
        predicted: Counter[str] = Counter()
        for (meant, said), count in self.matrix.items():
            gold[meant] += count
            predicted[said] += count
        return gold, predicted

    def confusion(self, label: str) -> Confusion:
        right, (gold, predicted) = self.matrix[label, label], (margin[label] for margin in self._margins)
        return Confusion(right, predicted - right, gold - right, len(self.gold) - gold - predicted + right)

    @property
    def micro(self) -> Figures:
        return micro_average(self._positives)

    @property
    def macro(self) -> Figures:
        return macro_average(self._positives)

    @property
    def _positives(self) -> list[Counts]:
        return [self.confusion(label).counts for label in self.labels if label != self.negative]

    @property
    def accuracy(self) -> float:
        return sum(self.matrix[label, label] for label in self.labels) / len(self.gold)

    @property
    def kappa(self) -> float | None:
        """Cohen's kappa: the agreement of the two labellings beyond chance. None where both use one label only."""
        gold, predicted = self._margins
        chance = sum(gold[label] * predicted[label] for label in self.labels) / len(self.gold) ** 2
        return None if chance == 1 else (self.accuracy - chance) / (1 - chance)

    def roc(self, label: str) -> Roc:
        """Recall against the false-positive rate at each threshold. What has no score ranks last."""
        if not (scores := self.scores.get(label)):
            raise InputError(f"{self.system}: ROC needs scores for {label!r}. Add a column named `score:{label}`.")
        truth = [own == label for own in self.gold.values()]
        if all(truth) or not any(truth):
            raise InputError(f"ROC needs both positives and negatives, but the gold has only one kind for {label!r}.")
        with needs_extra("analysis", "ROC"):
            from sklearn.metrics import auc, roc_curve
        last = min(scores.values()) - 1
        rate, recall, thresholds = roc_curve(truth, [scores.get(name, last) for name in self.gold])
        return Roc(thresholds[1:].tolist(), rate[1:].tolist(), recall[1:].tolist(), float(auc(rate, recall)))


def label_baseline(gold: Mapping[str, str], name: str, negative: str | None = None, *, seed: int = 0) -> Classification:
    """`random` draws each label with equal chance. `frequent` always gives the gold's commonest."""
    counts, random = Counter(gold.values()), Random(seed)
    choices = {"random": sorted(counts), "frequent": [label for label, _ in counts.most_common(1)]}
    if name not in choices:
        raise InputError(f"Labels have no baseline named {name!r}. Choose from: {', '.join(choices)}.")
    return Classification(gold, {key: random.choice(choices[name]) for key in gold}, {}, negative, f"{name} baseline")
