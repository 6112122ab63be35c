"""Erase a source or a topic, so that its text is nowhere in the file."""

import json
import sqlite3

from factloom.errors import KnowledgeBaseError
from factloom.kb.database import AMONG, Database, listed
from factloom.kb.evidence import evidence_of
from factloom.kb.merging import refresh
from factloom.kb.proposals import COMMONSENSE, forget_erased
from factloom.kb.records import Removal, Statement
from factloom.kb.retiring import facts_of
from factloom.kb.sources import source_by_name
from factloom.kb.topics import find_topic, topic_key
from factloom.kb.votes import rescore
from factloom.kb.wording import in_english


def erase(database: Database, source: str | None, topic: str | None) -> Removal:
    """Erase the rows that have this source and this topic, and the copies of their questions that mining made."""
    with database.writing() as db:
        chosen = {"source_id": source_by_name(db, source)} if source is not None else {}
        chosen |= {"topic_id": find_topic(db, topic)} if topic is not None else {}
        where = " AND ".join(f"{column} = :{column}" for column in chosen)
        where += f""" OR source_id IN (SELECT id FROM sources WHERE name = '{COMMONSENSE}')
            AND (topic_id, question) IN (SELECT topic_id, question FROM passages WHERE {where})"""
        sources = {row[0] for row in db.execute(f"SELECT DISTINCT source_id FROM passages WHERE {where}", chosen)}
        passages = [row[0] for row in db.execute(f"SELECT id FROM passages WHERE {where}", chosen)]
        facts = facts_of(db, listed(passages))
        # Corrections that were undone have no evidence, and may be in the erased rows' words.
        blank = f"SELECT id FROM facts WHERE NOT mentions AND topic_id IN (SELECT topic_id FROM passages WHERE {where})"
        undone = [row[0] for row in db.execute(blank, chosen)]
        db.execute(f"DELETE FROM passages WHERE id {AMONG}", [listed(passages)])
        _erase_verdicts(db, facts + undone)
        refresh(db, facts + undone)
        refresh(db, rescore(db))  # test questions may have gone
        forget_erased(db)
        db.execute("DELETE FROM embeddings")  # they hold the facts' phrases
        db.execute("DELETE FROM settings WHERE name = 'ranker' AND value != 'confidence'")
        erased = len(facts) - db.execute(f"SELECT count(*) FROM facts WHERE id {AMONG}", [listed(facts)]).fetchone()[0]
        _erase_names(db, sources | {chosen.get("source_id", 0)}, topic)
        db.execute("INSERT INTO words (words) VALUES ('optimize')")  # until then, the index keeps deleted words
    _rewrite(database)
    return Removal(len(passages), erased)


def _erase_verdicts(db: sqlite3.Connection, facts: list[int]) -> None:
    """A verdict goes with its fact. If the fact stays, the verdict stays too, in a wording that is still on record."""
    for verdict in db.execute(f"SELECT * FROM verdicts WHERE fact_id {AMONG}", [listed(facts)]).fetchall():
        wordings = [Statement.of(one.fact) for _, one in evidence_of(db, verdict["fact_id"])]
        if not wordings:
            db.execute("DELETE FROM verdicts WHERE id = ?", [verdict["id"]])
        elif in_english(Statement(**json.loads(verdict["statement"]))) not in map(in_english, wordings):
            plainest = in_english(min(wordings, key=lambda one: len(one.attribution)))
            db.execute(
                "UPDATE verdicts SET statement = ? WHERE id = ?", [json.dumps(plainest.to_dict()), verdict["id"]]
            )


def _erase_names(db: sqlite3.Connection, sources: set[int], topic: str | None) -> None:
    for source in db.execute(f"SELECT * FROM sources WHERE id {AMONG}", [listed(sources)]).fetchall():
        if db.execute("SELECT 1 FROM passages WHERE source_id = ?", [source["id"]]).fetchone():
            kept = [
                None if topic_key(name or "") == topic_key(topic or "") else name
                for name in (source["topic"], source["stem"])
            ]
            db.execute("UPDATE sources SET settings = NULL, topic = ?, stem = ? WHERE id = ?", [*kept, source["id"]])
        else:
            db.execute("DELETE FROM sources WHERE id = ?", [source["id"]])
    db.execute("DELETE FROM topics AS t WHERE NOT EXISTS (SELECT 1 FROM passages WHERE topic_id = t.id)")


def _rewrite(database: Database) -> None:
    """Deleted rows are overwritten with zeros, but earlier copies may lie in the log or in a page's unused part."""
    advice = "The rows are removed, but traces of their text may remain until this is run on the file: VACUUM"
    try:
        with database.errors():
            database.connection.execute("VACUUM")
            busy = database.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except KnowledgeBaseError as error:
        raise KnowledgeBaseError(f"{error} {advice}") from error
    if busy:
        raise KnowledgeBaseError(
            f"{database.path}: the rows are removed, but their text stays on disk until the program that is reading "
            "the file has closed it."
        )
