import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from factloom import FactloomError
from factloom.cli import app


@pytest.fixture
def run(kb, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def invoke(command, *arguments, status=0):
        result = CliRunner().invoke(app, [command, "kb.db", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_add_says_what_it_did(run, write):
    added = run("add", write("inn.csv", "@ | has | gym", "@ | has | pool"))
    assert added.stdout == ""
    assert "from the file's name, 'inn'" in added.stderr and "2 new facts" in added.stderr
    assert run("add", "inn.csv").stderr == "Unchanged: inn.csv.\n"
    run("accept", 2)
    edited = run("add", write("inn.csv", "@ | has | gym")).stderr
    assert "Retired: 1 edited or deleted row, 1 fact" in edited and "Back to review: 1 accepted fact" in edited
    assert [fact["id"] for fact in lines(run("search", "--verdict", "recheck"))] == [2]
    assert "1 fact restored" in run("restore", 2).stderr
    assert lines(run("topics")) == [{"topic": "inn", "facts": 2}]
    assert [(one["name"], one["rows"], one["retired_rows"]) for one in lines(run("sources"))] == [("inn.csv", 1, 1)]
    assert "2 rows and 2 facts erased" in run("remove", "--source", "inn.csv").stderr


def test_exit_status(run):
    Path("faq.csv").write_text("question,answer\nGym?,@ | has | gym\nPool?,a,b\n")
    Path("facts.csv").write_text("subject,relation\npets,sleep\ncats,\n")
    assert "row 3" in run("add", "faq.csv", status=3).stderr
    assert "row 3" in run("load", "facts.csv", "--accept", status=3).stderr
    for usage in (
        ["add", "faq.csv", "--replace", "--append"],
        ["remove"],
        ["restore"],
        ["search", "--verdict", "x"],
        ["search", "--topci", "x"],
    ):
        run(*usage, status=2)
    with pytest.raises(FactloomError, match="no such knowledge base"):
        CliRunner().invoke(app, ["search", "typo.db"], catch_exceptions=False)


def test_search_conflicts_and_verdicts(run, tell):
    tell("@ | has | gym", "@ | has | gym | not", "@ | has | [bold]spa", date="2024-05-01")
    assert len(lines(run("search"))) == 3
    assert [fact["disputed"] for fact in lines(run("search", "-any", "gym?"))] == [True, True]
    table = run("search", "--format", "table").stdout
    assert "[bold]spa" in table and table.count("disputed") == 2
    assert [len(conflict["sides"]) for conflict in lines(run("conflicts"))] == [2]
    rows = csv.DictReader(io.StringIO(run("conflicts", "--format", "csv").stdout))
    assert [(row["conflict"], row["negated"], row["latest"]) for row in rows] == [
        ("1", "false", "2024-05-01"),
        ("1", "true", "2024-05-01"),
    ]
    assert "Inn does not have gym" in run("conflicts", "--format", "table", "--with-text").stdout
    run("reject", 2, "--reviewer", "Ana")
    assert "Inn does not have spa" in run("edit", 3, "--object", "spa", "--negated", "--reviewer", "Ben").stderr
    assert "unreviewed" in run("undo", 2, "--reviewer", "Ana").stderr
    assert [one["reviewer"] for one in lines(run("verdicts"))] == ["Ana", "Ben", "Ben", "Ana"]
    assert "1 fact written" in run("export", "out.csv", "--verdict", "accepted").stderr
    assert "No facts found" in run("search", "helicopter").stderr


def test_extraction_does_not_load_the_knowledge_base():
    check = "import sys, factloom.cli; assert not [m for m in sys.modules if m.startswith(('factloom.kb', 'sqlite3'))]"
    subprocess.run([sys.executable, "-c", check], check=True)
