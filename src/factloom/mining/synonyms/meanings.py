"""Embeddings of a collection's commonest phrases, and the phrases that lie near each other."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from factloom.mining.synonyms.phrases import Phrase
from factloom.readers.files import PathName

MOST_EMBEDDED = 30_000  # of each kind; a rarer phrase is compared by its spelling and properties alone
_NEAR, _NEIGHBOURS = 0.7, 3
_BLOCK = 2000  # phrases
_SPLITS = 4  # different ways of cutting the phrases into blocks

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Vectors:
    rows: dict[int, int]  # by the phrase's number
    matrix: Matrix

    def cosine(self, first: int, second: int) -> float | None:
        if first not in self.rows or second not in self.rows:
            return None
        return float(self.matrix[self.rows[first]] @ self.matrix[self.rows[second]])

    def neighbours(self) -> Iterator[tuple[int, int]]:
        """Each phrase with its nearest, sought in the leaves of a few random projection trees."""
        numbers, random = list(self.rows), np.random.default_rng(0)
        blocks = [np.arange(len(numbers))] * (_SPLITS if len(numbers) > _BLOCK else len(numbers) > 1)
        while blocks:
            vectors = self.matrix[block := blocks.pop()]
            if len(block) > _BLOCK:
                one, other = vectors[random.choice(len(block), 2, replace=False)]
                blocks += np.array_split(block[np.argsort(vectors @ (one - other))], 2)
                continue
            cosines = vectors @ vectors.T
            np.fill_diagonal(cosines, -1)
            for row in np.flatnonzero(cosines.max(axis=1) >= _NEAR):
                near = np.flatnonzero(cosines[row] >= _NEAR)
                for other in near[np.argsort(-cosines[row, near])[:_NEIGHBOURS]]:
                    yield numbers[block[row]], numbers[block[other]]


@dataclass(frozen=True)
class Meanings:
    encode: Callable[[Sequence[str]], Matrix]

    @classmethod
    def load(cls, folder: PathName | None) -> Self:
        from factloom.kb.encoder import load_encoder

        return cls(load_encoder(None if folder is None else Path(folder).absolute()).encode)

    def of(self, phrases: Sequence[Phrase], among: Sequence[int]) -> Vectors | None:
        chosen = nlargest(MOST_EMBEDDED, among, key=lambda number: len(phrases[number].properties))
        rows = {number: row for row, number in enumerate(chosen)}
        return Vectors(rows, self.encode([phrases[number].text for number in chosen])) if chosen else None
