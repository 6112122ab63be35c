"""A knowledge base as an export shows it, for programs and assistants that ask it questions."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from factloom.errors import InputError, KnowledgeBaseError
from factloom.kb import queries
from factloom.kb.database import Database
from factloom.kb.queries import EXPORTED, FACTS, Filter
from factloom.kb.records import Conflict, Evidence, StoredFact
from factloom.kb.search import by_words, find_ids
from factloom.kb.topics import topic_key

_exported_fact = partial(queries.stored_fact, for_export=True)


def check_exportable(wanted: Filter) -> None:
    if wanted.verdict not in (None, "accepted", "unreviewed"):
        raise InputError("Only accepted and unreviewed facts are exported. `factloom search --verdict` lists others.")


def redacted(fact: StoredFact, *, with_text: bool) -> StoredFact:
    """Without what the writers leave out themselves: authors' names and, unless it is asked for, the passages' text."""

    def blanked(evidence: Evidence) -> Evidence:
        passage = replace(evidence.fact.passage, author=None)
        passage = passage if with_text else replace(passage, text="", question=passage.question and "", section=None)
        return replace(evidence, fact=replace(evidence.fact, passage=passage))

    return replace(fact, evidence=tuple(map(blanked, fact.evidence)))


@dataclass(frozen=True, kw_only=True)
class Exportable(Filter):
    """A filter that also holds back what an export does."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_exportable(self)

    def condition(self, db: sqlite3.Connection) -> tuple[str, dict[str, object]]:
        condition, parameters = super().condition(db)
        return f"{EXPORTED} AND {condition}", parameters


@dataclass(frozen=True)
class Published:
    """Every call sees the verdicts as they then stand, and none writes."""

    database: Database
    wanted: Exportable

    def of_topic(self, topic: str | None) -> "Published":
        """A topic with nothing to show is as unknown as one that does not exist, and no other is suggested."""
        if topic is None:
            return self
        with self.database.reading() as db:
            condition, parameters = self.wanted.condition(db)
            select = f"{FACTS} WHERE t.key = :key AND {condition} LIMIT 1"
            if not db.execute(select, parameters | {"key": topic_key(topic)}).fetchone():
                raise KnowledgeBaseError(f"There is no topic {topic!r:.200}. List the topics to see their names.")
        return replace(self, wanted=replace(self.wanted, topic=topic))

    def facts(self) -> Iterator[StoredFact]:
        with self.database.snapshot() as db:
            yield from queries.exported_facts(db, self.wanted)

    def search(self, text: str, limit: int) -> list[StoredFact]:
        return self._by_id(find_ids(self.database, by_words, text, self.wanted, limit))

    def fact(self, fact_id: int) -> StoredFact:
        for fact in self._by_id([fact_id] if 0 < fact_id < 1 << 63 else []):
            return fact
        raise KnowledgeBaseError(f"There is no fact {fact_id}. A search gives each fact's id.")

    def conflicts(self) -> Iterator[Conflict]:
        """Those with two sides to show."""
        with self.database.snapshot() as db:
            for conflict in queries.list_conflicts(db, self.wanted, _exported_fact):
                least = self.wanted.min_confidence or 0
                yield replace(conflict, sides=tuple(side for side in conflict.sides if side.confidence >= least))

    def topics(self) -> Iterator[tuple[str, int]]:
        """Each with its number of facts."""
        with self.database.snapshot() as db:
            condition, parameters = self.wanted.condition(db)
            count = f"SELECT count(*) FROM facts f WHERE f.topic_id = t.id AND {condition}"
            rows = db.execute(f"SELECT t.name, ({count}) FROM topics t ORDER BY t.key", parameters)
            yield from ((name, facts) for name, facts in rows if facts)

    def _by_id(self, ids: list[int]) -> list[StoredFact]:
        with self.database.reading() as db:
            condition, parameters = self.wanted.condition(db)
            select = f"{FACTS} WHERE f.id = :id AND {condition}"
            rows = [row for one in ids for row in db.execute(select, parameters | {"id": one})]
            return [_exported_fact(db, row) for row in rows]
