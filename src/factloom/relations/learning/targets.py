"""Examples as the arrays that a classifier is fitted to, and a classifier's scores as decisions."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from factloom.relations.candidates import Example

Scores = NDArray[np.float32]  # a probability for each candidate and label


@dataclass(frozen=True)
class Targets:
    labels: tuple[str, ...]
    holds: NDArray[np.bool_]  # by example and label
    judged: NDArray[np.bool_]

    @classmethod
    def of(cls, examples: Sequence[Example], labels: Sequence[str] | None = None) -> "Targets":
        names = tuple(labels or sorted({label for example in examples for label in example.labels}))
        shape = (len(examples), len(names))
        holds = [[name in example.labels for name in names] for example in examples]
        judged = [[example.judged is None or name in example.judged for name in names] for example in examples]
        return cls(names, np.array(holds, bool).reshape(shape), np.array(judged, bool).reshape(shape))

    @property
    def exclusive(self) -> bool:
        """Whether the labels compete: each example was judged for all, and has one at most."""
        return bool(self.judged.all() and self.holds.sum(axis=1).max(initial=0) <= 1)

    @property
    def classes(self) -> NDArray[np.int64]:
        """Each example's one label, counted from 1; 0 is none."""
        return np.where(self.holds.any(axis=1), self.holds.argmax(axis=1) + 1, 0)


def decided(scores: Scores, threshold: float, *, exclusive: bool) -> NDArray[np.bool_]:
    """The labels that reach the threshold; of competing ones, only the likeliest."""
    chosen = scores >= threshold
    if exclusive and scores.size:
        chosen &= np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]
    return chosen


def f1_at(scores: Scores, targets: Targets, threshold: float, *, exclusive: bool) -> float:
    chosen = decided(scores, threshold, exclusive=exclusive) & targets.judged
    return float(2 * (chosen & targets.holds).sum() / max(chosen.sum() + targets.holds.sum(), 1))


def held_out(examples: Sequence[Example], share: float, seed: int) -> tuple[list[Example], list[Example]]:
    """Examples to train on and examples to check with. A text's examples stay together."""
    texts = list(dict.fromkeys(example.candidate.passage.text for example in examples))
    apart = set(random.Random(seed).sample(texts, int(share * len(texts))))
    return (
        [example for example in examples if example.candidate.passage.text not in apart],
        [example for example in examples if example.candidate.passage.text in apart],
    )
