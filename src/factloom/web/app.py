"""The ASGI application: the API under /api, its description at /openapi.json, and the page."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse

from factloom.errors import FactloomError, KnowledgeBaseError
from factloom.kb.knowledge_base import KnowledgeBase
from factloom.web import browsing, feeding, judging, overseeing, proposing
from factloom.web.context import Context
from factloom.web.guard import Guard

_STATIC = Path(__file__).with_name("static")
_ABOUT = "Extract facts, search them, give verdicts and export. An error's `detail` gives its cause and the fix."

mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which a browser will not run


def create_app(kb: KnowledgeBase, path: Path, *, token: str | None = None) -> FastAPI:
    context = Context(kb, path)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        if context.desk.reviewers():  # facts or verdicts may have come since the last round
            context.learner.start()
        yield
        context.learner.close()
        context.uploads.close()

    # FastAPI's own pages of documentation load scripts from another site.
    app = FastAPI(
        title="factloom",
        description=_ABOUT,
        version=version("factloom"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.context = context
    described = [Depends(HTTPBearer(auto_error=False))] if token else []  # `Guard` does the checking
    for routes in (feeding, browsing, judging, overseeing, proposing):
        app.include_router(routes.router, prefix="/api", dependencies=described)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.get("/", include_in_schema=False)(lambda: FileResponse(_STATIC / "index.html"))
    for error in (FactloomError, RequestValidationError, ClientDisconnect, UnicodeEncodeError):
        app.add_exception_handler(error, _explain)
    app.add_middleware(Guard, token=token)
    return app


def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors()[:5])
        status, detail = 422, "; ".join(faults) + "."
    else:
        status, detail = 409 if isinstance(error, KnowledgeBaseError) else 400, str(error)
    return JSONResponse({"detail": detail.encode(errors="backslashreplace").decode()}, status)
