"""What every benchmark does: give passages to an engine, join facts to gold, and score them."""

import re
import string
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from factloom.errors import InputError
from factloom.evaluation.files import fact_of, number_of, plain_fact, tabbed_rows, text_of
from factloom.evaluation.results import EVERY, Matching, Outcome, Result
from factloom.evaluation.tuples import as_tuple
from factloom.extractors.registry import FULL
from factloom.pipeline import Pipeline
from factloom.readers.data_files import is_json, json_rows, reading
from factloom.readers.files import PathName
from factloom.readers.limits import past_limit
from factloom.readers.source import Source, Unreadable
from factloom.records import Fact, Passage

FACTS_PER_PASSAGE, GOLD_PER_PASSAGE = 1_000, 100  # each fact is compared with each gold one, at each threshold
_NOT_IN_KEY = re.compile(rf"-[LR][RSC]B-|[\s{re.escape(string.punctuation)}]")

Gold = TypeVar("Gold")
Matcher = Callable[[float], Matching]  # for a threshold


def sentence_key(sentence: str) -> str:
    """What the same sentence has in common however it is tokenised."""
    return _NOT_IN_KEY.sub("", sentence)


@dataclass(frozen=True)
class Item(Generic[Gold]):
    passage: Passage
    gold: Sequence[Gold]
    group: str = ""
    second: Sequence[Gold] | None = None  # another labelling of the same passage


class Benchmark(ABC, Generic[Gold]):
    """Passages with their gold facts, and a rule that compares facts with them."""

    title: ClassVar[str]
    matches: ClassVar[tuple[str, ...]]  # the names of its rules, the default first
    style: ClassVar[str] = FULL  # the style of fact that suits its gold
    ranked: ClassVar[bool] = True  # whether its figures are those of the best threshold
    has_curve: ClassVar[bool] = True  # whether confidences count at all

    def __init__(self, gold: PathName, match: str | None = None) -> None:
        self.match = match or self.matches[0]
        if self.match not in self.matches:
            raise InputError(f"{self.title} has no match named {match!r}. Choose from: {', '.join(self.matches)}.")
        with reading(gold) as source:
            self.source = source.name
            self.items = list(self._read_gold(source))
            if not self.items:
                raise Unreadable(f"it holds no gold facts. Name a gold file of {self.title}.")
        for item in self.items:
            _check_size(item.passage, max(len(item.gold), len(item.second or ())), GOLD_PER_PASSAGE, "gold facts")
        self._by_id = {passage.id: passage for passage in self.passages}

    @abstractmethod
    def _read_gold(self, source: Source) -> Iterable[Item[Gold]]: ...

    @abstractmethod
    def matcher(self, item: Item[Gold], facts: Sequence[Fact]) -> Matcher:
        """Compare one passage's facts with its gold."""

    @property
    def passages(self) -> list[Passage]:
        """What an engine is given."""
        return [item.passage for item in self.items]

    def key(self, passage: Passage) -> str:
        """What joins a fact's passage to an item."""
        return sentence_key(passage.text)

    def written(self, fact: Fact) -> str:
        """The fact as it is compared."""
        return str(as_tuple(fact))

    def details(self, result: Result, group: str | None = None) -> dict[str, float]:
        """Any figures of the benchmark's own, for all passages or one group."""
        return {}

    def only(self, sentences: PathName) -> Self:
        """The benchmark cut to the passages that begin the lines of a file: sentences, or the ids of pairs."""
        with reading(sentences) as source:
            wanted = {self._listed(cells[0]) for _, cells in tabbed_rows(source, "sentence")}
        part = copy(self)
        part.items = [item for item in self.items if self._listed(self.key(item.passage)) in wanted]
        if not part.items:
            raise InputError(f"{sentences}: none of its lines is a passage of {self.source}. Check both names.")
        return part

    def score(self, facts: Iterable[Fact], system: str = "system") -> Result:
        """Score facts. Those about other passages are left out and counted."""
        grouped = defaultdict(list)
        for fact in facts:
            grouped[self.key(fact.passage)].append(fact)
        outcomes = [self._outcome(item, grouped.get(self.key(item.passage), [])) for item in self.items]
        known = set(map(self.key, self.passages))
        result = Result(system, outcomes, self.ranked, sum(len(grouped[key]) for key in grouped.keys() - known))
        return replace(result, best=replace(result, ranked=True)) if self.has_curve and not self.ranked else result

    def score_file(self, predicted: PathName, *, min_confidence: float | None = None) -> Result:
        """Score a file in the benchmark's own form, or in factloom's JSON Lines."""
        with reading(predicted) as source:
            facts = list(self._read_json(source) if is_json(source) else self._read_tabbed(source))
            every = self.score(facts, Path(source.name).name)
            if facts and every.unmatched == len(facts):
                raise Unreadable(f"none of its facts is about a passage of {self.source}. Check both files' names.")
        if min_confidence is None:
            return every
        return self._joined(self.score((f for f in facts if f.confidence >= min_confidence), every.system), every)

    def extract(self, pipeline: Pipeline) -> list[Fact]:
        return [fact for _, facts in pipeline.run(self.passages) for fact in facts]

    def score_engine(
        self,
        engine: str,
        model: PathName | None = None,
        *,
        style: str | None = None,
        min_confidence: float | None = None,
        workers: int | None = 1,
    ) -> Result:
        """Run an engine at its own threshold, or at `min_confidence`, and for a curve again with none."""
        folder = None if model is None else Path(model)
        pipeline = Pipeline(engine, folder, min_confidence, workers, style=style or self.style)
        system = f"{engine} ({folder.name})" if folder else engine
        kept = self.score(self.extract(pipeline), system)
        if not self.has_curve:
            return kept
        return self._joined(kept, self.score(self.extract(replace(pipeline, min_confidence=0)), system))

    def _listed(self, line: str) -> str:
        """What `only` compares. Benchmarks that share sentences differ in their quotes and accents."""
        return sentence_key(line).encode("ascii", "ignore").decode() or line

    def _joined(self, kept: Result, every: Result) -> Result:
        """The score at a set threshold and that of all facts, led by the one that the benchmark reports."""
        return replace(every, default=replace(kept, ranked=False)) if self.ranked else replace(kept, best=every.best)

    def _outcome(self, item: Item[Gold], facts: list[Fact]) -> Outcome:
        _check_size(item.passage, len(facts), FACTS_PER_PASSAGE, "facts")
        at = self.matcher(item, facts)
        thresholds = sorted({fact.confidence for fact in facts}, reverse=True)
        steps = [(threshold, at(threshold).counts) for threshold in thresholds]
        gold = (steps[-1][1] if steps else at(EVERY).counts).gold
        return Outcome(item.passage, item.group, facts, gold, steps)

    def _read_tabbed(self, source: Source) -> Iterator[Fact]:
        for number, cells in tabbed_rows(source, "sentence", "confidence", "relation"):
            with source.at_row(number):
                yield plain_fact(Passage(cells[0]), cells[2], cells[3:], number_of(cells[1]))

    def _read_json(self, source: Source) -> Iterator[Fact]:
        for number, record in json_rows(source):
            with source.at_row(number):
                yield self._fact(record)

    def _fact(self, record: dict[str, Any]) -> Fact:
        if not (text := text_of(record, "text") or text_of(record, "sentence")):
            raise Unreadable("it lacks its sentence, under `text`. Extract with --lines --with-text.")
        return fact_of(record, Passage(text))


def sentence_items(rows: Iterable[tuple[str, Gold]], source: str) -> list[Item[Gold]]:
    """Gold tuples, gathered by their sentence."""
    grouped: dict[str, tuple[str, list[Gold]]] = {}
    for sentence, gold in rows:
        grouped.setdefault(sentence_key(sentence), (sentence, []))[1].append(gold)
    return [
        Item(Passage(sentence, source=source, id=str(number)), gold)
        for number, (sentence, gold) in enumerate(grouped.values(), 1)
    ]


def _check_size(passage: Passage, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise InputError(past_limit(f"The passage {passage.text!r:.60}", limit, unit, "Keep the best, or split it."))
