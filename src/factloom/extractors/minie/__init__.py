"""MinIE (Gashteovski, Gemulla and Del Corro, 2017): ClausIE's clauses, made short.

Constituents move into the relation until the object is one phrase, a few implicit facts are added, and words are
dropped as the mode allows. Polarity, modality and attribution become the fact's flags and fields. Unlike the original,
it keeps modal verbs, and keeps a quantity's own words, as an argument, where the original writes a placeholder.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from factloom.errors import ModelError
from factloom.extractors.minie.minimising import Mode, minimised
from factloom.extractors.minie.rewriting import rewritten
from factloom.extractors.syntax.clauses import clauses
from factloom.extractors.syntax.engine import SentenceEngine
from factloom.extractors.syntax.folder import Card
from factloom.extractors.syntax.nouns import appositions, examples, titles
from factloom.extractors.syntax.propositions import Proposition
from factloom.extractors.syntax.signals import RULE_WEIGHTS
from factloom.extractors.syntax.tree import Node

_WEIGHTS = {**RULE_WEIGHTS, "inner phrase": -0.5, "long object": -0.8}
_THRESHOLD = 0.4


def propositions(mode: Mode, collocations: frozenset[str], sentence: list[Node]) -> Iterator[Proposition]:
    stated = [proposition for clause in clauses(sentence) for proposition in rewritten(clause)]
    for proposition in (*stated, *appositions(sentence), *titles(sentence), *examples(sentence)):
        yield minimised(proposition, mode, collocations)


def _engine(mode: Mode, model: Path | None) -> SentenceEngine:
    name, collocations = f"minie-{mode.name.lower()}", frozenset[str]()
    if mode is Mode.DICTIONARY:
        card = Card.read("minie", model)
        name, collocations = f"{name}-{card.digest}", frozenset(card.table("collocations"))
    elif model:
        raise ModelError("Of MinIE's modes only minie-dictionary takes a model. Choose it, or leave out --model.")
    return SentenceEngine(name, partial(propositions, mode, collocations), _WEIGHTS, _THRESHOLD, entities=True)


load = partial(_engine, Mode.SAFE)
load_complete = partial(_engine, Mode.COMPLETE)
load_dictionary = partial(_engine, Mode.DICTIONARY)
load_aggressive = partial(_engine, Mode.AGGRESSIVE)
