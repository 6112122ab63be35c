"""Routes for the queue and for verdicts."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from factloom.kb.corrections import corrected
from factloom.kb.records import Statement, Verdict
from factloom.kb.review.bulk import MOST
from factloom.kb.verdicts import reviewer_name
from factloom.kb.wording import in_english, sentence
from factloom.web import shapes
from factloom.web.context import Shared
from factloom.web.shapes import Card, Id, Receipt

router = APIRouter(tags=["Verdicts"])


class PreviewView(BaseModel):
    count: int
    too_many: bool
    sample: list[Card]
    seal: str


@router.get("/queue")
def next_facts(shared: Shared, asked: Annotated[shapes.QueueRequest, Query()]) -> list[Card]:
    """The next facts for a reviewer, best first. Those that others have open are passed over."""
    reviewer, desk = reviewer_name(asked.reviewer), shared.desk
    found = shared.leases.take(
        reviewer,
        desk.settings().redundancy,
        lambda taken: desk.queue(reviewer, asked.selection(), limit=asked.limit, skip=[*asked.skip, *taken]),
    )
    return [Card.of(fact) for fact in found]


@router.post("/verdicts")
def vote(shared: Shared, given: shapes.Votes) -> Receipt:
    """Grade one fact or several. `wrong`, `irrelevant` and `overruled` reject; `relevant` and `concrete` accept."""
    return shared.record(lambda: shared.desk.vote({one.fact: one.grade for one in given.votes}, given.reviewer))


@router.post("/verdicts/{verdict}/undo")
def undo(shared: Shared, verdict: Id, given: shapes.Signed) -> list[Card]:
    """Take back a verdict of your own, with all that were given in the same stroke. Gives the first of its facts."""
    with shared.turn:
        facts = shared.desk.take_back(verdict, given.reviewer)
    shared.learner.notice(len(facts))
    return [Card.of(fact) for fact in shared.desk.facts(facts[:1])]


@router.get("/facts/{fact}/verdicts")
def log(shared: Shared, fact: Id) -> list[Verdict]:
    """A fact's verdicts, oldest first."""
    return list(shared.kb.verdicts(fact))


@router.post("/facts/{fact}/corrections")
def correct(shared: Shared, fact: Id, given: shapes.Correction) -> Receipt:
    """Change a fact's words or polarity, and grade the correction. It may have a new id."""
    changes, desk = given.wording.changes(), shared.desk
    return shared.record(
        lambda: [desk.correct(fact, changes, given.reviewer, grade=given.grade, spans_in=given.passage)]
    )


@router.get("/passages/{passage}/facts")
def found_in(shared: Shared, passage: Id) -> list[str]:
    """The sentences of a passage's facts, but for those judged wrong."""
    return shared.desk.sentences(passage)


@router.post("/passages/{passage}/facts")
def add_fact(shared: Shared, passage: Id, given: shapes.NewFact) -> Receipt:
    """Add a fact that a passage states and the extractor missed."""
    return shared.record(lambda: [shared.desk.add(passage, given.wording.changes(), given.reviewer, grade=given.grade)])


@router.post("/sentence")
def as_sentence(wording: shapes.Wording) -> str:
    """How a wording would read. Nothing is stored."""
    return sentence(in_english(corrected(Statement("", ""), wording.changes(), topic="")))


@router.get("/bulk")
def preview(shared: Shared, wanted: Annotated[shapes.Filter, Query()]) -> PreviewView:
    """The waiting facts that pass a filter: their number and a sample. None is from a conversation or a lost row."""
    found = shared.desk.preview(wanted.selection())
    sample = [Card.of(fact) for fact in found.sample]
    return PreviewView(count=min(found.count, MOST), too_many=found.count > MOST, sample=sample, seal=found.seal)


@router.post("/bulk")
def vote_on_all(shared: Shared, given: shapes.BulkVote) -> Receipt:
    """Give one grade to all the facts of a preview."""
    wanted = given.filter.selection()
    return shared.record(lambda: shared.desk.vote_on_all(wanted, given.grade, given.reviewer, seal=given.seal))
