"""The measures of NeurON's paper (Bhutani et al., 2019), for which a system gives one tuple a passage: its surest.

The paper counts right sequences. Here two right tuples are the same one where they match the same gold fact, and
passages with no gold fact, which its data did not have, are left out.
"""

from collections.abc import Iterator, Sequence, Set
from typing import Any, NamedTuple

from factloom.evaluation.benchmark import Benchmark, Item
from factloom.evaluation.results import EVERY, RIGHT, Result
from factloom.records import Fact

DEFAULT_K = 10


class Pooled(NamedTuple):
    precision: float  # right tuples for each passage
    pooled_recall: float  # its share of the right tuples that any of the systems gave
    relative_coverage: float  # the share of those that it alone gave
    upper_bound: float  # the precision if the best of its k surest tuples had come first


def relative_coverage(ours: Set[object], theirs: Set[object]) -> float:
    return len(ours - theirs) / max(len(ours | theirs), 1)


def pooled_figures(benchmark: Benchmark[Any], results: Sequence[Result], k: int = DEFAULT_K) -> list[Pooled]:
    """Each system's figures against the pool of them all. With two, relative coverage is that of the paper."""
    passages = max(sum(bool(item.gold or item.second) for item in benchmark.items), 1)
    hits = [list(_first_right(benchmark, result.best or result, k)) for result in results]
    right = [{fact for rank, fact in own if rank == 0} for own in hits]
    figures = []
    for place, own in enumerate(right):
        others = set().union(*right[:place], *right[place + 1 :])
        recall = len(own) / max(len(own | others), 1)
        figures.append(Pooled(len(own) / passages, recall, relative_coverage(own, others), len(hits[place]) / passages))
    return figures


def _first_right(benchmark: Benchmark[Any], result: Result, k: int) -> Iterator[tuple[int, tuple[int, int]]]:
    """For each passage that has one, the rank of its first right tuple and the gold fact that this matches."""
    for place, (item, outcome) in enumerate(zip(benchmark.items, result.outcomes, strict=True)):
        for rank, fact in enumerate(sorted(outcome.facts, key=lambda fact: -fact.confidence)[:k]):
            if (gold := _matched(benchmark, item, fact)) is not None:
                yield rank, (place, gold)
                break


def _matched(benchmark: Benchmark[Any], item: Item[Any], fact: Fact) -> int | None:
    matching = benchmark.matcher(item, [fact])(EVERY)
    best = max(matching.found, default=0)
    return matching.found.index(best) if min(best, matching.credits[0] or 0) >= RIGHT else None
