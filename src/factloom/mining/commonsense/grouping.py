"""Soft clusters of subject-object pairs and of predicates, by non-negative tri-factorisation.

The matrix of pairs by predicates is taken as U W Vᵀ, with U and V near orthogonal (Ding, Li, Peng and Park, 2006).
A column of U is a cluster of pairs, one of V a cluster of predicates, and W says which go together.
"""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from factloom.errors import InputError, needs_extra
from factloom.mining.commonsense.quasimodo import Belief

MOST_CLUSTERS = 500
_MOST_PAIRS, _MOST_PREDICATES = 100_000, 20_000  # the best connected
_MEMBERSHIP = 0.3  # of a row's strongest cluster: it belongs to every one that reaches this
_ROUNDS = 50
_TINY = 1e-9

Matrix = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Group:
    """Predicates that are said of the same pairs. The most central of each come first."""

    predicates: tuple[str, ...]
    pairs: tuple[tuple[str, str], ...]
    facts: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def groups(
    beliefs: Sequence[Belief], *, pair_clusters: int | None = None, predicate_clusters: int | None = None, seed: int = 0
) -> list[Group]:
    """Each cluster of pairs with the clusters of predicates that it goes with, the largest first.

    Only pairs with several predicates take part. The numbers of clusters are by default the root of those of the items.
    """
    with needs_extra("analysis", "Grouping"):
        from scipy.sparse import csr_array
    if any(count is not None and not 1 <= count <= MOST_CLUSTERS for count in (pair_clusters, predicate_clusters)):
        raise InputError(f"The number of clusters must lie between 1 and {MOST_CLUSTERS}.")
    cells = {((s, o), p): one.plausibility for one in beliefs for s, p, o, negated in [one.normal] if o and not negated}
    pairs = {
        pair: at
        for at, (pair, count) in enumerate(Counter(pair for pair, _ in cells).most_common(_MOST_PAIRS))
        if count > 1
    }
    used = Counter(predicate for pair, predicate in cells if pair in pairs)
    predicates = {predicate: at for at, (predicate, _) in enumerate(used.most_common(_MOST_PREDICATES))}
    kept = [
        (pairs[pair], predicates[said], value)
        for (pair, said), value in cells.items()
        if pair in pairs and said in predicates
    ]
    if not kept:
        return []
    rows, columns, values = zip(*kept, strict=True)
    matrix = csr_array((np.array(values, dtype=np.float32), (rows, columns)), shape=(len(pairs), len(predicates)))
    sizes = (pair_clusters, len(pairs)), (predicate_clusters, len(predicates))
    left, links, right = factorise(
        matrix, *(min(asked or min(int(np.ceil(size**0.5)), 100), size) for asked, size in sizes), seed=seed
    )
    in_left, in_right, linked = map(_strong, (left, right, links))
    pair_names, predicate_names, found = list(pairs), list(predicates), {}
    for one, other in zip(*np.nonzero(linked), strict=True):
        own_rows, own_columns = np.flatnonzero(in_left[:, one]), np.flatnonzero(in_right[:, other])
        block = matrix[own_rows][:, own_columns]
        by_row, by_column = block.sum(axis=1), block.sum(axis=0)
        if np.count_nonzero(by_column) > 1:
            said = tuple(
                predicate_names[own_columns[at]] for at in np.argsort(-by_column, kind="stable") if by_column[at]
            )
            about = tuple(pair_names[own_rows[at]] for at in np.argsort(-by_row, kind="stable") if by_row[at])
            found[frozenset(said), frozenset(about)] = Group(said, about, int(block.nnz))
    return sorted(found.values(), key=lambda group: -group.facts)


def factorise(matrix: Any, rows: int, columns: int, *, seed: int = 0) -> tuple[Matrix, Matrix, Matrix]:
    """U, W and V of a sparse matrix, by multiplicative updates from a start by k-means, as the paper advises."""
    left, right = _start(matrix, rows, seed), _start(matrix.T.tocsr(), columns, seed)
    links = left.T @ (matrix @ right) / np.outer(left.sum(axis=0), right.sum(axis=0))
    for _ in range(_ROUNDS):
        pull = (matrix.T @ left) @ links
        right *= np.sqrt(pull / (right @ (right.T @ pull) + _TINY))
        pull = (spread := matrix @ right) @ links.T
        left *= np.sqrt(pull / (left @ (left.T @ pull) + _TINY))
        links *= np.sqrt(left.T @ spread / ((left.T @ left) @ links @ (right.T @ right) + _TINY))
        for factor in (left, right, links):
            np.maximum(factor, _TINY, out=factor)  # still smaller numbers are many times slower to multiply
    return left, links, right


def _start(matrix: Any, clusters: int, seed: int) -> Matrix:
    with needs_extra("analysis", "Grouping"):
        from sklearn.cluster import KMeans
        from sklearn.preprocessing import normalize
    unit = normalize(matrix)
    unit.indices, unit.indptr = unit.indices.astype(np.int32), unit.indptr.astype(np.int32)
    with warnings.catch_warnings(action="ignore"):  # of fewer distinct rows than clusters
        labels = KMeans(clusters, n_init=1, max_iter=20, random_state=seed).fit_predict(unit)
    return np.asarray(np.eye(clusters)[labels] + 0.2 / clusters, dtype=np.float32)


def _strong(factor: Matrix) -> NDArray[np.bool_]:
    return np.asarray(factor >= _MEMBERSHIP * factor.max(axis=1, keepdims=True))
