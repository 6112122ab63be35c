"""A collection's entities and relations, each with the properties that the facts give it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from factloom.kb.aliases import entity_key, relation_key
from factloom.mining.collection import Triple
from factloom.text.content import GRAMMAR_WORDS
from factloom.text.terms import Terms, terms

LONGEST = 8  # terms: a longer phrase is a clause, and names nothing
_POINTERS = GRAMMAR_WORDS | {"he", "she", "him", "her", "his", "who", "which", "one", "other", "all", "some"}

Property = tuple[int, int, int]  # the other two parts of a fact, and the side and polarity
_OBJECT = 2  # added to the polarity


@dataclass(slots=True)
class Phrase:
    """The spellings that differ only in what the knowledge base ignores: case, articles, plurals, punctuation."""

    words: Terms
    spellings: Counter[str] = field(default_factory=Counter)
    properties: dict[Property, int] = field(default_factory=dict)  # with the place of a fact that gives it

    @property
    def is_subject(self) -> bool:
        """Of an entity: whether some fact is about it."""
        return any(side < _OBJECT for *_, side in self.properties)

    @property
    def text(self) -> str:
        return max(self.spellings, key=self.spellings.__getitem__)


class Phrases:
    """Numbers the phrases of one kind."""

    def __init__(self, *, relations: bool) -> None:
        self.found: list[Phrase] = []
        self._key = relation_key if relations else entity_key
        self._by_key: dict[str, int] = {}
        self.number = cache(self._number)

    def _number(self, text: str) -> int:
        number = self._by_key.setdefault(key := self._key(text), len(self.found))
        if number == len(self.found):
            self.found.append(Phrase(tuple(key.split()) if self._key is relation_key else terms(text)))
        return number

    def note(self, text: str, given: Property, place: int) -> None:
        phrase = self.found[self.number(text)]
        phrase.spellings[text] += 1
        phrase.properties.setdefault(given, place)


def entities_of(triples: Sequence[Triple]) -> tuple[list[Phrase], set[tuple[int, int]]]:
    """The entities, and the pairs of them that one fact relates: those are two things."""
    entities, relations, related = Phrases(relations=False), Phrases(relations=True), set()
    for place, triple in enumerate(triples):
        subject, value = entities.number(_subject(triple)), entities.number(triple.object)
        relation = relations.number(triple.relation)
        if not triple.about_topic:  # a topic's name is the user's to give
            entities.note(triple.subject, (relation, value, triple.negated), place)
        entities.note(triple.object, (relation, subject, _OBJECT + triple.negated), place)
        related.add((min(subject, value), max(subject, value)))
    return entities.found, related


def relations_of(triples: Sequence[Triple]) -> list[Phrase]:
    entities, relations = Phrases(relations=False), Phrases(relations=True)
    for place, triple in enumerate(triples):
        pair = entities.number(_subject(triple)), entities.number(triple.object)
        if _POINTERS.issuperset(entities.found[pair[0]].words):  # all sorts of things "you" can do "online"
            pair = -1, place
        relations.note(triple.relation, (*pair, triple.negated), place)
    return relations.found


def _subject(triple: Triple) -> str:
    return triple.topic if triple.about_topic and triple.topic else triple.subject


def nameable(phrases: Iterable[Phrase], *, relations: bool) -> list[int]:
    """The phrases that can have a synonym: no clause, and for an entity no pronoun or bare number."""
    return [
        number
        for number, phrase in enumerate(phrases)
        if phrase.spellings
        and 0 < len(phrase.words) <= LONGEST
        and (relations or any(word[0].isalpha() and word not in _POINTERS for word in phrase.words))
    ]
