import csv
import runpy
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from factloom import KnowledgeBase, Passage, pipeline

NOTATION = runpy.run_path(str(Path(__file__).with_name("notation.py")))


@pytest.fixture
def engines(monkeypatch):
    """The default engine reads the notation; `newer` finds only each answer's first fact."""
    made = {"default": NOTATION["Notation"](), "newer": NOTATION["Notation"](limit=1)}
    real = pipeline._loaded
    monkeypatch.setattr(pipeline, "_loaded", lambda choice: made.get(choice.engine) or real(choice))
    return made


@pytest.fixture
def kb(tmp_path, monkeypatch, engines):
    monkeypatch.chdir(tmp_path)
    with KnowledgeBase("kb.db") as base:
        yield base


@pytest.fixture(scope="session")
def write():
    """Write a CSV file. A row is an answer, or a mapping."""

    def write_rows(name, *rows):
        rows = [{"question": "Well?", **({"answer": row} if isinstance(row, str) else row)} for row in rows]
        with Path(name).open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, list(dict.fromkeys(["question", "answer", *(k for r in rows for k in r)])))
            writer.writeheader()
            writer.writerows(rows)
        return str(name)

    return write_rows


@pytest.fixture
def tell(kb):
    """Add answers about one topic, each from another author, and give all the facts."""
    authors = iter(range(10_000))

    def add(*answers, **labels):
        labels = {"question": "Well?", "topic": "Inn"} | labels
        kb.add([Passage(answer, **{"author": str(next(authors))} | labels) for answer in answers], workers=1)
        return list(kb.facts())

    return add


@pytest.fixture(scope="session")
def statement():
    from factloom.kb.records import Statement

    return lambda line: Statement.of(NOTATION["parse"](Passage(line), line))


@pytest.fixture(scope="session")
def contents():
    """All that a file says, apart from ids and times, after checking that it is sound."""

    def read(path):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        with KnowledgeBase(path) as base, closing(sqlite3.connect(path)) as db:
            db.execute("INSERT INTO words (words) VALUES ('integrity-check')")
            indexed = db.execute("SELECT rowid & 0xffffffff FROM words ORDER BY 1").fetchall()
            assert indexed == db.execute("SELECT id FROM facts WHERE mentions ORDER BY 1").fetchall()
            db.rollback()
            return sorted(
                (f.topic, f.sentence, f.support, f.disputed, f.verdict, sorted(places(f))) for f in base.facts()
            )

    def places(fact):
        return [(one.fact.passage.text, one.fact.passage.id) for one in fact.evidence if not one.retired]

    return read
