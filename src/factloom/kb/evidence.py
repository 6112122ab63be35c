"""Write and read evidence: one passage's wording of a fact, with its spans."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any

from factloom.kb.aliases import renamed
from factloom.kb.claims import claim_of
from factloom.kb.records import STATEMENT_FIELDS, Evidence, Statement
from factloom.records import PARTS, Fact, Part, Passage, Span

LIVE = "(p.retired IS NULL OR e.restored)"  # of evidence `e` and its passage `p`

_INSERT = f"""INSERT INTO evidence (fact_id, passage_id, model_id, edit_id, confidence, spans, value,
    {", ".join(STATEMENT_FIELDS)}) VALUES (?, ?, ?, ?, ?, ?, ?{", ?" * len(STATEMENT_FIELDS)})"""
_SELECT = f"""SELECT e.*, NOT {LIVE} AS lost, m.name AS model, coalesce(p.file, s.name) AS source, t.name AS topic,
        p.row, p.section, p.date, p.author, p.role, p.private, p.question, p.text
    FROM evidence e JOIN passages p ON p.id = e.passage_id JOIN sources s ON s.id = p.source_id
        JOIN topics t ON t.id = p.topic_id JOIN models m ON m.id = e.model_id"""


def store_model(db: sqlite3.Connection, name: str) -> int:
    db.execute("INSERT OR IGNORE INTO models (name) VALUES (?)", [name])
    return int(db.execute("SELECT id FROM models WHERE name = ?", [name]).fetchone()[0])


def store_fact(db: sqlite3.Connection, topic: int, statement: Statement) -> int:
    """The id of the fact that the statement words. A new fact is blank until it is refreshed."""
    claim = claim_of(renamed(db, statement))
    identity = (topic, claim.issue, claim.key, statement.negated)
    find = "SELECT id FROM facts WHERE topic_id = ? AND issue = ? AND key = ? AND negated = ?"
    if found := db.execute(find, identity).fetchone():
        return int(found[0])
    return db.execute("INSERT INTO facts (topic_id, issue, key, negated) VALUES (?, ?, ?, ?)", identity).lastrowid or 0


def store_evidence(
    db: sqlite3.Connection, fact: Fact, *, topic: int, passage: int, model: int, edit: int | None = None
) -> int:
    """File the evidence under its fact, and give that fact's id."""
    statement = Statement.of(fact)
    fact_id = store_fact(db, topic, statement)
    spans = {name: [(s.field, s.start, s.end) for s in part.spans] for name, part in fact.parts.items() if part.spans}
    packed = json.dumps(spans).replace(" ", "")
    details = (fact.confidence, packed, fact.value, *statement.to_dict().values())
    db.execute(_INSERT, (fact_id, passage, model, edit, *details))
    return fact_id


def evidence_of(db: sqlite3.Connection, fact_id: int) -> Iterator[tuple[int, Evidence]]:
    """Each piece, in the order of arrival, after the id of its passage."""
    for row in db.execute(f"{_SELECT} WHERE e.fact_id = ? ORDER BY e.id", [fact_id]):
        yield row["passage_id"], _evidence(row)


def best_evidence(db: sqlite3.Connection, fact_id: int, most: int) -> list[Evidence]:
    """A few passages' wordings, current and sure ones first. A correction stands in for the wording that it mends."""
    best = f"""SELECT e.id FROM evidence e JOIN passages p ON p.id = e.passage_id WHERE e.fact_id = ?1
        ORDER BY NOT {LIVE}, e.edit_id DESC, e.confidence DESC, e.id LIMIT ?2"""
    order = "lost, e.edit_id DESC, e.confidence DESC, e.id"
    rows = db.execute(f"{_SELECT} WHERE e.id IN ({best}) ORDER BY {order}", [fact_id, most])
    found: dict[int, Evidence] = {}
    for row in rows:
        found.setdefault(row["passage_id"], _evidence(row))
    return list(found.values())


def fact_of(row: sqlite3.Row, passage: Passage) -> Fact:
    """Of a row of evidence."""
    return Fact(
        **unpack_parts(row, json.loads(row["spans"])),
        passage=passage,
        about_topic=bool(row["about_topic"]),
        negated=bool(row["negated"]),
        hedged=bool(row["hedged"]),
        confidence=row["confidence"],
        value=row["value"],
    )


def _evidence(row: sqlite3.Row) -> Evidence:
    return Evidence(fact_of(row, passage_of(row)), row["model"], bool(row["lost"]), row["passage_id"])


def unpack_parts(texts: sqlite3.Row | Mapping[str, Any], spans: Mapping[str, list[Any]]) -> dict[str, Any]:
    return {
        name: Part(texts[name], tuple([Span(*span) for span in spans[name]])) if name in spans else Part(texts[name])
        for name in PARTS
    }


def passage_of(row: sqlite3.Row) -> Passage:
    labels = {name: row[name] for name in ("question", "topic", "source", "section", "date", "author", "role")}
    return Passage(row["text"], id=row["row"], private=bool(row["private"]), **labels)


def statement_of(row: sqlite3.Row) -> Statement:
    """Of a row of facts or of evidence."""
    flags = bool(row["about_topic"]), bool(row["negated"]), bool(row["hedged"])
    return Statement(row["subject"], row["relation"], row["object"], *flags, row["condition"], row["attribution"])
