"""ClausIE (Del Corro and Gemulla, 2013): find each clause in the dependency tree, name its type, and state it.

Appositions, possessives and participles make clauses too, and a list gives a fact for each item. The style `minimal`
gives the original's triples: the clause with no optional adverbial, and with each one. `full` is the paper's n-ary
form: one fact holds them all. Unlike the original, it never cuts a denial or an exception from its adverbials. The
original's confidence is its parser's, which spaCy does not give; here it is a score set by rule, not a probability.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Self

from factloom.errors import ModelError
from factloom.extractors.registry import FULL, MINIMAL
from factloom.extractors.syntax.clauses import ADVERBIAL, Clause, clauses, split
from factloom.extractors.syntax.engine import SentenceEngine
from factloom.extractors.syntax.limits import is_indivisible
from factloom.extractors.syntax.nouns import appositions, possessives
from factloom.extractors.syntax.phrases import without_clauses
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.signals import RULE_WEIGHTS, clause_signals
from factloom.extractors.syntax.tree import Node

_OPTIONAL = "optional adverbial"
_CLAUSES = ("relcl", "acl")
_THRESHOLD = 0.4


def propositions(sentence: list[Node], style: str = FULL) -> Iterator[Proposition]:
    for clause in clauses(sentence):
        for own in split(clause):
            whole = _pieces(own)
            for pieces in [whole] if style == FULL or is_indivisible(own) else _choices(whole):
                yield Proposition(own.subject, own.verb_group, pieces, own.verb, own.virtual, clause_signals(own))
    yield from appositions(sentence)
    yield from possessives(sentence)


def _pieces(clause: Clause) -> tuple[Piece, ...]:
    """In the types SVA and SVOA the first adverbial is essential. Every other one is optional."""
    adverbials = [own for own in clause.constituents if own.role == ADVERBIAL]
    optional = adverbials[clause.type.endswith("A") :]
    return tuple(Piece(_OPTIONAL if own in optional else own.role, own.words) for own in clause.constituents)


def _choices(pieces: tuple[Piece, ...]) -> list[tuple[Piece, ...]]:
    """The essential pieces, unless that leaves the verb bare, and the same with each optional one."""
    pieces = tuple(map(_shortened, pieces))
    optional = [piece for piece in pieces if piece.role == _OPTIONAL]
    choices = [tuple(own for own in pieces if own not in optional or own is kept) for kept in (None, *optional)]
    return list(filter(None, choices)) or [()]


def _shortened(piece: Piece) -> Piece:
    """One who is "a pilot who builds gliders" is a pilot. After "all" or "the", a clause says which are meant."""
    indefinite = all(word.head.first.lower in ("a", "an") for word in piece.words if word.dep in _CLAUSES and word.head)
    return piece._replace(words=without_clauses(piece.words) or piece.words) if indefinite else piece


class ClausIE(SentenceEngine):
    def __init__(self, style: str = MINIMAL) -> None:
        method = partial(propositions, style=style)
        super().__init__(f"clausie-{style}", method, RULE_WEIGHTS, _THRESHOLD, entities=True)

    def in_style(self, style: str) -> Self:
        return type(self)(style)


def load(model: Path | None) -> ClausIE:
    if model:
        raise ModelError("The engine clausie follows rules and takes no model. Leave out --model.")
    return ClausIE()
