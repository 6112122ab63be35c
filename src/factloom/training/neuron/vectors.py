"""A vocabulary from the training pairs, and its words' first vectors."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from factloom.errors import InputError, RowError
from factloom.extractors.neuron.grammar import SYMBOLS
from factloom.extractors.neuron.inputs import Vocabulary
from factloom.extractors.tagger.reading import FIRST_WORD
from factloom.readers.data_files import reading
from factloom.training.neuron.instances import TaughtPair

_LEAST = 2  # a word seen once is read as unknown, so that the network learns to copy such words
_SPREAD = 0.5  # the standard deviation of a vector's numbers, about GloVe's


def count_vocabulary(pairs: Sequence[TaughtPair], read: int, written: int) -> Vocabulary:
    """The commonest words: first those of the tuples, then those of the pairs."""
    seen = Counter(word for pair in pairs for word in set(pair.reading.lower[FIRST_WORD:]))
    taught = Counter(word for pair in pairs for word in {word for triple in pair.tuples for word in triple.words})
    first, rest = (
        [word for word, count in sorted(counts.items(), key=lambda own: (-own[1], own[0])) if count >= _LEAST]
        for counts in (taught, seen)
    )
    first = [*SYMBOLS, *first][:written]
    return Vocabulary(list(dict.fromkeys([*first, *rest]))[:read], len(first))


def first_vectors(words: Sequence[str], width: int, origin: Path | str | None) -> Tensor:
    """From a file in GloVe's format (a path) or a pretrained encoder's table (a name); random for other words."""
    vectors = _SPREAD * torch.randn(len(words), width)
    if origin is None:
        return vectors
    wanted = set(words[len(SYMBOLS) :])
    known = dict(_from_file(origin, wanted) if isinstance(origin, Path) else _from_encoder(origin, wanted))
    rows = [row for row, word in enumerate(words) if word in known]
    if wanted and not rows:
        raise InputError(f"{origin} has a vector for none of the pairs' words. Name vectors of English words.")
    if rows:
        table = torch.stack([known[words[row]] for row in rows])
        if table.shape[1] > width:  # its principal components
            table = table - table.mean(0)
            table = table @ torch.linalg.eigh(table.T @ table).eigenvectors[:, -width:]
        vectors[rows, : table.shape[1]] = table * _SPREAD / table.square().mean().sqrt().clamp(min=1e-6)
    return vectors


def _from_file(path: Path, wanted: set[str]) -> Iterator[tuple[str, Tensor]]:
    """A word and its numbers on each line. A word in lower case goes before its other spellings."""
    width, met = 0, set()
    with reading(path) as source:
        for number, line in enumerate(source.lines(), 1):
            word, rest = [*line.split(maxsplit=1), "", ""][:2]
            is_header = number == 1 and word.isdigit() and rest.strip().isdigit()  # as word2vec and fastText write
            if word.lower() not in wanted or is_header or (word.lower() in met and not word.islower()):
                continue
            cells = rest.split()
            if width and len(cells) > width and not _numbers(cells).size:  # GloVe has words like "at name@x.com"
                continue
            vector = _numbers(cells)
            width = width or len(vector)
            if not width or len(vector) != width:
                problem = f"this is not a word and {width or 'its'} numbers. Name a text file in GloVe's format."
                raise RowError(str(path), number, problem)
            met.add(word.lower())
            yield word.lower(), torch.from_numpy(vector)


def _numbers(cells: list[str]) -> np.ndarray:
    """Empty unless every cell is a finite number."""
    try:
        numbers = np.array(cells, np.float32)
    except ValueError:
        return np.empty(0, np.float32)
    return numbers if np.isfinite(numbers).all() else numbers[:0]


def _from_encoder(name: str, wanted: set[str]) -> Iterator[tuple[str, Tensor]]:
    """A word's vector is the mean of its pieces'."""
    from factloom.training.pretrained import from_pretrained

    network, tokenizer = from_pretrained(name)
    tokenizer.no_padding()
    table = network.encoder.pieces.weight.detach()
    for word in wanted:
        if pieces := tokenizer.encode(word.encode(errors="replace").decode(), add_special_tokens=False).ids:
            yield word, table[pieces].mean(0)
