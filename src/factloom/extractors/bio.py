"""Labelled stretches of words as tags that begin them, continue them or lie outside, and back again."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from factloom.extractors.sessions import Floats, Integers


class Stretch(NamedTuple):
    label: str
    start: int
    end: int  # half-open, in words
    chance: float = 1.0  # the geometric mean of its tags' probabilities


class Scheme:
    """Tag 0 is outside; label n begins with tag 2n + 1 and goes on with 2n + 2."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = list(labels)
        self.size = 2 * len(labels) + 1

    def beginning(self, label: str) -> int:
        return 2 * self.labels.index(label) + 1

    def encode(self, stretches: Iterable[Stretch], length: int) -> Integers:
        """The tags of the stretches whose labels the scheme has."""
        tags = np.zeros(length, np.int64)
        for label, start, end, _ in stretches:
            if label in self.labels:
                tags[start] = self.beginning(label)
                tags[start + 1 : end] = tags[start] + 1
        return tags

    def decode(self, scores: Floats, anchor: tuple[str, int] | None = None) -> list[Stretch]:
        """The likeliest stretches (Viterbi), given log probabilities [word, tag]. Each opens with its own tag.

        `anchor` is a label and a word that must bear it.
        """
        if anchor:
            tag, scores = self.beginning(anchor[0]), scores.copy()
            scores[anchor[1], :tag] = scores[anchor[1], tag + 2 :] = -np.inf
        best = np.full((len(scores) + 1, self.size), -np.inf)
        best[0, 0] = 0
        for at, own in enumerate(scores):
            best[at + 1] = best[at].max()
            best[at + 1, 2::2] = np.maximum(best[at, 1::2], best[at, 2::2])
            best[at + 1] += own
        stretches: list[Stretch] = []
        end, total, tag = len(scores), 0.0, int(best[-1].argmax())
        for at in reversed(range(len(scores))):
            total += float(scores[at, tag])
            if tag and tag % 2 == 0:
                tag -= int(best[at, tag - 1] >= best[at, tag])
                continue
            if tag:
                stretches.append(Stretch(self.labels[tag // 2], at, end, float(np.exp(total / (end - at)))))
            end, total, tag = at, 0.0, int(best[at].argmax())
        return stretches[::-1]
