"""Time the prefix tree against comparing all pairs, on generated support sets.

python benchmarks/mining_inclusion.py
"""

import time
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from factloom.mining.taxonomy.patty import THRESHOLD
from factloom.mining.taxonomy.prefix_tree import LEAST_COMMON, Inclusion, by_prefix_tree, least_common


def all_pairs(sets: Sequence[Collection[int]], threshold: float) -> Iterator[Inclusion]:
    """The plain way, which the tree must agree with."""
    frozen = [frozenset(own) for own in sets]
    least = [least_common(len(own), threshold) for own in frozen]
    for first, own in enumerate(frozen):
        for second, common in enumerate(map(len, map(own.intersection, frozen[:first]))):
            if common >= LEAST_COMMON:
                ways = (first, second), (second, first)
                yield from (Inclusion(inner, outer, common) for inner, outer in ways if common >= least[inner])


def main(patterns: int = 20_000) -> None:
    """Sizes and pairs are both Zipfian, and a third of the sets are drawn mostly from another."""
    draw, sets = np.random.default_rng(0), []
    for size in np.minimum(2 + draw.zipf(1.8, patterns), 5000):
        own = (200_000 ** draw.random(size) * 20).astype(int) // draw.integers(1, 21, size)
        parent = list(sets[draw.integers(len(sets))]) if sets and draw.random() < 1 / 3 else []
        sets.append({*parent[: size * 4 // 5], *own[len(parent[: size * 4 // 5]) :].tolist()})
    results, seconds = [], []
    for method in (by_prefix_tree, all_pairs):
        start = time.process_time()
        results.append(sorted(method(sets, THRESHOLD)))
        seconds.append(time.process_time() - start)
        print(f"{method.__name__:15} {len(results[-1]):,} inclusions in {seconds[-1]:.2f} CPU seconds")
    print(f"same: {results[0] == results[1]}; the tree takes 1/{seconds[1] / seconds[0]:.0f} of the time")


if __name__ == "__main__":
    main()
