"""The full-text index: what goes into it, and how a query's words are made to match."""

import re
import sqlite3

from factloom.kb.records import Statement
from factloom.text.terms import plain

FACT_BITS = 32  # a row of the index is topic_id << FACT_BITS | fact_id
_LETTER_OR_DIGIT_ENDS = re.compile(r"(?<=[a-z])(?=[0-9])|(?<=[0-9])(?=[a-z])")


def searchable(text: str) -> str:
    """The text as it is indexed and sought: `PS4` finds `PS 4`, and `wifi` finds `Wi-Fi`."""
    return _LETTER_OR_DIGIT_ENDS.sub(" ", plain(text))


def index_fact(db: sqlite3.Connection, fact: sqlite3.Row, statement: Statement, asked: str) -> None:
    """`fact` is the row as it was before the change, with its topic's name."""
    unindex_fact(db, fact)
    subject = "" if statement.about_topic and statement.subject == fact["topic"] else statement.subject
    said = " ".join([subject, statement.relation, statement.object, statement.condition, statement.attribution])
    texts = searchable(said), searchable(asked), searchable(fact["topic"])
    db.execute("INSERT INTO words (rowid, statement, asked, topic) VALUES (?, ?, ?, ?)", (_rowid(fact), *texts))


def unindex_fact(db: sqlite3.Connection, fact: sqlite3.Row) -> None:
    if fact["mentions"]:
        db.execute("DELETE FROM words WHERE rowid = ?", [_rowid(fact)])
        db.execute("DELETE FROM vectors WHERE fact_id = ?", [fact["id"]])


def _rowid(fact: sqlite3.Row) -> int:
    return int(fact["topic_id"] << FACT_BITS | fact["id"])
