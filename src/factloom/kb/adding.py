"""Bring one source up to date.

Its rows are staged and compared first. New ones are then extracted and stored in short transactions, each of which
leaves the file whole, so that a run that is killed loses seconds and the next goes on from there. Missing rows are
retired last: a fact that an edited row still holds never loses its evidence on the way.
"""

import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from factloom.errors import InputError
from factloom.kb import retiring
from factloom.kb.claims import digest
from factloom.kb.database import Database, listed
from factloom.kb.merging import refresh
from factloom.kb.pairing import pair_rows
from factloom.kb.passages import SourceWriter
from factloom.kb.records import Change
from factloom.kb.refiling import judged_in_lost_topics
from factloom.kb.sources import Origin, find_source, former_name, has_moved, store_source
from factloom.kb.staging import PAGE, Incoming, incoming_of, stage, staged_pages, unstage
from factloom.records import Fact

COMMIT_ROWS = PAGE
_COMMIT_SECONDS = 2.0


@dataclass(frozen=True)
class Feed:
    """A source's rows, and the way to their facts."""

    origin: Origin
    read: Callable[[Origin], Iterable[Incoming]]  # takes the origin with its remembered topic and privacy
    find: Callable[[Iterable[Incoming], int], Iterable[list[Fact]]]  # takes rows and their number; keeps their order
    model: str
    settings: str  # all else that decides what is read
    errors: Callable[[], int]  # the number of broken rows and files so far


def add_source(database: Database, feed: Feed, missing: retiring.Missing) -> Change:
    folder = database.location.parent
    with database.reading() as db:
        known = find_source(db, feed.origin, folder)
    origin = _remembered(feed.origin, known)
    settings = digest(feed.model, feed.settings, origin.topic, origin.private)
    same = known and origin.content and (known["content"], known["settings"]) == (origin.content, settings)
    if known and same and missing != "replace" and not has_moved(origin, known):
        return Change(source=known["name"], unchanged=True)
    errors = feed.errors()
    stage(database, feed.read(origin), origin.stem)
    broken = feed.errors() > errors
    with database.writing() as db:
        if broken and not db.execute("SELECT 1 FROM incoming").fetchone():
            raise InputError(f"{origin.name}: nothing could be read. Mend the rows that were skipped.")
        origin = origin if known else replace(origin, formerly=former_name(db, origin))
        known = find_source(db, origin, folder)
        if known and origin.uploaded and missing == "ask" and not retiring.is_new_version(db, known):
            missing = "append"
        only_adding = missing == "append" or (missing == "ask" and origin.anonymous)
        if known:
            if origin.private and not origin.anonymous:
                _make_private(db, known["id"])
            pair_rows(db, known["id"], only_adding=only_adding)
            if missing == "ask" and not (only_adding or origin.uploaded):
                retiring.check_vanished(db, known["id"], origin.name)
        unnamed = db.execute("SELECT filed FROM incoming WHERE topic IS NULL LIMIT 1").fetchone()
        source = store_source(db, origin, folder, origin.stem if unnamed else None)
        kept = retiring.keep_vanished(db, source) if missing == "append" else 0
        name, named = db.execute("SELECT name, named FROM sources WHERE id = ?", [source]).fetchone()
        judged = judged_in_lost_topics(db, source) if known and not only_adding else {}
    writer = SourceWriter(database, source, feed.model, judged, note_files=bool(named) or not origin.path)
    counts: dict[str, Any] = _store_rows(database, feed, writer)
    if not only_adding:
        counts |= retiring.retire_vanished(database, source, missing, broken=broken)
    writer.finish(origin.content, None if broken else settings)
    unstage(database)
    counts |= {"rows_kept": kept, "facts_added": writer.facts_added}
    return Change(source=name, topic=origin.topic, named_topic=unnamed[0] if unnamed else None, **counts)


def _remembered(origin: Origin, known: sqlite3.Row | None) -> Origin:
    """Leaving out --topic or --private the second time must not refile a source, or publish it."""
    if known is None or origin.anonymous:
        return origin
    stem = origin.stem and (known["stem"] or origin.stem)
    private = origin.private or bool(known["private"])
    return replace(origin, topic=origin.topic or known["topic"], stem=stem, private=private)


def _make_private(db: sqlite3.Connection, source: int) -> None:
    """What was stored before the source was said to be private must stop being exported."""
    rows = db.execute("UPDATE passages SET private = 1 WHERE source_id = ? AND NOT private RETURNING id", [source])
    refresh(db, retiring.facts_of(db, listed(row[0] for row in rows)))


def _store_rows(database: Database, feed: Feed, writer: SourceWriter) -> dict[str, int]:
    new = known = 0
    for page in staged_pages(database, writer.source):
        stored = [row for row in page if row["model"] == feed.model]
        writer.update([row for row in stored if row["moved"] or row["retired"] or row["kept"]])
        new, known = new + len(page) - len(stored), known + len(stored)
    if new:
        pages = staged_pages(database, writer.source)
        waiting: deque[sqlite3.Row] = deque()

        def unread() -> Iterator[Incoming]:
            for row in (row for page in pages for row in page if row["model"] != feed.model):
                waiting.append(row)
                yield incoming_of(row)

        for batch in _batches((waiting.popleft(), facts) for facts in feed.find(unread(), new)):
            writer.store(batch)
    return {"rows_added": new, "rows_known": known}


def _batches(rows: Iterable[tuple[sqlite3.Row, list[Fact]]]) -> Iterator[list[tuple[sqlite3.Row, list[Fact]]]]:
    batch, due = [], time.monotonic() + _COMMIT_SECONDS
    for row in rows:
        batch.append(row)
        if len(batch) >= COMMIT_ROWS or time.monotonic() > due:
            yield batch
            batch, due = [], time.monotonic() + _COMMIT_SECONDS
    if batch:
        yield batch
