"""CaRB (Bhardwaj, Aggarwal and Mausam, 2019): tuples earn part of a point for the words that they share, slot by slot.

By `default` one prediction may serve many gold tuples for recall. `one-to-one` forbids that, and `oie16` applies
OIE2016's rule to this gold (both from Kolluru et al., 2020). `simple` drops the rules on relations and reported speech.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from factloom.evaluation.benchmark import Benchmark, Item, Matcher, sentence_items
from factloom.evaluation.files import tabbed_rows
from factloom.evaluation.oie2016 import covers, first_come
from factloom.evaluation.results import Counts, Matching
from factloom.evaluation.tuples import Triple, as_tuple
from factloom.readers.source import Source
from factloom.records import Fact

_CONTEXT = "C: "
_BE = {"be", "is", "am", "are", "was", "were", "been", "being"}
_SAYING = ("said", "told", "added", "adds", "says")
_NOTHING = (0.0, 0.0)

Bags = tuple[Counter[str], ...]  # the words of subject, relation and object
Ranking = list[tuple[float, int, int]]  # a score, with its gold tuple and its prediction


class CaRB(Benchmark[Triple]):
    title = "CaRB"
    matches = ("default", "one-to-one", "oie16", "simple")

    def _read_gold(self, source: Source) -> list[Item[Triple]]:
        rows = []
        for _, (sentence, relation, *rest) in tabbed_rows(source, "sentence", "relation"):
            arguments = [argument.strip() for argument in rest if _CONTEXT not in argument]
            rows.append((sentence, Triple.of(relation.strip(), arguments)))
        return sentence_items(rows, source.name)

    def matcher(self, item: Item[Triple], facts: Sequence[Fact]) -> Matcher:
        triples = list(map(as_tuple, facts))
        if self.match == "oie16":
            return first_come([[i for i, ours in enumerate(triples) if covers(g, ours)] for g in item.gold], facts)
        compare = _overlap if self.match == "simple" else _lenient
        predicted = list(map(_bags, triples))
        scores = [[compare(gold, ours) for ours in predicted] for gold in map(_bags, item.gold)]
        by_precision, by_recall = (_ranking(scores, side) for side in (0, 1))

        def at(threshold: float) -> Matching:
            credits: list[float | None] = [0.0 if fact.confidence >= threshold else None for fact in facts]
            kept = {index for index, credit in enumerate(credits) if credit is not None}
            found = [0.0] * len(item.gold)
            for score, _, index in _greedy(by_precision, kept, reuse=False):
                credits[index] = score
            for score, gold, _ in _greedy(by_recall, kept, reuse=self.match != "one-to-one"):
                found[gold] = score
            return Matching(Counts(sum(filter(None, credits)), len(kept), sum(found), len(found)), credits, found)

        return at


def _bags(triple: Triple) -> Bags:
    return tuple(Counter(slot.split()) for slot in triple)


def _lenient(gold: Bags, ours: Bags) -> tuple[float, float]:
    """The pair's precision and recall."""
    be = "be" in ours[1] and ours[1]["be"] > gold[1]["be"] and not _BE.isdisjoint(gold[1])
    if not be and gold[1].keys().isdisjoint(ours[1]):
        return _NOTHING
    if not gold[2]:
        straight = _overlap(gold[:2], ours[:2], be) if ours[0] or ours[2] else _NOTHING
    else:
        straight = _overlap(gold, ours, be) if ours[2] else _NOTHING
    if ours[2] and any(verb in word for word in gold[1] for verb in _SAYING):
        slots = 3 if gold[2] else 2
        return max(straight, _overlap(gold[:slots], ours[::-1][:slots], be))
    return straight


def _overlap(gold: Bags, ours: Bags, bonus: int = 0) -> tuple[float, float]:
    shared = bonus + sum(min(a[word], b[word]) for a, b in zip(gold, ours, strict=True) for word in a.keys() & b.keys())
    if not shared:
        return _NOTHING
    return shared / sum(map(Counter.total, ours)), shared / sum(map(Counter.total, gold))


def _ranking(scores: list[list[tuple[float, float]]], side: int) -> Ranking:
    """The best pairs first; ties go to the earliest gold tuple, then to the earliest prediction."""
    pairs = [
        (pair[side], gold, index) for gold, row in enumerate(scores) for index, pair in enumerate(row) if pair[side]
    ]
    return sorted(pairs, key=lambda pair: -pair[0])


def _greedy(ranking: Ranking, kept: set[int], *, reuse: bool) -> Iterable[tuple[float, int, int]]:
    served, free = set(), set(kept)
    for score, gold, index in ranking:
        if gold not in served and index in free:
            served.add(gold)
            if not reuse:
                free.remove(index)
            yield score, gold, index
