"""Write one source's passages and their evidence, a batch to a transaction."""

import sqlite3
from collections.abc import Sequence
from functools import cache, partial

from factloom.kb.database import AMONG, Database, listed
from factloom.kb.evidence import passage_of, store_evidence, store_fact, store_model
from factloom.kb.merging import refresh
from factloom.kb.records import Statement
from factloom.kb.refiling import Judged, carry_verdicts
from factloom.kb.retiring import facts_of
from factloom.kb.staging import NO_FILE
from factloom.kb.support import voice
from factloom.kb.topics import store_topic
from factloom.kb.verdicts import revive
from factloom.records import Fact

MANY_MENTIONS = 1000  # adding up such a fact after every batch would take quadratic time

_FIND = "SELECT id, model_id, row, date FROM passages WHERE source_id = ? AND fingerprint = ? AND repeat = ?"
_SPARE_REPEAT = "SELECT min(repeat) - 1 FROM passages WHERE source_id = ? AND fingerprint = ?"  # no staged row has it
_INSERT = """INSERT INTO passages (voice, file, row, section, date, role, source_id, fingerprint, repeat, topic_id,
    model_id, private, author, question, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
_UPDATE = """UPDATE passages SET (voice, file, row, section, date, role) = (?, ?, ?, ?, ?, ?), retired = NULL, kept = 0
    WHERE id = ?"""
# What a person has judged or written stays, even if the next model does not find it.
_SUPERSEDED = f"""DELETE FROM evidence AS e WHERE passage_id = ? AND edit_id IS NULL
    AND (fact_id {AMONG} OR NOT EXISTS (SELECT 1 FROM standing_verdicts v WHERE v.fact_id = e.fact_id))"""


class SourceWriter:
    """Takes rows of `staging.staged_pages`."""

    def __init__(self, database: Database, source: int, model: str, judged: Judged, *, note_files: bool) -> None:
        self._database, self._model, self._judged, self._note_files = database, model, judged, note_files
        self.source = source
        self.facts_added = 0

    def store(self, batch: Sequence[tuple[sqlite3.Row, list[Fact]]]) -> None:
        """Store rows with their facts, in place of those that another model found."""
        with self._database.writing() as db:
            model, topic_of = store_model(db, self._model), cache(partial(store_topic, db))
            last_fact = db.execute("SELECT coalesce(max(id), 0) FROM facts").fetchone()[0]
            touched, new = set[int](), list[int]()
            for row, facts in batch:
                repeat, stored = self._place(db, row)
                if stored and stored["model_id"] == model:  # by another writer, since the page was read
                    continue
                topic = topic_of(row["filed"])
                if stored:
                    passage = stored["id"]
                    touched.update(self._update(db, row, passage))
                    db.execute("UPDATE passages SET model_id = ? WHERE id = ?", [model, passage])
                    found_again = (store_fact(db, topic, Statement.of(fact)) for fact in facts)
                    db.execute(_SUPERSEDED, [passage, listed(found_again)])
                else:
                    identity = (self.source, row["fingerprint"], repeat)
                    rest = (topic, model, row["private"], row["author"], row["question"], row["text"])
                    passage = db.execute(_INSERT, (*self._labels(row, repeat), *identity, *rest)).lastrowid or 0
                    new.append(passage)
                touched.update(store_evidence(db, fact, topic=topic, passage=passage, model=model) for fact in facts)
            self.facts_added += sum(fact > last_fact for fact in touched)
            self._refresh(db, touched)
            if self._judged:
                carry_verdicts(db, self._judged, new)

    def update(self, rows: Sequence[sqlite3.Row]) -> None:
        """Note that stored rows have moved or come back."""
        if rows:
            with self._database.writing() as db:
                self._refresh(db, {fact for row in rows for fact in self._update(db, row, row["stored"])})

    def finish(self, content: str | None, settings: int | None) -> None:
        with self._database.writing() as db:
            refresh(db, [row[0] for row in db.execute("SELECT fact_id FROM postponed")])
            db.execute("DELETE FROM postponed")
            db.execute("UPDATE sources SET content = ?, settings = ? WHERE id = ?", [content, settings, self.source])

    def _place(self, db: sqlite3.Connection, row: sqlite3.Row) -> tuple[int, sqlite3.Row | None]:
        """The row's `repeat`, and what is stored of it. Another writer may just have put an equal answer there."""
        stored = db.execute(_FIND, [self.source, row["fingerprint"], row["repeat"]]).fetchone()
        if stored and not row["stored"] and (stored["row"], stored["date"]) != (row["row"], row["date"]):
            return db.execute(_SPARE_REPEAT, [self.source, row["fingerprint"]]).fetchone()[0], None
        return row["repeat"], stored

    def _labels(self, row: sqlite3.Row, repeat: int) -> tuple[object, ...]:
        file = row["source"] if self._note_files and row["source"] not in NO_FILE else None
        speaker = voice(passage_of(row), self.source, repeat)
        return speaker, file, row["row"], row["section"], row["date"], row["role"]

    def _update(self, db: sqlite3.Connection, row: sqlite3.Row, passage: int) -> list[int]:
        db.execute(_UPDATE, (*self._labels(row, row["repeat"]), passage))
        db.execute("UPDATE evidence SET restored = 0 WHERE passage_id = ? AND restored", [passage])
        return facts_of(db, listed([passage]))

    def _refresh(self, db: sqlite3.Connection, facts: set[int]) -> None:
        many = f"SELECT id FROM facts WHERE mentions >= ? AND id {AMONG}"
        postponed = {row[0] for row in db.execute(many, [MANY_MENTIONS, listed(facts)])}
        db.executemany("INSERT OR IGNORE INTO postponed VALUES (?)", [[fact] for fact in postponed])
        refresh(db, facts - postponed)
        revive(db, facts)
        db.execute("UPDATE sources SET settings = NULL WHERE id = ?", [self.source])  # another writer may have set it
