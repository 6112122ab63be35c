"""Hold a source's rows in a temporary table, to compare them with the stored ones before anything changes."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from factloom.kb.claims import digest
from factloom.kb.database import Database
from factloom.kb.evidence import passage_of
from factloom.kb.topics import file_topic, topic_key
from factloom.records import Passage

SAME_ROW = "i.fingerprint = p.fingerprint AND i.repeat = p.repeat"  # of `incoming i` and `passages p`
# Ids that count from the top of the file say where a row is, not which it is. The first few rows may have been empty.
NUMBERED = "SELECT min(CAST(row AS INTEGER)) BETWEEN 1 AND 1 + count(*) / 10 FROM incoming"
PAGE = 2000
UNNAMED = "stdin"  # the source of all that comes with neither a file nor a name
NO_FILE = ("", "-")  # as a passage's source

_CREATE = """CREATE TEMP TABLE incoming (seq INTEGER PRIMARY KEY, fingerprint INTEGER, repeat INTEGER, filed, topic,
    source, row, section, date, author, role, private, question, text, given, UNIQUE (fingerprint, repeat))"""
_INSERT = """INSERT INTO incoming VALUES (NULL, ?1,
    coalesce((SELECT max(repeat) + 1 FROM incoming WHERE fingerprint = ?1), 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
_STORED = f"""SELECT i.*, p.id AS stored, p.retired, p.kept, m.name AS model,
        (p.row, p.section, p.date, p.role) IS NOT (i.row, i.section, i.date, i.role) OR p.file != i.source AS moved
    FROM incoming i LEFT JOIN passages p ON p.source_id = ? AND {SAME_ROW} LEFT JOIN models m ON m.id = p.model_id
    WHERE i.seq > ? ORDER BY i.seq LIMIT {PAGE}"""


class Incoming(NamedTuple):
    passage: Passage
    given: str | None = None  # the facts that come with it and need no extracting, as JSON


def stage(database: Database, rows: Iterable[Incoming], stem: str | None) -> None:
    """Rows with no topic are filed under `stem`, or else under their own file's name, if they have one."""
    with database.reading() as db:
        db.execute("DROP TABLE IF EXISTS temp.incoming")
        db.execute(_CREATE)
        db.executemany(_INSERT, (_values(passage, given, stem) for passage, given in rows))


def unstage(database: Database) -> None:
    with database.reading() as db:
        db.execute("DROP TABLE IF EXISTS temp.incoming")


def staged_pages(database: Database, source: int) -> Iterator[list[sqlite3.Row]]:
    """The rows in order, each with what is stored of it. No transaction stays open between pages."""
    last = 0
    while True:
        with database.reading() as db:
            page = db.execute(_STORED, [source, last]).fetchall()
        if not page:
            return
        last = page[-1]["seq"]
        yield page


def incoming_of(row: sqlite3.Row) -> Incoming:
    return Incoming(passage_of(row), row["given"])


def _values(p: Passage, given: str | None, stem: str | None) -> tuple[object, ...]:
    topic = p.topic if p.topic and p.topic.strip() else None
    filed = topic or stem or (UNNAMED if p.source in NO_FILE else file_topic(p.source))
    fingerprint = digest(topic_key(filed), p.question, p.text, p.author, p.private, given)
    labels = (p.source, p.id, p.section, p.date, p.author, p.role, p.private)
    return (fingerprint, filed, topic, *labels, p.question, p.text, given)
