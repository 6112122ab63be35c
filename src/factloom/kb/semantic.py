"""Find facts by meaning. A fact's statement and its question each have a vector, made when first needed."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from factloom.kb.database import Database
from factloom.kb.encoder import Encoder
from factloom.kb.evidence import statement_of
from factloom.kb.queries import FACTS, Filter
from factloom.kb.search import match_words
from factloom.kb.topics import without_name
from factloom.kb.wording import sentence

_PAGE = 4096
_SAVED_AT_ONCE = 256
_SCALE = 127
_STATEMENT_SHARE = 0.6  # the rest is the question's
_WORDS_BONUS = 0.05  # for the best match by words: embeddings blur codes such as PS4 and PS5
_WORD_MATCHES = 50
_UNRELATED = 0.2  # a lesser score is chance


def by_meaning(
    encoder: Encoder, on_progress: Callable[[int], None], database: Database, text: str, wanted: Filter, limit: int
) -> list[int]:
    """The ids of the best facts. `on_progress` hears how many are still to be embedded."""
    with database.reading() as db:
        by_words = match_words(db, text, wanted, _WORD_MATCHES)
    query = encoder.encode([without_name(text, wanted.topic)])[0]
    top = max(by_words.values(), default=0) or 1
    bonus_ids, best = np.array(list(by_words), dtype=np.int64), list[tuple[float, int]]()
    for ids, vectors in _vectors(database, encoder, wanted, on_progress):
        said, asked = (vectors.reshape(len(ids), 2, -1).astype(np.float32) @ query / _SCALE).T
        scores = _STATEMENT_SHARE * said + (1 - _STATEMENT_SHARE) * asked
        for at in np.flatnonzero(np.isin(ids, bonus_ids)):
            scores[at] = max(scores[at], _UNRELATED) + _WORDS_BONUS * by_words[int(ids[at])] / top
        good = (at for at in np.argsort(-scores)[:limit] if scores[at] >= _UNRELATED)
        best = sorted([*best, *((-float(scores[at]), int(ids[at])) for at in good)])[:limit]
    return [fact for _, fact in best]


def _vectors(
    database: Database, encoder: Encoder, wanted: Filter, on_progress: Callable[[int], None]
) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int8]]]:
    with database.snapshot() as db:
        condition, parameters = wanted.condition(db)
        parameters["encoder"] = encoder.name
        kept = "vectors v WHERE v.fact_id = f.id AND v.encoder = :encoder"
        stored = db.execute(f"SELECT f.id, v.vector FROM facts f CROSS JOIN {kept} AND {condition}", parameters)
        while page := stored.fetchmany(_PAGE):
            yield np.array([row[0] for row in page]), np.frombuffer(b"".join(row[1] for row in page), np.int8)
        lacking = f"WHERE {condition} AND NOT EXISTS (SELECT 1 FROM {kept})"
        left = db.execute(f"SELECT count(*) FROM facts f {lacking}", parameters).fetchone()[0]
        new = db.execute(f"{FACTS} {lacking}", parameters) if left else stored
        while page := new.fetchmany(_SAVED_AT_ONCE):
            on_progress(left)
            left -= len(page)
            yield np.array([row["id"] for row in page]), _embedded(database, encoder, page)


def _embedded(database: Database, encoder: Encoder, facts: list[sqlite3.Row]) -> NDArray[np.int8]:
    pairs = [_texts(fact) for fact in facts]
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    encoded = dict(zip(texts, np.round(encoder.encode(texts) * _SCALE).astype(np.int8), strict=True))
    vectors = np.stack([np.concatenate([encoded[said], encoded[asked]]) for said, asked in pairs])
    if database.writable:
        with database.writing() as db:
            for fact, pair, vector in zip(facts, pairs, vectors, strict=True):
                current = db.execute(f"{FACTS} WHERE f.id = ?", [fact["id"]]).fetchone()
                if current and _texts(current) == pair:  # a writer may have changed it meanwhile
                    db.execute("REPLACE INTO vectors VALUES (?, ?, ?)", [fact["id"], encoder.name, vector.tobytes()])
    return vectors


def _texts(fact: sqlite3.Row) -> tuple[str, str]:
    """The topic's name is left out: it would make all of a topic's facts alike."""
    statement = replace(statement_of(fact), hedged=False, attribution="")
    said = without_name(
        sentence(replace(statement, subject="it") if statement.about_topic else statement), fact["topic"]
    )
    return said, without_name(fact["asked"].partition("\n")[0], fact["topic"]) or said
