"""Topics, by name. Case and spacing do not tell two topics apart."""

import re
import sqlite3
import unicodedata
from difflib import get_close_matches
from pathlib import PurePath

from factloom.errors import KnowledgeBaseError
from factloom.kb.database import AMONG, listed

_SUGGESTED_FROM = 5000
_QUESTION_WORDS = 30
_AROUND_A_NAME = re.compile(r"""^["“(]|(?:['’]s)?["”)?!.,:;]{0,3}$""")


def topic_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def file_topic(file: str) -> str:
    """The topic of rows that have no other: `data/harbour_inn.csv.gz` gives `harbour_inn`."""
    return PurePath(file.removesuffix(".gz")).stem or file


def store_topic(db: sqlite3.Connection, name: str) -> int:
    found = db.execute("SELECT id FROM topics WHERE key = ?", [topic_key(name)]).fetchone()
    add = "INSERT INTO topics (name, key) VALUES (?, ?) RETURNING id"
    return int((found or db.execute(add, [name.strip(), topic_key(name)]).fetchone())[0])


def topic_named_in(db: sqlite3.Connection, text: str) -> str | None:
    """The longest name of a topic that the text holds."""
    words = topic_key(text.encode(errors="replace").decode()).split()[:_QUESTION_WORDS]
    stretches = {" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
    keys = stretches | {_AROUND_A_NAME.sub("", stretch) for stretch in stretches}
    found = db.execute(
        f"SELECT name FROM topics WHERE key {AMONG} ORDER BY length(key) DESC", [listed(keys)]
    ).fetchone()
    return found[0] if found else None


def find_topic(db: sqlite3.Connection, name: str) -> int:
    if found := db.execute("SELECT id FROM topics WHERE key = ?", [topic_key(name)]).fetchone():
        return int(found[0])
    known = dict(map(tuple, db.execute("SELECT key, name FROM topics LIMIT ?", [_SUGGESTED_FROM])))
    close = [key for key in known if topic_key(name) in key][:3] or get_close_matches(topic_key(name)[:200], known)
    hint = f" Did you mean {' or '.join(repr(known[key]) for key in close)}?" if close else ""
    raise KnowledgeBaseError(f"There is no topic {name!r}.{hint} `factloom topics` lists them.")


def without_name(text: str, topic: str | None) -> str:
    """The text with `it` for the topic's name."""
    if not topic or topic.casefold() not in text.casefold():
        return text
    return re.sub(rf"(?<!\w)(?:the )?{re.escape(topic)}(?!\w)", "it", text, flags=re.IGNORECASE)
