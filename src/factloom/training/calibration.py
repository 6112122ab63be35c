"""Fit the confidence on pairs that the network has not trained on."""

from collections.abc import Sequence

from sklearn.linear_model import LogisticRegression

from factloom.extractors.tagger.confidence import signals
from factloom.extractors.tagger.model import Tagger
from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.tuples import CONDITION, WordTuple
from factloom.text.content import overlap
from factloom.training.labels import LabelledPair

UNCALIBRATED = {"anchor": 1.0}
_SAME_FACT = 0.75
_SAME_PART = 0.6
_LEAST_EXAMPLES = 100  # of right facts, and of wrong ones


def fit_confidence(tagger: Tagger, pairs: Sequence[LabelledPair]) -> dict[str, float] | None:
    """A weight per signal, or None where the pairs are too few to tell."""
    known, right = [], []
    for pair, style in ((own, style) for own in pairs for style in range(len(own.styles))):
        unmatched = list(pair.styles[style])
        for choice in tagger.choices([pair.reading], style)[0]:
            match = next((fact for fact in unmatched if _same(pair.reading, choice.candidate.fact, fact)), None)
            if match:
                unmatched.remove(match)
            known.append(signals(pair.reading, choice, style))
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
    if reading.prose:  # a sentence's facts share many words, so each part must agree
        parts = zip(found.parts[:CONDITION], labelled.parts, strict=False)
        worded = ([{reading.lower[at] for at in part} for part in both] for both in parts)
        if min(overlap(*both) for both in worded) < _SAME_PART:
            return False
    return found.negated == labelled.negated and not lost_number and overlap(ours, theirs) >= _SAME_FACT
