"""Routes on the review as a whole: progress, reviewers, test questions and settings."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from factloom.kb.review.progress import Progress
from factloom.kb.review.reviewers import Agreement, Reviewer
from factloom.kb.settings import Settings
from factloom.kb.verdicts import reviewer_name
from factloom.web import shapes
from factloom.web.context import Shared
from factloom.web.shapes import FactView, Id, Words

router = APIRouter(tags=["Progress and reviewers"])


class Overview(BaseModel):
    name: str
    login: str
    topics: int
    waiting: int
    conflicts: int
    proposals: int
    distrusted: list[str]
    settings: Settings
    rounds: int
    learning: bool
    learning_problem: str | None


class Panel(BaseModel):
    reviewers: list[Reviewer]
    agreement: Agreement
    tests: list[FactView]


@router.get("/overview")
def overview(shared: Shared) -> Overview:
    """The main counts, the settings, and how often the ranker has learnt since the server started."""
    counts = shared.desk.summary()
    return Overview(
        name=shared.name,
        login=reviewer_name(None),
        topics=counts.topics,
        waiting=counts.waiting,
        conflicts=counts.conflicts,
        proposals=shared.kb.proposals.waiting(),
        distrusted=list(counts.distrusted),
        settings=shared.desk.settings(),
        rounds=shared.learner.rounds,
        learning=shared.learner.busy,
        learning_problem=shared.learner.problem,
    )


@router.get("/queue/count")
def count_left(shared: Shared, asked: Annotated[shapes.SignedFilter, Query()]) -> int:
    """The waiting facts that pass a filter, and that the reviewer has not judged."""
    return shared.desk.count(asked.reviewer, asked.selection())


@router.get("/progress")
def progress(shared: Shared, topic: Words | None = None) -> Progress:
    """The grades so far, and the estimated share of all extracted facts that are true."""
    return shared.desk.progress(topic)


@router.get("/reviewers")
def reviewers(shared: Shared) -> Panel:
    """The reviewers' accuracy, their agreement as Krippendorff's alpha, and the test questions."""
    desk = shared.desk
    return Panel(reviewers=desk.reviewers(), agreement=desk.agreement(), tests=list(map(FactView.of, desk.tests())))


@router.patch("/settings")
def configure(shared: Shared, given: shapes.Choices) -> Settings:
    """Choose the redundancy, or the least accuracy on the test questions."""
    with shared.turn:
        return shared.desk.configure(**given.model_dump(exclude_none=True))


@router.post("/relevance", status_code=202)
def learn(shared: Shared, given: shapes.RankerChoice) -> None:
    """Start a round of learning now. With a ranker, that one is used from then on."""
    shared.learner.start(given.ranker)


@router.put("/tests/{fact}", status_code=204)
def set_test(shared: Shared, fact: Id, given: shapes.KnownAnswer) -> None:
    """Make a fact a test question."""
    with shared.turn:
        shared.desk.set_tests(fact, grade=given.grade, reviewer=given.reviewer)


@router.delete("/tests/{fact}", status_code=204)
def drop_test(shared: Shared, fact: Id) -> None:
    """Stop using a fact as a test question."""
    with shared.turn:
        shared.desk.drop_tests(fact)
