"""Derive a fact from its evidence and verdicts: its best wording, support, standing and place in the index.

Whatever changes evidence or verdicts calls `refresh` in the same transaction.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter

from factloom.kb.aliases import renamed
from factloom.kb.conflicts import mark_disputes
from factloom.kb.database import AMONG, listed
from factloom.kb.evidence import LIVE, statement_of
from factloom.kb.index import index_fact, unindex_fact
from factloom.kb.records import Standing, Statement
from factloom.kb.votes import decisions
from factloom.kb.wording import awkwardness, in_english

_CHUNK = 2000
_QUESTIONS, _QUESTION_CHARACTERS = 3, 200
_STANDINGS: dict[str, Standing] = {"accept": "accepted", "reject": "rejected", "edit": "edited"}

_EVIDENCE = f"""SELECT e.fact_id, e.edit_id, e.confidence, e.subject, e.relation, e.object, e.about_topic, e.negated,
        e.hedged, e.condition, e.attribution, {LIVE} AS live, p.voice, p.private, p.date,
        substr(p.question, 1, {_QUESTION_CHARACTERS}) AS question
    FROM evidence e JOIN passages p ON p.id = e.passage_id WHERE e.fact_id {AMONG} ORDER BY e.fact_id"""
_UPDATE = """UPDATE facts SET subject = ?, relation = ?, object = ?, about_topic = ?, negated = ?, hedged = ?,
    condition = ?, attribution = ?, asked = ?, confidence = ?, support = ?, mentions = ?, latest = ?, verdict = ?,
    grade = ?, private = ?, retired = ? WHERE id = ?"""


def refresh(db: sqlite3.Connection, fact_ids: Iterable[int]) -> None:
    """Bring the facts up to date. One that has neither evidence nor verdicts is deleted."""
    ordered = sorted(set(fact_ids))
    for start in range(0, len(ordered), _CHUNK):
        _refresh(db, listed(ordered[start : start + _CHUNK]))


def _refresh(db: sqlite3.Connection, ids: str) -> None:
    facts = db.execute(
        f"""SELECT f.*, t.name AS topic FROM facts f JOIN topics t ON t.id = f.topic_id
        WHERE f.id {AMONG} ORDER BY f.topic_id, f.id""",  # the full-text index is quick only in this order
        [ids],
    ).fetchall()
    evidence = {key: list(rows) for key, rows in groupby(db.execute(_EVIDENCE, [ids]), itemgetter("fact_id"))}
    verdicts = {fact: decision.verdict for fact, decision in decisions(db, ids).items()}
    for fact in facts:
        if rows := evidence.get(fact["id"]):
            _update(db, fact, rows, verdicts.get(fact["id"]))
        else:
            _drop(db, fact)
    mark_disputes(db, {(fact["topic_id"], fact["issue"]) for fact in facts})


def _update(db: sqlite3.Connection, fact: sqlite3.Row, rows: list[sqlite3.Row], verdict: sqlite3.Row | None) -> None:
    live = [row for row in rows if row["live"]]
    counted = live or rows  # a retired fact is shown as it was
    public = [row for row in counted if not row["private"]]
    standing: Standing = _STANDINGS[verdict["kind"]] if verdict else "unreviewed"
    if verdict and standing == "accepted" and verdict["supported"] and not live:
        standing = "recheck"
    if verdict and standing == "accepted" and not public:  # only the words that someone has seen may leave
        statement = Statement(**json.loads(verdict["statement"]))
    else:
        statement = _best_wording([row for row in counted if row["edit_id"]] or public or counted)
    if (named := renamed(db, statement)) != statement:
        statement = in_english(named)
    questions = Counter(" ".join(row["question"].split()) for row in public if row["question"])
    asked = "\n".join(sorted(questions, key=lambda one: (-questions[one], len(one), one))[:_QUESTIONS])
    confidence, support = max(row["confidence"] for row in counted), len({row["voice"] for row in counted})
    latest = max((row["date"] for row in counted if row["date"]), default=None)
    retired, grade = not live and standing != "accepted", verdict["grade"] if verdict else ""
    derived = (asked, confidence, support, len(rows), latest, standing, grade, not public, retired)
    db.execute(_UPDATE, (*statement.to_dict().values(), *derived, fact["id"]))
    if not fact["mentions"] or asked != fact["asked"] or statement != statement_of(fact):
        index_fact(db, fact, statement, asked)


def _best_wording(rows: Sequence[sqlite3.Row]) -> Statement:
    """The last correction, else the plainest and commonest wording. It is hedged or attributed only if all are."""
    if len(rows) == 1:
        return in_english(statement_of(rows[0]))
    if rows[0]["edit_id"]:
        return in_english(statement_of(max(rows, key=itemgetter("edit_id"))))
    worded = [(in_english(statement_of(row)), row["confidence"]) for row in rows]
    votes = Counter(statement for statement, _ in worded)

    def rank(item: tuple[Statement, float]) -> tuple[object, ...]:
        one, confidence = item
        return one.hedged, bool(one.attribution), awkwardness(one), -votes[one], -confidence, *one.to_dict().values()

    return min(worded, key=rank)[0]


def _drop(db: sqlite3.Connection, fact: sqlite3.Row) -> None:
    """A fact with entries in the log stays for their sake, unseen: it was a correction that has been undone."""
    unindex_fact(db, fact)
    if db.execute("SELECT 1 FROM verdicts WHERE fact_id = ?", [fact["id"]]).fetchone():
        blank = "asked = '', support = 0, mentions = 0, retired = 1, verdict = 'unreviewed', grade = ''"
        db.execute(f"UPDATE facts SET {blank} WHERE id = ?", [fact["id"]])
    else:
        db.execute("DELETE FROM facts WHERE id = ?", [fact["id"]])
