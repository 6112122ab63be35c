"""A page's worth of a large knowledge base: topics, a topic's facts, conflicts, and pairs that gave no fact."""

import sqlite3
from dataclasses import dataclass
from itertools import islice

from factloom.kb.evidence import passage_of, statement_of
from factloom.kb.queries import FACTS, PASSAGES, Filter, list_conflicts, passage_row
from factloom.kb.records import Conflict, StoredFact
from factloom.kb.review.queue import WAITING, card
from factloom.kb.topics import find_topic, topic_key
from factloom.kb.votes import Panel
from factloom.kb.wording import sentence
from factloom.records import Passage


@dataclass(frozen=True, slots=True)
class TopicSummary:
    name: str
    accepted: int
    waiting: int


@dataclass(frozen=True, slots=True)
class Summary:
    topics: int
    waiting: int
    conflicts: int
    distrusted: tuple[str, ...]  # the reviewers whose votes do not count


def summary(db: sqlite3.Connection) -> Summary:
    counts = f"""SELECT (SELECT count(*) FROM topics), (SELECT count(*) FROM facts f WHERE {WAITING}),
        (SELECT count(*) FROM (SELECT DISTINCT topic_id, issue FROM facts WHERE disputed))"""
    topics, waiting, conflicts = db.execute(counts).fetchone()
    panel = Panel.read(db)
    return Summary(topics, waiting, conflicts, tuple(name for name in panel.scores if not panel.trusts(name)))


def topics(db: sqlite3.Connection, containing: str, limit: int) -> list[TopicSummary]:
    count = "SELECT count(*) FROM facts f WHERE f.topic_id = t.id AND"
    select = f"""SELECT t.name, ({count} f.verdict = 'accepted'), ({count} {WAITING})
        FROM topics t WHERE instr(t.key, ?) ORDER BY t.key LIMIT ?"""
    return [TopicSummary(*row) for row in db.execute(select, [topic_key(containing), limit])]


def facts(db: sqlite3.Connection, wanted: Filter, limit: int, offset: int) -> list[StoredFact]:
    """Within a topic: what is said of the topic itself, then of other things."""
    condition, parameters = wanted.condition(db)
    order = "f.id" if wanted.topic is None else "NOT f.about_topic, lower(f.subject), lower(f.relation), f.id"
    select = f"{FACTS} WHERE {condition} ORDER BY {order} LIMIT :limit OFFSET :offset"
    return [card(db, row) for row in db.execute(select, parameters | {"limit": limit, "offset": offset}).fetchall()]


def conflicts(db: sqlite3.Connection, topic: str | None, limit: int, offset: int) -> list[Conflict]:
    return list(islice(list_conflicts(db, Filter(topic=topic), card), offset, offset + limit))


def sentences(db: sqlite3.Connection, passage_id: int) -> list[str]:
    its = f"{FACTS} WHERE f.grade != 'wrong' AND f.id IN (SELECT fact_id FROM evidence WHERE passage_id = ?)"
    return [sentence(statement_of(row)) for row in db.execute(its, [passage_row(db, passage_id)["id"]])]


def barren_passages(db: sqlite3.Connection, topic: str, limit: int) -> dict[int, Passage]:
    barren = "p.retired IS NULL AND NOT EXISTS (SELECT 1 FROM evidence e WHERE e.passage_id = p.id)"
    rows = db.execute(f"{PASSAGES} WHERE p.topic_id = ? AND {barren} LIMIT ?", [find_topic(db, topic), limit])
    return {row["id"]: passage_of(row) for row in rows}
