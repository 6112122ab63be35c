"""An engine from another package, held to what the rest of factloom relies on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from factloom.plugins import Plugin
from factloom.records import Fact, Passage

_SHAPE = "`extract` must return, for each passage, a list of its Facts"


@dataclass(frozen=True)
class PluggedEngine:
    plugin: Plugin
    find: Callable[[Sequence[Passage], float | None], list[list[Fact]]]
    name: str

    def extract(self, passages: Sequence[Passage], min_confidence: float | None = None) -> list[list[Fact]]:
        with self.plugin.blamed():
            found = [list(facts) for facts in self.find(passages, min_confidence)]
        if len(found) != len(passages):
            raise self.plugin.fault(_SHAPE)
        for passage, facts in zip(passages, found, strict=True):
            for fact in facts:
                self._check(fact, passage)
        return [[fact for fact in facts if fact.confidence >= (min_confidence or 0)] for facts in found]

    def _check(self, fact: object, passage: Passage) -> None:
        if not isinstance(fact, Fact) or fact.passage != passage:
            raise self.plugin.fault(_SHAPE)
        with self.plugin.blamed():
            spans = [span for part in fact.parts.values() for span in part.spans]
            if not all(0 <= span.start < span.end <= len(passage.fields.get(span.field, "")) for span in spans):
                raise self.plugin.fault(f"a span lies outside the passage with id {passage.id!r:.40}")
            if not 0 <= fact.confidence <= 1:
                raise self.plugin.fault(f"a confidence of {fact.confidence} does not lie between 0 and 1")
