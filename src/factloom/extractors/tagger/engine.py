"""The tagger as an extractor: one model for pairs, and one for prose."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Self

from factloom.extractors.registry import DEFAULT_ENGINE, MINIMAL, STYLES, shipped_model
from factloom.extractors.tagger.folder import Card
from factloom.extractors.tagger.model import Tagger
from factloom.records import Fact, Passage

PROSE_MODEL = "prose"
_DECODING = 2  # raise it with any change that gives other facts from the same weights


@cache
def _shipped(name: str) -> Tagger:
    """Loaded when first needed, since most inputs are all pairs or all prose."""
    return Tagger(shipped_model(name))


class TaggerEngine:
    """`own`, a user's model, takes the place of the shipped one of its kind."""

    def __init__(self, pairs_model: str, own: Tagger | None, style: str = MINIMAL) -> None:
        self._pairs_model, self._own, self._style = pairs_model, own, style
        cards = {card.prose: card for card in (Card.read(shipped_model(name)) for name in (pairs_model, PROSE_MODEL))}
        cards |= {own.card.prose: own.card} if own else {}
        self.name = f"tagger-{_DECODING}-{cards[False].digest}-{cards[True].digest}-{style}"

    def in_style(self, style: str) -> Self:
        return type(self)(self._pairs_model, self._own, style)

    def extract(self, passages: Sequence[Passage], min_confidence: float | None = None) -> list[list[Fact]]:
        style = STYLES.index(self._style)
        runs = groupby(passages, self._tagger)
        return [facts for tagger, own in runs for facts in tagger.facts(list(own), min_confidence, style)]

    def _tagger(self, passage: Passage) -> Tagger:
        prose = passage.question is None
        if self._own and self._own.card.prose == prose:
            return self._own
        return _shipped(PROSE_MODEL if prose else self._pairs_model)


def load_default(model: Path | None) -> TaggerEngine:
    return TaggerEngine(DEFAULT_ENGINE, Tagger(model) if model else None)


def load_fast(model: Path | None) -> TaggerEngine:
    return TaggerEngine("fast", Tagger(model) if model else None)
