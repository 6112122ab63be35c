"""OLLIE (Mausam, Schmitz, Bart, Soderland and Etzioni, 2012): open patterns over the dependency tree.

A pattern is the path from one argument to the other, learned from sentences that restate ReVerb's confident tuples.
`<nsubj verb >prep prep >pobj` goes up from a subject to a verb, and down through a preposition to its object. `verb`,
`noun`, `adjective` and `prep` are the relation's words; `other` is any verb, and `=say` that word, outside it. A
`role` is a noun that the corpus uses for a person's office.

Unlike the original it adds no preposition that the sentence lacks, so "Acme founder Ann Lee" gives
(Acme, has founder, Ann Lee).
"""

import math
from collections.abc import Container, Iterator, Mapping
from pathlib import Path

from factloom.extractors.logistic import log_odds
from factloom.extractors.syntax.clauses import verb_group
from factloom.extractors.syntax.engine import SentenceEngine
from factloom.extractors.syntax.folder import Card
from factloom.extractors.syntax.lexicon import AUXILIARIES, NOMINALS, OBJECTS, RELATIVE_PRONOUNS, SUBJECTS
from factloom.extractors.syntax.phrases import phrase
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.tree import Node, Words, in_order, top, trimmed

ROLE, OTHER = "role", "other"
BODIES = ("ORG", "GPE")  # the entities in which a person has a role
_NO_VERB, _NO_VERB_CHANCE = "no verb", 0.6  # set by rule: few gold sets label the relations of nouns
_OWN_SUBJECTS = SUBJECTS | {"expl"}
_THRESHOLD = 0.4

Route = tuple[tuple[Node, str], ...]  # the words between the arguments, each with its label


def step(start: Node, end: Node) -> str:
    return f"<{start.dep}" if start.head is end else f">{end.dep}"


def word_class(word: Node) -> str:
    """The label of a word of the relation."""
    if word.is_verb:
        return "verb"
    return "prep" if word.tag in ("IN", "TO") else "adjective" if word.pos == "ADJ" else "noun"


class Patterns:
    """Each pattern comes with the number of sentences that gave it."""

    def __init__(self, counts: Mapping[str, float], roles: Container[str]) -> None:
        self._counts, self._roles = counts, roles
        split = [pattern.split() for pattern in counts]
        self._beginnings = {" ".join(items[:size]) for items in split for size in range(2, len(items), 2)}

    def __call__(self, sentence: list[Node]) -> Iterator[Proposition]:
        for first in sentence:
            if first.pos in NOMINALS and not first.tag.startswith("W"):
                for pattern, route, second in self._walk(first, first, "", ()):
                    if proposition := self._proposition(pattern, first, route, second):
                        yield proposition

    def _walk(self, first: Node, word: Node, so_far: str, route: Route) -> Iterator[tuple[str, Route, Node]]:
        last = route[-2][0] if len(route) > 1 else first
        for onward in filter(None, [word.head, *word.children]):
            pattern = f"{so_far} {step(word, onward)}".lstrip()
            if onward is last or _has_another_subject(word, onward):
                continue
            if pattern in self._counts and route and not onward.tag.startswith(("W", "IN", "TO")):
                yield pattern, route, onward
            labels = [word_class(onward), f"={onward.lemma}", *[OTHER] * onward.is_verb]
            for label in [*labels, ROLE] if onward.lemma in self._roles else labels:
                if f"{pattern} {label}" in self._beginnings:
                    yield from self._walk(first, onward, f"{pattern} {label}", (*route, (onward, label)))

    def _proposition(self, pattern: str, first: Node, route: Route, second: Node) -> Proposition | None:
        near = route[0][0]
        subject = phrase(first, without=near)
        if near.head is first and near.i > first.i:
            subject = trimmed(word for word in subject if word.i < near.i)
        object_ = phrase(second, without=second.child("case"))
        verbal = any(word.is_verb for word, _ in route)
        signals = _signals(pattern, self._counts[pattern], first, second) if verbal else {_NO_VERB: 1}
        if route[0][1] == ROLE:
            named = first.entity == "PERSON" and second.pos == "PROPN" and second.entity in BODIES
            name = tuple(word for word in subject if word.entity == "PERSON")
            office = tuple(word for word in phrase(near) if second.i < word.i <= near.i and word.dep != "case")
            found = Proposition(object_, office, (Piece("object", name),), near, "has", signals)
            return found if named and office and name else None
        own = tuple(word for word, label in route if label == word_class(word))
        relation = _expanded(own, {first, second, *(word for word, _ in route)}, second)
        if not (relation and object_):
            return None
        verbs = tuple(word for word in own if word.is_verb)
        predicate = top(verbs or own)
        stated = predicate.is_finite or any(word.dep in AUXILIARIES for word in relation)
        virtual = "" if verbs and (stated or predicate.dep not in ("acl", "advcl")) else "is"
        return Proposition(subject, relation, (Piece("object", object_),), predicate, virtual, signals)


def _has_another_subject(word: Node, onward: Node) -> bool:
    return onward.head is word and any(own.lower not in RELATIVE_PRONOUNS for own in onward.having(_OWN_SUBJECTS))


def _expanded(heads: Words, path: set[Node], second: Node) -> Words:
    """Each verb with its auxiliaries and objects, and each noun with the words before it."""
    relation: list[Node] = []
    for word in heads:
        if word.is_verb:
            objects = [own for own in word.having(OBJECTS) if own not in path and own.i > word.i]
            between = [own for head in objects if head.i < second.i or second.i < word.i for own in phrase(head)]
            relation += in_order([*verb_group(word), *between])
        else:
            relation += [own for own in phrase(word) if own.i <= word.i and (own is word or word_class(word) != "prep")]
    return tuple(dict.fromkeys(relation))


def _signals(pattern: str, count: float, first: Node, second: Node) -> dict[str, float]:
    items = pattern.split()
    return {
        "pattern frequency": math.log1p(count) / 5,
        "pattern length": len(items) / 4,
        **{f"pattern has {item}": 1 for item in items if item[0] != "="},
        "sentence length": len(first.sentence) / 10,
        "object comes first": second.i < first.i,
        "distance": abs(second.i - first.i) / 10,
        "pronoun subject": first.pos == "PRON",
        "named subject": first.pos == "PROPN",
        "named object": second.pos == "PROPN",
        "verb has other objects": bool(second.head and second.head.head and second.head.head.having(OBJECTS)),
    }


def load(model: Path | None) -> SentenceEngine:
    card = Card.read("ollie", model)
    patterns = Patterns(card.table("patterns"), card.table("roles"))
    weights = card.table("confidence")
    weights = {**weights, _NO_VERB: log_odds(_NO_VERB_CHANCE) - weights.get("constant", 0)}
    return SentenceEngine(f"ollie-{card.digest}", patterns, weights, _THRESHOLD, entities=True)
