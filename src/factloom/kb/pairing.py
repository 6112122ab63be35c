"""Decide which stored row each staged row is, where several have the same words: forty shoppers' "Yes".

A row's `repeat` is at first its place among its likes. That is wrong once the source has lost some of them, or has
only this month's, so ids and dates decide.
"""

import sqlite3
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from itertools import count

from factloom.kb.staging import NUMBERED, SAME_ROW

_DOUBTFUL = f"""SELECT DISTINCT i.fingerprint FROM incoming i JOIN passages p ON p.source_id = ? AND {SAME_ROW}
    WHERE (p.row, p.date) IS NOT (i.row, i.date)"""
_STORED = (
    "SELECT repeat, row, date, kept, retired FROM passages WHERE source_id = ? AND fingerprint = ? ORDER BY repeat"
)
_STAGED = "SELECT seq, repeat, row, date, private FROM incoming WHERE fingerprint = ? ORDER BY seq"

_Likeness = Callable[[sqlite3.Row], Hashable]


def pair_rows(db: sqlite3.Connection, source: int, *, only_adding: bool) -> None:
    """Give each staged row the `repeat` of the stored row that it is, or else an unused one."""
    doubtful = db.execute(_DOUBTFUL, [source]).fetchall()
    numbered = bool(doubtful and db.execute(NUMBERED).fetchone()[0])
    for (fingerprint,) in doubtful:
        stored, staged = (
            db.execute(_STORED, [source, fingerprint]).fetchall(),
            db.execute(_STAGED, [fingerprint]).fetchall(),
        )
        repeats = _repeats(staged, stored, numbered=numbered, editable=not (only_adding or staged[0]["private"]))
        if any(repeats[row["seq"]] != row["repeat"] for row in staged):
            db.execute("UPDATE incoming SET repeat = NULL WHERE fingerprint = ?", [fingerprint])
            db.executemany("UPDATE incoming SET repeat = ?2 WHERE seq = ?1", repeats.items())


def _repeats(
    staged: Sequence[sqlite3.Row], stored: Sequence[sqlite3.Row], *, numbered: bool, editable: bool
) -> dict[int, int]:
    """Only in a source that is `editable` can a stored row have got another id or date."""
    repeats: dict[int, int] = {}

    def pair(candidates: Sequence[sqlite3.Row], likeness: _Likeness) -> None:
        free, taken = defaultdict[Hashable, deque[int]](deque), set(repeats.values())
        for row in candidates:
            if row["repeat"] not in taken:
                free[likeness(row)].append(row["repeat"])
        for row in staged:
            if row["seq"] not in repeats and (alike := free[likeness(row)]):
                repeats[row["seq"]] = alike.popleft()

    for retired in (False, True):
        rows = [row for row in stored if bool(row["retired"]) == retired]
        pair(rows, lambda row: (row["row"], row["date"]))
        if numbered:
            pair(rows, lambda row: row["date"])
        if editable:
            pair([row for row in rows if not row["kept"]], lambda _: None)
    unused = count(stored[-1]["repeat"] + 1)
    return {row["seq"]: repeats[row["seq"]] if row["seq"] in repeats else next(unused) for row in staged}
