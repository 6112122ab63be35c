"""Learn from the verdicts which facts are wanted, and put the queue in that order."""

import random
import sqlite3
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from factloom.errors import KnowledgeBaseError
from factloom.extractors.relevance.embeddings import Embeddings
from factloom.extractors.relevance.light import Example, train_light
from factloom.extractors.relevance.ranking import THE_TOPIC, Candidate, Ranker
from factloom.kb.database import AMONG, Database, listed
from factloom.kb.records import ACCEPTING
from factloom.kb.review.queue import BEST_FIRST, WAITING
from factloom.kb.settings import read_settings, write_settings

# What each grade counts for. A wrong fact may well be on the right theme, and an overruled one tells nothing.
GRADE_WEIGHTS = {"wrong": 0.2, "irrelevant": 1.0, "relevant": 1.0, "concrete": 1.5}
_LATEST = 20_000  # facts that a ranker learns from
_SAMPLE = 1000
_CHUNK = 250  # facts to a transaction, which a verdict may have to wait for
_COLUMNS = "f.id, f.subject, f.relation, f.object, f.about_topic, f.asked"


def accepted_triples(db: sqlite3.Connection) -> Iterator[Candidate]:
    select = f"SELECT {_COLUMNS} FROM facts f WHERE f.id IN (SELECT fact_id FROM verdicts) AND f.verdict = 'accepted'"
    return map(_candidate, db.execute(f"{select} ORDER BY f.id DESC LIMIT {_LATEST}"))


def store_embeddings(db: sqlite3.Connection, embeddings: Embeddings) -> None:
    db.execute("INSERT OR REPLACE INTO embeddings VALUES (?, ?)", [embeddings.method, embeddings.to_bytes()])
    write_settings(db, replace(read_settings(db), ranker=embeddings.method))


def load_ranker(db: sqlite3.Connection) -> Ranker | None:
    """The chosen ranker, if it has anything to go by. The light one is quick enough to be trained on the spot."""
    name = read_settings(db).ranker
    if name == "confidence":
        return None
    if name != "light":
        if stored := db.execute("SELECT packed FROM embeddings WHERE method = ?", [name]).fetchone():
            return Embeddings.from_bytes(stored[0])
        raise KnowledgeBaseError(f"The ranker {name} is not trained. Run `factloom relevance KB --ranker {name}`.")
    latest = f"SELECT fact_id FROM verdicts ORDER BY id DESC LIMIT {_LATEST}"
    graded = f"SELECT {_COLUMNS}, f.grade FROM facts f WHERE f.id IN ({latest}) AND f.grade {AMONG}"
    rows = db.execute(graded, [listed(GRADE_WEIGHTS)]).fetchall()
    examples = [Example(_candidate(row), row["grade"] in ACCEPTING, GRADE_WEIGHTS[row["grade"]]) for row in rows]
    return train_light(examples) if examples else None


def reorder(database: Database, most: int | None) -> int:
    """Score the waiting facts and give their number. With `most`: the queue's head, and others drawn by chance.

    Scores are kept as multiples of an average fact's, so a fact that is not yet scored takes a middling place.
    """
    with database.reading() as db:
        ranker = load_ranker(db)
        scorable = f"SELECT f.id FROM facts f WHERE {WAITING}" + " AND f.boost != 1" * (ranker is None)
        ids = [row[0] for row in db.execute(f"{scorable} ORDER BY {BEST_FIRST}")]
        sample = _candidates(db, random.Random(0).sample(ids, min(len(ids), _SAMPLE)))
    average = ranker.log_relevance(list(sample.values())).mean() if ranker and sample else 0
    head = _SAMPLE if most is None else most // 4
    rest = ids[head:] if most is None or len(ids) <= most else random.sample(ids[head:], most - head)
    ids = ids[:head] + sorted(rest)  # neighbours share pages
    for start in range(0, len(ids), _CHUNK):
        with database.reading() as db:
            found = _candidates(db, ids[start : start + _CHUNK])
        logs = ranker.gamma * (ranker.log_relevance(list(found.values())) - average) if ranker else np.zeros(len(found))
        with database.writing() as db:
            db.executemany("UPDATE facts SET boost = ? WHERE id = ?", zip(np.exp(logs).tolist(), found, strict=True))
    return len(ids) if ranker else 0


def _candidates(db: sqlite3.Connection, ids: list[int]) -> dict[int, Candidate]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM facts f WHERE f.id {AMONG}", [listed(ids)])
    return {row["id"]: _candidate(row) for row in rows}


def _candidate(row: sqlite3.Row) -> Candidate:
    subject = THE_TOPIC if row["about_topic"] else row["subject"]
    return Candidate(subject, row["relation"], row["object"], row["asked"].partition("\n")[0])
