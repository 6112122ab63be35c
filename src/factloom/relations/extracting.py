"""Run a method over passages, and keep each passage's best facts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol

from factloom.errors import InputError, check_confidence
from factloom.extractors.privacy import holds_any, private_words
from factloom.readers.masking import holds_mask
from factloom.records import Fact, Passage
from factloom.relations.reading.lexicon import COUNT, THING
from factloom.relations.reading.passages import Reader, Reading
from factloom.relations.reading.pronouns import name_key
from factloom.relations.schema import Relation, Schema


class Method(Protocol):
    """Patterns, a classifier or a counting model."""

    @property
    def relations(self) -> tuple[Relation, ...]: ...

    @property
    def threshold(self) -> float: ...

    def facts(self, reading: Reading) -> Iterable[Fact]: ...


class Restricted:
    """A trained method, held to those of its relations that a schema names, and under the schema's names."""

    def __init__(self, method: Method, schema: Schema) -> None:
        self._method, self.threshold = method, method.threshold
        self._named = {own.name: found for own in method.relations if (found := schema.relation(own.name))}
        self.relations = tuple(self._named.values())
        if not self.relations:
            known = ", ".join(own.name for own in method.relations)
            raise InputError(f"The schema {schema.name} names none of the model's relations. These are: {known}.")

    def facts(self, reading: Reading) -> Iterator[Fact]:
        types = {mention.start: mention.type for mention in reading.mentions}
        for fact in self._method.facts(reading):
            found = (
                types.get(part.spans[0].start, THING) if part.spans else THING for part in (fact.subject, fact.object)
            )
            if (relation := self._named.get(fact.relation.text)) and (
                relation.object == COUNT or relation.fits(*found)
            ):
                yield replace(fact, relation=replace(fact.relation, text=relation.name))


@dataclass(frozen=True)
class Extraction:
    method: Method
    reader: Reader
    min_confidence: float | None = None  # None is the method's own threshold

    def __post_init__(self) -> None:
        check_confidence(self.min_confidence)

    def run(
        self, passages: Iterable[Passage], on_not_english: Callable[[Passage], None] | None = None
    ) -> Iterator[tuple[Passage, list[Fact]]]:
        """Every English passage with its facts, lazily and in order."""
        least = self.method.threshold if self.min_confidence is None else self.min_confidence
        for reading in self.reader.read(passages, on_not_english):
            facts = [fact for fact in self.method.facts(reading) if fact.confidence >= least]
            yield reading.passage, distinct(public(reading.passage, facts))


def public(passage: Passage, facts: list[Fact]) -> list[Fact]:
    """The facts that hold nothing of one customer's affairs, as `factloom extract` tells them."""
    words = private_words(passage) if facts else set()
    return [fact for fact in facts if not (holds_mask(fact) or holds_any(fact, words))]


def distinct(facts: Iterable[Fact]) -> list[Fact]:
    """Each fact once, at its surest, in the order of the text."""
    best: dict[object, Fact] = {}
    for fact in facts:
        key = (fact.subject.text, fact.relation.text, fact.value or name_key(fact.object.text), *fact.qualifiers)
        if fact.confidence > best.setdefault(key, fact).confidence:
            best[key] = fact
    return sorted(best.values(), key=lambda fact: [span.start for span in fact.object.spans or fact.relation.spans])
