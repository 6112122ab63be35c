import json
import os
import runpy
from pathlib import Path

import pytest
from typer.testing import CliRunner

from factloom import KnowledgeBase, Passage
from factloom.cli import app

NOTATION = runpy.run_path(str(Path(__file__).parents[1] / "kb" / "notation.py"))


@pytest.fixture(scope="session")
def facts():
    """Facts from lines in the notation. A line may begin with its topic: `Inn: @ | has | gym`."""

    def parsed(*lines, topic="Trade"):
        found = []
        for row, line in enumerate(lines):
            named, _, rest = line.partition(": ") if ": " in line.partition("|")[0] else (topic, "", line)
            passage = Passage(rest, topic=named, source="notes", id=str(row))
            found += [NOTATION["parse"](passage, one) for one in rest.split(";;")]
        return found

    return parsed


@pytest.fixture
def kb(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with KnowledgeBase("kb.db") as base:
        yield base


@pytest.fixture
def mine(kb, monkeypatch):
    """Run `factloom mine`, and give the lines that it prints."""
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def invoke(*arguments, status=0, given=None):
        result = CliRunner().invoke(app, ["mine", *map(str, arguments)], given, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return [json.loads(line) for line in result.stdout.splitlines()]

    return invoke
