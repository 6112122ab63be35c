"""A scratch database, for the formats whose related rows may lie far apart."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from factloom.readers.source import Unreadable


@contextmanager
def scratch_database(schema: str) -> Iterator[sqlite3.Connection]:
    """It spills from memory into a file that has no name, so nothing is left behind, not even by a crash."""
    try:
        with closing(sqlite3.connect("", check_same_thread=False)) as database:
            database.executescript(f"PRAGMA journal_mode = OFF; {schema}")
            yield database
    except sqlite3.OperationalError as error:
        raise Unreadable(f"its rows cannot be sorted ({error}). Set TMPDIR to a folder with room for them.") from None
