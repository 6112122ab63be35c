"""Read the fact that a question takes for granted: "why can't penguins fly" says that penguins cannot fly.

The question's words are put in a statement's order and parsed again, since the parser knows statements far better.
Where the subject ends is in doubt ("why do polar bears swim"), so a few places are tried until the parse agrees.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from factloom.extractors import clausie
from factloom.extractors.syntax.engine import Assertion, assertions, to_fact
from factloom.extractors.syntax.propositions import Piece
from factloom.extractors.syntax.tree import Node, Words, statements, trimmed
from factloom.mining.commonsense.inverting import (
    EMPTY_VERBS,
    STAND_IN,
    Chunk,
    Question,
    in_question,
    read_question,
    subject_lengths,
)
from factloom.records import Fact, Passage
from factloom.text.lemmas import singular
from factloom.text.parses import parse

if TYPE_CHECKING:
    from spacy.tokens import Doc

_EXCLAIMING = frozenset({"so", "such", "really", "actually", "even", "exactly", "just", "damn", "ever", "always"})
_SOME = frozenset({"some", "certain", "many", "sometimes"})
_PARTLY = frozenset({"all", "every", "more", "always"})  # "why don't all birds fly" does not say that birds don't
_TRIES = 3


@dataclass(frozen=True, slots=True)
class Presupposition:
    fact: Fact
    assertion: Assertion  # its words, with their tags and lemmas


def presuppositions(passages: Sequence[Passage]) -> list[list[Presupposition]]:
    """What each passage's question takes for granted. Its answer is not read."""
    found: list[list[Presupposition]] = [[] for _ in passages]
    waiting = {at: question for at, passage in enumerate(passages) if (question := read_question(passage))}
    docs = parse(own.text[: own.words[-1][1]] + "?" for own in waiting.values())
    cuts = {at: subject_lengths(question, doc) for (at, question), doc in zip(waiting.items(), docs, strict=True)}
    for attempt in range(_TRIES):
        tried = {at: question.order(cuts[at][attempt]) for at, question in waiting.items() if len(cuts[at]) > attempt}
        docs = parse(waiting[at].spelled(order) for at, order in tried.items())
        for (at, order), doc in zip(tried.items(), docs, strict=True):
            if said := _main_clause(doc, waiting[at], order):
                found[at] = [own for one in said if (own := _presupposed(one, doc, waiting[at], order))]
                del waiting[at]
    return found


def _main_clause(doc: Doc, question: Question, order: list[Chunk]) -> list[Assertion]:
    """Its assertions, if the parse puts the auxiliary and the subject where we did."""
    sentences = list(statements(doc))
    if len(sentences) != 1 or len(list(doc.sents)) != 1:
        return []
    root = next(word for word in sentences[0] if word.head is None)
    subject = root.child("nsubj", "nsubjpass", "csubj")
    if subject is None or not root.is_verb or not (subject.pos in ("NOUN", "PROPN") or subject.tag == "VBG"):
        return []
    if question.verb:
        before = len(question.spelled(order[: order.index(question.auxiliary)]))
        verb = next((word for word in sentences[0] if word.tokens[0].idx == before), None)
        if verb is None or not (
            verb.lemma == "be" if verb is root else verb.head is root and verb.dep.startswith("aux")
        ):
            return []
        if subject.subtree() != tuple(sentences[0][: verb.i]):
            return []
        if not _fits(root, verb, question):
            return []
    elif root.tag == "VBD":
        return []
    return [one for one in assertions(clausie.propositions, sentences[0]) if one.proposition.predicate is root]


def _fits(root: Node, auxiliary: Node, question: Question) -> bool:
    """Whether the statement is grammatical, and speaks of no passing event, as "why is it blocking sites" does."""
    if auxiliary.tag == "MD":
        return root.lower == root.lemma and singular(root.lower) == root.lower
    if auxiliary is not root:
        return root.tag == "VBN"
    rest = [word for word in root.sentence[root.i + 1 : -1] if word.dep != "neg"]
    if question.asks_how or not rest or rest[0].lower in ("of", "that"):
        return False
    if rest[0].pos in ("NOUN", "PROPN", "NUM"):  # more of them are the end of the subject: "salt | is | water bad"
        return len(rest) == 1
    return rest[0].pos != "ADP" or all(
        word.dep == "amod" and word.head in rest[word.i - root.i :] for word in rest if word.pos == "ADJ"
    )


def _is_particular(subject: Words) -> bool:
    """A name. A capital on a plural is more often that of a people, or a slip."""
    return any(word.pos == "PROPN" and word.tokens[0].text[0].isupper() and word.tag != "NNPS" for word in subject)


def _presupposed(said: Assertion, doc: Doc, question: Question, order: list[Chunk]) -> Presupposition | None:
    """None where too little is left: "how do magnets work" asks for everything, and grants nothing."""
    one = said.proposition
    if said.negated and any(word.lower in _PARTLY for word in (*one.subject, *one.relation, *one.object[:1])):
        return None
    pieces = tuple(Piece(role, own) for role, words in one.pieces if (own := _calm(words)))
    relation = tuple(
        word for word in _calm(one.relation) if word.dep != "aux" or word.lower not in (STAND_IN, "do", "does")
    )
    subject = tuple(word for word in one.subject if word.lower not in _SOME and word.lower != "so")
    if not pieces and (one.predicate.lemma in EMPTY_VERBS or (question.asks_how and one.predicate.tag == "VBN")):
        return None
    if (
        not subject
        or _is_particular(subject)
        or not relation
        or (pieces and pieces[-1].words[-1].pos in ("ADP", "PART", "DET"))
    ):
        return None
    hedged = said.stance.hedged or any(word.lower in _SOME for word in (*one.subject, *one.relation))
    said = Assertion(replace(one, subject=subject, relation=relation, pieces=pieces), said.stance, said.negated)
    fact = to_fact(Passage(doc.text), said, 1.0)
    parts: dict[str, Any] = {name: in_question(part, question, order) for name, part in fact.parts.items()}
    return Presupposition(Fact(**parts, passage=question.passage, negated=said.negated, hedged=hedged), said)


def _calm(words: Words) -> Words:
    """Without the asker's surprise: "so yellow", "sleep so much"."""

    def exclaims(word: Node) -> bool:
        if word.lower in ("much", "many"):
            return word.beside(-1) == "so" and not word.beside(1).endswith(("er", "more"))
        return word.lower in _EXCLAIMING and word.beside(1) not in ("as", "that")

    return trimmed(word for word in words if not exclaims(word))
