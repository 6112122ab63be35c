"""factloom turns questions and answers into facts, each traced to its words."""

import os
from typing import TYPE_CHECKING

from factloom.api import extract, learn_relevance
from factloom.errors import FactloomError
from factloom.readers.files import read
from factloom.readers.options import Tally
from factloom.records import Fact, Part, Passage, Span

if TYPE_CHECKING:
    from factloom.kb.knowledge_base import KnowledgeBase

__all__ = [
    "Fact",
    "FactloomError",
    "KnowledgeBase",
    "Part",
    "Passage",
    "Span",
    "Tally",
    "extract",
    "learn_relevance",
    "read",
]


def __getattr__(name: str) -> "type[KnowledgeBase]":
    """The knowledge base is imported when it is first used, so that extraction alone starts sooner."""
    if name != "KnowledgeBase":
        raise AttributeError(f"module 'factloom' has no attribute {name!r}")
    from factloom.kb.knowledge_base import KnowledgeBase

    return KnowledgeBase


# Otherwise onnxruntime, once imported, stores a device id and reports its use over the network.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
