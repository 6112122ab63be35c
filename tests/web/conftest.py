import re
import runpy
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from factloom import KnowledgeBase, Passage
from factloom.web.app import create_app
from factloom.web.learning import Learner

NOTATION = runpy.run_path(str(Path(__file__).parents[1] / "kb" / "notation.py"))


@pytest.fixture
def kb(tmp_path):
    with KnowledgeBase(tmp_path / "kb.db") as base:
        yield base


@pytest.fixture
def tell(kb):
    """Add answers, each with one fact in the notation, and give all the facts. The first is the surest."""

    def add(lines, **labels):
        labels = {"question": "Well?", "topic": "Inn"} | labels
        sureness = {text: f" | p: {0.99 - place / 1e5}" for place, text in enumerate(lines)}

        def read(passages, _):
            return ((one, [NOTATION["parse"](one, lines[one.text] + sureness[one.text])]) for one in passages)

        kb.add([Passage(text, **labels) for text in lines], runner=read)
        return list(kb.facts())

    return add


@pytest.fixture
def connect(kb, tmp_path, monkeypatch):
    """Clients of an application in this process, which does not learn."""
    monkeypatch.setattr(Learner, "_work", lambda _: None)
    return lambda token=None: TestClient(create_app(kb, tmp_path / "kb.db", token=token), "http://localhost:8765")


@pytest.fixture
def client(connect):
    with connect() as made:
        yield made


@pytest.fixture
def serve(kb, tmp_path):
    """Start `factloom review` on loopback, and give its process and address."""
    with ExitStack() as stack:

        def start(*options):
            command = [sys.executable, "-m", "factloom", "review", tmp_path / "kb.db", "--port", "0", *options]
            server = stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
            stack.callback(server.terminate)
            return server, re.search(r"http://127\.0\.0\.1\S+", server.stderr.readline())[0]

        yield start
