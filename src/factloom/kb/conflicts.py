"""Mark the facts that contradict each other: one affirms what another denies, or two give a slot different values."""

import sqlite3
from collections.abc import Iterable, Sequence

from factloom.kb.claims import claim_of
from factloom.kb.database import AMONG, listed
from factloom.kb.evidence import LIVE, statement_of
from factloom.text.values import Value

_RIVALS = 100  # the best supported values, with which every other is compared

_CONTESTED = """SELECT f.topic_id, f.issue FROM json_each(?) j
    JOIN facts f ON f.topic_id = json_extract(j.value, '$[0]') AND f.issue = json_extract(j.value, '$[1]')
    GROUP BY j.key HAVING count(*) > 1 OR max(f.disputed)"""
# Each loaded fact has a passage of its own, so an answer is known by its row and its words.
_SHARED_ANSWERS = f"""SELECT group_concat(DISTINCT e.fact_id) FROM evidence e JOIN passages p ON p.id = e.passage_id
    WHERE e.fact_id {AMONG} AND {LIVE} GROUP BY p.source_id, p.row, p.voice, p.question, p.text
    HAVING count(DISTINCT e.fact_id) > 1"""


def mark_disputes(db: sqlite3.Connection, issues: Iterable[tuple[int, int]]) -> None:
    """Decide again which facts are disputed, for each pair of topic and issue."""
    for topic, issue in db.execute(_CONTESTED, [listed(issues)]).fetchall():
        find = "SELECT * FROM facts WHERE topic_id = ? AND issue = ? ORDER BY support DESC, key"
        facts = db.execute(find, [topic, issue]).fetchall()
        standing = [fact for fact in facts if not fact["retired"] and fact["verdict"] in ("unreviewed", "accepted")]
        disputed = _denied(standing) | _rivalled(db, [fact for fact in standing if not fact["negated"]])
        changed = [fact["id"] for fact in facts if bool(fact["disputed"]) != (fact["id"] in disputed)]
        if changed:
            db.execute(f"UPDATE facts SET disputed = NOT disputed WHERE id {AMONG}", [listed(changed)])


def _denied(facts: Sequence[sqlite3.Row]) -> set[int]:
    sides = {(fact["key"], fact["negated"]) for fact in facts}
    return {fact["id"] for fact in facts if (fact["key"], 1 - fact["negated"]) in sides}


def _rivalled(db: sqlite3.Connection, facts: Sequence[sqlite3.Row]) -> set[int]:
    if len(facts) < 2:
        return set()
    values = {fact["id"]: value for fact in facts if (value := claim_of(statement_of(fact)).value)}
    rivalled = _contradicted(values)
    # One answer that gives two of the values ("comes in 8 oz and 12 oz") shows that there can be several.
    for (together,) in db.execute(_SHARED_ANSWERS, [listed(rivalled)]).fetchall() if rivalled else ():
        if _contradicted({int(one): values[int(one)] for one in together.split(",")}):
            return set()
    return rivalled


def _contradicted(values: dict[int, Value]) -> set[int]:
    rivals = list(values.items())[:_RIVALS]
    pairs = ((one, other) for one, value in values.items() for other, rival in rivals if value.contradicts(rival))
    return {fact for pair in pairs for fact in pair}
