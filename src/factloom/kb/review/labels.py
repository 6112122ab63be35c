"""Verdicts as training labels for an extractor."""

import sqlite3
from collections.abc import Iterator

from factloom.kb.evidence import fact_of, passage_of
from factloom.kb.queries import PASSAGES
from factloom.kb.records import FIXED, LOADED, OVERRULED
from factloom.records import Fact, Passage

_REVIEWED = f"""{PASSAGES} JOIN models m ON m.id = p.model_id
    WHERE p.id IN (SELECT e.passage_id FROM evidence e WHERE e.fact_id IN (SELECT fact_id FROM verdicts))
        AND m.name NOT IN ('{LOADED}', '{FIXED}')
        AND NOT EXISTS (
            SELECT 1 FROM evidence e JOIN facts f ON f.id = e.fact_id
            WHERE e.passage_id = p.id AND f.grade IN ('', '{OVERRULED}'))
    ORDER BY p.id"""
_TRUE = """SELECT e.* FROM evidence e JOIN facts f ON f.id = e.fact_id
    WHERE e.passage_id = ? AND f.grade != 'wrong' ORDER BY e.id"""


def reviewed_passages(db: sqlite3.Connection) -> Iterator[tuple[Passage, list[Fact]]]:
    """Each passage whose facts all have a verdict, with the true ones. An irrelevant fact is no extraction error.

    A passage that gave no facts is not among them, because nobody has read it. Nor is one with an overruled fact,
    which may or may not be misread.
    """
    for row in db.execute(_REVIEWED):
        passage = passage_of(row)
        wordings = sorted(db.execute(_TRUE, [row["id"]]), key=lambda one: one["edit_id"] or 0)
        latest = {one["fact_id"]: one for one in wordings}
        yield passage, [fact_of(one, passage) for one in latest.values()]
