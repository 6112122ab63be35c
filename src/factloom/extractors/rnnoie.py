"""RnnOIE (Stanovsky, Michael, Zettlemoyer and Dagan, 2018): a BiLSTM tags a sentence's words once for each verb.

As there, a word's input is its vector and tag with those of the verb, and a tuple's confidence comes from its tags'
probabilities. Ours also reads each word's path to the verb in the parse, takes its word vectors from an encoder's
pieces instead of GloVe, tags no nouns as predicates, and gives only what the sentence asserts.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from tokenizers import Tokenizer

from factloom.extractors.bio import Scheme
from factloom.extractors.folders import GRAPH, TOKENIZER, read_model, refusing_damage
from factloom.extractors.logistic import log_odds
from factloom.extractors.registry import shipped_model
from factloom.extractors.sessions import open_session
from factloom.extractors.srl.clauses import clause_of, main_verbs
from factloom.extractors.srl.inputs import InputBuilder, Tree, windows
from factloom.extractors.srl.labeller import PREDICATE, Frame
from factloom.extractors.srl.predications import Predication
from factloom.extractors.srl.propositions import DOUBTS, doubts, propositions_of
from factloom.extractors.srl.widening import widened
from factloom.extractors.syntax.engine import SentenceEngine
from factloom.extractors.syntax.propositions import Proposition
from factloom.extractors.syntax.tree import Node

ENGINE = "rnnoie"
_WEIGHTS = {"log odds": 1.0, **DOUBTS}
_MARGIN = 0.001
_THRESHOLD = 0.4


@dataclass(frozen=True)
class Tables:
    labels: list[str]
    symbols: list[str]  # the parser's tags and dependency labels


class TupleTagger:
    def __init__(self, model: Path | None = None) -> None:
        folder = model or shipped_model(ENGINE)
        stored, self.digest = read_model(folder, ENGINE)
        with refusing_damage(folder):
            tables = Tables(**stored)
            self._builder = InputBuilder(Tokenizer.from_file(str(folder / TOKENIZER)), tables.symbols)
            self._scheme, self._session = Scheme(tables.labels), open_session(folder / GRAPH)

    def frames(self, tree: Tree, predicates: list[int]) -> list[Frame]:
        """For each of the words, the tuple of which it is the relation."""
        if not predicates:
            return []
        pieces, starts, syntax = self._builder.words(tree)
        paths = self._builder.paths(tree, predicates)
        rows = {
            name: np.stack([own] * len(predicates)) for name, own in [("words", pieces[starts]), ("syntax", syntax)]
        }
        (scores,) = self._session.run(None, {**rows, "steps": paths.steps, "predicates": paths.predicates})
        return [
            Frame(at, "", self._scheme.decode(own, (PREDICATE, at))) for at, own in zip(predicates, scores, strict=True)
        ]

    def propositions(self, sentence: list[Node]) -> Iterator[Proposition]:
        verbs = main_verbs(sentence)
        for tokens in windows(token for word in sentence for token in word.tokens):
            tree = Tree.of(tokens)
            for frame in self.frames(tree, [at for at, token in enumerate(tokens) if token.i in verbs]):
                chance = geometric_mean(own.chance for own in frame.stretches)
                predication = Predication.of(widened(frame, tree), tokens)
                if clause := clause_of(predication, verbs[predication.verb.i]):
                    yield from propositions_of(clause, {**doubts(clause), "log odds": log_odds(chance, _MARGIN)})


def load(model: Path | None) -> SentenceEngine:
    tagger = TupleTagger(model)
    return SentenceEngine(f"{ENGINE}-{tagger.digest}", tagger.propositions, _WEIGHTS, _THRESHOLD, entities=False)
