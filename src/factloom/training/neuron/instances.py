"""Pairs with the tuples to learn from them, and their split."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from factloom.extractors.neuron.grammar import LONGEST, VIRTUAL, Triple, Words, parse
from factloom.extractors.neuron.polarity import DENIALS
from factloom.extractors.tagger.reading import FIRST_WORD, Reading
from factloom.training.labels import LabelledPair

_PEEKED_BYTES = 1 << 20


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
    """Whether it is a file of JSON Lines, gzipped or not, with a list of facts in one of its first rows."""
    if not path.is_file():
        return False
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        for line in file.read(_PEEKED_BYTES).splitlines():
            with suppress(ValueError, RecursionError):
                if isinstance(row := json.loads(line), dict) and isinstance(row.get("facts"), list):
                    return True
    return False
