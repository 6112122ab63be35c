"""The one public class. Each command of the command line is one of its methods."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypedDict, TypeVar, Unpack

from factloom.errors import InputError
from factloom.extractors.registry import DEFAULT_ENGINE, MINIMAL
from factloom.kb import queries, retiring, verdicts
from factloom.kb.adding import add_source
from factloom.kb.database import Database
from factloom.kb.erasing import erase
from factloom.kb.exports import export
from factloom.kb.exports.published import Exportable, Published
from factloom.kb.feeds import Inputs, Reading, Runner, feed_of
from factloom.kb.proposals import Proposals
from factloom.kb.queries import Filter
from factloom.kb.records import LOADED, Bare, Change, Conflict, Exported, Removal, SourceSummary, StoredFact, Verdict
from factloom.kb.rekeying import rekey
from factloom.kb.search import Matcher, by_words, find
from factloom.kb.sources import source_by_name
from factloom.kb.verdicts import Voice
from factloom.pipeline import Pipeline
from factloom.readers.files import Keywords, PathName
from factloom.readers.options import ReadOptions, Tally
from factloom.readers.source import ErrorHandler
from factloom.records import Fact, Passage

if TYPE_CHECKING:
    from factloom.kb.review.desk import Desk

_Item = TypeVar("_Item")
_Which = TypeVar("_Which")


class Filters(TypedDict, total=False):
    """The fields of `queries.Filter`."""

    topic: str | None
    verdict: str | None
    grade: str | None
    min_confidence: float | None
    retired: bool


class KnowledgeBase:
    """Merged facts with their evidence and verdicts, in one SQLite file that threads and processes may share."""

    def __init__(self, path: PathName, *, create: bool = True) -> None:
        self._database = Database(Path(path), create=create, after_migration=rekey)

    @property
    def review(self) -> "Desk":
        """The queue, votes, reviewers, relevance and training labels."""
        from factloom.kb.review.desk import Desk  # with numpy, which searching does without

        return Desk(self._database)

    @property
    def proposals(self) -> Proposals:
        """What the miners have proposed, to accept, reject or undo."""
        return Proposals(self._database)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def add(
        self,
        inputs: Inputs,
        *,
        source: str | None = None,
        replace: bool = False,
        append: bool = False,
        uploaded: bool = False,
        engine: str = DEFAULT_ENGINE,
        model: PathName | None = None,
        style: str = MINIMAL,
        min_confidence: float | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        on_error: ErrorHandler | None = None,
        tally: Tally | None = None,
        runner: Runner | None = None,
        **options: Unpack[Keywords],
    ) -> list[Change]:
        """Extract and store what is new in files, folders or passages, and retire what has gone from them.

        Each file is a source, unless `source` names them all as one. The options are those of `extract` and `read`.
        `uploaded` says that `source` is only a file's name: an earlier source of that name loses rows to it only if
        half of them are still there. A `runner` stands in for `Pipeline.run`, to show progress.
        """
        missing = retiring.policy(replace=replace, append=append)
        pipeline = Pipeline(engine, None if model is None else Path(model), min_confidence, workers, scheduler, style)
        reading = Reading(source, ReadOptions(**options), tally or Tally(), on_error, uploaded)
        return reading.add(self._database, inputs, pipeline, runner, missing)

    def load(
        self,
        file: PathName,
        *,
        topic: str | None = None,
        source: str | None = None,
        replace: bool = False,
        append: bool = False,
        accept: bool = False,
        reviewer: str | None = None,
        encoding: str | None = None,
        on_error: ErrorHandler | None = None,
        tally: Tally | None = None,
    ) -> Change:
        """Store ready-made facts from CSV or JSON Lines. With `accept`, those that have no verdict yet are accepted."""
        reading = Reading(source, ReadOptions(topic=topic, encoding=encoding), tally or Tally(), on_error)
        change = reading.load(self._database, file, retiring.policy(replace=replace, append=append))
        if accept:
            with self._database.writing() as db:
                loaded = queries.unreviewed_of(db, source_by_name(db, change.source))
                verdicts.judge(db, dict.fromkeys(loaded, "relevant"), Voice(reviewer))
        return change

    def store(self, facts: Iterable[Fact], *, source: str, model: str = LOADED, replace: bool = False) -> Change:
        """Store facts found elsewhere, with their passages, unreviewed. `replace` retires the source's others."""
        missing = retiring.policy(replace=replace, append=not replace)
        return add_source(self._database, feed_of(facts, source, model), missing)

    def search(
        self,
        text: str,
        *,
        limit: int = 10,
        semantic: bool = False,
        encoder: PathName | None = None,
        on_progress: Callable[[int], None] = lambda left: None,
        **filters: Unpack[Filters],
    ) -> list[StoredFact]:
        """The facts that best match some words or a question, by their words or else by their meaning.

        Giving an `encoder` folder implies `semantic`. `on_progress` hears how many facts are still to be embedded.
        """
        match: Matcher = by_words
        if text.strip() and (semantic or encoder is not None):
            from factloom.kb.encoder import load_encoder
            from factloom.kb.semantic import by_meaning

            match = partial(
                by_meaning, load_encoder(None if encoder is None else Path(encoder).absolute()), on_progress
            )
        return find(self._database, match, text, Filter(**filters), limit)

    def facts(self, **filters: Unpack[Filters]) -> Iterator[StoredFact]:
        """Every fact, as a stream. Rejected, replaced and retired ones come only when asked for."""
        return self._stream(queries.list_facts, Filter(**filters))

    def statements(self, **filters: Unpack[Filters]) -> Iterator[Bare]:
        """Like `facts`, without the evidence, and many times quicker."""
        return self._stream(queries.list_statements, Filter(**filters))

    def passages(self, *, topic: str | None = None) -> Iterator[Passage]:
        """The rows that their sources still have."""
        return self._stream(queries.list_passages, topic)

    def fact(self, fact_id: int) -> StoredFact:
        with self._database.reading() as db:
            return queries.stored_fact(db, queries.fact_row(db, fact_id))

    def conflicts(self, *, topic: str | None = None, min_confidence: float | None = None) -> Iterator[Conflict]:
        """The contradictions, surest first. With `min_confidence`, those that have two sides as sure as that."""
        return self._stream(queries.list_conflicts, Filter(topic=topic, min_confidence=min_confidence))

    def topics(self) -> dict[str, int]:
        """Each topic's number of facts."""
        with self._database.reading() as db:
            return queries.count_topics(db)

    def sources(self) -> list[SourceSummary]:
        with self._database.reading() as db:
            return queries.list_sources(db)

    def accept(self, *fact_ids: int, reviewer: str | None = None, concrete: bool = False) -> None:
        """A ruling, which needs no votes. The reviewer is by default the name under which the user is logged in."""
        with self._database.writing() as db:
            verdicts.judge(db, dict.fromkeys(fact_ids, "concrete" if concrete else "relevant"), Voice(reviewer))

    def reject(
        self, *fact_ids: int, reviewer: str | None = None, irrelevant: bool = False, overruled: bool = False
    ) -> None:
        """As misread, as true but `irrelevant`, or as `overruled`: out of date, or the losing side of a conflict."""
        if irrelevant and overruled:
            raise InputError("A fact cannot be both irrelevant and overruled. Choose one.")
        grade = "irrelevant" if irrelevant else "overruled" if overruled else "wrong"
        with self._database.writing() as db:
            verdicts.judge(db, dict.fromkeys(fact_ids, grade), Voice(reviewer))

    def edit(self, fact_id: int, *, reviewer: str | None = None, **changes: str | bool) -> StoredFact:
        """Correct any of a fact's parts and flags. The correction is accepted, and may have a new id."""
        with self._database.writing() as db:
            return queries.facts_by_id(db, [verdicts.edit(db, fact_id, changes, Voice(reviewer)).fact])[0]

    def undo(self, fact_id: int, *, reviewer: str | None = None) -> StoredFact:
        """Take back the fact's last verdict. For a correction, the fact that it had replaced comes back."""
        with self._database.writing() as db:
            return queries.facts_by_id(db, [verdicts.undo(db, fact_id, reviewer)])[0]

    def verdicts(self, fact_id: int | None = None) -> Iterator[Verdict]:
        """The log, oldest first."""
        return self._stream(verdicts.read_log, fact_id)

    def restore(self, *fact_ids: int, source: str | None = None) -> int:
        """Bring back retired facts, or the rows of a source that were retired last. Gives the number of facts."""
        with self._database.writing() as db:
            restored = retiring.restore_facts(db, [queries.fact_row(db, one)["id"] for one in fact_ids])
            return restored + (0 if source is None else retiring.restore_source(db, source_by_name(db, source)))

    def remove(self, *, source: str | None = None, topic: str | None = None) -> Removal:
        """Erase a source, a topic, or one source's rows of one topic, with their text and verdicts, for good."""
        if source is None and topic is None:
            raise InputError("Name the source or the topic to remove.")
        return erase(self._database, source, topic)

    def export(
        self,
        out: PathName,
        *,
        with_text: bool = False,
        topic: str | None = None,
        verdict: str | None = None,
        min_confidence: float | None = None,
    ) -> Exported:
        """Write the facts in the format that the ending of `out` names."""
        wanted = Filter(topic=topic, verdict=verdict, min_confidence=min_confidence)
        return export(self._database, Path(out), wanted, with_text=with_text)

    def published(
        self, *, topic: str | None = None, verdict: str | None = None, min_confidence: float | None = None
    ) -> Published:
        """What an export would hold, to search and list."""
        return Published(self._database, Exportable(topic=topic, verdict=verdict, min_confidence=min_confidence))

    def _stream(self, read: Callable[[sqlite3.Connection, _Which], Iterable[_Item]], which: _Which) -> Iterator[_Item]:
        with self._database.snapshot() as db:
            yield from read(db, which)
