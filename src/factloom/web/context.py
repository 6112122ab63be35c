"""What all the routes of one server share."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Query, Request

from factloom.kb.knowledge_base import KnowledgeBase
from factloom.kb.verdicts import Entry
from factloom.web.learning import Learner
from factloom.web.leases import Leases
from factloom.web.shapes import Receipt
from factloom.web.uploads import Uploads


class Context:
    def __init__(self, kb: KnowledgeBase, path: Path) -> None:
        self.kb, self.desk, self.name = kb, kb.review, path.name
        self.leases, self.learner = Leases(), Learner(path)
        self.uploads = Uploads(kb, self.learner.start)
        # SQLite's own way of waiting for a turn is to sleep, for up to 100 ms at a time.
        self.turn = threading.Lock()

    def record(self, write: Callable[[], Sequence[Entry]]) -> Receipt:
        with self.turn:
            entries = write()
        self.learner.notice(len(entries))
        return Receipt(verdict=entries[0].verdict if entries else None, facts=[entry.fact for entry in entries])


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Shared = Annotated[Context, Depends(_context)]
Limit = Annotated[int, Query(ge=1, le=500)]
Offset = Annotated[int, Query(ge=0, le=1 << 40)]
