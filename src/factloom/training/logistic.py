"""From scikit-learn's logistic regression to the weights that `extractors.logistic` takes."""

from collections.abc import Iterable
from typing import Any


def named_weights(fitted: Any, names: Iterable[str]) -> dict[str, float]:
    weights = zip(["constant", *names], [*fitted.intercept_, *fitted.coef_[0]], strict=True)
    return {name: round(float(weight), 3) for name, weight in weights}
