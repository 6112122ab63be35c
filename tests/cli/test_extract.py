import csv
import io
import json
import os
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from factloom import Fact, FactloomError, Part, Span
from factloom.cli import app
from factloom.extractors.registry import ENGINES

FAQ = "id,question,answer\n7,Is there a pool?,Yes\n8,Is there a gym?,\n9,¿Tiene bar?,Sí\n"
BROKEN = FAQ + "10,Is there a spa?,Yes, upstairs\n"
COMMAND = [sys.executable, "-m", "factloom", "extract"]


class Echo:
    """An engine whose one fact is the answer itself."""

    name = "echo"

    def extract(self, passages, min_confidence=None):
        def fact(one):
            return Fact(Part("it"), Part("is"), Part(one.text, (Span(one.text_field, 0, len(one.text)),)), passage=one)

        return [[fact(one)] if one.text else [] for one in passages]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setitem(ENGINES, "echo", lambda _: Echo())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def invoke(content, *arguments, name="faq.csv"):
        if name != "-":
            (tmp_path / name).write_text(content, encoding="utf-8")
        return CliRunner().invoke(app, ["extract", name, "--engine", "echo", *arguments], input=content)

    return invoke


@pytest.mark.parametrize("name", ["faq.csv", "-"])
def test_facts_go_to_standard_output_and_the_summary_to_standard_error(run, name):
    result = run(FAQ, "--topic", "Inn", "--with-text", name=name)
    line = json.loads(result.stdout)
    assert (line["source"], line["id"], line["topic"], line["question"]) == (name, "7", "Inn", "Is there a pool?")
    assert result.exit_code == 0
    assert result.stderr.startswith("3 pairs read, 1 fact found, 0 rows skipped")
    assert "Not English, so no facts: 1 passage.\nTopic: from --topic (3)." in result.stderr


def test_a_broken_row_is_named_and_the_status_is_3(run):
    result = run(BROKEN)
    assert (result.exit_code, len(result.stdout.splitlines())) == (3, 1)
    assert "faq.csv, row 5: it has 4 cells" in result.stderr
    assert "1 row skipped" in result.stderr


@pytest.mark.parametrize(
    "arguments", [["--format", "xml"], ["--workers", "0"], ["--min-confidence", "2"], ["-o", "a.xlsx"]]
)
def test_a_mistake_in_usage_is_status_2(run, arguments):
    assert run(FAQ, *arguments).exit_code == 2


def test_the_outputs_ending_chooses_its_format(run, tmp_path):
    assert run(FAQ, "-o", "facts.csv").stdout == ""
    (row,) = csv.DictReader(io.StringIO((tmp_path / "facts.csv").read_text()))
    assert (row["object"], row["negated"], row["condition"]) == ("Yes", "false", "")
    assert json.loads(row["spans"])["object"] == [{"field": "answer", "start": 0, "end": 3}]


@pytest.mark.parametrize("content", ["name,notes\nAna,None\n", "question,answer\nPool?,Yes, outdoors\n"])
def test_a_failed_run_leaves_the_output_as_it_was(run, tmp_path, content):
    (tmp_path / "facts.jsonl").write_text("earlier")
    assert isinstance(run(content, "-o", "facts.jsonl").exception, FactloomError)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "faq.csv": content,
        "facts.jsonl": "earlier",
    }


def test_the_output_may_not_be_an_input(run, tmp_path):
    (tmp_path / "link.csv").symlink_to("faq.csv")
    assert "one of the inputs" in str(run(FAQ, "-o", "link.csv").exception)
    assert (tmp_path / "faq.csv").read_text(encoding="utf-8") == FAQ


def test_a_cell_that_looks_like_a_formula_stays_text(run):
    (row,) = csv.DictReader(io.StringIO(run("question,answer\nSum?,=1+1\n", "--format", "csv").stdout))
    assert row["object"] == "'=1+1"


@pytest.mark.parametrize("form", ["table", "jsonl", "csv"])
def test_control_characters_are_never_printed_raw(run, form):
    result = run("question,answer\nColour?,\x1b[31m[red]\x9b\u202e\n", "--format", form)
    assert "\\u001b[31m[red]\\u009b\\u202e" in result.stdout


def test_a_fact_that_holds_a_mask_is_dropped(run):
    assert run("question,answer\nMy number?,415 555 0132\n", "--private").stdout == ""


def test_an_error_is_a_message_and_status_1(tmp_path):
    done = subprocess.run([*COMMAND, "missing.csv"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: missing.csv: there is no such file")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(("stop", "status"), [("interrupt", 130), ("close the pipe", 141)])
def test_stopping_early_is_quiet(tmp_path, stop, status):
    (tmp_path / "long.csv").write_text("question,answer\n" + "Does the hotel have a gym?,Yes\n" * 50_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "long.csv", "--min-confidence", "0"], cwd=tmp_path, **pipes) as process:
        assert process.stdout.readline()
        if stop == "interrupt":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", status)


def test_long_work_on_a_terminal_shows_a_bar(tmp_path):
    pty = pytest.importorskip("pty")
    (tmp_path / "faq.csv").write_text(FAQ, encoding="utf-8")
    at_once = "from factloom.cli import job, main; job._QUIET_SECONDS = 0; main()"
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", at_once, "extract", "faq.csv", "-o", "facts.csv"]
    subprocess.run(command, cwd=tmp_path, stderr=terminal, env={**os.environ, "TERM": "xterm"}, check=True)
    shown = b""
    while b"pairs read" not in shown:
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"%" in shown
