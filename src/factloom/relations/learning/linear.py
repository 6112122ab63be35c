"""Logistic regression over a candidate's features, and perhaps its embeddings."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from factloom.errors import ModelError, needs_extra
from factloom.kb.encoder import Encoder, load_encoder
from factloom.relations.candidates import Candidate, parsed
from factloom.relations.learning.features import embeddings, features
from factloom.relations.learning.targets import Scores, Targets

with needs_extra("analysis", "A classifier of relations"):
    from scipy import optimize, sparse, special

_EMBEDDING_SCALE = 2.0  # the length of each vector, against 1 for a feature
_PENALTY = 1.0
_ITERATIONS = 80
_FEW = 500  # examples, below which a feature that is seen once is kept too
_WEIGHTS = "weights.npy"


@dataclass(frozen=True)
class Design:
    """Candidates as numbers: a row for each."""

    names: dict[str, int]  # of the sparse columns, with their numbers
    sparse: Any
    dense: Scores  # the embeddings, and a column of ones

    @classmethod
    def of(
        cls, candidates: Sequence[Candidate], encoder: Encoder | None, columns: dict[str, int] | None = None
    ) -> "Design":
        """`columns` numbers the features of a trained model. Without it, they are those of these candidates."""
        candidates = parsed(candidates)
        rows = [features(candidate) for candidate in candidates]
        if columns is None:
            counts = Counter(name for row in rows for name in row)
            columns = _numbered(sorted(name for name, count in counts.items() if count > 1 or len(rows) < _FEW))
        dense = np.ones((len(rows), 1), np.float32)
        if encoder:
            dense = np.hstack([dense, _EMBEDDING_SCALE * embeddings(candidates, encoder)], dtype=np.float32)
        present = [sorted(columns[name] for name in row if name in columns) for row in rows]
        flat, ends = [at for row in present for at in row], np.cumsum([0, *map(len, present)])
        ones = np.ones(len(flat), np.float32)
        return cls(columns, sparse.csr_array((ones, flat, ends), (len(rows), len(columns))), dense)

    def rows(self, chosen: NDArray[np.bool_]) -> "Design":
        return Design(self.names, self.sparse[chosen], self.dense[chosen])

    def times(self, weights: Scores) -> Scores:
        product: Scores = self.sparse @ weights[: len(self.names)] + self.dense @ weights[len(self.names) :]
        return product


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: at for at, name in enumerate(names)}


def probabilities(logits: Scores, *, exclusive: bool) -> Scores:
    """Where labels compete, the first logit is that of none."""
    found: Scores = special.softmax(logits, axis=1)[:, 1:] if exclusive else special.expit(logits)
    return found


def fit(design: Design, targets: Targets, *, exclusive: bool, start: Scores | None = None) -> Scores:
    """The weights. scikit-learn has no loss for labels that were judged on some examples only, so this is L-BFGS."""
    shape = (len(design.names) + design.dense.shape[1], len(targets.labels) + exclusive)
    wanted = (np.eye(shape[1])[targets.classes] if exclusive else targets.holds).astype(np.float32)

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = design.times(flat.reshape(shape).astype(np.float32))
        if exclusive:
            logs = special.log_softmax(logits, axis=1)
            cost, errors = -(logs * wanted).sum(dtype=float), np.exp(logs) - wanted
        else:
            cost = ((np.logaddexp(0, logits) - logits * wanted) * targets.judged).sum(dtype=float)
            errors = (special.expit(logits) - wanted) * targets.judged
        slope = np.vstack([design.sparse.T @ errors, design.dense.T @ errors]).ravel()
        return cost + _PENALTY / 2 * float(flat @ flat), slope + _PENALTY * flat

    first = np.zeros(shape) if start is None else start.astype(float)
    options = {"maxiter": _ITERATIONS, "maxcor": 5}
    found = optimize.minimize(loss, first.ravel(), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(found.x.reshape(shape), np.float32)


@dataclass(frozen=True)
class LinearClassifier:
    labels: tuple[str, ...]
    exclusive: bool
    names: dict[str, int]
    weights: Scores
    encoder: Encoder | None = None

    def scores(self, candidates: Sequence[Candidate]) -> Scores:
        if not candidates:
            return np.zeros((0, len(self.labels)), np.float32)
        design = Design.of(candidates, self.encoder, self.names)
        return probabilities(design.times(self.weights), exclusive=self.exclusive)

    def stored(self) -> tuple[dict[str, Any], dict[str, bytes]]:
        np.save(weights := io.BytesIO(), self.weights)
        settings = {"labels": self.labels, "exclusive": self.exclusive, "names": list(self.names)}
        return settings | {"encoder": self.encoder.name if self.encoder else None}, {_WEIGHTS: weights.getvalue()}

    @classmethod
    def load(cls, folder: Path, settings: dict[str, Any], encoder_folder: Path | None) -> "LinearClassifier":
        encoder = load_encoder(encoder_folder) if settings["encoder"] else None
        if encoder and encoder.name != settings["encoder"]:
            raise ModelError(f"{folder} was trained with another sentence encoder. Name that one with --encoder.")
        labels, names = tuple(map(str, settings["labels"])), _numbered(settings["names"])
        exclusive = bool(settings["exclusive"])
        weights = np.load(folder / _WEIGHTS, mmap_mode="r", allow_pickle=False).astype(np.float32)
        dense = 1 + (3 * encoder.encode([""]).shape[1] if encoder else 0)
        if weights.shape != (len(names) + dense, len(labels) + exclusive) or not np.isfinite(weights).all():
            raise ValueError("Its weights do not fit its card.")
        return cls(labels, exclusive, names, weights, encoder)
