"""The SQLite file: its connections, its transactions, its format version and its errors.

To change the format, add the next numbered script to `migrations/`; for new rules of merging, a comment is script
enough, and a script that keeps them says so in its first line. Released scripts are never edited.
"""

import datetime as dt
import json
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from factloom.errors import KnowledgeBaseError

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
AMONG = "IN (SELECT value FROM json_each(?))"  # takes `listed(ids)`

_APPLICATION_ID = 0x464C4B42  # "FLKB"
_SAME_MERGING = "-- The rules of merging are unchanged."
_WAIT_SECONDS = 120
_SETTINGS = "foreign_keys = ON", "secure_delete = ON", "synchronous = FULL", "cache_size = -32000"
_NOT_OURS = (
    "this is not a factloom knowledge base. The knowledge base comes first, as in: factloom add hotel.db faq.csv"
)
_DISK = "Free some space there and in the temporary folder, then run the command again; nothing stored is lost."
_PROBLEMS = {
    sqlite3.SQLITE_FULL: f"the disk is full. {_DISK}",
    sqlite3.SQLITE_IOERR: f"the disk refused a write, and may be full. {_DISK}",
    sqlite3.SQLITE_BUSY: "another program has kept it locked for minutes. Try again when that one has finished.",
    sqlite3.SQLITE_READONLY: "it may not be written. Check the permissions of the file and of its folder.",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check that its folder exists, and may be written.",
    sqlite3.SQLITE_NOTADB: _NOT_OURS,
    sqlite3.SQLITE_CORRUPT: "the file is damaged. Use a backup, or add the sources to a new knowledge base.",
    sqlite3.SQLITE_CONSTRAINT: "another program removed what this one was working on. Run the command again.",
}


def listed(values: Iterable[object]) -> str:
    return json.dumps(list(values))


def now() -> str:
    return dt.datetime.now(dt.UTC).isoformat(timespec="microseconds")


class Database:
    """Each thread has its own connection. Writers take turns; readers never wait, and see whole transactions."""

    def __init__(self, path: Path, *, create: bool, after_migration: Callable[[sqlite3.Connection], None]) -> None:
        if not create and not path.exists():
            raise KnowledgeBaseError(f"{path}: there is no such knowledge base. `factloom add` makes one.")
        if path.is_file() and path.stat().st_size == 1:  # SQLite would take it for an empty file, and overwrite it
            raise KnowledgeBaseError(f"{path}: {_NOT_OURS}")
        self.path = path
        self.location = path.resolve()
        self._connections: dict[threading.Thread, sqlite3.Connection] = {}
        try:
            with self.errors():
                self._upgrade(create, after_migration)
        except BaseException:
            self.close()
            raise

    @property
    def writable(self) -> bool:
        return all(os.access(place, os.W_OK) for place in (self.location, self.location.parent))

    @property
    def connection(self) -> sqlite3.Connection:
        thread = threading.current_thread()
        if thread not in self._connections:
            for ended in [other for other in list(self._connections) if not other.is_alive()]:
                self._connections.pop(ended, None)
            self._connections[thread] = self._connect()
        return self._connections[thread]

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that holds the write lock from its start."""
        with self._transaction("BEGIN IMMEDIATE") as db:
            yield db

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A transaction that sees one state of the file, and may write to temporary tables."""
        with self._transaction("BEGIN") as db:
            yield db

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """Like `reading`, on a connection of its own, so that a caller can write while going through a stream."""
        with self.errors(), closing(self._connect()) as db:
            db.execute("PRAGMA cache_size = -4000")
            db.execute("BEGIN")
            yield db

    @contextmanager
    def errors(self) -> Iterator[None]:
        """Turn SQLite's errors into ones that give the cause and the fix."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            problem = _PROBLEMS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"SQLite reports: {error}.")
            raise KnowledgeBaseError(f"{self.path}: {problem}") from error
        except UnicodeEncodeError as error:
            raise KnowledgeBaseError(f"{error.object!a:.80} is not valid text. Give it in UTF-8.") from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self.errors(), self.connection as db:  # commits, or rolls back
            db.execute(begin)
            yield db

    def _connect(self) -> sqlite3.Connection:
        # In a folder that may not be written, SQLite cannot make the files by which readers follow a writer.
        frozen = self.location.exists() and not self.writable and not Path(f"{self.location}-wal").exists()
        address = self.location.as_uri() + "?immutable=1" * frozen
        db = sqlite3.connect(address, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
        db.row_factory = sqlite3.Row
        try:
            for setting in _SETTINGS:
                db.execute(f"PRAGMA {setting}")
        except sqlite3.Error:
            db.close()
            raise
        return db

    def _upgrade(self, create: bool, after_migration: Callable[[sqlite3.Connection], None]) -> None:
        with self.reading() as db:
            version = self._version(db)
        if version == len(MIGRATIONS):
            return
        if not version and not create:
            raise KnowledgeBaseError(f"{self.path}: this file is empty. `factloom add` fills it.")
        _use_write_ahead_log(db)
        with self.writing():
            version = self._version(db)  # another process may have been quicker
            scripts = [script.read_text(encoding="utf-8") for script in MIGRATIONS[version:]]
            for script in scripts:
                for statement in _statements(script):
                    db.execute(statement)
            if version and not all(script.startswith(_SAME_MERGING) for script in scripts):
                after_migration(db)
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self, db: sqlite3.Connection) -> int:
        owner, version = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if owner != _APPLICATION_ID and (owner or version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise KnowledgeBaseError(f"{self.path}: {_NOT_OURS}")
        if version > len(MIGRATIONS):
            raise KnowledgeBaseError(
                f"{self.path}: its format is version {version}, and this factloom reads up to {len(MIGRATIONS)}. "
                "Install a newer factloom."
            )
        return int(version)


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    """SQLite does not wait for the lock that this needs."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _statements(script: str) -> Iterator[str]:
    """One by one, since `executescript` would end the transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
