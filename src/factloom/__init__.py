"""factloom turns questions and answers into facts, each traced to its words."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from factloom.errors import FactloomError

if TYPE_CHECKING:
    from factloom.api import extract, learn_relevance
    from factloom.integrations.frames import to_frame
    from factloom.integrations.notebook import show
    from factloom.kb.knowledge_base import KnowledgeBase
    from factloom.readers.files import read
    from factloom.readers.options import Tally
    from factloom.records import Fact, Part, Passage, Span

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
    "show",
    "to_frame",
]

_MODULES = {
    **dict.fromkeys(["Fact", "Part", "Passage", "Span"], "records"),
    **dict.fromkeys(["extract", "learn_relevance"], "api"),
    "KnowledgeBase": "kb.knowledge_base",
    "Tally": "readers.options",
    "read": "readers.files",
    "show": "integrations.notebook",
    "to_frame": "integrations.frames",
}

if not TYPE_CHECKING:  # or a type checker would allow any name

    def __getattr__(name):
        """A name is imported when it is first used: spaCy imports this package for every pipeline that it makes."""
        if name not in _MODULES:
            raise AttributeError(f"module 'factloom' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"factloom.{_MODULES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


# Otherwise onnxruntime, once imported, stores a device id and reports its use over the network.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
