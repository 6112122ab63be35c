"""The log of verdicts. `votes` decides a fact from those that have not been undone."""

import getpass
import json
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from factloom.errors import InputError, KnowledgeBaseError
from factloom.kb.corrections import Changes, corrected, reworded
from factloom.kb.database import AMONG, listed, now
from factloom.kb.evidence import LIVE, evidence_of, passage_of, statement_of, store_evidence, store_fact, store_model
from factloom.kb.merging import refresh
from factloom.kb.queries import fact_row, passage_row
from factloom.kb.records import ACCEPTING, ALL_GRADES, EDITED, OVERRULED, TRUE_GRADES, Statement, Verdict
from factloom.kb.votes import rescore
from factloom.records import Fact, Part

LONGEST_NAME = 80

_INSERT = f"""INSERT INTO verdicts (fact_id, kind, grade, reviewer, quorum, at, statement, cause_id, supported)
    VALUES (?1, ?, ?, ?, ?, ?, ?, ?, EXISTS (
        SELECT 1 FROM evidence e JOIN passages p ON p.id = e.passage_id WHERE e.fact_id = ?1 AND {LIVE}))"""
_LOG = """SELECT v.*, v.kind != 'undo' AND NOT EXISTS (SELECT 1 FROM standing_verdicts s WHERE s.id = v.id) AS undone
    FROM verdicts v"""


class Voice(NamedTuple):
    """Who gives a verdict, and as one of how many. With a quorum of 0 it is a ruling."""

    reviewer: str | None
    quorum: int = 0


class Entry(NamedTuple):
    """What one stroke wrote to the log: the verdict by which to take it back, and the fact that it ended on."""

    verdict: int
    fact: int


def judge(db: sqlite3.Connection, grades: Mapping[int, str], voice: Voice) -> list[Entry]:
    facts = [fact_row(db, fact_id) for fact_id in grades]
    entries = [Entry(_log(db, f["id"], grades[f["id"]], voice, statement_of(f)), f["id"]) for f in facts]
    if len(entries) > 1:
        db.execute("UPDATE verdicts SET batch = ?1 WHERE id >= ?1", [entries[0].verdict])
    _settle(db, grades)
    return entries


def edit(
    db: sqlite3.Connection,
    fact_id: int,
    changes: Changes,
    voice: Voice,
    grade: str = "relevant",
    spans_in: int | None = None,
) -> Entry:
    """Judge the fact wrong and accept a correction, which rests on the same passages.

    The spans of any `Part` among the changes index the passage `spans_in`.
    """
    fact = fact_row(db, fact_id)
    old = statement_of(fact)
    new = corrected(old, changes, fact["topic"])
    verdict, model = _log(db, fact_id, "wrong", voice, old, kind="edit"), store_model(db, EDITED)
    evidence = list(evidence_of(db, fact_id))
    current = {passage: one for passage, one in evidence if not one.retired}
    passages = current or dict(evidence)
    if spans_in is not None and spans_in not in passages:
        raise InputError(f"Fact {fact_id} does not rest on passage {spans_in}.")
    for passage, one in passages.items():
        wording = reworded(one.fact, new, changes if passage == spans_in else {})
        store_evidence(db, wording, topic=fact["topic_id"], passage=passage, model=model, edit=verdict)
    if current:  # some of it may count only because it was restored
        retired = "(SELECT retired FROM passages p WHERE p.id = passage_id) IS NOT NULL"
        db.execute(f"UPDATE evidence SET restored = 1 WHERE edit_id = ? AND {retired}", [verdict])
    correction = store_fact(db, fact["topic_id"], new)
    _log(db, correction, _of_a_true_fact(grade), voice, new, cause=verdict)
    _settle(db, [fact_id, correction])
    return Entry(verdict, correction)


def add(db: sqlite3.Connection, passage_id: int, words: Changes, voice: Voice, grade: str) -> Entry:
    """Store and grade a fact that a passage states and the extractor missed."""
    row = passage_row(db, passage_id)
    new = corrected(Statement("", ""), words, row["topic"])
    fact_id, blank = store_fact(db, row["topic_id"], new), Fact(Part(), Part(), passage=passage_of(row))
    verdict, model = _log(db, fact_id, _of_a_true_fact(grade), voice, new), store_model(db, EDITED)
    store_evidence(
        db, reworded(blank, new, words), topic=row["topic_id"], passage=passage_id, model=model, edit=verdict
    )
    db.execute("UPDATE verdicts SET supported = supported OR ? WHERE id = ?", [row["retired"] is None, verdict])
    _settle(db, [fact_id])
    return Entry(verdict, fact_id)


def undo(db: sqlite3.Connection, fact_id: int, reviewer: str | None) -> int:
    """Take back the fact's last verdict, and give the id of the fact that was judged.

    Undoing either half of an edit, the replacing of the old fact or the accepting of the new, undoes both.
    """
    fact_row(db, fact_id)
    last = db.execute("SELECT * FROM standing_verdicts WHERE fact_id = ? ORDER BY id DESC", [fact_id]).fetchone()
    if last is None:
        raise KnowledgeBaseError(f"Fact {fact_id} has no verdict to undo.")
    return _cancel(db, [last["cause_id"] or last["id"]], reviewer)[0]


def take_back(db: sqlite3.Connection, verdict: int, reviewer: str | None) -> list[int]:
    """Undo one of the reviewer's own verdicts with all that were given in the same stroke, and give their facts."""
    name = reviewer_name(reviewer)
    stroke = "SELECT coalesce(cause_id, id) FROM standing_verdicts WHERE (id = ?1 OR batch = ?1) AND reviewer = ?2"
    found = [row[0] for row in db.execute(stroke, [verdict, name])] if 0 < verdict < 1 << 63 else []
    if not found:
        raise KnowledgeBaseError(f"{name} has no verdict {verdict} to undo.")
    return _cancel(db, found, name)


def revive(db: sqlite3.Connection, fact_ids: Iterable[int]) -> None:
    """A source states these facts. Those that were overruled while none did, such as a winter price, stand again."""
    lapsed = f"SELECT id FROM standing_verdicts WHERE fact_id {AMONG} AND grade = '{OVERRULED}' AND NOT supported"
    if found := [row[0] for row in db.execute(lapsed, [listed(fact_ids)])]:
        _cancel(db, found, "factloom")


def read_log(db: sqlite3.Connection, fact_id: int | None) -> Iterator[Verdict]:
    chosen: Sequence[int] = [] if fact_id is None else [fact_row(db, fact_id)["id"]]
    for row in db.execute(f"{_LOG} {'WHERE v.fact_id = ?' * len(chosen)} ORDER BY v.id", chosen):
        statement = Statement(**json.loads(row["statement"]))
        entry = (row["id"], row["fact_id"], row["kind"], row["reviewer"], row["at"])
        yield Verdict(*entry, statement, row["cause_id"], bool(row["undone"]), row["grade"] or None)


def reviewer_name(given: str | None) -> str:
    """By default, the name under which the user is logged in."""
    if name := " ".join(unicodedata.normalize("NFC", given or "").split()):
        if len(name) > LONGEST_NAME:
            raise InputError(f"A reviewer's name may have {LONGEST_NAME} characters, not {len(name):,}.")
        return name
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return "unknown"


def _cancel(db: sqlite3.Connection, verdicts: Sequence[int], reviewer: str | None) -> list[int]:
    both = f"SELECT * FROM standing_verdicts WHERE id {AMONG} OR cause_id {AMONG} ORDER BY id"
    halves = db.execute(both, [listed(verdicts)] * 2).fetchall()
    for half in halves:
        statement = Statement(**json.loads(half["statement"]))
        _log(db, half["fact_id"], "", Voice(reviewer), statement, kind="undo", cause=half["id"])
    db.execute(f"DELETE FROM evidence WHERE edit_id {AMONG}", [listed(verdicts)])
    _settle(db, facts := [half["fact_id"] for half in halves])
    return facts


def _settle(db: sqlite3.Connection, fact_ids: Iterable[int]) -> None:
    judged = list(fact_ids)
    refresh(db, judged + rescore(db, judged))


def _log(
    db: sqlite3.Connection,
    fact: int,
    grade: str,
    voice: Voice,
    statement: Statement,
    *,
    kind: str | None = None,
    cause: int | None = None,
) -> int:
    if kind is None and grade not in ALL_GRADES:
        raise InputError(f"There is no grade {grade!r}. Choose from: {', '.join(ALL_GRADES)}.")
    kind = kind or ("accept" if grade in ACCEPTING else "reject")
    words = json.dumps(statement.to_dict(), ensure_ascii=False)
    entry = (fact, kind, grade, reviewer_name(voice.reviewer), voice.quorum, now(), words, cause)
    return db.execute(_INSERT, entry).lastrowid or 0


def _of_a_true_fact(grade: str) -> str:
    if grade not in TRUE_GRADES:
        raise InputError(f"A fact that you write cannot be {grade}. Grade it as one of: {', '.join(TRUE_GRADES)}.")
    return grade
