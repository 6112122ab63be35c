"""`factloom roles`."""

import json

import pytest
from typer.testing import CliRunner

from factloom.cli import app
from factloom.errors import InputError
from factloom.readers.rolesets import read_rolesets

GIVE = {
    "id": "give.01",
    "name": "hand over",
    "roles": [
        {"n": "1", "f": "PPT", "descr": "the gift"},
        {"n": "2", "f": "GOL", "descr": "who gets it", "verbnet": [["a", "goal"], *[["b", "Recipient"]] * 2]},
    ],
}


def run(*arguments, text=None):
    return CliRunner().invoke(app, ["roles", *map(str, arguments)], input=text)


def roles(text, *options):
    result = run("-", "--lines", *options, text=text)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_frame_has_its_roleset_roles_and_spans():
    text = "The  waiter gave Mary the keys yesterday."
    found = roles(text)
    assert {(row["frame"], row["predicate"], row["roleset"], row["meaning"]) for row in found} == {
        (1, "gave", "give.01", None)
    }
    assert [(row["label"], row["role"], row["question"], row["text"]) for row in found] == [
        ("ARG0", "agent", "Who gave someone something?", "The  waiter"),
        ("ARG2", None, "Who did someone give something?", "Mary"),
        ("ARG1", "theme", "What did someone give someone?", "the keys"),
        ("ARGM-TMP", "time", "When did someone give someone something?", "yesterday"),
    ]
    assert [text[span["start"] : span["end"]] for row in found for span in row["spans"]["text"]] == [
        row["text"] for row in found
    ]


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        ("The straps are made in Portugal.", ["What is made?", "Where is something made?"]),
        ("They don't allow pets.", ["Who does not allow something?", "What does someone not allow?"]),
        ("The cables carry power.", ["What carries something?", "What does something carry?"]),
        ("She'll pick up the parcel.", ["Who will pick something up?", "What will someone pick up?"]),
        ("There is a pool.", ["What is there?"]),
    ],
)
def test_questions_follow_the_verbs_form(text, questions):
    assert [row["question"] for row in roles(text) if row["question"]] == questions


def test_a_frames_file_explains_the_numbered_roles(tmp_path):
    frames = tmp_path / "frames.jsonl"
    frames.write_text(json.dumps(GIVE) + "\r\n\r\n", encoding="utf-8-sig")
    assert [
        (row["meaning"], row["role"], row["description"]) for row in roles("Tom gave Mary a key.", "--frames", frames)
    ] == [
        ("hand over", "agent", None),
        ("hand over", "recipient", "who gets it"),
        ("hand over", "theme", "the gift"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "no roleset"), (json.dumps(GIVE) + "\n{", "row 2"), ('{"id": "a.01", "roles": [3]}', "3 is no role")],
)
def test_a_broken_frames_file_is_refused(content, message, tmp_path):
    (tmp_path / "frames.jsonl").write_text(content)
    with pytest.raises(InputError, match=message):
        read_rolesets(tmp_path / "frames.jsonl")


def test_a_broken_row_is_skipped_with_status_3(tmp_path):
    (tmp_path / "faq.jsonl").write_text('{"question": "Pets?", "answer": "We allow dogs."}\n{"question"\n')
    result = run(tmp_path / "faq.jsonl", "--format", "csv")
    assert result.exit_code == 3
    assert "allow.01" in result.stdout


def test_the_input_is_not_overwritten(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("We allow dogs.")
    assert run(notes, "-o", notes).exit_code == 1
    assert notes.read_text() == "We allow dogs."
