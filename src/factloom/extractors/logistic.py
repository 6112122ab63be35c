"""A confidence from signals, by a logistic model."""

import math
from collections.abc import Mapping


def confidence(weights: Mapping[str, float], signals: Mapping[str, float]) -> float:
    """The intercept is the weight named "constant". A signal with no weight counts for nothing."""
    return chance_of(weights.get("constant", 0) + sum(weights.get(name, 0) * value for name, value in signals.items()))


def chance_of(score: float) -> float:
    """The sigmoid, to three decimals."""
    return round(0.5 + 0.5 * math.tanh(score / 2), 3)


def log_odds(chance: float, margin: float = 0) -> float:
    """Of a chance that is kept `margin` away from 0 and from 1."""
    chance = min(max(chance, margin), 1 - margin)
    return math.log(chance / (1 - chance))
