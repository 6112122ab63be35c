"""OpenIE 5 (Mausam's group, 2016 to 2018): the engine `srl`, with compound nouns, numbers and split lists."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from factloom.extractors.openie5.numbers import QUANTITY, normal_form, quantified
from factloom.extractors.openie5.relnoun import relational_nouns
from factloom.extractors.srl.engine import THRESHOLD, WEIGHTS, frame_clauses
from factloom.extractors.srl.labeller import Labeller
from factloom.extractors.srl.propositions import propositions_of
from factloom.extractors.syntax.engine import SentenceEngine
from factloom.extractors.syntax.propositions import Proposition
from factloom.extractors.syntax.tree import Node
from factloom.records import Fact, Passage


class _Engine(SentenceEngine):
    def facts(self, passage: Passage, sentence: list[Node]) -> list[Fact]:
        return [_with_value(fact) for fact in super().facts(passage, sentence)]


def _with_value(fact: Fact) -> Fact:
    measured = fact.arguments and fact.arguments[0].role == QUANTITY
    return replace(fact, value=normal_form(fact.arguments[0].part.text)) if measured else fact


def _propositions(labeller: Labeller, sentence: list[Node]) -> Iterator[Proposition]:
    for clause, signals in frame_clauses(labeller, sentence):
        yield from map(quantified, propositions_of(clause, signals, split_lists=True))
    yield from relational_nouns(sentence)


def load(model: Path | None) -> SentenceEngine:
    labeller = Labeller(model)
    return _Engine(f"openie5-{labeller.digest}", partial(_propositions, labeller), WEIGHTS, THRESHOLD, entities=True)
