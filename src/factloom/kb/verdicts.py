"""The log of verdicts. A fact's standing follows from the last one that has not been undone."""

import getpass
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from factloom.errors import InputError, KnowledgeBaseError
from factloom.kb.database import now
from factloom.kb.evidence import LIVE, evidence_of, statement_of, store_evidence, store_fact, store_model
from factloom.kb.merging import refresh
from factloom.kb.queries import fact_row
from factloom.kb.records import EDITED, Statement, Verdict
from factloom.records import PARTS, Fact, Part, Span

_INSERT = f"""INSERT INTO verdicts (fact_id, kind, reviewer, at, statement, cause_id, supported)
    VALUES (?1, ?, ?, ?, ?, ?, EXISTS (
        SELECT 1 FROM evidence e JOIN passages p ON p.id = e.passage_id WHERE e.fact_id = ?1 AND {LIVE}))"""
_LOG = """SELECT v.*, v.kind != 'undo' AND NOT EXISTS (SELECT 1 FROM standing_verdicts s WHERE s.id = v.id) AS undone
    FROM verdicts v"""


def judge(db: sqlite3.Connection, fact_ids: Iterable[int], kind: str, reviewer: str | None) -> None:
    facts = [fact_row(db, fact_id) for fact_id in dict.fromkeys(fact_ids)]
    for fact in facts:
        _log(db, fact["id"], kind, reviewer, statement_of(fact))
    refresh(db, (fact["id"] for fact in facts))


def edit(db: sqlite3.Connection, fact_id: int, changes: Mapping[str, Any], reviewer: str | None) -> int:
    """Put a correction in the fact's place, accepted and resting on the same passages, and give the correction's id."""
    fact = fact_row(db, fact_id)
    old = statement_of(fact)
    new = _corrected(old, changes, fact["topic"])
    verdict, model = _log(db, fact_id, "edit", reviewer, old), store_model(db, EDITED)
    evidence = list(evidence_of(db, fact_id))
    current = {passage: one for passage, one in evidence if not one.retired}
    for passage, one in (current or dict(evidence)).items():
        store_evidence(db, _reworded(one.fact, new), topic=fact["topic_id"], passage=passage, model=model, edit=verdict)
    if current:  # some of it may count only because it was restored
        retired = "(SELECT retired FROM passages p WHERE p.id = passage_id) IS NOT NULL"
        db.execute(f"UPDATE evidence SET restored = 1 WHERE edit_id = ? AND {retired}", [verdict])
    correction = store_fact(db, fact["topic_id"], new)
    _log(db, correction, "accept", reviewer, new, cause=verdict)
    refresh(db, [fact_id, correction])
    return correction


def undo(db: sqlite3.Connection, fact_id: int, reviewer: str | None) -> int:
    """Take back the fact's last verdict, and give the id of the fact that was judged.

    Undoing either half of an edit, the replacing of the old fact or the accepting of the new, undoes both.
    """
    fact_row(db, fact_id)
    last = db.execute("SELECT * FROM standing_verdicts WHERE fact_id = ? ORDER BY id DESC", [fact_id]).fetchone()
    if last is None:
        raise KnowledgeBaseError(f"Fact {fact_id} has no verdict to undo.")
    first = last["cause_id"] or last["id"]
    halves = db.execute(
        "SELECT * FROM standing_verdicts WHERE id = ?1 OR cause_id = ?1 ORDER BY id", [first]
    ).fetchall()
    for half in halves:
        _log(db, half["fact_id"], "undo", reviewer, Statement(**json.loads(half["statement"])), cause=half["id"])
    db.execute("DELETE FROM evidence WHERE edit_id = ?", [first])
    refresh(db, (half["fact_id"] for half in halves))
    return int(halves[0]["fact_id"])


def read_log(db: sqlite3.Connection, fact_id: int | None) -> Iterator[Verdict]:
    chosen: Sequence[int] = [] if fact_id is None else [fact_row(db, fact_id)["id"]]
    for row in db.execute(f"{_LOG} {'WHERE v.fact_id = ?' * len(chosen)} ORDER BY v.id", chosen):
        statement = Statement(**json.loads(row["statement"]))
        entry = (row["id"], row["fact_id"], row["kind"], row["reviewer"], row["at"])
        yield Verdict(*entry, statement, row["cause_id"], bool(row["undone"]))


def _log(
    db: sqlite3.Connection, fact: int, kind: str, reviewer: str | None, statement: Statement, cause: int | None = None
) -> int:
    words = json.dumps(statement.to_dict(), ensure_ascii=False)
    return db.execute(_INSERT, (fact, kind, reviewer or _login(), now(), words, cause)).lastrowid or 0


def _login() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return "unknown"


def _corrected(old: Statement, changes: Mapping[str, Any], topic: str) -> Statement:
    kinds = {name: type(value) for name, value in old.to_dict().items()}
    if not changes or any(type(value) is not kinds.get(name) for name, value in changes.items()):
        raise InputError(f"Say what to change: text for {', '.join(PARTS)}; true or false for negated and hedged.")
    stripped: dict[str, Any] = {name: to.strip() if isinstance(to, str) else to for name, to in changes.items()}
    new = replace(old, **stripped)
    if not new.subject or not new.relation:
        raise InputError("A fact needs a subject and a relation. To be rid of it, reject it.")
    if new.subject != old.subject and "about_topic" not in changes:
        return replace(new, about_topic=new.subject.casefold() in (topic.casefold(), "it"))
    return new


def _reworded(fact: Fact, new: Statement) -> Fact:
    parts: dict[str, Any] = {name: _located(fact, name, getattr(new, name)) for name in PARTS}
    return Fact(**parts, passage=fact.passage, about_topic=new.about_topic, negated=new.negated, hedged=new.hedged)


def _located(fact: Fact, name: str, text: str) -> Part:
    """Words that the passage has keep or get a span. Others have none."""
    if not text or text.casefold() == fact.parts[name].text.casefold():
        return Part(text, fact.parts[name].spans if text else ())
    for field, words in reversed(fact.passage.fields.items()):
        if match := re.search(rf"(?<!\w){re.escape(text)}(?!\w)", words, re.IGNORECASE):
            return Part(text, (Span(field, *match.span()),))
    return Part(text)
