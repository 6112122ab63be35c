"""One grade for all the waiting facts that pass a filter."""

import sqlite3
from dataclasses import dataclass

from factloom.errors import InputError, KnowledgeBaseError
from factloom.kb import verdicts
from factloom.kb.claims import digest
from factloom.kb.queries import fact_row
from factloom.kb.records import StoredFact
from factloom.kb.review.queue import Selection, card

MOST = 10_000  # other reviewers wait while they are written
_SHOWN = 30


@dataclass(frozen=True, slots=True)
class Preview:
    count: int  # stops at one more than `MOST`
    sample: tuple[StoredFact, ...]  # spread evenly over the confidences
    seal: str  # names exactly these facts


def preview(db: sqlite3.Connection, wanted: Selection) -> Preview:
    ids = _chosen(db, wanted)
    shown = min(_SHOWN, len(ids))
    sample = (card(db, fact_row(db, ids[at * len(ids) // shown])) for at in range(shown))
    return Preview(len(ids), tuple(sample), _seal(ids))


def judge_all(
    db: sqlite3.Connection, wanted: Selection, grade: str, voice: verdicts.Voice, seal: str | None
) -> list[verdicts.Entry]:
    ids = _chosen(db, wanted)
    if len(ids) > MOST:
        raise InputError(f"More than {MOST:,} facts pass this filter. Narrow it, by topic or by confidence.")
    if seal is not None and seal != _seal(ids):
        raise KnowledgeBaseError("The facts that pass this filter have changed since the preview. Look again.")
    return verdicts.judge(db, dict.fromkeys(ids, grade), voice)


def _chosen(db: sqlite3.Connection, wanted: Selection) -> list[int]:
    """Accepting a fact from a conversation publishes it, as it does one whose row is gone. Each must be read alone."""
    condition, parameters = wanted.condition(db)
    select = f"""SELECT f.id, f.confidence FROM facts f WHERE {condition} AND NOT (f.private OR f.retired)
        LIMIT {MOST + 1}"""
    return [row[0] for row in sorted(db.execute(select, parameters), key=lambda row: (-row[1], row[0]))]


def _seal(ids: list[int]) -> str:
    return str(digest(*ids))
