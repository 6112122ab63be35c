"""The light ranker: logistic regression on the words of facts and of their questions, in numpy alone.

Unlike an embedding it learns from rejections too, and a new phrase counts through the words that it shares with old
ones. Its S is the chance that a true fact is wanted, so P * S is the chance of a useful fact, and gamma is 1.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from factloom.extractors.relevance.ranking import THE_TOPIC, Candidate, Scores, log_sigmoid
from factloom.text.content import content_key
from factloom.text.lemmas import VERBS
from factloom.text.words import lower_words

_LONGEST = 300  # characters of a phrase
_QUESTION_WEIGHT = 0.5
_PENALTY = 0.03
_STEPS = 200


class Example(NamedTuple):
    candidate: Candidate
    wanted: bool
    weight: float = 1.0


@dataclass(frozen=True)
class LightRanker:
    weights: Mapping[str, float]
    bias: float
    gamma: float = 1.0

    def log_relevance(self, candidates: Sequence[Candidate]) -> Scores:
        weight = self.weights.get
        sums = [sum(weight(name, 0.0) * value for name, value in _features(one).items()) for one in candidates]
        return log_sigmoid(np.array(sums, dtype=np.float64) + self.bias)


def train_light(examples: Iterable[Example]) -> LightRanker:
    """A fact with no known words counts once on each side, so that accepted facts alone are enough to learn from."""
    given = list(examples)
    columns = {"": 0}  # the bias
    cells = [(row, 0, 1.0) for row in range(len(given) + 2)]
    for row, example in enumerate(given):
        features = _features(example.candidate).items()
        cells += [(row, columns.setdefault(name, len(columns)), value) for name, value in features]
    rows, places, values = map(np.array, zip(*cells, strict=True))
    wanted = np.array([*(example.wanted for example in given), True, False], dtype=np.float64)
    counts = np.array([*(example.weight for example in given), 1, 1], dtype=np.float64)
    counts[-1] = max(1.0, float(counts @ (2 * wanted - 1)) / 2)
    # Nesterov's method. Each weight's step comes from a bound on its curvature, so none needs tuning.
    sizes = np.bincount(rows, values)
    steps = 1 / (np.bincount(places, (counts * sizes)[rows] * values) / 4 + _PENALTY)
    weights: Scores = np.zeros(len(columns))
    ahead = weights
    for step in range(_STEPS):
        sums = np.bincount(rows, ahead[places] * values).astype(np.float64)
        errors = counts * (np.exp(log_sigmoid(sums)) - wanted)
        moved = ahead - steps * (np.bincount(places, errors[rows] * values) + _PENALTY * ahead)
        weights, ahead = moved, moved + step / (step + 3) * (moved - weights)
    named = dict(zip(columns, weights.tolist(), strict=True))
    return LightRanker(named, named.pop(""))


def _features(candidate: Candidate) -> dict[str, float]:
    """At length one, so that a long fact has no more say than a short one."""
    subject = () if candidate.subject == THE_TOPIC else _words(candidate.subject)
    relation = _words(candidate.relation)
    features = dict.fromkeys((f"asked {word}" for word in _words(candidate.asked)), _QUESTION_WEIGHT)
    features |= dict.fromkeys(_words(candidate.asked), _QUESTION_WEIGHT / 2)
    features |= dict.fromkeys((*subject, *relation, *_words(candidate.object)), 1.0)
    features["relation " + " ".join(VERBS.get(word, word) for word in lower_words(candidate.relation[:_LONGEST]))] = 1
    length = math.hypot(*features.values())
    return {name: value / length for name, value in features.items()}


@lru_cache(maxsize=1 << 14)
def _words(phrase: str) -> tuple[str, ...]:
    """Every number is one word, and a currency's sign is a word."""
    words = lower_words(phrase[:_LONGEST])
    keys = (
        "0" if word[0].isdigit() else "$" if word in "$€£¥" else content_key(VERBS.get(word, word)) for word in words
    )
    return tuple(filter(None, keys))
