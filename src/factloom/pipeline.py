"""Run passages through an extractor in batches, with bounded work in flight and results in input order."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from factloom.errors import InputError
from factloom.extractors.registry import DEFAULT_ENGINE, Extractor, load_extractor
from factloom.records import Fact, Passage

_BATCH_PASSAGES = 16
_BATCH_CHARACTERS = 20_000
_BATCHES_PER_WORKER = 4

_loaded = lru_cache(maxsize=4)(load_extractor)


@dataclass(frozen=True)
class Pipeline:
    """The settings of a run. It fails when it is built, not halfway through."""

    engine: str = DEFAULT_ENGINE
    model: Path | None = None
    min_confidence: float | None = None
    workers: int | None = None  # None is one per core

    def __post_init__(self) -> None:
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise InputError(f"The least confidence must lie between 0 and 1, not at {self.min_confidence}.")
        if self.workers is not None and self.workers < 1:
            raise InputError(f"The number of workers must be 1 or more, not {self.workers}.")
        _ = self.extractor

    @property
    def extractor(self) -> Extractor:
        return _loaded(self.engine, self.model)

    def run(self, passages: Iterable[Passage]) -> Iterator[tuple[Passage, list[Fact]]]:
        """Every passage with its facts, lazily and in order."""
        workers = self.workers or _cores()
        if workers == 1:
            for batch in _batches(passages):
                yield from zip(batch, self._extract(batch), strict=True)
            return
        pending: deque[tuple[list[Passage], Future[list[list[Fact]]]]] = deque()
        with ThreadPoolExecutor(workers) as executor:
            for batch in _batches(passages):
                pending.append((batch, executor.submit(self._extract, batch)))
                if len(pending) >= workers * _BATCHES_PER_WORKER:
                    done, facts = pending.popleft()
                    yield from zip(done, facts.result(), strict=True)
            for done, facts in pending:
                yield from zip(done, facts.result(), strict=True)

    def _extract(self, batch: list[Passage]) -> list[list[Fact]]:
        return self.extractor.extract(batch, self.min_confidence)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    characters = 0
    for passage in passages:
        batch.append(passage)
        characters += sum(map(len, passage.fields.values()))
        if len(batch) == _BATCH_PASSAGES or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
