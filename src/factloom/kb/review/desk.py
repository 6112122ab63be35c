"""`KnowledgeBase.review`: what the review page does, for any program."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from factloom.errors import KnowledgeBaseError
from factloom.extractors.relevance.embeddings import Embeddings
from factloom.extractors.relevance.ranking import Candidate, Ranker
from factloom.kb import verdicts
from factloom.kb.corrections import Changes
from factloom.kb.database import Database
from factloom.kb.queries import Filter, fact_row
from factloom.kb.records import Conflict, StoredFact
from factloom.kb.review import bulk, labels, progress, queue, relevance, reviewers, sheets
from factloom.kb.review.progress import Progress
from factloom.kb.review.queue import Selection
from factloom.kb.review.reviewers import Agreement, Poll, Reviewer
from factloom.kb.search import by_words, find_ids
from factloom.kb.settings import Settings, read_settings
from factloom.kb.verdicts import Entry, Voice, reviewer_name
from factloom.kb.votes import Panel
from factloom.records import Fact, Passage

_ALL = Selection()


class Desk:
    """Verdicts given here are votes: they count as far as the settings and the test questions allow."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def queue(
        self, reviewer: str | None = None, wanted: Selection = _ALL, *, limit: int = 1, skip: Collection[int] = ()
    ) -> list[StoredFact]:
        """The next facts for a reviewer, each with its best few passages."""
        with self._database.reading() as db:
            return queue.next_facts(db, reviewer_name(reviewer), wanted, limit, skip)

    def fact(self, fact_id: int) -> StoredFact:
        """With its best few passages."""
        with self._database.reading() as db:
            return queue.card(db, fact_row(db, fact_id))

    def facts(self, fact_ids: Iterable[int]) -> list[StoredFact]:
        with self._database.reading() as db:
            return queue.cards(db, fact_ids)

    def vote(self, grades: Mapping[int, str], reviewer: str | None = None) -> list[Entry]:
        """Grade facts, by their ids, in one stroke."""
        with self._database.writing() as db:
            return verdicts.judge(db, grades, _voter(db, reviewer))

    def correct(
        self,
        fact_id: int,
        changes: Changes,
        reviewer: str | None = None,
        *,
        grade: str = "relevant",
        spans_in: int | None = None,
    ) -> Entry:
        """Vote against a fact and for its correction. A changed `Part` has its spans in the passage `spans_in`."""
        with self._database.writing() as db:
            return verdicts.edit(db, fact_id, changes, _writer(db, reviewer), grade, spans_in)

    def add(self, passage_id: int, words: Changes, reviewer: str | None = None, *, grade: str = "relevant") -> Entry:
        """Store a fact that the extractor missed, and vote for it."""
        with self._database.writing() as db:
            return verdicts.add(db, passage_id, words, _writer(db, reviewer), grade)

    def preview(self, wanted: Selection) -> bulk.Preview:
        """What `vote_on_all` would grade."""
        with self._database.reading() as db:
            return bulk.preview(db, wanted)

    def vote_on_all(
        self, wanted: Selection, grade: str, reviewer: str | None = None, *, seal: str | None = None
    ) -> list[Entry]:
        """With a preview's `seal`, only if the facts are still the same. Those from conversations are left out."""
        with self._database.writing() as db:
            return bulk.judge_all(db, wanted, grade, _writer(db, reviewer), seal)

    def take_back(self, verdict: int, reviewer: str | None = None) -> list[int]:
        """Undo the stroke that began with this verdict, and give its facts' ids."""
        with self._database.writing() as db:
            return verdicts.take_back(db, verdict, reviewer)

    def settings(self) -> Settings:
        with self._database.reading() as db:
            return read_settings(db)

    def configure(self, **changes: Any) -> Settings:
        """Change any of the fields of `Settings`."""
        with self._database.writing() as db:
            reviewers.configure(db, settings := replace(read_settings(db), **changes))
            return settings

    def set_tests(self, *fact_ids: int, grade: str | None = None, reviewer: str | None = None) -> None:
        """Make facts test questions, whose right answer is `grade`, or else the grade that they have."""
        with self._database.writing() as db:
            reviewers.set_tests(db, fact_ids, grade, reviewer)

    def drop_tests(self, *fact_ids: int) -> int:
        with self._database.writing() as db:
            return reviewers.drop_tests(db, fact_ids)

    def tests(self) -> list[StoredFact]:
        with self._database.reading() as db:
            return reviewers.list_tests(db)

    def reviewers(self) -> list[Reviewer]:
        with self._database.reading() as db:
            return reviewers.list_reviewers(db)

    def agreement(self) -> Agreement:
        with self._database.reading() as db:
            return reviewers.agreement(db)

    def polls(self) -> Iterator[Poll]:
        """The facts that several have judged, with their votes."""
        with self._database.snapshot() as db:
            yield from reviewers.list_polls(db)

    def progress(self, topic: str | None = None) -> Progress:
        with self._database.reading() as db:
            return progress.progress(db, topic)

    def labels(self) -> Iterator[tuple[Passage, list[Fact]]]:
        """Each passage whose facts were all reviewed, with its true facts: corrected, added and irrelevant ones too."""
        with self._database.snapshot() as db:
            yield from labels.reviewed_passages(db)

    def accepted_triples(self) -> list[Candidate]:
        with self._database.reading() as db:
            return list(relevance.accepted_triples(db))

    def ranker(self) -> Ranker | None:
        """None if confidence alone decides, as it does before the first verdict."""
        with self._database.reading() as db:
            return relevance.load_ranker(db)

    def use(self, embeddings: Embeddings) -> None:
        """Store trained vectors, and rank by them from now on."""
        with self._database.writing() as db:
            relevance.store_embeddings(db, embeddings)

    def reorder(self, most: int | None = None) -> int:
        """Put the queue in the ranker's order. Gives the number of facts scored, which `most` bounds."""
        return relevance.reorder(self._database, most)

    def summary(self) -> sheets.Summary:
        with self._database.reading() as db:
            return sheets.summary(db)

    def count(self, reviewer: str | None = None, wanted: Selection = _ALL) -> int:
        """The length of the reviewer's queue, without test questions."""
        with self._database.reading() as db:
            return queue.count_left(db, reviewer_name(reviewer), wanted)

    def topics(self, containing: str = "", limit: int = 100) -> list[sheets.TopicSummary]:
        with self._database.reading() as db:
            return sheets.topics(db, containing, limit)

    def sheet(self, wanted: Filter, text: str = "", limit: int = 100, offset: int = 0) -> list[StoredFact]:
        """A page of the facts that match the text, or of all of them."""
        if text.strip():
            return self.facts(find_ids(self._database, by_words, text, wanted, offset + limit)[offset:])
        with self._database.reading() as db:
            return sheets.facts(db, wanted, limit, offset)

    def conflicts(self, topic: str | None = None, limit: int = 20, offset: int = 0) -> list[Conflict]:
        with self._database.reading() as db:
            return sheets.conflicts(db, topic, limit, offset)

    def sentences(self, passage_id: int) -> list[str]:
        """Of the passage's facts, but for those judged wrong."""
        with self._database.reading() as db:
            return sheets.sentences(db, passage_id)

    def barren_passages(self, topic: str, limit: int = 100) -> dict[int, Passage]:
        """The topic's passages that gave no fact, by id."""
        with self._database.reading() as db:
            return sheets.barren_passages(db, topic, limit)


def _voter(db: sqlite3.Connection, reviewer: str | None) -> Voice:
    return Voice(reviewer, read_settings(db).redundancy)


def _writer(db: sqlite3.Connection, reviewer: str | None) -> Voice:
    """New words show at once, so unlike a vote they cannot just be left uncounted."""
    if not Panel.read(db).trusts(name := reviewer_name(reviewer)):
        raise KnowledgeBaseError(f"{name} has missed too many test questions to write facts or to grade in bulk.")
    return _voter(db, reviewer)
