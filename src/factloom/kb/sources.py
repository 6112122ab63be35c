"""Recognise a source again: by its name, by any path to its file, or once it has moved by its bytes or rows."""

import hashlib
import os
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from factloom.errors import InputError, KnowledgeBaseError
from factloom.kb.database import now
from factloom.kb.staging import NUMBERED, SAME_ROW, UNNAMED
from factloom.kb.topics import file_topic, topic_key
from factloom.readers.formats import ENDINGS, ending

# Rows that are repeated, or have another id or date, may be other people's: next month's answers, not the same file.
_SHARING_ROWS = f"""SELECT s.*, count(*) AS shared
    FROM incoming i CROSS JOIN passages p ON {SAME_ROW} CROSS JOIN sources s ON s.id = p.source_id
    WHERE p.retired IS NULL AND NOT i.repeat AND p.date IS i.date AND (p.row = i.row OR ({NUMBERED}))
    GROUP BY s.id ORDER BY shared DESC"""


@dataclass(frozen=True)
class Origin:
    """Where rows are coming from, and what the user said about them."""

    name: str
    named: bool = False
    path: str | None = None  # resolved; only where it is one file
    content: str | None = None  # only where all of it can be read twice
    stem: str | None = None  # None where each of several files gives its own
    topic: str | None = None
    private: bool = False
    formerly: str | None = None  # the name of the source whose rows it has
    uploaded: bool = False  # its name is that of a file elsewhere, which another file may have too

    @property
    def anonymous(self) -> bool:
        """Nothing says that its rows replace earlier ones."""
        return not self.named and not self.path


def origin_of(files: Sequence[str], name: str | None, topic: str | None, private: bool) -> Origin:
    """`files` is empty for passages that come from a program."""
    if name is not None and not name.strip():
        raise InputError("A source's name cannot be empty.")
    lasting = bool(files) and all(file != "-" and (Path(file).is_file() or Path(file).is_dir()) for file in files)
    single = _valid(files[0]) if lasting and len(files) == 1 else None
    return Origin(
        name or single or UNNAMED,
        named=name is not None,
        path=single and _valid(os.path.realpath(files[0])),
        content=_content(files) if lasting else None,
        stem=file_topic(single) if single else None if lasting or name is None else _as_topic(name),
        topic=topic,
        private=private,
    )


def find_source(db: sqlite3.Connection, origin: Origin, folder: Path) -> sqlite3.Row | None:
    """The stored source that the origin is, if any. `folder` holds the knowledge base."""

    def having(column: str, value: str | None) -> list[sqlite3.Row]:
        return db.execute(f"SELECT * FROM sources WHERE {column} = ? ORDER BY added DESC", [value]).fetchall()

    if origin.uploaded:
        namesakes = (row for row in db.execute("SELECT * FROM sources") if _is_namesake(origin, row))
        return max(namesakes, key=lambda row: (bool(origin.topic and row["topic"]), row["added"]), default=None)
    if origin.named or origin.anonymous:
        adopted = [row for row in having("path", origin.path) if not row["named"] and row["content"] == origin.content]
        return next(iter(having("name", origin.name) or adopted), None)
    candidates = (
        *having("path", origin.path),
        *(row for row in having("inode", _inode(origin.path)) if _inode(row["path"]) == row["inode"]),
        *(row for row in having("near", _near(origin.path, folder)) if _is_gone(row)),
        *(row for row in having("content", origin.content) if _is_copy(origin, row)),
        *having("name", origin.formerly),
        *(row for row in having("name", origin.name) if not row["path"] and _is_namesake(origin, row)),
    )
    return next(iter(candidates), None)


def former_name(db: sqlite3.Connection, origin: Origin) -> str | None:
    """The source of a file that was both moved and edited: its own file is gone, and most of its rows are staged."""
    if origin.named or origin.anonymous:
        return None
    rows = "SELECT count(*) FROM passages WHERE source_id = ? AND retired IS NULL AND NOT kept"
    for source in db.execute(_SHARING_ROWS).fetchall():
        if _is_gone(source) and source["shared"] * 2 > db.execute(rows, [source["id"]]).fetchone()[0]:
            return str(source["name"])
    return None


def store_source(db: sqlite3.Connection, origin: Origin, folder: Path, stem: str | None) -> int:
    """Note where the source now is, and that its add is not complete. `stem` is set if rows take it as their topic."""
    known = find_source(db, origin, folder)
    if known and (origin.uploaded or not (origin.named or _is_gone(known) or (origin.path and not known["path"]))):
        name, named, path = known["name"], known["named"], known["path"]
    elif known and known["named"] and not origin.named:
        name, named, path = known["name"], True, origin.path
    else:
        taken = db.execute("SELECT id FROM sources WHERE name = ?", [origin.name]).fetchone()
        name, named, path = origin.name, origin.named, origin.path
        if taken and not (known and known["id"] == taken[0]):
            name = _free_name(db, path or f"{origin.topic}{os.sep}{name}")
    values = (name, named, path, _near(path, folder), _inode(path), origin.topic, stem, origin.private, origin.content)
    columns = "name, named, path, near, inode, topic, stem, private, content, added, settings"
    marks = "?, " * (len(values) + 1) + "NULL"
    if known:
        db.execute(f"UPDATE sources SET ({columns}) = ({marks}) WHERE id = ?", (*values, now(), known["id"]))
        return int(known["id"])
    return db.execute(f"INSERT INTO sources ({columns}) VALUES ({marks})", (*values, now())).lastrowid or 0


def has_moved(origin: Origin, known: sqlite3.Row) -> bool:
    """Whether `store_source` would note a new place or name."""
    return (origin.named and origin.name != known["name"]) or (origin.path != known["path"] and _is_gone(known))


def source_by_name(db: sqlite3.Connection, name: str) -> int:
    """The source with this name, else the one whose file is at this path."""
    find = "SELECT id FROM sources WHERE name = ?1 OR path = ?2 ORDER BY name = ?1 DESC, added DESC"
    if found := db.execute(find, [name, _valid(os.path.realpath(name))]).fetchone():
        return int(found[0])
    raise KnowledgeBaseError(f"There is no source {name!r}. `factloom sources` lists them.")


def _as_topic(name: str) -> str:
    """A source may be named after a file that is not at hand, such as an upload."""
    return file_topic(name) if ending(name) in ENDINGS else name


def _is_namesake(origin: Origin, row: sqlite3.Row) -> bool:
    """An upload is the file of its name, unless the two are said to be about different things."""
    topics = {topic_key(topic) for topic in (origin.topic, row["topic"]) if topic}
    return len(topics) < 2 and (row["name"] == origin.name or row["name"].endswith(os.sep + origin.name))


def _is_copy(origin: Origin, row: sqlite3.Row) -> bool:
    """The same bytes are the same source, unless they are now said to be about something else."""
    if origin.topic or (row["topic"] and not _is_gone(row)):
        return bool(origin.topic == row["topic"])
    return _is_gone(row) or row["stem"] in (None, origin.stem)


def _is_gone(row: sqlite3.Row) -> bool:
    return bool(row["path"]) and not Path(row["path"]).exists()


def _free_name(db: sqlite3.Connection, path: str) -> str:
    name = path
    while db.execute("SELECT 1 FROM sources WHERE name = ?", [name]).fetchone():
        name += "+"
    return name


def _inode(path: str | None) -> str | None:
    with suppress(OSError):
        if path and (status := Path(path).stat()).st_ino:
            return f"{status.st_dev}:{status.st_ino}"
    return None


def _near(path: str | None, folder: Path) -> str | None:
    with suppress(ValueError):  # it is on another drive
        return path and _valid(os.path.relpath(path, folder))
    return None


def _valid(name: str) -> str:
    """A file's name need not be valid text."""
    return name.encode(errors="backslashreplace").decode()


def _content(files: Sequence[str]) -> str | None:
    total = hashlib.sha256()
    try:
        for top in map(Path, files):
            for path in sorted(filter(Path.is_file, top.rglob("*"))) if top.is_dir() else [top]:
                with path.open("rb") as stream:
                    total.update(hashlib.file_digest(stream, "sha256").digest())
                total.update(os.fsencode(path.name) if len(files) > 1 or top.is_dir() else b"")
    except OSError:  # the reader will say what is wrong
        return None
    return total.hexdigest()
