"""Topics, by name. Case and spacing do not tell two topics apart."""

import sqlite3
import unicodedata
from difflib import get_close_matches
from pathlib import PurePath

from factloom.errors import KnowledgeBaseError

_SUGGESTED_FROM = 5000


def topic_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def file_topic(file: str) -> str:
    """The topic of rows that have no other: `data/harbour_inn.csv.gz` gives `harbour_inn`."""
    return PurePath(file.removesuffix(".gz")).stem or file


def store_topic(db: sqlite3.Connection, name: str) -> int:
    found = db.execute("SELECT id FROM topics WHERE key = ?", [topic_key(name)]).fetchone()
    add = "INSERT INTO topics (name, key) VALUES (?, ?) RETURNING id"
    return int((found or db.execute(add, [name.strip(), topic_key(name)]).fetchone())[0])


def find_topic(db: sqlite3.Connection, name: str) -> int:
    if found := db.execute("SELECT id FROM topics WHERE key = ?", [topic_key(name)]).fetchone():
        return int(found[0])
    known = dict(map(tuple, db.execute("SELECT key, name FROM topics LIMIT ?", [_SUGGESTED_FROM])))
    close = [key for key in known if topic_key(name) in key][:3] or get_close_matches(topic_key(name)[:200], known)
    hint = f" Did you mean {' or '.join(repr(known[key]) for key in close)}?" if close else ""
    raise KnowledgeBaseError(f"There is no topic {name!r}.{hint} `factloom topics` lists them.")
