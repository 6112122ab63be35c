"""The facts that a schema's patterns find in a passage."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from factloom.extractors.syntax.lexicon import SUBJECTS
from factloom.extractors.syntax.phrases import conjuncts, coordinator
from factloom.extractors.syntax.tree import Node
from factloom.records import Fact, Part, Span
from factloom.relations.candidates import Mention
from factloom.relations.patterns.matching import Finder, Match, Searched, prepare, searched
from factloom.relations.patterns.notation import OBJECT, SUBJECT
from factloom.relations.patterns.presence import bare_answer, presence
from factloom.relations.reading.assertion import held, owner, to_fact, topic_of
from factloom.relations.reading.lexicon import RELATIVES, TOPIC, YES_NO, kinds_of
from factloom.relations.reading.passages import Reading
from factloom.relations.schema import Relation, Schema
from factloom.text.parses import parse

_LONGEST_QUESTION = 500  # characters


@dataclass(frozen=True)
class _Rule:
    relation: Relation
    match: Finder
    question: Finder | None
    unless: Finder | None


class Patterns:
    threshold = 0.5

    def __init__(self, schema: Schema) -> None:
        self.relations = tuple(relation for relation in schema.relations if relation.patterns)
        self._rules = [
            _Rule(relation, Finder(own), *(Finder(one) if one else None for one in (own.question, own.unless)))
            for relation in self.relations
            for own in relation.patterns
        ]

    def facts(self, reading: Reading) -> Iterator[Fact]:
        @cache
        def asked() -> Searched:
            (doc,) = parse([(reading.passage.question or "")[-_LONGEST_QUESTION:]])
            prepare(doc, {})
            return searched(doc[:])

        tree = reading.tree
        prepare(tree, reading.by_token)
        for sentence in reading.sentences:
            text = searched(tree[sentence[0].tokens[0].i : sentence[-1].tokens[-1].i + 1])
            for rule in self._rules:
                matches = list(rule.match.find(text))
                if matches and not (rule.unless and rule.unless.occurs(text)) and _is_asked(rule, reading, asked):
                    yield from (fact for match in matches for fact in _facts(rule, reading, match))
        if 0 < len(reading.passage.question or "") <= _LONGEST_QUESTION and len(reading.doc) < 8:
            yield from self._answered(reading, asked())

    def _answered(self, reading: Reading, question: Searched) -> Iterator[Fact]:
        passage = reading.passage
        for rule in self._rules:
            if rule.relation.object != YES_NO or (rule.unless and rule.unless.occurs(question)):
                continue
            for match in rule.match.find(question) if _is_asked(rule, reading, lambda: question) else ():
                tokens = sorted(at for at, _ in match)
                if stand := bare_answer(passage, question.span.doc, tokens):
                    words, name = question.span[tokens[0] : tokens[-1] + 1], rule.relation.name
                    spans = (Span("question", words.start_char, words.end_char), Span("answer", 0, len(passage.text)))
                    fact = to_fact(passage, topic_of(passage), name, None, stand, rule.match.pattern.confidence)
                    yield replace(fact, relation=Part(name, spans))


def _is_asked(rule: _Rule, reading: Reading, asked: Callable[[], Searched]) -> bool:
    return rule.question is None or (bool(reading.passage.question) and rule.question.occurs(asked()))


def _facts(rule: _Rule, reading: Reading, match: Match) -> Iterator[Fact]:
    relation, confidence = rule.relation, rule.match.pattern.confidence
    match = [(at, role) for at, role in match if at in reading.nodes]  # white space is in no node
    places = {role: at for at, role in match if role in (SUBJECT, OBJECT)}
    nodes = list(dict.fromkeys(reading.nodes[at] for at, role in match if role == "word"))
    trigger = sorted((node for node in nodes if not node.is_punctuation), key=lambda node: node.i)
    if relation.object == YES_NO:
        matched = list(dict.fromkeys(reading.nodes[at] for at, _ in match))
        if matched and (stand := presence(matched)) and (subject := _subject(reading, relation, matched[0], None)):
            yield to_fact(reading.passage, subject, relation.name, None, stand, confidence, trigger)
        return
    if OBJECT not in places:
        return
    first = reading.nodes[places[OBJECT]]
    content = (node for node in nodes if node.pos in ("VERB", "NOUN", "PROPN", "ADJ", "AUX"))
    anchor = next(content, nodes[0] if nodes else first)
    if not (subject := _subject(reading, relation, anchor, places.get(SUBJECT))):
        return
    for node in [first] if relation.single else _listed(reading, first):
        other = reading.by_token.get(places[OBJECT]) if node is first else reading.mention(node)
        other = other or reading.thing(node)
        if not other or relation.object not in kinds_of(other.type) or other.name == subject.name:
            continue
        if stand := held(anchor, [node]):
            either = not stand.denied and any(
                one.dep == "conj" and coordinator(one) == "or" for one in conjuncts(first)
            )
            stand = replace(stand, hedged=stand.hedged or either)
            yield to_fact(reading.passage, subject, relation.name, other, stand, confidence, trigger)


def _listed(reading: Reading, first: Node) -> list[Node]:
    """The objects of "at Yale, Brown and at MIT". The parser loses track of a long list, so its commas count too."""
    repeated = [own for own in conjuncts(first.head)[1:] if own.lower == first.head.lower] if first.head else []
    heads = [first, *(pobj for own in repeated if first.dep == "pobj" and (pobj := own.child("pobj")))]
    found = [node for head in heads for node in conjuncts(head)]
    kind, run = _type(reading, first), []
    for node in first.sentence[first.i + 1 :] if kind else ():
        if _type(reading, node) == kind and node.dep not in SUBJECTS | {"poss", "compound"}:
            run.append(node)
            if "and" in (node.beside(-1), node.beside(-2)):
                return list(dict.fromkeys([*found, *run]))
        elif node.lower not in (",", "and", "the", "a"):
            break
    return found


def _type(reading: Reading, node: Node) -> str | None:
    mention = reading.mention(node)
    return mention.type if mention and node.pos != "PRON" else None


def _subject(reading: Reading, relation: Relation, anchor: Node, marked: int | None) -> Mention | None:
    if relation.subject == TOPIC:
        return topic_of(reading.passage)
    if marked is not None:
        return reading.by_token.get(marked) or reading.thing(reading.nodes[marked])
    found = owner(reading, anchor)
    return found if found and relation.subject in kinds_of(found.type) and found.name not in RELATIVES else None
