"""The words that stand between two entities: in a sentence's clauses, or in a fact."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from sys import intern
from typing import TYPE_CHECKING, NamedTuple

from factloom.batching import batched
from factloom.extractors import clausie
from factloom.extractors.syntax.engine import assertions
from factloom.extractors.syntax.propositions import Proposition
from factloom.extractors.syntax.tree import Node, Words, in_order, statements, top
from factloom.mining.collection import PARSED_AT_ONCE, Triple, cite
from factloom.records import Passage
from factloom.text.parses import parse

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

ANY = "entity"  # the type above all others
LONGEST = 7  # words of a pattern
MOST_TYPED = 10_000  # of the names in facts, the commonest; the others are of any type
_TYPES = {
    **dict.fromkeys(["GPE", "LOC", "FAC"], "location"),
    **{"PERSON": "person", "ORG": "organization", "WORK_OF_ART": "work", "EVENT": "event"},
    **{"PRODUCT": "product", "LANGUAGE": "language"},
}
_PATH = frozenset({"pobj", "prep", "agent", "dobj", "attr", "oprd", "acomp", "xcomp", "conj"})
_MODIFIERS = frozenset({"det", "amod", "compound", "poss", "nummod", "aux", "auxpass", "prt", "case"})
_ROLE_OF = re.compile(r"((?:[a-z-]+ ){0,4}(?:of|in|at|to|for|from|by|with|on)) ((?:the )?[A-Z].*)")


class Word(NamedTuple):
    text: str
    lemma: str
    pos: str


class Entity(NamedTuple):
    name: str
    type: str


class Occurrence(NamedTuple):
    first: Entity
    words: tuple[Word, ...]
    second: Entity
    place: tuple[str, str]  # source and row

    @property
    def citation(self) -> str:
        return cite(" ".join([self.first.name, *(word.text for word in self.words), self.second.name]), *self.place)


def in_prose(passages: Iterable[Passage]) -> Iterator[Occurrence]:
    for batch in batched(passages, PARSED_AT_ONCE):
        for passage, doc in zip(batch, parse((one.text for one in batch), entities=True), strict=True):
            yield from in_document(doc, passage)


def in_document(doc: Doc, passage: Passage) -> Iterator[Occurrence]:
    """What its clauses affirm outright. "He" or "she" is the last person to be a subject, and at first the topic."""
    names = {token.i: span for span in doc.ents if span.label_ in _TYPES for token in span}
    topic = (passage.topic or "").partition(" (")[0]
    person = topic
    for sentence in statements(doc):
        if not any(word.tokens[0].i in names for word in sentence):
            continue
        for said in assertions(clausie.propositions, sentence):
            subject = top(said.proposition.subject)
            first = _entity(subject, names, topic)
            if first and (first.type == "person" or first.name == topic):
                person = first.name
            elif subject.lower in ("he", "she") and person:
                first = Entity(person, "person")
            if first and not (said.negated or said.stance.hedged or said.stance.condition or subject.child("conj")):
                for words, node in _paths(said.proposition, names):
                    if (second := _entity(node, names, topic)) and second.name != first.name:
                        yield Occurrence(first, words, second, (passage.source, passage.id))


def _entity(node: Node, names: dict[int, Span], topic: str) -> Entity | None:
    if (span := names.get(node.tokens[-1].i)) is None or node.pos != "PROPN":
        return None
    name = " ".join(span.text.removesuffix("'s").split())
    return Entity(topic if topic.endswith(f" {name}") and " of " not in topic else name, _TYPES[span.label_])


def _paths(proposition: Proposition, names: dict[int, Span]) -> Iterator[tuple[tuple[Word, ...], Node]]:
    """The verb with the way down to each entity. An earlier constituent stays, unless it is another's place or time."""
    if proposition.virtual == "has":  # "Ada's letter to Charles" says little of Ada and Charles
        return
    before: Words = proposition.relation
    for piece in proposition.pieces:
        head = top(piece.words)
        for node in piece.words:
            if node.tokens[-1].i in names and (path := _path(node, head, set(piece.words))) is not None:
                words = [Word("is", "be", "AUX")] * bool(proposition.virtual)
                words += [_word(own.lower, own.lemma, own.pos) for own in (*before, *path)]
                dangling = words[0].text == "is" and any(word.text.endswith("ing") for word in words[1:2])
                if len(words) <= LONGEST and not dangling:  # "..., winning at the games" may be said of anything
                    yield tuple(words), node
        if not any(word.entity for word in piece.words):
            before += piece.words
        elif "adverbial" not in piece.role:
            return


def _path(node: Node, head: Node, within: set[Node]) -> Words | None:
    path: list[Node] = []
    while node is not head:
        if node.dep not in _PATH or node.head is None or node.head not in within or node.head.pos == "PROPN":
            return None
        node = node.head
        path += node.subtree(lambda word: word.dep not in _MODIFIERS)
    if node.dep not in (*_PATH, "appos", "dative") or any(
        word.pos == "PROPN" or word.entity == "DATE" for word in path
    ):
        return None
    return in_order(path)


def _word(text: str, lemma: str, pos: str) -> Word:
    """A form in -ing is kept, so that "is accepting" is not "is accepted"."""
    return Word(text, text if text.endswith("ing") else lemma, pos)


def in_facts(triples: Iterable[Triple]) -> Iterator[Occurrence]:
    """Of those affirmed outright. "is | the daughter of Ada" has the words "is the daughter of"."""
    facts = [_cut(triple) for triple in triples if triple.is_plain and triple.object]
    relations = [relation for relation in dict.fromkeys(fact[1] for fact in facts) if len(relation.split()) <= LONGEST]
    tagged: dict[str, tuple[Word, ...]] = {}
    for batch in batched(relations, PARSED_AT_ONCE):
        docs = parse((f"He {' '.join(relation.lower().split())} it" for relation in batch), dependencies=False)
        for relation, doc in zip(batch, docs, strict=True):
            tagged[relation] = tuple(_word(token.text, token.lemma_.lower(), token.pos_) for token in doc[1:-1])
    entities = _typed(facts)
    for subject, relation, value, place in facts:
        if words := tagged.get(relation):
            yield Occurrence(entities[subject], words, entities[value], place)


_Cut = tuple[str, str, str, tuple[str, str]]


def _cut(triple: Triple) -> _Cut:
    subject = triple.topic if triple.about_topic and triple.topic else triple.subject
    if role := _ROLE_OF.fullmatch(triple.object):
        return subject, intern(f"{triple.relation} {role[1]}"), intern(role[2]), (triple.source, triple.id)
    return subject, triple.relation, triple.object, (triple.source, triple.id)


def _typed(facts: Sequence[_Cut]) -> dict[str, Entity]:
    """A name's type is what the recogniser makes of it in its first fact."""
    counts = Counter(name for fact in facts for name in (fact[0], fact[2]))
    entities = {name: Entity(name, ANY) for name in counts}
    names = (name for name in counts if name.removeprefix("the ")[:1].isupper() and len(name) < 100)
    wanted = set(nlargest(MOST_TYPED, names, key=counts.__getitem__))
    firsts = {name: fact for fact in reversed(facts) for name in (fact[0], fact[2]) if name in wanted}
    for batch in batched(firsts.items(), PARSED_AT_ONCE):
        texts = (" ".join(part[:100] for part in fact[:3]) + "." for _, fact in batch)
        for (name, _), doc in zip(batch, parse(texts, entities=True, dependencies=False), strict=True):
            for span in doc.ents:
                if span.label_ in _TYPES and span.text.removeprefix("the ") == name.removeprefix("the "):
                    entities[name] = Entity(name, _TYPES[span.label_])
    return entities
