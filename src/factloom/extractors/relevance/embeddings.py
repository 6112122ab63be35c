"""Score triples with TransE (Bordes et al., 2013) or HolE (Nickel et al., 2016), from vectors that are already trained.

As in NeurON, a phrase that training never saw gets the mean of the known entities' or relations' vectors. That paper
prints TransE's S as the distance itself, which falls as a triple grows more plausible; here S is
sigmoid(margin - distance), with the L1 distance. HolE's S is its published sigmoid.
"""

import io
import json
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray

from factloom.errors import ModelError
from factloom.extractors.relevance.ranking import GAMMA, THE_TOPIC, Scores, log_sigmoid
from factloom.text.lemmas import VERBS
from factloom.text.terms import terms

Method = Literal["transe", "hole"]
METHODS: tuple[Method, ...] = get_args(Method)
Vectors = NDArray[np.float32]


@lru_cache(maxsize=1 << 14)
def phrase_key(phrase: str) -> str:
    """One name for `comes with` and `come with`, or `the Pool` and `pool`."""
    return phrase if phrase == THE_TOPIC else " ".join(VERBS.get(term, term) for term in terms(phrase))


@dataclass(frozen=True, eq=False)
class Embeddings:
    """A `Ranker`. The phrases are keys, as `phrase_key` makes them, in the order of their vectors."""

    method: Method
    entities: tuple[str, ...]
    relations: tuple[str, ...]
    entity_vectors: Vectors
    relation_vectors: Vectors
    margin: float = 0.0  # for TransE, the mean distance of the triples that it was trained on
    gamma: float = GAMMA

    def log_relevance(self, candidates: Sequence[Sequence[str]]) -> Scores:
        """log S of each (subject, relation, object)."""
        return log_sigmoid(self.margin + self.scores(candidates))

    def scores(self, candidates: Sequence[Sequence[str]]) -> Scores:
        """The model's own, as PyKEEN gives them: higher is more plausible."""
        heads, links, tails = (
            table.vectors([candidate[place] for candidate in candidates])
            for place, table in enumerate((self._entities, self._relations, self._entities))
        )
        if self.method == "transe":
            return np.asarray(-np.abs(heads + links - tails).sum(axis=-1), dtype=np.float64)
        correlation = np.fft.irfft(np.conj(np.fft.rfft(heads)) * np.fft.rfft(tails), n=heads.shape[-1])
        return np.asarray((links * correlation).sum(axis=-1), dtype=np.float64)

    def to_bytes(self) -> bytes:
        """An .npz file, with no pickle in it."""
        names = json.dumps([self.method, self.entities, self.relations, self.margin]).encode()
        packed = io.BytesIO()
        np.savez(
            packed, names=np.frombuffer(names, np.uint8), entities=self.entity_vectors, relations=self.relation_vectors
        )
        return packed.getvalue()

    @classmethod
    def from_bytes(cls, packed: bytes) -> Self:
        try:
            with np.load(io.BytesIO(packed), allow_pickle=False) as arrays:
                method, entities, relations, margin = json.loads(arrays["names"].tobytes())
                vectors = arrays["entities"], arrays["relations"]
            made = cls(method, tuple(entities), tuple(relations), *vectors, float(margin))
            shapes = [(len(names), made.entity_vectors.shape[1]) for names in (entities, relations)]
            if method not in METHODS or shapes != [made.entity_vectors.shape, made.relation_vectors.shape]:
                raise ValueError(method)
        except (OSError, EOFError, ValueError, LookupError, TypeError, zipfile.BadZipFile) as error:
            raise ModelError("The relevance model is damaged. Train it again with `factloom relevance`.") from error
        return made

    @cached_property
    def _entities(self) -> "_Table":
        return _Table(self.entities, self.entity_vectors)

    @cached_property
    def _relations(self) -> "_Table":
        return _Table(self.relations, self.relation_vectors)


class _Table:
    """Its last row stands for every unseen phrase."""

    def __init__(self, keys: Sequence[str], vectors: Vectors) -> None:
        self._rows = {key: row for row, key in enumerate(keys)}
        self._vectors: Vectors = np.vstack([vectors, vectors.mean(axis=0)])

    def vectors(self, phrases: Sequence[str]) -> Vectors:
        return self._vectors[np.array([self._rows.get(phrase_key(phrase), -1) for phrase in phrases], dtype=np.intp)]
