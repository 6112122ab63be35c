"""TextRunner (Banko et al., 2007), with the CRF of Banko and Etzioni (2008).

For each pair of nearby noun phrases, a linear-chain CRF marks the words between them that relate them. It sees tags,
chunks and words of grammar, never a tree or a content word, and learns from labels that parser heuristics make. The
confidence is the CRF's probability of its marks; the original's count of repeats across the web is left to the
knowledge base. The tree is still asked whether the sentence asserts or denies what the CRF finds.
"""

import threading
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from factloom.errors import needs_extra
from factloom.extractors.folders import read_model, refusing_damage
from factloom.extractors.logistic import log_odds
from factloom.extractors.registry import shipped_model
from factloom.extractors.syntax.chunks import letters, noun_phrases, predicate_of, words_at
from factloom.extractors.syntax.engine import SentenceEngine
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.tree import Node, Words

ENGINE, WEIGHTS = "textrunner", "model.crfsuite"
ENTITY, RELATION, OUTSIDE = "ENT", "REL", "O"
_PHRASES_APART, _WORDS_APART = 4, 16
_MARGIN = 1e-6
_THRESHOLD = 0.3


class Candidate(NamedTuple):
    """Two noun phrases with a verb between them. The CRF reads each phrase as one item, and each word between."""

    first: Words
    between: Words
    second: Words
    features: list[list[str]]


def candidates(sentence: list[Node]) -> Iterator[Candidate]:
    tags = letters(sentence)
    phrases = noun_phrases(tags)
    inside = {place for phrase in phrases for place in phrase}
    shapes = [f"{word.tag}{'+' * (word.i in inside)}/{_grammar_word(word)}" for word in sentence] + ["edge"] * 2
    outline = "".join("n" if place in inside else tag for place, tag in enumerate(tags))
    for at, first in enumerate(phrases):
        for second in phrases[at + 1 : at + 1 + _PHRASES_APART]:
            between = range(first.stop, second.start)
            if len(between) <= _WORDS_APART and any(outline[place] in "VG" for place in between):
                left, middle, right = (words_at(sentence, places) for places in (first, between, second))
                yield Candidate(left, middle, right, _features(shapes, outline, first, second))


def _grammar_word(word: Node) -> str:
    closed = word.tag in ("IN", "TO", "CC", "WDT", "WP", "RP") or word.lemma in ("be", "have", "do")
    return word.lemma if closed and word.lemma.isascii() and word.lemma.isalpha() else ""


def _features(shapes: list[str], outline: str, first: range, second: range) -> list[list[str]]:
    def squeezed(start: int, end: int) -> str:
        return "".join(tag for at, tag in enumerate(outline[start:end], start) if at == start or tag != outline[at - 1])

    before, after = squeezed(0, first.start)[-2:], squeezed(second.stop, len(outline))[:1]
    rows = [[ENTITY]]
    for at in range(first.stop, second.start):
        left, right = squeezed(first.stop, at), squeezed(at + 1, second.start)
        own = outline[at]
        rows.append(
            [
                shapes[at],
                f"-1 {shapes[at - 1]} {own}",
                f"+1 {own} {shapes[at + 1]}",
                f"left {left[-5:]} {own}",
                f"right {own} {right[:5]}",
                f"before {before} {left[:2]} {own}",
                f"opener {shapes[first.start - 1]} {own}",
                f"after {after} {own}",
                f"verbs {'V' in outline[: first.start]} {left.count('V')} {right.count('V')} {own}",
                f"ends {shapes[first[-1]]} {shapes[second.start - 1]}",
            ]
        )
    return [*rows, [ENTITY]]


class _Labeller:
    def __init__(self, weights: bytes) -> None:
        with needs_extra("syntax", "The engine textrunner"):
            import pycrfsuite
        self._weights = weights  # the tagger reads them in place
        self._tagger, self._lock = pycrfsuite.Tagger(), threading.Lock()
        self._tagger.open_inmemory(weights)

    def __call__(self, sentence: list[Node]) -> Iterator[Proposition]:
        for first, between, second, features in candidates(sentence):
            with self._lock:
                marks = self._tagger.tag(features)
                chance = self._tagger.probability(marks)
            relation = tuple(word for word, mark in zip(between, marks[1:], strict=False) if mark == RELATION)
            if any(word.is_verb for word in relation):
                signals = {"odds": log_odds(chance, _MARGIN)}
                yield Proposition(first, relation, (Piece("object", second),), predicate_of(relation), "", signals)


def load(model: Path | None) -> SentenceEngine:
    folder = model or shipped_model(ENGINE)
    _, digest = read_model(folder, ENGINE)  # it checks the weights, on which CRFsuite would crash if they were damaged
    with refusing_damage(folder):
        labeller = _Labeller((folder / WEIGHTS).read_bytes())
    return SentenceEngine(f"{ENGINE}-{digest}", labeller, {"odds": 1}, _THRESHOLD, entities=False)
