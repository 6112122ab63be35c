"""Who has reviewed, how they did on the test questions, and how far they agree."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from factloom.errors import InputError
from factloom.kb import verdicts
from factloom.kb.database import AMONG, listed
from factloom.kb.merging import refresh
from factloom.kb.queries import fact_row
from factloom.kb.records import ACCEPTING, Grade, StoredFact
from factloom.kb.review.agreement import krippendorff_alpha
from factloom.kb.review.queue import cards
from factloom.kb.settings import Settings, read_settings, write_settings
from factloom.kb.votes import Panel, decisions, rescore

_SHARED = """SELECT fact_id, reviewer, grade FROM standing_verdicts WHERE fact_id IN (
        SELECT fact_id FROM verdicts GROUP BY fact_id HAVING min(reviewer) != max(reviewer)
    ) AND fact_id NOT IN (SELECT fact_id FROM test_questions) ORDER BY id"""


@dataclass(frozen=True, slots=True)
class Reviewer:
    name: str
    facts: int  # that they have judged
    tests: int
    accuracy: float | None  # on the test questions
    weight: float
    trusted: bool


@dataclass(frozen=True, slots=True)
class Agreement:
    """Krippendorff's alpha, over the facts that two or more trusted reviewers have judged."""

    facts: int
    on_accepting: float | None
    on_grades: float | None


@dataclass(frozen=True, slots=True)
class Poll:
    """A fact that several have judged."""

    fact: StoredFact
    votes: Mapping[str, Grade]  # of the trusted
    consensus: float | None  # the winning side's share of the weight, once it is decided


def list_reviewers(db: sqlite3.Connection) -> list[Reviewer]:
    panel, found = Panel.read(db), []
    for name, facts in db.execute("SELECT reviewer, count(DISTINCT fact_id) FROM standing_verdicts GROUP BY 1"):
        score = panel.score(name)
        accuracy = score.correct / score.asked if score.asked else None
        found.append(Reviewer(name, facts, score.asked, accuracy, score.weight, panel.trusts(name)))
    return sorted(found, key=lambda one: -one.facts)


def agreement(db: sqlite3.Connection) -> Agreement:
    units = [votes.values() for votes in _shared(db).values()]
    sides = ([grade in ACCEPTING for grade in unit] for unit in units)
    return Agreement(len(units), krippendorff_alpha(sides), krippendorff_alpha(units))


def list_polls(db: sqlite3.Connection) -> Iterator[Poll]:
    for fact, votes in _shared(db).items():
        decision = decisions(db, listed([fact])).get(fact)
        for found in cards(db, [fact]):
            yield Poll(found, votes, decision.consensus if decision else None)


def configure(db: sqlite3.Connection, settings: Settings) -> None:
    old = read_settings(db)
    write_settings(db, settings)
    if (old.redundancy, old.min_accuracy) != (settings.redundancy, settings.min_accuracy):
        refresh(db, [row[0] for row in db.execute("SELECT fact_id FROM verdicts WHERE quorum")])


def set_tests(db: sqlite3.Connection, fact_ids: Iterable[int], grade: str | None, reviewer: str | None) -> None:
    """The known answer is also a ruling. With no `grade`, it is the one that the fact has."""
    grades = {fact: grade or fact_row(db, fact)["grade"] for fact in fact_ids}
    if unknown := [fact for fact in grades if not grades[fact]]:
        raise InputError(f"Fact {unknown[0]} has no verdict yet. Give the right answer with --grade.")
    verdicts.judge(db, grades, verdicts.Voice(reviewer))
    db.executemany("INSERT OR REPLACE INTO test_questions VALUES (?, ?)", grades.items())
    refresh(db, [*grades, *rescore(db)])


def drop_tests(db: sqlite3.Connection, fact_ids: Iterable[int]) -> int:
    """Their known answers stay the facts' verdicts, whatever the reviewers have answered."""
    facts = listed(fact_row(db, fact)["id"] for fact in fact_ids)
    rulings = decisions(db, facts)
    dropped = db.execute(f"DELETE FROM test_questions WHERE fact_id {AMONG} RETURNING fact_id", [facts]).fetchall()
    for ruling in (rulings[fact].verdict for (fact,) in dropped if fact in rulings):
        verdicts.judge(db, {ruling["fact_id"]: ruling["grade"]}, verdicts.Voice(ruling["reviewer"]))
    refresh(db, rescore(db))
    return len(dropped)


def list_tests(db: sqlite3.Connection) -> list[StoredFact]:
    return cards(db, [row[0] for row in db.execute("SELECT fact_id FROM test_questions")])


def _shared(db: sqlite3.Connection) -> dict[int, dict[str, Grade]]:
    panel = Panel.read(db)
    votes: dict[int, dict[str, Grade]] = defaultdict(dict)
    for fact, reviewer, grade in db.execute(_SHARED):
        if panel.trusts(reviewer):
            votes[fact][reviewer] = grade
    return {fact: given for fact, given in votes.items() if len(given) > 1}
