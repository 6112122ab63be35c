"""Read facts and conflicts."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import get_args

from factloom.errors import InputError, KnowledgeBaseError, check_confidence
from factloom.kb.evidence import LIVE, evidence_of, passage_of, statement_of
from factloom.kb.records import ALL_GRADES, EDITED, Bare, Conflict, Evidence, SourceSummary, Standing, StoredFact
from factloom.kb.topics import find_topic
from factloom.kb.wording import sentence
from factloom.records import Passage

FACTS = "SELECT f.*, t.name AS topic FROM facts f JOIN topics t ON t.id = f.topic_id"
PASSAGES = """SELECT p.*, coalesce(p.file, s.name) AS source, t.name AS topic
    FROM passages p JOIN sources s ON s.id = p.source_id JOIN topics t ON t.id = p.topic_id"""
_CURRENT = "NOT f.retired AND f.verdict IN ('unreviewed', 'accepted')"
EXPORTED = f"{_CURRENT} AND (NOT f.private OR f.verdict = 'accepted')"


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Which facts are wanted. By default: those that have evidence, and are neither rejected nor replaced."""

    topic: str | None = None
    verdict: str | None = None
    grade: str | None = None
    min_confidence: float | None = None
    retired: bool = False  # the retired ones instead

    def __post_init__(self) -> None:
        if self.verdict not in (None, *get_args(Standing)):
            raise InputError(f"There is no verdict {self.verdict!r}. Choose from: {', '.join(get_args(Standing))}.")
        if self.grade not in (None, *ALL_GRADES):
            raise InputError(f"There is no grade {self.grade!r}. Choose from: {', '.join(ALL_GRADES)}.")
        check_confidence(self.min_confidence)

    def condition(self, db: sqlite3.Connection) -> tuple[str, dict[str, object]]:
        """The filter as SQL on `facts f`, and its parameters."""
        topic = None if self.topic is None else find_topic(db, self.topic)
        tests = ["f.retired AND f.mentions"] if self.retired else [] if self.verdict or self.grade else [_CURRENT]
        if self.verdict:  # a judged fact is on record even without evidence
            tests += ["f.verdict = :verdict", *["NOT f.retired"] * (self.verdict == "unreviewed" and not self.retired)]
        tests += ["f.grade = :grade"] * (self.grade is not None)
        tests += ["f.topic_id = :topic"] * (topic is not None)
        tests += ["f.confidence >= :least"] * (self.min_confidence is not None)
        named = {"topic": topic, "verdict": self.verdict, "grade": self.grade, "least": self.min_confidence}
        return " AND ".join(tests), {**named}


def fact_row(db: sqlite3.Connection, fact_id: int) -> sqlite3.Row:
    found = 0 < fact_id < 1 << 63 and db.execute(f"{FACTS} WHERE f.id = ? AND f.mentions", [fact_id]).fetchone()
    if not isinstance(found, sqlite3.Row):
        raise KnowledgeBaseError(f"There is no fact {fact_id}. `factloom search` shows each fact's id.")
    return found


def passage_row(db: sqlite3.Connection, passage_id: int) -> sqlite3.Row:
    found = 0 < passage_id < 1 << 63 and db.execute(f"{PASSAGES} WHERE p.id = ?", [passage_id]).fetchone()
    if not isinstance(found, sqlite3.Row):
        raise KnowledgeBaseError(f"There is no passage {passage_id}. Each piece of evidence has its passage's id.")
    return found


def stored_fact(db: sqlite3.Connection, row: sqlite3.Row, *, for_export: bool = False) -> StoredFact:
    evidence = list(evidence_of(db, row["id"]))
    return with_evidence(row, [one for _, one in (_exportable(evidence) if for_export else evidence)])


def with_evidence(row: sqlite3.Row, evidence: Iterable[Evidence]) -> StoredFact:
    statement = statement_of(row)
    return StoredFact(
        *statement.to_dict().values(),
        **{name: row[name] for name in ("id", "topic", "confidence", "support", "latest", "verdict")},
        grade=row["grade"] or None,
        disputed=bool(row["disputed"]),
        private=bool(row["private"]),
        retired=bool(row["retired"]),
        sentence=sentence(statement),
        evidence=tuple(evidence),
    )


def _exportable(evidence: list[tuple[int, Evidence]]) -> list[tuple[int, Evidence]]:
    """What still counts, less conversations and the wordings that a reviewer has corrected."""
    corrected = {passage: one for passage, one in evidence if one.model == EDITED}
    current = ((passage, one) for passage, one in evidence if corrected.get(passage, one) is one)
    return [(passage, one) for passage, one in current if not (one.retired or one.fact.passage.private)]


def facts_by_id(db: sqlite3.Connection, ids: Iterable[int]) -> list[StoredFact]:
    """In the given order, less any that have been removed meanwhile."""
    return [stored_fact(db, row) for one in ids for row in db.execute(f"{FACTS} WHERE f.id = ?", [one]).fetchall()]


def unreviewed_of(db: sqlite3.Connection, source: int) -> list[int]:
    tables = "passages p JOIN evidence e ON e.passage_id = p.id JOIN facts f ON f.id = e.fact_id"
    select = f"SELECT DISTINCT f.id FROM {tables} WHERE p.source_id = ? AND {LIVE} AND f.verdict = 'unreviewed'"
    return [row[0] for row in db.execute(select, [source])]


def list_facts(db: sqlite3.Connection, wanted: Filter) -> Iterator[StoredFact]:
    condition, parameters = wanted.condition(db)
    return (stored_fact(db, row) for row in db.execute(f"{FACTS} WHERE {condition} ORDER BY f.id", parameters))


def list_statements(db: sqlite3.Connection, wanted: Filter) -> Iterator[Bare]:
    condition, parameters = wanted.condition(db)
    first = """SELECT p.source_id || ':' || p.row FROM evidence e JOIN passages p ON p.id = e.passage_id
        WHERE e.fact_id = f.id ORDER BY e.id LIMIT 1"""
    rows = db.execute(f"SELECT *, ({first}) AS origin FROM ({FACTS} WHERE {condition}) f ORDER BY id", parameters)
    return (Bare(row["id"], row["topic"], statement_of(row), row["origin"]) for row in rows)


def list_passages(db: sqlite3.Connection, topic: str | None) -> Iterator[Passage]:
    chosen = None if topic is None else find_topic(db, topic)
    select = f"{PASSAGES} WHERE p.retired IS NULL AND coalesce(p.topic_id = ?, 1) ORDER BY p.id"
    return map(passage_of, db.execute(select, [chosen]))


def exported_facts(db: sqlite3.Connection, wanted: Filter) -> Iterator[StoredFact]:
    """Topic by topic: first its disputes, side by side, then what is said of the topic itself, then of other things."""
    condition, parameters = wanted.condition(db)
    order = "t.key, NOT f.disputed, f.disputed * f.issue, NOT f.about_topic, lower(f.subject), f.support DESC, f.id"
    tables = "topics t CROSS JOIN facts f ON f.topic_id = t.id"  # so that only one topic is sorted at a time
    select = f"SELECT f.*, t.name AS topic FROM {tables} WHERE {EXPORTED} AND {condition} ORDER BY {order}"
    return (stored_fact(db, row, for_export=True) for row in db.execute(select, parameters))


def count_withheld(db: sqlite3.Connection, wanted: Filter) -> int:
    condition, parameters = wanted.condition(db)
    select = f"SELECT count(*) FROM facts f WHERE {condition} AND NOT ({EXPORTED})"
    return int(db.execute(select, parameters).fetchone()[0])


def list_conflicts(
    db: sqlite3.Connection, wanted: Filter, read: Callable[[sqlite3.Connection, sqlite3.Row], StoredFact] = stored_fact
) -> Iterator[Conflict]:
    """The surest first. A conflict is as sure as its second surest side: below that, a misreading is likelier."""
    condition, parameters = replace(wanted, min_confidence=None).condition(db)
    sure = """nth_value(confidence, 2) OVER (PARTITION BY topic_id, issue ORDER BY confidence DESC
        ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)"""
    rows = db.execute(
        f"""SELECT * FROM (SELECT *, {sure} AS sure FROM ({FACTS} WHERE f.disputed AND {condition}))
        WHERE sure >= :least ORDER BY sure DESC, topic_id, issue, support DESC, latest DESC, id""",
        parameters | {"least": wanted.min_confidence or 0},
    )
    for _, group in groupby(rows, itemgetter("topic_id", "issue")):
        sides = list(group)
        facts = tuple(read(db, side) for side in sides)
        yield Conflict(facts[0].topic, "value" if len({side["key"] for side in sides}) > 1 else "denial", facts)


def count_topics(db: sqlite3.Connection) -> dict[str, int]:
    count = f"SELECT count(*) FROM facts f WHERE f.topic_id = t.id AND {_CURRENT}"
    return dict(db.execute(f"SELECT t.name, ({count}) FROM topics t ORDER BY t.key").fetchall())


def list_sources(db: sqlite3.Connection) -> list[SourceSummary]:
    select = """SELECT s.name, s.path, s.added, count(p.id) - count(p.retired), count(p.retired)
        FROM sources s LEFT JOIN passages p ON p.source_id = s.id GROUP BY s.id ORDER BY s.name"""
    return [SourceSummary(*row) for row in db.execute(select)]
