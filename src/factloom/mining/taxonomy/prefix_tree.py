"""Find the support sets that softly include each other, without comparing all pairs.

Each set is a path in a prefix tree, its commonest members first, so that sets share their beginnings. A walk down the
tree keeps a count of what every set has in common with the path so far; a shared beginning is counted only once.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factloom.evaluation.intervals import wilson

LEAST_COMMON = 2  # one shared pair is chance


class Inclusion(NamedTuple):
    inner: int  # the sets' places
    outer: int
    common: int


@cache
def inclusion(common: int, size: int) -> float:
    """How much of a set lies in another, as the lower end of Wilson's interval: 2 of 2 is less than 90 of 100."""
    return wilson(common, size).low


@cache
def least_common(size: int, threshold: float) -> int:
    """More than `size` where the set is too small to reach the threshold."""
    start = max(LEAST_COMMON, int(threshold * size))
    return next((common for common in range(start, size + 1) if inclusion(common, size) >= threshold), size + 1)


@dataclass(slots=True)
class _Node:
    """A stretch of the tree with no fork. Its children are made when the walk comes to it."""

    start: int
    sets: list[int]
    counted: NDArray[np.int32] | None = field(default=None)


def by_prefix_tree(sets: Sequence[Collection[int]], threshold: float) -> Iterator[Inclusion]:
    """Each set with each other that holds enough of it."""
    counts = Counter(member for own in sets for member in own)
    rank = {member: at for at, (member, count) in enumerate(counts.most_common()) if count > 1}
    paths = [sorted(rank[member] for member in own if member in rank) for own in sets]
    holding: list[list[int]] = [[] for _ in rank]
    for number, path in enumerate(paths):
        for member in path:
            holding[member].append(number)
    holders = [np.array(own, dtype=np.int32) for own in holding]
    least = [least_common(len(own), threshold) for own in sets]
    common, one = np.zeros(len(sets), dtype=np.int32), np.int32(1)
    walk = _children(0, [number for number, path in enumerate(paths) if len(path) >= least[number]], paths)
    while walk:
        node = walk.pop()
        if node.counted is not None:  # on the way back up
            np.subtract.at(common, node.counted, one)
            continue
        end = _fork(node, paths)
        node.counted = np.concatenate([holders[member] for member in paths[node.sets[0]][node.start : end]])
        np.add.at(common, node.counted, one)
        walk += [node, *_children(end, node.sets, paths)]
        for inner in (number for number in node.sets if len(paths[number]) == end):
            # A set that holds enough of this one cannot lack all of these, its rarest members.
            near = np.concatenate([holders[member] for member in paths[inner][least[inner] - 1 :]])
            for outer in set(near[common[near] >= least[inner]].tolist()) - {inner}:
                yield Inclusion(inner, outer, int(common[outer]))


def _children(depth: int, sets: list[int], paths: list[list[int]]) -> list[_Node]:
    by_member: defaultdict[int, list[int]] = defaultdict(list)
    for number in sets:
        if len(paths[number]) > depth:
            by_member[paths[number][depth]].append(number)
    return [_Node(depth, own) for own in by_member.values()]


def _fork(node: _Node, paths: list[list[int]]) -> int:
    """Where the node's paths part, or the first of them ends."""
    low, high = min(paths[number] for number in node.sets), max(paths[number] for number in node.sets)
    if low is high:
        return len(low)
    return next((at for at in range(node.start, len(low)) if low[at] != high[at]), len(low))
