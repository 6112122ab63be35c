"""Precision with no gold: draw facts at random from the top of a ranking, have them judged, and count.

The sample is an ordinary knowledge base with one source for each depth, named `top 1000` and so on. That name is
also the section of its passages, which keep their own file and row.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, get_args

from factloom.errors import InputError
from factloom.evaluation.files import fact_of, text_of
from factloom.evaluation.intervals import wilson
from factloom.kb.adding import Feed, add_source
from factloom.kb.database import Database
from factloom.kb.knowledge_base import KnowledgeBase
from factloom.kb.records import LOADED, Standing
from factloom.kb.rekeying import rekey
from factloom.kb.retiring import policy
from factloom.kb.sources import Origin, origin_of
from factloom.kb.staging import Incoming
from factloom.readers.data_files import json_rows, reading
from factloom.readers.files import PathName
from factloom.readers.formats import is_database
from factloom.readers.source import Unreadable
from factloom.records import Fact, Passage
from factloom.writing import replacing

SIZE = 50
_DEPTH = re.compile(r"top (\d+)")


class Judged(NamedTuple):
    """The verdicts on one depth's sample. The shares are None until something is judged."""

    depth: int
    drawn: int
    judged: int
    precision: float | None  # true to its passage, relevant or not
    precision_low: float
    precision_high: float
    relevant: float | None  # true, and worth keeping


def read_ranking(path: PathName) -> Iterator[Fact]:
    """The facts of a knowledge base, or of JSON Lines that hold their passages."""
    if is_database(path):
        with KnowledgeBase(path, create=False) as kb:
            for stored in kb.facts():
                for surest in sorted(stored.evidence, key=lambda one: (one.retired, -one.fact.confidence))[:1]:
                    yield replace(surest.fact, passage=replace(surest.fact.passage, topic=stored.topic))
        return
    with reading(path) as source:
        for number, row in json_rows(source):
            with source.at_row(number):
                if not (text := text_of(row, "answer") or text_of(row, "text")):
                    raise Unreadable("it lacks the passage to judge it by. Extract with --with-text.")
                labels: dict[str, Any] = {name: text_of(row, name) or None for name in ("question", "topic")}
                labels |= {"source": text_of(row, "source") or source.name, "id": text_of(row, "id") or str(number)}
                fact = fact_of(row, Passage(text, **labels, private=row.get("private") is True))
                if not fact.subject.text.strip() or not fact.relation.text.strip():
                    raise Unreadable("its subject or relation is empty. Mend or remove it.")
                yield fact


def draw_sample(
    facts: Iterable[Fact], out: PathName, *, depths: Sequence[int] = (), size: int = SIZE, seed: int = 0
) -> dict[int, int]:
    """Write `size` facts from the surest `depth`, for each depth, to a new knowledge base. Gives the numbers drawn.

    The depths are by default 100, 1,000 and so on, and all the facts. Confidences are left out, not to sway the judge.
    """
    if Path(out).exists():
        raise InputError(f"{out} exists already, and may hold verdicts. Name a new file for the sample.")
    if not Path(out).absolute().parent.is_dir():
        raise InputError(f"{out} cannot be written, as its folder does not exist. Make it, or choose another.")
    if min([size, *depths]) < 1:
        raise InputError("The size of the sample and each depth must be 1 or more.")
    random, ranking = Random(seed), list(facts)
    if not ranking:
        raise InputError("There are no facts to draw from. Check the command that made them.")
    random.shuffle(ranking)  # breaks ties
    ranking.sort(key=lambda fact: -fact.confidence)
    wanted = depths or [10**power for power in range(2, len(str(len(ranking))) + 1)] or [len(ranking)]
    drawn = {}
    with replacing(Path(out)) as draft, closing(Database(draft, create=True, after_migration=rekey)) as database:
        for depth in sorted({min(depth, len(ranking)) for depth in wanted}):
            sample = [ranking[rank] for rank in random.sample(range(depth), min(size, depth))]
            add_source(database, _feed(sample, f"top {depth}"), policy(replace=False, append=True))
            drawn[depth] = len(sample)
    return drawn


def judged_precision(sample: PathName) -> list[Judged]:
    """Each depth's precision, with Wilson's interval. A fact that had to be corrected was wrong."""
    grades: dict[int, Counter[str | None]] = defaultdict(Counter)
    with KnowledgeBase(sample, create=False) as kb:
        stored = {fact.id: fact for standing in get_args(Standing) for fact in kb.facts(verdict=standing)}
    for fact in stored.values():
        for one in fact.evidence:
            if one.model == LOADED and (depth := _DEPTH.fullmatch(one.fact.passage.section or "")):
                grades[int(depth[1])][fact.grade] += 1
    if not grades:
        raise InputError(f"{sample} holds no sample. Draw one with `factloom evaluate sample`.")
    return [_judged(depth, grades[depth]) for depth in sorted(grades)]


def _judged(depth: int, grades: Counter[str | None]) -> Judged:
    judged = grades.total() - grades[None] - grades["overruled"]
    true = judged - grades["wrong"]
    precision, relevant = (count / judged if judged else None for count in (true, true - grades["irrelevant"]))
    return Judged(depth, grades.total(), judged, precision, *wilson(true, judged), relevant)


def _feed(sample: list[Fact], name: str) -> Feed:
    """Each draw is a row of its own, so that it is counted even where it merges with another."""

    def rows(_: Origin) -> Iterator[Incoming]:
        for place, fact in enumerate(sample):
            topic = fact.passage.topic or Path(fact.passage.source).stem or "sample"
            yield Incoming(replace(fact.passage, topic=topic, section=name), str(place))

    def facts(drawn: Iterable[Incoming], _: int) -> Iterator[list[Fact]]:
        return ([replace(sample[int(place or 0)], passage=passage, confidence=1.0)] for passage, place in drawn)

    return Feed(origin_of([], name, None, False), rows, facts, LOADED, "", lambda: 0)
