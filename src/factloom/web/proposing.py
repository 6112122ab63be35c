"""Routes on what the miners have proposed."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from factloom.kb.proposals import Kind
from factloom.web.context import Limit, Shared
from factloom.web.shapes import Id, Signed

router = APIRouter(tags=["Proposals"])
Standing = Literal["unreviewed", "accepted", "rejected"]


class ProposalView(BaseModel):
    id: int
    summary: str
    kind: Kind
    first: str
    second: str
    confidence: float
    reason: str
    evidence: list[str]
    verdict: Standing
    reviewer: str | None
    at: str | None


class Decision(Signed):
    verdict: Standing


@router.get("/proposals")
def proposals(
    shared: Shared, kind: Kind | None = None, verdict: Standing | None = None, limit: Limit = 50
) -> list[ProposalView]:
    """What `factloom mine` has stored: the surest first, and of those with a verdict the latest."""
    return [ProposalView(**one.to_dict()) for one in shared.kb.proposals.find(kind=kind, verdict=verdict, limit=limit)]


@router.put("/proposals/{proposal}")
def decide(shared: Shared, proposal: Id, given: Decision) -> ProposalView:
    """Accept or reject a proposal. The verdict `unreviewed` undoes either."""
    stored = shared.kb.proposals
    with shared.turn:
        if given.verdict == "unreviewed":
            [decided] = stored.undo(proposal)
        else:
            [decided] = (stored.accept if given.verdict == "accepted" else stored.reject)(
                proposal, reviewer=given.reviewer
            )
    return ProposalView(**decided.to_dict())
