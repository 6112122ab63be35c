"""Routes that take text: extract from it, or add a file."""

import tempfile
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request

from factloom.api import extract
from factloom.records import Passage
from factloom.web.context import Shared
from factloom.web.shapes import Extraction, SentFile
from factloom.web.uploads import Received, Upload

router = APIRouter(tags=["Extracting"])

_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}, "required": True}


@router.post("/extract")
def extract_facts(shared: Shared, given: Extraction) -> list[dict[str, Any]]:
    """The facts of some pairs, each as a line of `factloom extract` holds it. Nothing is stored."""
    passages = [
        Passage(pair.answer, question=pair.question, topic=pair.topic, id=pair.id or str(number))
        for number, pair in enumerate(given.pairs, 1)
    ]
    facts = extract(
        passages,
        engine=given.engine,
        style=given.style,
        min_confidence=given.min_confidence,
        kb=shared.kb if given.rank else None,
        workers=1,
    )
    return [fact.to_dict() for fact in facts]


@router.post("/uploads", status_code=202, openapi_extra={"requestBody": _FILE})
async def upload(shared: Shared, request: Request, sent: Annotated[SentFile, Query()]) -> Upload:
    """Start adding a file, sent as the body, in any format that `factloom add` reads."""
    options = sent.options()
    file = Received(tempfile.TemporaryDirectory(prefix="factloom-"), sent.name, options, sent.replace)
    try:
        with file.path.open("wb") as written:
            async for chunk in request.stream():
                written.write(chunk)
        return shared.uploads.submit(file)
    except BaseException:
        file.folder.cleanup()
        raise


@router.get("/uploads/{number}")
async def upload_state(shared: Shared, number: int) -> Upload:
    """How far an upload has come."""
    if number not in shared.uploads.all:
        raise HTTPException(404, f"There is no upload {number}. If the server was restarted, send the file again.")
    return shared.uploads.all[number]
