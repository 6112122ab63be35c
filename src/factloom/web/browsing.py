"""Routes that read the facts: search, topics, conflicts and exports."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel
from starlette.background import BackgroundTask

from factloom.kb.exports import WRITERS
from factloom.kb.exports.drawing import Drawing
from factloom.kb.queries import Filter
from factloom.kb.records import Grade, SourceSummary, Standing
from factloom.kb.review.sheets import TopicSummary
from factloom.web.context import Limit, Offset, Shared
from factloom.web.shapes import ConflictView, FactView, Id, PassageView, Share, Words

router = APIRouter(tags=["Facts"])

_DRAWN_FROM = 500  # a topic's first facts
_FORMATS = f"{', '.join(ending[1:] for ending in WRITERS)}, or a plug-in's."


class Graph(BaseModel):
    figure: str


@router.get("/search")
def search(
    shared: Shared,
    text: Words = "",
    topic: Words | None = None,
    verdict: Standing | None = None,
    grade: Grade | None = None,
    min_confidence: Share | None = None,
    limit: Limit = 20,
    offset: Annotated[int, Query(ge=0, le=1 << 31)] = 0,
) -> list[FactView]:
    """Find facts by words or by a question. With no text, list them. Unlike an export, this shows conversations."""
    wanted = Filter(topic=topic, verdict=verdict, grade=grade, min_confidence=min_confidence)
    return [FactView.of(fact) for fact in shared.desk.sheet(wanted, text, limit, offset)]


@router.get("/facts/{fact}")
def one_fact(shared: Shared, fact: Id) -> FactView:
    """A fact with its verdict and its best few passages."""
    return FactView.of(shared.desk.fact(fact))


@router.get("/topics")
def topics(shared: Shared, containing: Words = "", limit: Limit = 100) -> list[TopicSummary]:
    """The topics, by name."""
    return shared.desk.topics(containing, limit)


@router.get("/graph")
def graph(shared: Shared, topic: Words) -> Graph:
    """A topic's best supported facts, as an HTML figure with an SVG drawing. All text in it is escaped."""
    facts = shared.desk.sheet(Filter(topic=topic), limit=_DRAWN_FROM)
    drawing = Drawing(facts[0].topic if facts else topic)
    for fact in facts:
        drawing.offer(fact)
    return Graph(figure=drawing.figure())


@router.get("/passages")
def passages_without_facts(shared: Shared, topic: Words, limit: Limit = 100) -> list[PassageView]:
    """A topic's passages that gave no fact."""
    return [PassageView.of(*item) for item in shared.desk.barren_passages(topic, limit).items()]


@router.get("/conflicts")
def conflicts(shared: Shared, topic: Words | None = None, limit: Limit = 20, offset: Offset = 0) -> list[ConflictView]:
    """Facts that cannot all be true, the surest first."""
    found = shared.desk.conflicts(topic, limit, offset)
    return [ConflictView(topic=one.topic, kind=one.kind, sides=list(map(FactView.of, one.sides))) for one in found]


@router.get("/sources")
def sources(shared: Shared) -> list[SourceSummary]:
    """The files that the facts came from."""
    return shared.kb.sources()


@router.get("/export", response_class=FileResponse)
def export(
    shared: Shared,
    format: Annotated[str, Query(pattern=r"^\w{1,30}$", description=_FORMATS)] = "jsonl",
    topic: Words | None = None,
    verdict: Literal["accepted", "unreviewed"] | None = None,
    min_confidence: Share | None = None,
    with_text: bool = False,
) -> Response:
    """The file that `factloom export` writes. X-Facts and X-Withheld count what is in it and what is not."""
    folder = tempfile.TemporaryDirectory(prefix="factloom-")
    try:
        out = Path(folder.name, f"facts.{format}")
        done = shared.kb.export(out, with_text=with_text, topic=topic, verdict=verdict, min_confidence=min_confidence)
        if out.is_dir():
            out = Path(shutil.make_archive(str(out), "zip", out))
    except BaseException:
        folder.cleanup()
        raise
    return FileResponse(
        out,
        filename=out.name,
        media_type="application/octet-stream",
        headers={"X-Facts": str(done.facts), "X-Withheld": str(done.withheld)},
        background=BackgroundTask(folder.cleanup),
    )
