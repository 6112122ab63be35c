"""Run passages through an extractor in batches, with bounded work in flight and results in input order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from factloom.errors import InputError, ModelError, check_confidence
from factloom.extractors.folders import edition
from factloom.extractors.registry import DEFAULT_ENGINE, MINIMAL, Extractor, load_extractor
from factloom.readers.masking import holds_mask
from factloom.records import Fact, Passage
from factloom.text.language import is_english
from factloom.workers import Workers, cluster_workers, local_workers

_BATCH_PASSAGES = 16
_BATCH_CHARACTERS = 20_000


Found = list[list[Fact] | None]  # for each passage of a batch its facts, or None where it is not English


class _Choice(NamedTuple):
    """What a loaded extractor is kept under, here and on a cluster's workers."""

    engine: str
    model: Path | None
    style: str
    edition: tuple[int, int] | None  # of the model, which may be trained again while this process lives


@lru_cache(maxsize=4)
def _loaded(choice: _Choice) -> Extractor:
    return load_extractor(choice.engine, choice.model, choice.style)


@dataclass(frozen=True)
class Pipeline:
    """The settings of a run. It fails when it is built, not halfway through."""

    engine: str = DEFAULT_ENGINE
    model: Path | None = None
    min_confidence: float | None = None
    workers: int | None = None  # None is one per core
    scheduler: str | None = None  # the address of a dask.distributed cluster, which then does the work
    style: str = MINIMAL

    def __post_init__(self) -> None:
        check_confidence(self.min_confidence)
        if self.workers is not None and self.workers < 1:
            raise InputError(f"The number of workers must be 1 or more, not {self.workers}.")
        _ = self.extractor

    @property
    def extractor(self) -> Extractor:
        return _loaded(self._choice)

    @cached_property
    def _choice(self) -> _Choice:
        return _Choice(self.engine, self.model, self.style, edition(self.model) if self.model else None)

    def run(
        self, passages: Iterable[Passage], on_not_english: Callable[[Passage], None] | None = None
    ) -> Iterator[tuple[Passage, list[Fact]]]:
        """Every passage with its facts, lazily and in order. One that is not English has none."""
        for batch, found in self._run_batches(_batches(passages)):
            for passage, facts in zip(batch, found, strict=True):
                if facts is None and on_not_english:
                    on_not_english(passage)
                yield passage, facts or []

    def _run_batches(self, batches: Iterator[list[Passage]]) -> Iterator[tuple[list[Passage], Found]]:
        choice = self._choice._replace(model=self.model.resolve()) if self.model and self.scheduler else self._choice
        task = partial(_extract, choice, self.extractor.name, self.min_confidence)
        pending: deque[tuple[list[Passage], Callable[[], Found]]] = deque()
        failure: InputError | None = None
        with self._workers() as workers:
            try:
                for batch in batches:
                    pending.append((batch, workers.submit(partial(task, batch))))
                    while len(pending) >= workers.capacity():
                        done, wait = pending.popleft()
                        yield done, wait()
            except InputError as error:  # what was read before the fault is still extracted
                failure = error
            for done, wait in pending:
                yield done, wait()
        if failure:
            raise failure

    def _workers(self) -> AbstractContextManager[Workers]:
        if self.scheduler:
            return cluster_workers(self.scheduler)
        return local_workers(self.workers, threads_help=getattr(self.extractor, "gains_from_threads", True))


def _extract(choice: _Choice, name: str, least: float | None, batch: list[Passage]) -> Found:
    """The work on one batch, wherever it runs."""
    extractor = _loaded(choice)
    if extractor.name != name:
        raise ModelError(f"A worker has the engine {extractor.name}, not {name}. Give all machines the same model.")
    english = [is_english(*passage.fields.values()) for passage in batch]
    found = iter(extractor.extract([passage for passage, ok in zip(batch, english, strict=True) if ok], least))
    return [[fact for fact in next(found) if not holds_mask(fact)] if ok else None for ok in english]


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    characters = 0
    try:
        for passage in passages:
            batch.append(passage)
            characters += sum(map(len, passage.fields.values()))
            if len(batch) == _BATCH_PASSAGES or characters >= _BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    except InputError:
        yield batch
        raise
    if batch:
        yield batch
