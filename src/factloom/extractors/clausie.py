"""ClausIE (Del Corro and Gemulla, 2013): find each clause in the dependency tree, name its type, and state it.

Appositions, possessives and participles make clauses too, and a list gives a fact for each item. This is the paper's
n-ary form: one fact holds all of a clause's adverbials, and `arguments` tells the optional ones from the rest. The
original's confidence is its parser's, which spaCy does not give; here it is a score set by rule, not a probability.
"""

from collections.abc import Iterator
from pathlib import Path

from factloom.errors import ModelError
from factloom.extractors.syntax.clauses import ADVERBIAL, Clause, clauses, split
from factloom.extractors.syntax.engine import SentenceEngine
from factloom.extractors.syntax.nouns import appositions, possessives
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.signals import RULE_WEIGHTS, clause_signals
from factloom.extractors.syntax.tree import Node

_THRESHOLD = 0.4


def propositions(sentence: list[Node]) -> Iterator[Proposition]:
    for clause in clauses(sentence):
        for own in split(clause):
            yield Proposition(own.subject, own.verb_group, _pieces(own), own.verb, own.virtual, clause_signals(own))
    yield from appositions(sentence)
    yield from possessives(sentence)


def _pieces(clause: Clause) -> tuple[Piece, ...]:
    """In the types SVA and SVOA the first adverbial is essential. Every other one is optional."""
    adverbials = [own for own in clause.constituents if own.role == ADVERBIAL]
    optional = adverbials[clause.type.endswith("A") :]
    return tuple(Piece("optional adverbial" if own in optional else own.role, own.words) for own in clause.constituents)


def load(model: Path | None) -> SentenceEngine:
    if model:
        raise ModelError("The engine clausie follows rules and takes no model. Leave out --model.")
    return SentenceEngine("clausie", propositions, RULE_WEIGHTS, _THRESHOLD, entities=True)
