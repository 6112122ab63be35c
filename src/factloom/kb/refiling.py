"""Carry verdicts over when a source's topic gets another name, as when `--topic` is first given after a review."""

import sqlite3
from collections.abc import Iterable

from factloom.kb import verdicts
from factloom.kb.database import listed
from factloom.kb.evidence import statement_of
from factloom.kb.queries import FACTS, fact_row
from factloom.kb.records import TRUE_GRADES
from factloom.kb.retiring import VANISHED
from factloom.kb.topics import topic_key
from factloom.kb.votes import decisions

# A passage's question and text, and the key and polarity of one of its facts, give that fact's id.
Judged = dict[tuple[str | None, str, int, int], int]

_JUDGED = f"""SELECT DISTINCT t.key AS topic, p.question, p.text, f.key, f.negated, f.id
    FROM verdicts v CROSS JOIN facts f ON f.id = v.fact_id CROSS JOIN evidence e ON e.fact_id = f.id
        CROSS JOIN passages p ON p.id = e.passage_id JOIN topics t ON t.id = p.topic_id
    WHERE f.verdict != 'unreviewed' AND NOT p.kept AND {VANISHED}"""


def judged_in_lost_topics(db: sqlite3.Connection, source: int) -> Judged:
    """The facts with verdicts in those of the source's topics that no staged row has."""
    rows = db.execute(_JUDGED, {"source": source}).fetchall()
    staying = {topic_key(row[0]) for row in db.execute("SELECT DISTINCT filed FROM incoming")} if rows else set()
    return {
        (row["question"], row["text"], row["key"], row["negated"]): row["id"]
        for row in rows
        if row["topic"] not in staying
    }


def carry_verdicts(db: sqlite3.Connection, judged: Judged, passages: Iterable[int]) -> None:
    """Judge the new passages' facts as the same facts of the same words were judged under the lost topic."""
    for passage in passages:
        words = db.execute("SELECT question, text FROM passages WHERE id = ?", [passage]).fetchone()
        its = f"{FACTS} WHERE f.verdict = 'unreviewed' AND f.id IN (SELECT fact_id FROM evidence WHERE passage_id = ?)"
        for fact in db.execute(its, [passage]).fetchall():
            if old := judged.get((words["question"], words["text"], fact["key"], fact["negated"])):
                _repeat_verdict(db, old, fact)


def _repeat_verdict(db: sqlite3.Connection, old: int, new: sqlite3.Row) -> None:
    last = _deciding(db, old)
    while last and last["kind"] == "edit":
        correction = db.execute("SELECT fact_id FROM standing_verdicts WHERE cause_id = ?", [last["id"]]).fetchone()
        last = correction and _deciding(db, correction[0])
    if not last:
        return
    corrected = "SELECT 1 FROM evidence WHERE fact_id = ? AND edit_id IS NOT NULL"
    voice = verdicts.Voice(last["reviewer"])
    if last["grade"] in TRUE_GRADES and db.execute(corrected, [last["fact_id"]]).fetchone():
        words = statement_of(fact_row(db, last["fact_id"])).to_dict()
        words |= {"subject": new["topic"]} if words["about_topic"] else {}
        verdicts.edit(db, new["id"], words, voice, last["grade"])
    else:
        verdicts.judge(db, {new["id"]: last["grade"]}, voice)


def _deciding(db: sqlite3.Connection, fact_id: int) -> sqlite3.Row | None:
    decision = decisions(db, listed([fact_id])).get(fact_id)
    return decision.verdict if decision else None
