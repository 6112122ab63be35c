"""The biographies of the Wikipedia sample, a passage for each paragraph."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from factloom import Passage


def biographies(data: Path) -> Iterator[Passage]:
    """A passage's id is its article's id and its line, from 0."""
    with gzip.open(data / "wikipedia_sample" / "biographies.jsonl.gz", "rt", encoding="utf-8") as lines:
        for article in map(json.loads, lines):
            for number, text in enumerate(article["text"].split("\n")):
                if text.strip():
                    yield Passage(text, topic=article["title"], source="biographies", id=f"{article['id']}:{number}")
