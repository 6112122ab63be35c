"""Semantic role labelling in PropBank's scheme (Palmer, Gildea and Kingsbury, 2005), by tagging (He et al., 2017)."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from factloom.extractors.bio import Scheme, Stretch
from factloom.extractors.folders import TOKENIZER, read_model, refusing_damage
from factloom.extractors.registry import shipped_model
from factloom.extractors.sessions import Floats, open_session
from factloom.extractors.srl.inputs import InputBuilder, Tree

ENGINE = "srl"
READER, TAGGER = "reader.onnx", "tagger.onnx"
PREDICATE = "V"
LEAST_CHANCE = 0.5
_TINY, _RETRIES = 1e-6, 4
_NUMBERED = re.compile("ARG[0-9]")


@dataclass(frozen=True)
class Frame:
    """A predicate with its roles, by the places of words in their sentence."""

    predicate: int
    roleset: str
    stretches: Sequence[Stretch]
    chance: float = 1.0  # that the word is a predicate


@dataclass(frozen=True)
class Tables:
    """What the labeller learned beside its weights."""

    labels: list[str]
    symbols: list[str]  # the parser's tags and dependency labels
    rolesets: dict[str, list[str]]  # by lemma, the commonest first
    contested: list[str]  # the rolesets among which the network chooses


class Labeller:
    def __init__(self, model: Path | None = None) -> None:
        folder = model or shipped_model(ENGINE)
        tables, self.digest = read_model(folder, ENGINE)
        with refusing_damage(folder):
            self.tables = Tables(**tables)
            self._builder = InputBuilder(Tokenizer.from_file(str(folder / TOKENIZER)), self.tables.symbols)
            self._reader, self._tagger = open_session(folder / READER), open_session(folder / TAGGER)
            self._scheme = Scheme(self.tables.labels)
            self._numbers = {name: number for number, name in enumerate(self.tables.contested)}

    def frames(self, tree: Tree, predicates: Sequence[int] | None = None, least: float = LEAST_CHANCE) -> list[Frame]:
        """The frames of the given words, or of those that the labeller takes for predicates.

        A role whose chance is below `least` is left out.
        """
        if predicates is not None and not predicates:
            return []
        views, marks, senses = self._reader.run(None, self._builder.words(tree)._asdict())
        chances = marks.clip(_TINY).tolist()
        predicates = predicates or [at for at, chance in enumerate(chances) if chance >= LEAST_CHANCE]
        if not predicates:
            return []
        (scores,) = self._tagger.run(None, {"views": views, **self._builder.paths(tree, predicates)._asdict()})
        return [
            Frame(at, self._roleset(tree.lemmas[at], senses[at]), self._roles(own, at, least), chances[at])
            for at, own in zip(predicates, scores, strict=True)
        ]

    def _roles(self, scores: Floats, predicate: int, least: float) -> list[Stretch]:
        """A numbered role stands once in a frame, so the weaker of two must yield its label."""
        for _ in range(_RETRIES):
            found = self._scheme.decode(scores, (PREDICATE, predicate))
            counts = Counter(own.label for own in found if _NUMBERED.fullmatch(own.label))
            if not (doubled := [own for own in found if counts[own.label] > 1]):
                break
            weakest = min(doubled, key=lambda own: own.chance)
            scores[weakest.start, self._scheme.beginning(weakest.label)] = -np.inf
        return [own for own in found if own.label == PREDICATE or own.chance >= least]

    def _roleset(self, lemma: str, scores: Floats) -> str:
        choices = self.tables.rolesets.get(lemma) or [f"{lemma}.01"]  # PropBank's number for a word's usual sense
        return choices[int(np.argmax([scores[self._numbers.get(name, 0)] for name in choices]))]
