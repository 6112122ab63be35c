"""Fit the confidence on pairs that the network has not trained on."""

from collections.abc import Sequence

from sklearn.linear_model import LogisticRegression

from factloom.extractors.tagger.confidence import signals
from factloom.extractors.tagger.engine import Tagger
from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.tuples import CONDITION, WordTuple
from factloom.text.content import overlap
from factloom.training.labels import LabelledPair

UNCALIBRATED = {"anchor": 1.0}
_SAME_FACT = 0.75
_LEAST_EXAMPLES = 100  # of right facts, and of wrong ones


def fit_confidence(tagger: Tagger, pairs: Sequence[LabelledPair]) -> dict[str, float] | None:
    """A weight per signal, or None where the pairs are too few to tell."""
    known, right = [], []
    for pair in pairs:
        unmatched = list(pair.tuples)
        for choice in tagger.choices(pair.reading):
            match = next((fact for fact in unmatched if _same(pair.reading, choice.candidate.fact, fact)), None)
            if match:
                unmatched.remove(match)
            known.append(signals(pair.reading, choice))
            right.append(match is not None)
    if min(sum(right), len(right) - sum(right)) < _LEAST_EXAMPLES:
        return None
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    model.fit([list(row.values()) for row in known], right)
    return {name: round(weight, 4) for name, weight in zip(known[0], model.coef_[0].tolist(), strict=True)}


def _same(reading: Reading, found: WordTuple, labelled: WordTuple) -> bool:
    ours, theirs = (
        {reading.keys[at] for part in fact.parts[:CONDITION] for at in part} - {""} for fact in (found, labelled)
    )
    lost_number = any(key[0].isdigit() for key in theirs - ours)
    return found.negated == labelled.negated and not lost_number and overlap(ours, theirs) >= _SAME_FACT
