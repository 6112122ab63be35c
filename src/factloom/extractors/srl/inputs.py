"""What the role labeller reads: a sentence's word pieces, its tags, and each word's path to the predicate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from factloom.extractors.sessions import Integers

if TYPE_CHECKING:
    from spacy.tokens import Token

MOST_WORDS, _WORD_PIECES = 120, 4
MOST_PIECES = MOST_WORDS * _WORD_PIECES + 2
SYNTAX, STEPS = 3, 6  # the features of a word, and of its path
_CLIMB, _DEPTH, _REACH = 4, 3, 16  # longer paths and distances are not told apart


class Words(NamedTuple):
    pieces: Integers  # [piece]
    starts: Integers  # [word]: its first piece
    syntax: Integers  # [word, (tag, dependency, capital)]


class Paths(NamedTuple):
    predicates: Integers  # [predicate]
    branches: Integers  # [predicate, word]: the head of the phrase in which the word hangs off the predicate's spine
    steps: Integers  # [predicate, word, feature]


@dataclass(frozen=True)
class Tree:
    """A sentence's parse, without spaCy's objects. A root is its own head."""

    words: Sequence[str]
    lemmas: Sequence[str]
    tags: Sequence[str]
    dependencies: Sequence[str]
    heads: Sequence[int]

    @classmethod
    def of(cls, tokens: Sequence[Token]) -> Tree:
        places = {token.i: at for at, token in enumerate(tokens)}
        return cls(
            [token.text for token in tokens],
            [token.lemma_.lower() for token in tokens],
            [token.tag_ for token in tokens],
            [token.dep_ for token in tokens],
            [places.get(token.head.i, at) for at, token in enumerate(tokens)],
        )

    def spine(self, word: int) -> list[int]:
        """The word and its ancestors, upwards."""
        spine = [word]
        while self.heads[spine[-1]] != spine[-1]:
            spine.append(self.heads[spine[-1]])
        return spine


class InputBuilder:
    def __init__(self, tokenizer: Tokenizer, symbols: Sequence[str]) -> None:
        """`symbols` are the parser's tags and dependency labels; any other is number 0."""
        self.tokenizer = tokenizer
        self._numbers = {symbol: number for number, symbol in enumerate(symbols, 1)}
        count = len(symbols) + 1
        self.syntax_size = count + 2
        sizes = [2 * count, count, count, (_CLIMB + 1) * 2**4, 4 * (_DEPTH + 1), 2 * _REACH + 1]
        *self._offsets, self.steps_size = np.cumsum([0, *sizes]).tolist()

    def words(self, tree: Tree) -> Words:
        first, last, unknown = map(self.tokenizer.token_to_id, ("[CLS]", "[SEP]", "[UNK]"))
        pieces, starts = [first], []
        for word in tree.words:
            starts.append(len(pieces))
            pieces += self.tokenizer.encode(word, add_special_tokens=False).ids[:_WORD_PIECES] or [unknown]
        syntax = [
            (self._numbers.get(tag, 0), self._numbers.get(dependency, 0), self.syntax_size - 1 - word[0].isupper())
            for word, tag, dependency in zip(tree.words, tree.tags, tree.dependencies, strict=True)
        ]
        return Words(*(np.array(own, np.int64) for own in ([*pieces, last], starts, syntax)))

    def paths(self, tree: Tree, predicates: Sequence[int]) -> Paths:
        spines = [tree.spine(word) for word in range(len(tree.words))]
        rows = [self._paths_to(tree, spines, predicate) for predicate in predicates]
        table = np.array(rows, np.int64).reshape(len(predicates), len(spines), 1 + len(self._offsets))
        return Paths(np.array(predicates, np.int64), table[..., 0], table[..., 1:] + self._offsets)

    def _paths_to(self, tree: Tree, spines: list[list[int]], predicate: int) -> list[tuple[int, ...]]:
        labels = [self._numbers.get(dependency, 0) for dependency in tree.dependencies]
        spine = spines[predicate]
        climbs = {word: climb for climb, word in enumerate(spine)}
        with_subject = {head for head, own in zip(tree.heads, tree.dependencies, strict=True) if "subj" in own}
        first_subject = next((climb for climb, word in enumerate(spine) if word in with_subject), len(spine))
        below = [[word for word in own if word not in climbs] or own[:1] for own in spines]
        branches = [own[-1] for own in below]
        rows: list[tuple[int, ...]] = []
        for word, branch in enumerate(branches):
            climb = climbs.get(branch, climbs.get(tree.heads[branch], len(spine)))
            after = branch > predicate
            opens, closes = (branches[at : at + 1] != [branch] for at in (word - 1, word + 1))
            kind = 8 * (branch in climbs) + 4 * after + 2 * (climb > first_subject) + (climb == first_subject)
            rows.append(
                (
                    branch,
                    2 * labels[branch] + after,
                    labels[predicate] if climb else 0,
                    labels[spine[climb - 1]] if climb else 0,
                    16 * min(climb, _CLIMB) + kind,
                    4 * min(len(below[word]) - 1, _DEPTH) + 2 * opens + closes,
                    max(-_REACH, min(word - predicate, _REACH)) + _REACH,
                )
            )
        return rows


def windows(sentence: Iterable[Token]) -> Iterator[list[Token]]:
    """The sentence's tokens but white space. A very long one comes in pieces, cut after a sign where there is one."""
    tokens, start = [token for token in sentence if not token.is_space], 0
    while start < len(tokens):
        end = start + MOST_WORDS
        if end < len(tokens):
            end = next((at for at in range(end, end - MOST_WORDS // 2, -1) if tokens[at - 1].text in ".;,"), end)
        yield tokens[start:end]
        start = end
