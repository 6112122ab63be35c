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
from factloom.evaluation.files import (
    at_row,
    fact_of,
    is_json,
    json_rows,
    number_of,
    plain_fact,
    reading,
    tabbed_rows,
    text_of,
)
from factloom.evaluation.results import EVERY, Matching, Outcome, Result
from factloom.evaluation.tuples import as_tuple
from factloom.extractors.registry import FULL
from factloom.pipeline import Pipeline
from factloom.readers.files import PathName
from factloom.readers.limits import past_limit
from factloom.readers.source import Source, Unreadable
from factloom.records import Fact, Passage

FACTS_PER_PASSAGE = 1_000  # matching takes time as the square of this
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


class Benchmark(ABC, Generic[Gold]):
    """Passages with their gold facts, and a rule that compares facts with them."""

    title: ClassVar[str]
    matches: ClassVar[tuple[str, ...]]  # the names of its rules, the default first
    style: ClassVar[str] = FULL  # the style of fact that suits its gold
    ranked: ClassVar[bool] = True  # whether it is scored by a curve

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
            _check_size(item.passage, item.gold)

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

    def only(self, sentences: PathName) -> Self:
        """The benchmark cut to the passages that begin the lines of a file, such as CaRB's `dev.txt`."""
        with reading(sentences) as source:
            wanted = {_loose(cells[0]) for _, cells in tabbed_rows(source, "sentence")}
        part = copy(self)
        part.items = [item for item in self.items if _loose(self.key(item.passage)) in wanted]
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
        return Result(system, outcomes, self.ranked, sum(len(grouped[key]) for key in grouped.keys() - known))

    def score_file(self, predicted: PathName, system: str | None = None) -> Result:
        """Score a file in the benchmark's own form, or in factloom's JSON Lines."""
        with reading(predicted) as source:
            facts = list(self._read_json(source) if is_json(source) else self._read_tabbed(source))
            result = self.score(facts, system or Path(source.name).name)
            if facts and result.unmatched == len(facts):
                raise Unreadable(
                    f"none of its facts is about a passage of {self.source}. Check that they belong together."
                )
        return result

    def extract(self, pipeline: Pipeline) -> list[Fact]:
        return [fact for _, facts in pipeline.run(self.passages) for fact in facts]

    def score_engine(
        self, engine: str, model: Path | None = None, *, style: str | None = None, workers: int | None = 1
    ) -> Result:
        """Run an engine at its own threshold and, where the benchmark ranks, again with none."""
        pipeline = Pipeline(engine, model, workers=workers, style=style or self.style)
        system = f"{engine} ({model.name})" if model else engine
        default = replace(self.score(self.extract(pipeline), system), ranked=False)
        if not self.ranked:
            return default
        return replace(self.score(self.extract(replace(pipeline, min_confidence=0)), system), default=default)

    def _outcome(self, item: Item[Gold], facts: list[Fact]) -> Outcome:
        _check_size(item.passage, facts)
        at = self.matcher(item, facts)
        thresholds = sorted({fact.confidence for fact in facts}, reverse=True)
        steps = [(threshold, at(threshold).counts) for threshold in thresholds]
        gold = (steps[-1][1] if steps else at(EVERY).counts).gold
        return Outcome(item.passage, item.group, facts, gold, steps)

    def _read_tabbed(self, source: Source) -> Iterator[Fact]:
        for number, cells in tabbed_rows(source, "sentence", "confidence", "relation"):
            with at_row(source, number):
                yield plain_fact(Passage(cells[0]), cells[2], cells[3:], number_of(cells[1]))

    def _read_json(self, source: Source) -> Iterator[Fact]:
        for number, record in json_rows(source):
            with at_row(source, number):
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


def _loose(text: str) -> str:
    """Benchmarks that share sentences differ in their quotes and accents."""
    return sentence_key(text).encode("ascii", "ignore").decode() or text


def _check_size(passage: Passage, facts: Sequence[object]) -> None:
    if len(facts) > FACTS_PER_PASSAGE:
        raise InputError(past_limit(f"The passage {passage.text!r:.60}", FACTS_PER_PASSAGE, "facts", "Keep the best."))
