"""Pairs with the tuples to learn from them, and their split."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from factloom.errors import InputError
from factloom.extractors.neuron.grammar import LONGEST, VIRTUAL, Triple, Words, parse
from factloom.extractors.neuron.polarity import DENIALS
from factloom.extractors.tagger.reading import FIRST_WORD, Reading
from factloom.readers.files import opened
from factloom.readers.objects.json_text import json_lines
from factloom.readers.options import ReadOptions, Tally
from factloom.training.labels import LabelledPair

_PEEKED_ROWS = 20


@dataclass(frozen=True)
class TaughtPair:
    """Each of its tuples makes one of the paper's instances."""

    reading: Reading
    tuples: dict[Triple, bool]  # with whether the pair denies it


class Splits(NamedTuple):
    train: list[TaughtPair]
    dev: list[TaughtPair]
    test: list[TaughtPair]


def as_triple(subject: Words, relation: Words, object_: Words) -> Triple | None:
    """The tuple, if the decoder can write it. It needs an object, so "are allowed |" becomes "are | allowed"."""
    if not object_:
        relation, object_ = relation[:-1], relation[-1:]
    tokens = Triple(subject, relation, object_).tokens
    return parse(tokens) if len(tokens) <= LONGEST and DENIALS.isdisjoint(tokens) else None


def from_labels(pairs: Iterable[LabelledPair]) -> list[TaughtPair]:
    """The pairs with a fact that can be written as a tuple. Conditions and attributions are left off."""
    taught = []
    for pair in pairs:
        words = [*VIRTUAL, *pair.reading.lower[FIRST_WORD:]]
        written = (
            (as_triple(*(tuple(words[at] for at in part) for part in own.parts[:3])), own) for own in pair.tuples
        )
        if tuples := {triple: own.negated for triple, own in written if triple}:
            taught.append(TaughtPair(pair.reading, tuples))
    return taught


def split(pairs: Sequence[TaughtPair], dev: float, test: float = 0.0) -> Splits:
    """By a hash of each pair's words, so that no pair stands in two splits even if the data repeat it."""
    splits = Splits([], [], [])
    for pair in pairs:
        digest = hashlib.sha256(" ".join(pair.reading.lower).encode(errors="replace")).digest()
        draw = int.from_bytes(digest[:4]) / 2**32
        (splits.test if draw < test else splits.dev if draw < test + dev else splits.train).append(pair)
    return splits


def holds_labels(path: Path) -> bool:
    """Whether it is a knowledge base, or JSON Lines with a list of facts in one of its first rows."""
    if not path.is_file():
        return False
    with suppress(InputError), opened(str(path), ReadOptions(), Tally(), None) as (source, first_bytes):
        rows = (row for _, row in islice(json_lines(source), _PEEKED_ROWS))
        return first_bytes.startswith(b"SQLite") or any(
            isinstance(row, dict) and isinstance(row.get("facts"), list) for row in rows
        )
    return False  # reading it as pairs will say what is wrong with it
