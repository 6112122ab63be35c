"""File all evidence and verdicts again, by today's rules of merging. A migration that changes them ends with this."""

import json
import sqlite3

from factloom.kb.claims import claim_of
from factloom.kb.evidence import statement_of, store_fact
from factloom.kb.merging import refresh
from factloom.kb.records import Statement


def rekey(db: sqlite3.Connection) -> None:
    """An id stays with the wording that it showed, and a verdict with the wording that its reviewer saw.

    Where two facts become one, it has the older id and the later verdict.
    """
    claims = [(*claim_of(statement_of(fact))[:2], fact["id"]) for fact in db.execute("SELECT * FROM facts ORDER BY id")]
    db.execute("UPDATE facts SET issue = 0, key = id, mentions = 0")  # with no mentions, `refresh` indexes it again
    db.executemany("UPDATE OR IGNORE facts SET key = ?, issue = ? WHERE id = ?", claims)
    for table, read in (
        ("evidence", statement_of),
        ("verdicts", lambda row: Statement(**json.loads(row["statement"]))),
    ):
        rows = db.execute(f"SELECT r.*, f.topic_id FROM {table} r CROSS JOIN facts f ON f.id = r.fact_id")
        homes = ((store_fact(db, row["topic_id"], read(row)), row) for row in rows)
        moved = [(home, row["id"]) for home, row in homes if home != row["fact_id"]]
        db.executemany(f"UPDATE {table} SET fact_id = ? WHERE id = ?", moved)
    db.execute("DELETE FROM words")
    db.execute("DELETE FROM vectors")
    refresh(db, [row[0] for row in db.execute("SELECT id FROM facts")])
