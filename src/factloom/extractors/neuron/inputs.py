"""Words as numbers, and views as batches.

A network reads every word of its vocabulary but writes only the first `written` of them from its own table. Each other
word of a pair gets a number from `written` up, for that pair alone, by which it is copied.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from factloom.extractors.neuron.grammar import END, NUMBER, SYMBOLS, UNKNOWN, VIRTUAL
from factloom.extractors.neuron.views import View

NOT_COPIED = -1


@dataclass(frozen=True)
class Vocabulary:
    words: Sequence[str]  # `SYMBOLS` come first
    written: int

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def number(self, word: str) -> int:
        if word in self.numbers:
            return self.numbers[word]
        return SYMBOLS.index(NUMBER if any(map(str.isdigit, word)) else UNKNOWN)


@dataclass(frozen=True)
class Source:
    """A view in numbers."""

    read: list[list[int]]  # for each encoder, its words
    copies: list[list[int]]  # and the token that copying each of them writes
    own: dict[str, int]  # the token of each word that may be copied

    @classmethod
    def of(cls, view: View, vocabulary: Vocabulary, encoders: int, *, virtual: bool = False) -> "Source":
        """With `virtual`, the virtual words are read before the question."""
        own: dict[str, int] = {}
        spare = vocabulary.written
        for word in view.places:
            if (number := vocabulary.numbers.get(word, spare)) >= vocabulary.written:
                number, spare = spare, spare + 1
            own[word] = number
        question, answer = ([*(view.reading.lower[at] for at in side), END] for side in (view.question, view.answer))
        sides = [question, answer] if encoders == 2 else [[*(VIRTUAL if virtual else ()), *question, *answer]]
        read = [[vocabulary.number(word) for word in side] for side in sides]
        return cls(read, [[own.get(word, NOT_COPIED) for word in side] for side in sides], own)

    def tokens(self, words: Sequence[str]) -> list[int]:
        return [SYMBOLS.index(word) if word in SYMBOLS else self.own[word] for word in words]

    def words(self, tokens: Sequence[int], vocabulary: Vocabulary) -> tuple[str, ...]:
        return tuple(self._spellings.get(token) or vocabulary.words[token] for token in tokens)

    @cached_property
    def _spellings(self) -> dict[int, str]:
        return {token: word for word, token in self.own.items()}


@dataclass(frozen=True)
class Batch:
    read: list[Tensor]  # for each encoder [pair, word], padded with 0
    copies: Tensor  # [pair, every encoder's words]

    @classmethod
    def of(cls, sources: Sequence[Source]) -> "Batch":
        sides = range(len(sources[0].read))
        copies = [as_rows([source.copies[side] for source in sources], NOT_COPIED) for side in sides]
        return cls([as_rows([source.read[side] for source in sources], 0) for side in sides], torch.cat(copies, 1))


def as_rows(rows: Sequence[Sequence[int]], fill: int, step: int = 8) -> Tensor:
    """Their length is a multiple of `step`, because a CPU's kernels are compiled anew for each shape."""
    longest = math.ceil(max(map(len, rows)) / step) * step
    return torch.tensor([[*row, *[fill] * (longest - len(row))] for row in rows])
