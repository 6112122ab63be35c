"""Labelled pairs as padded tensors, in batches of like length."""

import random
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from factloom.extractors.sessions import Integers
from factloom.extractors.tagger.inputs import InputBuilder, Inputs
from factloom.extractors.tagger.tuples import ANCHOR_KINDS, OUTSIDE
from factloom.training.alignment import anchor
from factloom.training.labels import LabelledPair

# Every full batch is padded to this many pieces. On a CPU torch compiles a kernel for each shape of product, and
# with ever new shapes the compiling takes much of the time and memory.
_BATCH_PIECES = 1680
_LENGTHS = [length for length in range(12, 512) if _BATCH_PIECES % length == 0]


@dataclass(frozen=True)
class Example:
    """One window of a pair."""

    inputs: Inputs
    anchors: Integers  # [fact, (word, kind)]
    tags: Integers  # [fact, word]
    flags: NDArray[np.float32]  # [fact, (negated, hedged)]
    judged: NDArray[np.bool_]  # [word, kind]: whether the label says if this word is an anchor


class Batch(NamedTuple):
    pieces: Tensor
    traits: Tensor
    starts: Tensor
    sentences: Tensor
    piece_mask: Tensor
    word_mask: Tensor
    judged: Tensor
    anchors: Tensor  # [fact, (pair, word, kind)]
    tags: Tensor
    flags: Tensor


def make_examples(pairs: Iterable[LabelledPair], builder: InputBuilder, styles: int = 1) -> Iterator[Example]:
    for pair in pairs:
        anchored = [anchor(facts, prose=pair.reading.prose) for facts in pair.styles]
        for window, inputs in builder.windows(pair.reading, sorted(pair.tuples, key=lambda fact: fact.place)):
            word_at = {position: word for word, position in enumerate(window.positions)}
            owned = np.array([position in window.owned for position in window.positions])
            judged = np.zeros((len(word_at), styles, len(ANCHOR_KINDS)), bool)
            anchors, rows, flags = [], [], []
            for style, facts in enumerate(anchored):
                complete, used = pair.complete, np.zeros(len(word_at), bool)
                for (position, kind), fact in facts.items():
                    if position not in window.owned:
                        continue
                    if not all(member in word_at for part in fact.parts for member in part):
                        complete = False
                        continue
                    row = np.full(len(word_at), OUTSIDE)
                    for tag, part in reversed(list(enumerate(fact.parts))):
                        row[[word_at[member] for member in part]] = tag
                    anchors.append((word_at[position], style * len(ANCHOR_KINDS) + kind))
                    rows.append(row)
                    flags.append((fact.negated, fact.hedged))
                    used |= row != OUTSIDE
                # A label that may have left facts out says nothing of the words that it does not use.
                judged[:, style] = (owned & (complete | used))[:, None]
            yield Example(
                inputs,
                np.array(anchors, np.int64).reshape(-1, 2),
                np.array(rows, np.int64).reshape(-1, len(word_at)),
                np.array(flags, np.float32).reshape(-1, 2),
                judged.reshape(len(word_at), -1),
            )


def plan_batches(examples: Sequence[Example], epochs: int, seed: int) -> list[list[int]]:
    """The indices of every batch of the run, so that a resumed run goes on with the same ones."""
    chance = random.Random(seed)
    by_length = defaultdict(list)
    for index, example in enumerate(examples):
        by_length[_padded_length(example)].append(index)
    plan = []
    for _ in range(epochs):
        batches = []
        for length, indices in by_length.items():
            chance.shuffle(indices)
            rows = _BATCH_PIECES // length
            batches += [indices[start : start + rows] for start in range(0, len(indices), rows)]
        chance.shuffle(batches)
        plan += batches
    return plan


def _padded_length(example: Example) -> int:
    return _LENGTHS[bisect_left(_LENGTHS, len(example.inputs.pieces))]


def collate(examples: Sequence[Example], device: torch.device) -> Batch:
    def padded(rows: Iterable[NDArray[np.generic]], length: int) -> Tensor:
        widths = ((row, [(0, length - len(row))] + [(0, 0)] * (row.ndim - 1)) for row in rows)
        return torch.from_numpy(np.stack([np.pad(row, width) for row, width in widths]))

    pieces, traits, starts, sentences = zip(*(example.inputs for example in examples), strict=True)
    length, words = _padded_length(examples[0]), max(map(len, starts))
    tags = [np.pad(e.tags, ((0, 0), (0, words - e.tags.shape[1])), constant_values=OUTSIDE) for e in examples]
    anchors = [np.insert(example.anchors, 0, pair, axis=1) for pair, example in enumerate(examples)]
    tensors = (
        padded(pieces, length),
        padded(traits, length),
        padded(starts, words),
        padded(sentences, words),
        padded((np.ones(len(row), bool) for row in pieces), length),
        padded((np.ones(len(row), bool) for row in starts), words),
        padded((example.judged for example in examples), words),
        torch.from_numpy(np.concatenate(anchors)),
        torch.from_numpy(np.concatenate(tags)),
        torch.from_numpy(np.concatenate([example.flags for example in examples])),
    )
    return Batch(*(tensor.to(device) for tensor in tensors))
