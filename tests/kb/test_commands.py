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


def test_rows_that_lack_the_topic_which_others_have_are_warned_of(run, write):
    rows = [{"answer": "@ | has | lid", "sku": sku} for sku in ("A1", "", "")]
    assert "Warning: 2 rows with no topic" in run("add", write("shop.csv", *rows)).stderr
    assert "Warning" not in run("add", write("inn.csv", "@ | has | gym")).stderr


def test_a_limit_keeps_the_surest_conflicts(run, tell):
    tell("@ | has | gym | p: 0.5", "@ | has | gym | not", "@ | has | spa", "@ | has | spa | not")
    assert [one["sides"][0]["object"] for one in lines(run("conflicts", "--limit", 1))] == ["spa"]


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
    assert "no option -o" in run("search", "gym", "-o", "found.csv", status=2).stderr


def test_reviewers_relevance_and_ranked_extraction(run, kb, tell, write):
    def reviewers(command, *arguments):
        return CliRunner().invoke(app, ["reviewers", command, "kb.db", *arguments], catch_exceptions=False)

    tell("parking | costs | $9", "@ | is | red", "@ | has | gym", "@ | has | spa")
    assert "no verdicts" in run("relevance").stderr
    run("accept", 1, "--concrete"), run("reject", 2, "--irrelevant")
    assert [fact["id"] for fact in lines(run("search", "--grade", "irrelevant"))] == [2]
    assert "2 waiting facts" in run("relevance", "--ranker", "light").stderr
    file = write("new.csv", "@ | is | dark red ;; tea | costs | $4 | p: 0.6")
    (best,) = lines(CliRunner().invoke(app, ["extract", file, "--kb", "kb.db", "--top", "1", "--workers", "1"]))
    assert (best["object"], best["confidence"], best["relevance"] > 0.5) == ("$4", 0.6, True)

    assert "needs 2 votes" in reviewers("set", "--redundancy", "2").stderr
    reviewers("add-tests", "1", "--reviewer", "owner")
    assert [fact["grade"] for fact in lines(reviewers("tests"))] == ["concrete"]
    for name in "ab":
        kb.review.vote({1: "relevant", 3: "relevant", 4: "wrong"}, name)
    assert [one["accuracy"] for one in lines(reviewers("list"))][:2] == [1, 1]
    assert lines(reviewers("agreement")) == [{"facts": 2, "on_accepting": 1, "on_grades": 1}]
    assert [one["verdict"] for one in lines(reviewers("votes"))] == ["accepted", "rejected"]
    assert "1 test question dropped" in reviewers("drop-tests", "1", "3").stderr


def test_extraction_does_not_load_the_knowledge_base():
    check = "import sys, factloom.cli; assert not [m for m in sys.modules if m.startswith(('factloom.kb', 'sqlite3'))]"
    subprocess.run([sys.executable, "-c", check], check=True)
