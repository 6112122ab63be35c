"""Open IE from semantic roles, as in SRLIE (Christensen et al., 2011), the core of OpenIE 4 (Mausam, 2016).

Each verb's frame gives one n-ary fact. The original reads ClearNLP's frames; ours come from `Labeller`. Its nested
contexts are the fields `condition` and `attribution` here, and its relational nouns are left to the engine `openie5`.
"""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from factloom.extractors.srl.clauses import clause_of, main_verbs
from factloom.extractors.srl.inputs import Tree, windows
from factloom.extractors.srl.labeller import ENGINE, Labeller
from factloom.extractors.srl.predications import Predication
from factloom.extractors.srl.propositions import DOUBTS, doubts, propositions_of
from factloom.extractors.srl.widening import widened
from factloom.extractors.syntax.clauses import Clause
from factloom.extractors.syntax.engine import SentenceEngine
from factloom.extractors.syntax.propositions import Proposition
from factloom.extractors.syntax.signals import RULE_WEIGHTS, clause_signals
from factloom.extractors.syntax.tree import Node

WEIGHTS = {**RULE_WEIGHTS, **DOUBTS, "constant": 2.6, "subject's log chance": 2.0, "roles' log chance": 1.5}
THRESHOLD = 0.4


def frame_clauses(labeller: Labeller, sentence: list[Node]) -> Iterator[tuple[Clause, dict[str, float]]]:
    """A clause for each asserted verb that has a subject, with the signals of its confidence."""
    verbs = main_verbs(sentence)
    for tokens in windows(token for word in sentence for token in word.tokens):
        tree, places = Tree.of(tokens), [at for at, token in enumerate(tokens) if token.i in verbs]
        for frame in labeller.frames(tree, places, least=0):
            predication = Predication.of(widened(frame, tree), tokens)
            subject = predication.subject
            if clause := clause_of(predication, verbs[predication.verb.i]):
                chances = [role.chance for role in predication.roles if role.is_core and role is not subject]
                signals = {
                    "subject's log chance": math.log(subject.chance if subject else 1),
                    "roles' log chance": math.log(min(chances, default=1) * frame.chance),
                }
                yield clause, clause_signals(clause) | doubts(clause) | signals


def _propositions(labeller: Labeller, sentence: list[Node]) -> Iterator[Proposition]:
    for clause, signals in frame_clauses(labeller, sentence):
        yield from propositions_of(clause, signals)


def load(model: Path | None) -> SentenceEngine:
    labeller = Labeller(model)
    method = partial(_propositions, labeller)
    return SentenceEngine(f"{ENGINE}-{labeller.digest}", method, WEIGHTS, THRESHOLD, entities=False)
