"""The facts that wait for a verdict, in the order of confidence * S ^ gamma, which is that of log P + gamma * log S."""

import re
import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from factloom.errors import InputError, check_confidence
from factloom.kb.database import AMONG, listed
from factloom.kb.evidence import best_evidence
from factloom.kb.index import FACT_BITS, searchable
from factloom.kb.queries import FACTS, with_evidence
from factloom.kb.records import StoredFact
from factloom.kb.topics import find_topic
from factloom.kb.votes import QUIZ, Panel

# Word for word as in the indexes, or SQLite would not use them.
WAITING = "f.mentions AND (f.verdict = 'recheck' OR f.verdict = 'unreviewed' AND NOT f.retired)"
BEST_FIRST = "f.confidence * f.boost DESC"

_EVIDENCE_SHOWN = 6
_VOTES_A_TEST = 10
_MOST_WORDS = 24
# A fact that has lost its evidence comes back to those who judged it while it had some.
_UNSEEN = """NOT EXISTS (SELECT 1 FROM standing_verdicts v WHERE v.fact_id = f.id AND v.reviewer = :reviewer
    AND NOT (v.supported AND f.verdict = 'recheck'))"""
_NOT_SKIPPED = "f.id NOT " + AMONG.replace("?", ":skip")


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Some of the waiting facts."""

    topic: str | None = None
    words: str | None = None  # all of which the fact has
    min_confidence: float | None = None
    max_confidence: float | None = None
    min_support: int | None = None

    def __post_init__(self) -> None:
        for bound in (self.min_confidence, self.max_confidence):
            check_confidence(bound)

    def condition(self, db: sqlite3.Connection) -> tuple[str, dict[str, object]]:
        """As SQL on `facts f`, with its parameters."""
        matches = f"SELECT rowid & {(1 << FACT_BITS) - 1} FROM words WHERE words MATCH :words"
        tests = {
            "topic": ("f.topic_id = :topic", None if self.topic is None else find_topic(db, self.topic)),
            "words": (f"f.id IN ({matches})", _all_of(self.words) if self.words else None),
            "least": ("f.confidence >= :least", self.min_confidence),
            "most": ("f.confidence <= :most", self.max_confidence),
            "support": ("f.support >= :support", self.min_support),
        }
        given = {name: test for name, test in tests.items() if test[1] is not None}
        return " AND ".join([WAITING, *(sql for sql, _ in given.values())]), {name: given[name][1] for name in given}


def _all_of(text: str) -> str:
    words = re.findall(r"[^\W_]+", searchable(text))
    if not 0 < len(words) <= _MOST_WORDS:
        raise InputError(f"Filter by 1 to {_MOST_WORDS} words or numbers, not by {text!r:.60}.")
    return " AND ".join(f'statement: "{word}"' for word in words)


def card(db: sqlite3.Connection, row: sqlite3.Row) -> StoredFact:
    """The fact with its best few passages: one that is mentioned a million times is shown as quickly as any."""
    return with_evidence(row, best_evidence(db, row["id"], _EVIDENCE_SHOWN))


def cards(db: sqlite3.Connection, fact_ids: Iterable[int]) -> list[StoredFact]:
    """In the given order, less any that are gone."""
    rows = (row for one in fact_ids for row in db.execute(f"{FACTS} WHERE f.id = ? AND f.mentions", [one]).fetchall())
    return [card(db, row) for row in rows]


def next_facts(
    db: sqlite3.Connection, reviewer: str, wanted: Selection, limit: int, skip: Collection[int]
) -> list[StoredFact]:
    """The best that the reviewer has not judged, after a test question if one is due."""
    condition, parameters = wanted.condition(db)
    parameters |= {"reviewer": reviewer, "skip": listed(skip), "limit": limit}
    select = f"{FACTS} WHERE {condition} AND {_NOT_SKIPPED} AND {_UNSEEN} ORDER BY {BEST_FIRST} LIMIT :limit"
    rows = db.execute(select, parameters).fetchall()
    if rows and (test := _test_question(db, reviewer, parameters)):
        rows = [test, *(row for row in rows if row["id"] != test["id"])][:limit]
    return [card(db, row) for row in rows]


def _test_question(db: sqlite3.Connection, reviewer: str, parameters: dict[str, object]) -> sqlite3.Row | None:
    """A few come first, and then one in ten, in an order that is the reviewer's own."""
    select = f"""SELECT f.*, t.name AS topic FROM test_questions q CROSS JOIN facts f ON f.id = q.fact_id
        JOIN topics t ON t.id = f.topic_id WHERE f.mentions AND {_NOT_SKIPPED} AND {_UNSEEN}
        ORDER BY f.id * :stride % 1009 LIMIT 1"""
    found = db.execute(select, parameters | {"stride": 1 + sum(map(ord, reviewer)) * 389 % 1008}).fetchone()
    if not isinstance(found, sqlite3.Row):
        return None
    votes = db.execute("SELECT count(*) FROM verdicts WHERE reviewer = ?", [reviewer]).fetchone()[0]
    return found if Panel.read(db).score(reviewer).asked < QUIZ + votes // _VOTES_A_TEST else None


def count_left(db: sqlite3.Connection, reviewer: str, wanted: Selection) -> int:
    condition, parameters = wanted.condition(db)
    waiting = f"SELECT count(*) FROM facts f WHERE {condition}"
    judged = f"""SELECT count(*) FROM (SELECT DISTINCT fact_id FROM verdicts WHERE reviewer = :reviewer) own
        CROSS JOIN facts f ON f.id = own.fact_id WHERE {condition} AND NOT ({_UNSEEN})"""
    return int(db.execute(f"SELECT ({waiting}) - ({judged})", parameters | {"reviewer": reviewer}).fetchone()[0])
