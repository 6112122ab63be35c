"""Find facts by their words and by those of the questions that they answer, ranked by BM25."""

import math
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from factloom.errors import InputError
from factloom.kb.database import Database
from factloom.kb.index import FACT_BITS, searchable
from factloom.kb.queries import Filter, facts_by_id
from factloom.kb.records import StoredFact
from factloom.kb.synonyms import synonyms
from factloom.kb.topics import topic_named_in, without_name
from factloom.kb.widening import widenings
from factloom.text.content import GRAMMAR_WORDS
from factloom.text.terms import plain

Matcher = Callable[[Database, str, Filter, int], list[int]]  # gives the ids of the best facts

_MOST_RESULTS = 1 << 31
CANDIDATES = 2000  # the most facts that one query ranks
_MOST_WORDS, _MOST_COMBINED = 24, 4
_WORD = re.compile(r"[^\W_]+")
_ASKING_WORDS = """what when where which who why how whether if please tell know want like wondering anyone anybody
    some such so get got should could about t don doesn isn able possible"""
_SKIPPED = GRAMMAR_WORDS | frozenset(_ASKING_WORDS.split())
_WEIGHTS = "1.0, 0.6, 1.0"  # statement, questions, topic


def find(database: Database, match: Matcher, text: str, wanted: Filter, limit: int) -> list[StoredFact]:
    found = find_ids(database, match, text, wanted, limit)
    with database.reading() as db:
        return facts_by_id(db, found)


def find_ids(database: Database, match: Matcher, text: str, wanted: Filter, limit: int) -> list[int]:
    """A question that names a topic is answered from that topic first."""
    if limit < 1:
        raise InputError(f"The limit must be 1 or more, not {limit}.")
    limit = min(limit, _MOST_RESULTS)
    with database.reading() as db:
        named = topic_named_in(db, text) if wanted.topic is None else None
    found = match(database, text, replace(wanted, topic=named), limit) if named else []
    if len(found) < limit:
        found = list(dict.fromkeys(found + match(database, text, wanted, limit)))[:limit]
    return found


def by_words(database: Database, text: str, wanted: Filter, limit: int) -> list[int]:
    with database.reading() as db:
        return list(match_words(db, text, wanted, limit))


def match_words(db: sqlite3.Connection, text: str, wanted: Filter, limit: int) -> dict[int, float]:
    """The ids and scores of the best facts. No sign or word of the text is an operator."""
    condition, parameters = wanted.condition(db)
    phrases = _phrases(db, text, wanted.topic)
    if not phrases:
        return {}
    scope = (
        ""
        if wanted.topic is None
        else f"AND words.rowid BETWEEN :topic << {FACT_BITS} AND (:topic + 1 << {FACT_BITS}) - 1"
    )
    select = f"""SELECT id, score FROM (
            SELECT f.id, f.support, f.confidence, -bm25(words, {_WEIGHTS}) AS score
            FROM words CROSS JOIN facts f ON f.id = words.rowid & {(1 << FACT_BITS) - 1}
            WHERE words MATCH :query {scope} AND {condition} LIMIT :candidates
        ) ORDER BY score DESC, support DESC, confidence DESC, id LIMIT :limit"""
    found: dict[int, float] = {}
    for query in _queries(db, phrases, scope, parameters):
        bounds = {"query": query, "candidates": max(CANDIDATES, limit), "limit": limit}
        ceiling = min(found.values(), default=math.inf)  # scores of different queries do not compare
        for fact, score in db.execute(select, parameters | bounds):
            found.setdefault(fact, min(score, ceiling))
        if len(found) >= limit:
            break
    return dict(list(found.items())[:limit])


def _phrases(db: sqlite3.Connection, text: str, topic: str | None) -> list[str]:
    """The words worth seeking, quoted, with their synonyms. Inside a topic, its name tells no fact from another."""
    words, unnamed = (_WORD.findall(plain(one)) for one in (text, without_name(text, topic)))
    chosen = [word for word in unnamed if word not in _SKIPPED] or [word for word in words if word not in _SKIPPED]
    sought = list(dict.fromkeys(chosen or words))[:_MOST_WORDS]
    wider = widenings(db, sought)
    choices = ([[word], *([other] for other in synonyms(word)), *wider.get(word, ())] for word in sought)
    return ["(" + " OR ".join(map(_all_of, choice)) + ")" for choice in choices]


def _all_of(words: list[str]) -> str:
    return " AND ".join(f'"{searchable(word)}"' for word in words)  # AND binds tighter than OR


def _queries(
    db: sqlite3.Connection, phrases: Sequence[str], scope: str, parameters: dict[str, object]
) -> Iterator[str]:
    """Any of the words. Where that is too many facts to rank, first those with a rare word or with most of the rest."""
    anything = " OR ".join(phrases)

    def count(query: str) -> int:
        some = f"SELECT 1 FROM words WHERE words MATCH :query {scope} LIMIT {CANDIDATES + 1}"
        return int(db.execute(f"SELECT count(*) FROM ({some})", parameters | {"query": query}).fetchone()[0])

    if len(phrases) > 1 and count(anything) > CANDIDATES:
        counts = {phrase: count(phrase) for phrase in phrases}
        rare, room = [], CANDIDATES * 3 // 4
        for phrase in sorted(phrases, key=counts.__getitem__):
            room -= counts[phrase]
            if room >= 0:
                rare.append(phrase)
        common = [phrase for phrase in phrases if phrase not in rare]
        if any(counts[phrase] for phrase in rare):
            yield f"({' OR '.join(rare)}) AND ({anything})"
        if len(common) > 1:
            yield " AND ".join(common)
        if 2 < len(common) <= _MOST_COMBINED:
            yield " OR ".join(" AND ".join(most) for most in combinations(common, len(common) - 1))
    yield anything
