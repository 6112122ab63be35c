"""What every method works on: two mentions in one sentence, between which a relation may hold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from factloom.batching import batched
from factloom.records import Passage
from factloom.text.parses import parse

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

INVERSE = "^"  # before a label: the relation runs from the candidate's object to its subject
_PARSED_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Mention:
    """A stretch of a passage's text that names something."""

    start: int
    end: int
    type: str
    name: str  # its own words, or for a pronoun or a surname the name that it stands for
    value: str | None = None  # a date, a count or a country in its normal form
    is_topic: bool = False

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end

    def tokens(self, doc: Doc) -> Span:
        span = doc.char_span(self.start, self.end, alignment_mode="expand")
        return span if span else doc[:1]


@dataclass(frozen=True, slots=True)
class Candidate:
    passage: Passage
    start: int  # of the sentence
    end: int
    subject: Mention
    object: Mention
    doc: Doc | None = field(default=None, compare=False, repr=False)  # the parse of the passage's text

    @property
    def parse(self) -> Doc:
        return self.doc if self.doc is not None else parse([self.passage.text], entities=True)[0]


@dataclass(frozen=True, slots=True)
class Example:
    """A candidate with the relations that hold in it. Nothing is known of those outside `judged`, if it is given."""

    candidate: Candidate
    labels: frozenset[str] = frozenset()
    judged: frozenset[str] | None = None


def parsed(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The candidates, each with its parse."""
    texts = list(dict.fromkeys(one.passage.text for one in candidates if one.doc is None))
    docs: dict[str, Doc] = {}
    for some in batched(texts, _PARSED_AT_ONCE):
        docs.update(zip(some, parse(some, entities=True), strict=True))
    return [one if one.doc is not None else replace(one, doc=docs[one.passage.text]) for one in candidates]
