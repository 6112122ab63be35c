"""What becomes of stored rows that their file no longer has: they are retired, kept or restored, but never deleted."""

import sqlite3
from collections.abc import Iterable
from typing import Literal

from factloom.errors import InputError, KnowledgeBaseError
from factloom.kb.database import AMONG, Database, listed, now
from factloom.kb.merging import refresh
from factloom.kb.staging import PAGE, SAME_ROW

Missing = Literal["ask", "replace", "append"]

_LARGE = 20  # rows: in a smaller source, editing most of them is ordinary
_CURRENT = "p.source_id = :source AND p.retired IS NULL AND NOT p.private"  # conversations only ever add
VANISHED = f"{_CURRENT} AND NOT EXISTS (SELECT 1 FROM incoming i WHERE {SAME_ROW})"


def policy(*, replace: bool, append: bool) -> Missing:
    if replace and append:
        raise InputError("Rows cannot be both replaced and appended to. Choose one.")
    return "replace" if replace else "append" if append else "ask"


def check_vanished(db: sqlite3.Connection, source: int, name: str) -> None:
    """Refuse to go on where most of a large source is gone: it may be another month's export, not an edit."""
    count = "SELECT count(*) FROM passages p WHERE NOT p.kept AND "
    rows, gone = (db.execute(count + which, {"source": source}).fetchone()[0] for which in (_CURRENT, VANISHED))
    if rows >= _LARGE and gone * 2 > rows:
        raise KnowledgeBaseError(
            f"{name}: {gone:,} of its {rows:,} stored rows are no longer in it, or have another topic. Nothing was "
            "changed. Give --replace to retire their facts, or --append to keep them beside the new rows."
        )


def is_new_version(db: sqlite3.Connection, source: sqlite3.Row) -> bool:
    """Whether at least half of its rows are staged. If they had only the file's name for a topic, any will do now."""
    row = "coalesce(question, ''), text" if source["stem"] else "fingerprint"
    share = f"SELECT avg(({row}) IN (SELECT {row} FROM incoming)) FROM passages p WHERE {_CURRENT} AND NOT p.kept"
    return bool((db.execute(share, {"source": source["id"]}).fetchone()[0] or 0) >= 0.5)


def keep_vanished(db: sqlite3.Connection, source: int) -> int:
    """Gives the number of rows that stay."""
    return db.execute(f"UPDATE passages AS p SET kept = 1 WHERE {VANISHED}", {"source": source}).rowcount


def retire_vanished(database: Database, source: int, missing: Missing, *, broken: bool) -> dict[str, int]:
    """Retire the rows, and count what happened, by the names of `Change`.

    In a file with `broken` rows, a missing row may be one of those. It is retired only if its id and question are
    there with another answer.
    """
    doomed = VANISHED if missing == "replace" else f"{VANISHED} AND NOT p.kept"
    edited = "(p.row, coalesce(p.question, '')) IN (SELECT row, coalesce(question, '') FROM incoming)"
    with database.reading() as db:
        rows = db.execute(f"SELECT p.id, {edited if broken else 1} FROM passages p WHERE {doomed}", {"source": source})
        sure = {passage: bool(is_edited) or missing == "replace" for passage, is_edited in rows}
    passages, time = [passage for passage in sure if sure[passage]], now()
    retired: dict[int, str] = {}
    for start in range(0, len(passages), PAGE):
        ids = listed(passages[start : start + PAGE])
        with database.writing() as db:
            db.execute(f"UPDATE passages SET retired = ?, kept = 0 WHERE id {AMONG}", [time, ids])
            refresh(db, facts := facts_of(db, ids))
            retired.update(db.execute(f"SELECT id, verdict FROM facts WHERE retired AND id {AMONG}", [listed(facts)]))
    return {
        "rows_retired": len(passages),
        "rows_held": len(sure) - len(passages),
        "facts_retired": len(retired),
        "to_recheck": sum(verdict == "recheck" for verdict in retired.values()),
    }


def restore_facts(db: sqlite3.Connection, fact_ids: Iterable[int]) -> int:
    """Let these facts' retired evidence count again, and no other fact's of the same rows."""
    facts = [row[0] for row in db.execute(f"SELECT id FROM facts WHERE retired AND id {AMONG}", [listed(fact_ids)])]
    db.execute(f"UPDATE evidence SET restored = 1 WHERE fact_id {AMONG}", [listed(facts)])
    return _refreshed(db, facts)


def restore_source(db: sqlite3.Connection, source: int) -> int:
    """Bring back the rows that were retired last. Later adds keep them."""
    last = "source_id = ?1 AND retired = (SELECT max(retired) FROM passages WHERE source_id = ?1)"
    ids = listed(row[0] for row in db.execute(f"SELECT id FROM passages WHERE {last}", [source]))
    db.execute(f"UPDATE passages SET retired = NULL, kept = 1 WHERE id {AMONG}", [ids])
    db.execute(f"UPDATE evidence SET restored = 0 WHERE passage_id {AMONG}", [ids])
    return _refreshed(db, facts_of(db, ids))


def facts_of(db: sqlite3.Connection, passage_ids: str) -> list[int]:
    return [
        row[0] for row in db.execute(f"SELECT DISTINCT fact_id FROM evidence WHERE passage_id {AMONG}", [passage_ids])
    ]


def _refreshed(db: sqlite3.Connection, facts: list[int]) -> int:
    """The number of them that are no longer retired."""
    count = f"SELECT count(*) FROM facts WHERE retired AND id {AMONG}"
    before = db.execute(count, [listed(facts)]).fetchone()[0]
    refresh(db, facts)
    return int(before - db.execute(count, [listed(facts)]).fetchone()[0])
