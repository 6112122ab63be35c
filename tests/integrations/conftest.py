import runpy
from pathlib import Path

import pytest

from factloom import KnowledgeBase, Passage
from factloom.extractors.registry import ENGINES

NOTATION = runpy.run_path(str(Path(__file__).parents[1] / "kb" / "notation.py"))
ANSWERS = [
    "@ | has | gym",
    "@ | has | gym | not",
    "pets | are allowed | | not",
    "pool | opens at | 7 am | if: on Sundays | maybe | by: the porter",
    "pool | opens at | 7 am | if: in July",
    "@ | has | casino",
]


@pytest.fixture
def notation(monkeypatch):
    """The name of an engine whose answers are facts already."""
    monkeypatch.setitem(ENGINES, "notation", lambda _: NOTATION["Notation"]())
    return "notation"


@pytest.fixture
def kb(tmp_path, notation):
    """Six facts to show, one of them accepted from a chat. The casino is rejected; vault and safe are in chats only."""
    passages = [Passage(text, question="Well?", topic="Inn", author="Mira") for text in ANSWERS]
    chat = {"question": "Well, Quentin here?", "private": True}
    chats = [
        Passage("@ | has | vault ;; pets | are allowed ;; @ | has | sauna ;; @ | has | gym", topic="Inn", **chat),
        Passage("@ | has | safe", topic="Inn Annex", **chat),
    ]
    with KnowledgeBase(tmp_path / "kb.db") as base:
        base.add(passages, source="faq.csv", engine=notation, workers=1)
        base.add(chats, source="chat.json", engine=notation, workers=1)
        ids = {fact.object: fact.id for fact in base.facts()}
        base.reject(ids["casino"])
        base.accept(ids["sauna"])
        yield base


@pytest.fixture
def exported():
    return {
        "Inn has gym",
        "Inn does not have gym",
        "Inn has sauna",
        "pets are not allowed",
        "pool opens at 7 am (on Sundays; maybe; according to the porter)",
        "pool opens at 7 am (in July)",
    }


@pytest.fixture
def leaks():
    """The words in a text that no export of `kb` holds."""
    return lambda text: [word for word in ("casino", "vault", "safe", "Annex", "Quentin", "Mira") if word in text]
