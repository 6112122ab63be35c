"""What else a query seeks, by accepted proposals: a variant's name, and the relations under a general one."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence

from factloom.kb.database import AMONG, listed
from factloom.kb.index import searchable
from factloom.text.stems import WORD, stem, stems
from factloom.text.terms import plain

_MOST_WIDENINGS = 100
_WILDCARD = re.compile(r"\[\w+\]")


def store_widenings(db: sqlite3.Connection, phrases: Iterable[tuple[str, str]]) -> None:
    """Of each phrase that may be asked for, with the one that it also finds."""
    db.execute("DELETE FROM widenings")
    for asked, found in phrases:
        needed, words = sorted(stems(plain(_WILDCARD.sub("", asked)))), _content(found)
        if needed and words:
            db.execute("REPLACE INTO widenings VALUES (?, ?, ?)", [needed[0], " ".join(needed), " ".join(words)])


def widens(asked: str, found: str) -> bool:
    """Whether a search for the one would miss the other."""
    needed, offered = ({stem(word) for word in _content(text)} for text in (asked, found))
    return bool(needed and offered) and not needed <= offered


def is_indexed(db: sqlite3.Connection, phrase: str) -> bool:
    """Whether each of its words of content is in some fact."""
    found = "SELECT 1 FROM words WHERE words MATCH ? LIMIT 1"
    return all(db.execute(found, [f'"{searchable(word)}"']).fetchone() for word in _content(phrase))


def _content(text: str) -> list[str]:
    return [word for word in WORD.findall(plain(_WILDCARD.sub("", text))) if stem(word)]


def widenings(db: sqlite3.Connection, words: Sequence[str]) -> dict[str, list[list[str]]]:
    """For a query's words, the groups of words that may stand in their place, however far down the taxonomy."""
    found: defaultdict[str, list[list[str]]] = defaultdict(list)
    waiting, seen = [(words, words)], set[str]()  # a phrase, and the query's words that it stands for
    for phrase, origin in waiting:
        own = set(map(stem, phrase))
        for needed, sought in db.execute(f"SELECT stems, words FROM widenings WHERE stem {AMONG}", [listed(own)]):
            if own.issuperset(needed.split()) and sought not in seen and len(seen) < _MOST_WIDENINGS:
                seen.add(sought)
                replaced = [word for word in origin if phrase is not words or stem(word) in needed.split()]
                waiting.append((sought.split(), replaced))
                for word in replaced:
                    found[word].append(sought.split())
    return found
