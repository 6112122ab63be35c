import asyncio
import json
import sys

import pytest
from mcp import Client, StdioServerParameters
from typer.testing import CliRunner

import factloom
from factloom.cli import app
from factloom.integrations.mcp import make_server


def asked(server, *calls):
    """Each call's answer, or its error's text."""

    async def talk():
        async with Client(server) as client:
            return [await client.call_tool(name, arguments) for name, arguments in calls]

    return [one.content[0].text if one.is_error else one.structured_content for one in asyncio.run(talk())]


@pytest.fixture
def ask(kb):
    def call(name, published=None, **arguments):
        return asked(make_server(published or kb.published(), with_text=True), (name, arguments))[0]

    return call


def test_the_command_serves_a_client_and_changes_nothing(kb, tmp_path):
    kb.close()
    before = (tmp_path / "kb.db").read_bytes()
    command = StdioServerParameters(command=sys.executable, args=["-m", "factloom", "mcp", str(tmp_path / "kb.db")])

    async def talk():
        async with Client(command) as client:
            return (await client.list_tools()).tools, await client.call_tool("search_facts", {"text": "Any pets?"})

    tools, found = asyncio.run(talk())
    assert [tool.annotations.read_only_hint for tool in tools] == [True] * 5
    [fact] = json.loads(found.content[0].text)["facts"]
    assert (fact["sentence"], fact["negated"]) == ("pets are not allowed", True)
    assert fact["evidence"] == [{"source": "faq.csv", "row": "3", "wording": "pets | are allowed | not"}]
    assert (tmp_path / "kb.db").read_bytes() == before


def test_no_tool_tells_what_an_export_withholds(kb, exported, leaks):
    calls = [("list_facts", {}), ("list_topics", {}), ("list_conflicts", {})]
    calls += [("search_facts", {"text": word}) for word in ("casino", "vault", "safe", "Inn Annex", "gym", "sauna")]
    calls += [("get_fact", {"id": number}) for number in (*range(-1, 12), 1 << 70)]
    calls += [("list_facts", {"topic": "Inn Anne"})]
    answers = asked(make_server(kb.published(), with_text=True), *calls)
    assert not leaks(repr(answers)) and "chat.json" not in repr(answers)
    assert {fact["sentence"] for fact in answers[0]["facts"]} == exported
    assert {one["sentence"] for one in answers if isinstance(one, dict) and "sentence" in one} == exported
    assert answers[1]["topics"] == [{"topic": "Inn", "facts": 6}]
    [conflict] = answers[2]["conflicts"]  # that pets are allowed is said only in a chat
    assert [side["sentence"] for side in conflict["sides"]] == ["Inn has gym", "Inn does not have gym"]


def test_a_fact_has_its_qualifiers_and_quotes_its_passage(ask):
    fact = ask("search_facts", text="Is the pool open on Sundays?", topic="inn", limit=1)["facts"][0]
    assert (fact["hedged"], fact["condition"], fact["attribution"]) == (True, "on Sundays", "the porter")
    assert fact["evidence"][0]["question"] == "Well?"
    assert ask("get_fact", id=fact["id"]) == fact | {"next_offset": None}


def test_pages_hold_every_fact_once(ask):
    first = ask("list_facts", limit=4)
    second = ask("list_facts", limit=4, offset=first["next_offset"])
    assert first["facts"] + second["facts"] == ask("list_facts")["facts"] and second["next_offset"] is None
    assert ask("list_topics", containing="lodge")["topics"] == []


def test_a_verdict_counts_at_once_and_the_filters_hold(kb, ask, notation):
    kb.add([factloom.Passage("@ | has | lift", topic="Lodge")], source="lodge", engine=notation)
    accepted, inn = kb.published(verdict="accepted"), kb.published(topic="Inn")
    assert ask("search_facts", accepted, text="lift")["facts"] == []
    kb.accept(lift := kb.search("lift")[0].id)
    assert [fact["id"] for fact in ask("search_facts", accepted, text="lift")["facts"]] == [lift]
    assert "There is no topic 'Lodge'" in ask("list_facts", inn, topic="Lodge")
    assert f"There is no fact {lift}" in ask("get_fact", inn, id=lift)


def test_bad_arguments_get_an_error_and_signs_are_no_operators(ask):
    assert "limit" in ask("list_facts", limit=0)
    assert len(ask("search_facts", text='"gym* NOT (')["facts"]) == 2
    assert ask("search_facts", text="")["facts"] == []


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["lost.db"], "no such knowledge base"),
        (["kb.db", "--topic", "Inns"], "Did you mean"),
        (["kb.db", "--verdict", "rejected"], "Only accepted and unreviewed"),
    ],
)
def test_the_command_fails_before_it_serves(arguments, problem, kb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    error = CliRunner().invoke(app, ["mcp", *arguments]).exception
    assert isinstance(error, factloom.FactloomError) and problem in str(error)
