"""Decide a fact from its verdicts, as NeurON's crowdsourcing did (Bhutani et al., 2019, appendix A.2).

A ruling settles a fact at once. Votes settle it when enough trusted reviewers have cast one, each weighted by its
reviewer's accuracy on the test questions. They first decide whether the fact is accepted, and then its grade.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from factloom.kb.database import AMONG, listed
from factloom.kb.records import ACCEPTING, ALL_GRADES
from factloom.kb.settings import Settings, read_settings

QUIZ = 3  # test questions, before which nobody is distrusted

# A test question's answer is its last ruling. Whoever gave that is not tested by it.
_RULING = "FROM standing_verdicts r WHERE r.fact_id = t.fact_id AND NOT r.quorum ORDER BY r.id DESC"
_ANSWERS = f"""SELECT v.reviewer, v.kind, t.grade, max(v.id) FROM test_questions t
    CROSS JOIN standing_verdicts v ON v.fact_id = t.fact_id
    WHERE v.quorum AND v.reviewer != (SELECT r.reviewer {_RULING}) GROUP BY t.fact_id, v.reviewer"""


class Score(NamedTuple):
    """One reviewer's answers to the test questions."""

    asked: int = 0
    correct: int = 0

    @property
    def weight(self) -> float:
        """The accuracy, drawn towards a half while few have been asked."""
        return (self.correct + 1) / (self.asked + 2)


class Decision(NamedTuple):
    verdict: sqlite3.Row  # the last that gave the winning grade
    consensus: float  # the winning side's share of the weight


@dataclass(frozen=True)
class Panel:
    """The reviewers, and the rules by which their votes count."""

    settings: Settings
    scores: Mapping[str, Score]

    @classmethod
    def read(cls, db: sqlite3.Connection) -> Self:
        return cls(read_settings(db), {row[0]: Score(*row[1:]) for row in db.execute("SELECT * FROM test_scores")})

    def score(self, reviewer: str) -> Score:
        return self.scores.get(reviewer, Score())

    def trusts(self, reviewer: str) -> bool:
        asked, correct = self.score(reviewer)
        return asked < QUIZ or correct / asked >= self.settings.min_accuracy

    def decide(self, verdicts: Sequence[sqlite3.Row], *, is_test: bool = False) -> Decision | None:
        """From one fact's standing verdicts, oldest first. Votes on a test question only measure the voter."""
        decision = None
        votes: dict[str, sqlite3.Row] = {}
        for verdict in verdicts:
            if verdict["quorum"] and (is_test or not self.trusts(verdict["reviewer"])):
                continue
            if verdict["quorum"] <= 1:
                decision, votes = Decision(verdict, 1.0), {}
            else:
                votes[verdict["reviewer"]] = verdict
        ballots = sorted(votes.values(), key=lambda vote: vote["id"])
        # Raising the redundancy does not reopen what was settled.
        if ballots and len(ballots) >= min(self.settings.redundancy, ballots[-1]["quorum"]):
            return self._count(ballots) or decision
        return decision

    def _count(self, ballots: Sequence[sqlite3.Row]) -> Decision | None:
        """A tie waits for one more reviewer. Between the grades of one side, it goes to the lower."""
        weights: dict[str, float] = defaultdict(float)
        for vote in ballots:
            weights[vote["grade"]] += self.score(vote["reviewer"]).weight
        share = round(sum(weights[grade] for grade in ACCEPTING) / sum(weights.values()), 9)
        if share == 0.5:
            return None
        side = [grade for grade in ALL_GRADES if (grade in ACCEPTING) == (share > 0.5)]
        grade = max(side, key=lambda one: round(weights[one], 9))
        return Decision([vote for vote in ballots if vote["grade"] == grade][-1], max(share, 1 - share))


def decisions(db: sqlite3.Connection, fact_ids: str) -> dict[int, Decision]:
    """For those of the `listed` facts that are decided."""
    verdicts = defaultdict(list)
    for row in db.execute(f"SELECT * FROM standing_verdicts WHERE fact_id {AMONG} ORDER BY id", [fact_ids]):
        verdicts[row["fact_id"]].append(row)
    if not verdicts:
        return {}
    panel, tests = Panel.read(db), _tests_among(db, fact_ids)
    return {fact: made for fact, rows in verdicts.items() if (made := panel.decide(rows, is_test=fact in tests))}


def rescore(db: sqlite3.Connection, fact_ids: Sequence[int] | None = None) -> list[int]:
    """Mark the test questions again, if any of these facts is one, and give the facts that this may decide otherwise.

    An answer is correct if it accepts what should be accepted, or rejects what should be rejected.
    """
    if fact_ids is not None and not _tests_among(db, listed(fact_ids)):
        return []
    db.execute(f"DELETE FROM test_questions AS t WHERE NOT EXISTS (SELECT 1 {_RULING})")
    db.execute(f"UPDATE test_questions AS t SET grade = (SELECT r.grade {_RULING})")
    scores: dict[str, Score] = defaultdict(Score)
    for reviewer, kind, grade, _ in db.execute(_ANSWERS).fetchall():
        asked, correct = scores[reviewer]
        scores[reviewer] = Score(asked + 1, correct + ((kind == "accept") == (grade in ACCEPTING)))
    before = Panel.read(db)
    after = Panel(before.settings, scores)
    db.execute("DELETE FROM test_scores")
    db.executemany("INSERT INTO test_scores VALUES (?, ?, ?)", [(name, *score) for name, score in scores.items()])
    theirs = "SELECT v.fact_id FROM verdicts v WHERE v.reviewer = ? AND v.quorum"
    split = f"{theirs} > 1 AND EXISTS (SELECT 1 FROM verdicts w WHERE w.fact_id = v.fact_id AND w.grade != v.grade)"
    return [
        row[0]
        for name in {*scores, *before.scores}
        if before.score(name) != after.score(name)
        for row in db.execute(split if before.trusts(name) == after.trusts(name) else theirs, [name])
    ]


def _tests_among(db: sqlite3.Connection, fact_ids: str) -> set[int]:
    return {row[0] for row in db.execute(f"SELECT fact_id FROM test_questions WHERE fact_id {AMONG}", [fact_ids])}
