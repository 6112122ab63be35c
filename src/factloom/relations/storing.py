"""Add facts to a knowledge base, by the way that `factloom load` takes."""

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path

from factloom.kb.knowledge_base import KnowledgeBase
from factloom.kb.records import Change
from factloom.records import Fact


def add(kb: KnowledgeBase, facts: Iterable[Fact], *, source: str) -> Change:
    """The facts become all that the `source` of this name holds, so a second run retires what it no longer finds."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "facts.jsonl")
        with path.open("w", encoding="utf-8") as file:
            for fact in facts:
                place = ":".join(filter(None, [fact.passage.source, fact.passage.id]))
                record = fact.to_dict(with_text=True) | {
                    "id": place,
                    "date": fact.passage.date,
                    "author": fact.passage.author,
                }
                file.write(json.dumps(record | {"topic": fact.passage.topic or fact.subject.text}) + "\n")
        if not path.stat().st_size:
            path.write_text("subject,relation\n")  # no facts, which is not the same as an empty file
        return kb.load(path, source=source, replace=True)
