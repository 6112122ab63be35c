"""Facts from questions and answers, scored against one or two labellings of each pair."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from factloom.errors import InputError
from factloom.evaluation.benchmark import Benchmark, Item, Matcher
from factloom.evaluation.files import fact_of, text_of
from factloom.evaluation.qa_matching import LEAST_OVERLAP, Gist, fine_points, gist, holds_denial, overlap
from factloom.evaluation.results import Counts, Matching, Result, total
from factloom.extractors.registry import MINIMAL
from factloom.readers.data_files import json_rows
from factloom.readers.source import Source, Unreadable
from factloom.records import Fact, Passage

FULL_LABEL = 6  # labellers stop at this many facts, so beside such a label further facts are no errors
_GOLD_KEYS = "Each line needs `id`, `question`, `answer` and a list `facts`."


class QA(Benchmark[Fact]):
    """Facts and labels are matched one to one, the closest first. The counts of two labellings are pooled."""

    title = "Q&A facts"
    matches = ("content",)
    style = MINIMAL
    ranked = False

    def key(self, passage: Passage) -> str:
        return passage.id

    def written(self, fact: Fact) -> str:
        return str(fact)

    def matcher(self, item: Item[Fact], facts: Sequence[Fact]) -> Matcher:
        pairings = _pairings(item, facts)

        def at(threshold: float) -> Matching:
            kept = {index for index, fact in enumerate(facts) if fact.confidence >= threshold}
            right: set[int] = set()
            counts, found = [], []
            for pairing in pairings:
                hits = {label: index for index, label, flipped in pairing.among(kept) if not flipped}
                size = len(pairing.labels)
                predicted = min(len(kept), size) if size >= FULL_LABEL else len(kept)
                counts.append(Counts(len(hits), predicted, len(hits), size))
                right.update(hits.values())
                found += [float(label in hits) for label in range(size)]
            counted = right if any(len(pairing.labels) >= FULL_LABEL for pairing in pairings) else kept
            credits = [float(index in right) if index in counted else None for index in range(len(facts))]
            return Matching(total(counts), credits, found)

        return at

    def points(self, item: Item[Fact], facts: Sequence[Fact]) -> Counter[str]:
        """One pair's `right` and `flipped` facts, with the `fine_points` of the right ones."""
        points: Counter[str] = Counter()
        for pairing in _pairings(item, facts):
            for index, label, flipped in pairing.among(set(range(len(facts)))):
                points["flipped" if flipped else "right"] += 1
                points.update({} if flipped else fine_points(pairing.ours[index], pairing.labels[label]))
        return points

    def details(self, result: Result, group: str | None = None) -> dict[str, float]:
        """`flipped`: of the facts with a label's words, those with the opposite polarity. `roles`: of the right facts,
        those with the right subject. `qualified`: the F1 of their hedges, conditions and attributions."""
        points: Counter[str] = Counter()
        for item, outcome in zip(self.items, result.outcomes, strict=True):
            if group in (None, item.group):
                points += self.points(item, [fact for fact in outcome.facts if fact.confidence >= result.threshold])
        return {
            "flipped": points["flipped"] / max(points["flipped"] + points["right"], 1),
            "roles": points["roles"] / max(points["right"], 1),
            "qualified": 2 * points["kept"] / max(points["given"] + points["needed"], 1),
        }

    def agreement(self) -> Result:
        """The second labelling scored against the first, on the pairs that have both: a yardstick for any system."""
        twice = [item for item in self.items if item.second is not None]
        if not twice:
            raise InputError(f"{self.source}: no pair is labelled twice. Give the second labelling as `facts_b`.")
        first = copy(self)
        first.items = [replace(item, second=None) for item in twice]
        return first.score((fact for item in twice for fact in item.second or ()), "second labelling")

    def _listed(self, line: str) -> str:
        return line

    def _read_gold(self, source: Source) -> Iterator[Item[Fact]]:
        seen = set()
        for number, row in json_rows(source):
            with source.at_row(number):
                first, second = row.get("facts"), row.get("facts_b")
                if not isinstance(first, list) or not isinstance(second, list | None) or "answer" not in row:
                    raise Unreadable(f"it is not a labelled pair. {_GOLD_KEYS}")
                if (name := text_of(row, "id") or str(number)) in seen:
                    raise Unreadable(f"the id {name!r:.40} stands twice. Give each pair its own.")
                seen.add(name)
                question, topic = text_of(row, "question") or None, text_of(row, "topic") or None
                passage = Passage(text_of(row, "answer"), question=question, topic=topic, source=source.name, id=name)
                again = None if second is None else [_flagged(label, passage) for label in second]
                yield Item(passage, [_flagged(label, passage) for label in first], text_of(row, "domain"), again)

    def _read_tabbed(self, source: Source) -> Iterator[Fact]:
        return self._read_json(source)

    def _fact(self, record: dict[str, Any]) -> Fact:
        if not (name := text_of(record, "id")):
            raise Unreadable("it lacks the `id` of its pair.")
        return _flagged(record, self._by_id.get(name) or Passage("", id=name))


def _flagged(record: Any, passage: Passage) -> Fact:
    fact = fact_of(record, passage)
    return fact if "negated" in record else replace(fact, negated=holds_denial(fact, passage.topic))


class _Pairing:
    """The pairs of a fact and a label that are close enough, those of the same polarity first."""

    def __init__(self, ours: list[Gist], labels: list[Gist]) -> None:
        self.ours, self.labels = ours, labels
        self._close = sorted(
            (own.fact.negated != label.fact.negated, -score, index, place)
            for index, own in enumerate(ours)
            for place, label in enumerate(labels)
            if (score := overlap(own, label)) >= LEAST_OVERLAP
        )

    def among(self, kept: set[int]) -> Iterator[tuple[int, int, bool]]:
        """Each matched fact, its label, and whether its polarity is flipped."""
        facts, labels = set(kept), set(range(len(self.labels)))
        for flipped, _, index, place in self._close:
            if index in facts and place in labels:
                facts.remove(index)
                labels.remove(place)
                yield index, place, flipped


def _pairings(item: Item[Fact], facts: Sequence[Fact]) -> list[_Pairing]:
    ours = [gist(fact, item.passage.topic) for fact in facts]
    labellings = [item.gold] if item.second is None else [item.gold, item.second]
    return [_Pairing(ours, [gist(label, item.passage.topic) for label in labels]) for labels in labellings]
