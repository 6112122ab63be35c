"""`factloom train srl` and `factloom train rnnoie`."""

import json
from itertools import product

import pytest
import torch
from typer.testing import CliRunner

from factloom import Passage
from factloom.cli import app
from factloom.errors import InputError
from factloom.extractors.bilstm import BiLstm
from factloom.extractors.bio import Stretch
from factloom.extractors.folders import claim_folder
from factloom.extractors.registry import load_extractor
from factloom.extractors.srl.frames import label_frames
from factloom.extractors.srl.labeller import Labeller
from factloom.training.sequences.annotations import read_frames, read_tuples

SENTENCES = [["We", verb, "the", noun, "today"] for verb, noun in product(["sold", "took"], ["lamp", "bus"])]
HEADER = "word\thead_pred_id\tlabel\n"


@pytest.fixture(scope="module")
def encoder(toy_encoder):
    return toy_encoder(sorted({word.lower() for own in SENTENCES for word in own}))


def train(engine, labels, encoder, folder, epochs):
    (folder / "labels").write_text(labels)
    arguments = [engine, folder / "labels", "-o", folder / "model", "--encoder", encoder, "--epochs", epochs]
    result = CliRunner().invoke(app, ["train", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return folder / "model"


def test_the_labeller_learns_its_own_labels_and_rolesets(encoder, tmp_path):
    roles = [["ARG3", 0, 1], ["ARG4", 2, 4]]
    rows = [
        {"tokens": own, "frames": [{"predicate": 1, "roleset": f"by.{own[3]}", "args": roles}]} for own in SENTENCES
    ]
    rows.append({"tokens": ["today"], "frames": []})
    labeller = Labeller(train("srl", "\n".join(map(json.dumps, rows)), encoder, tmp_path, 150))
    for noun in ("lamp", "bus"):
        (frame,) = label_frames(Passage(f"We took the {noun} today"), labeller)
        assert frame.roleset == f"by.{noun}"
        assert [(own.label, own.part.text) for own in frame.roles] == [("ARG3", "We"), ("ARG4", f"the {noun}")]


def test_the_tagger_learns_its_own_tuples(encoder, tmp_path):
    tags = ["A0-B", "P-B", "A1-B", "A1-I", "O"]
    blocks = ["".join(f"{word}\t1\t{tag}\n" for word, tag in zip(own, tags, strict=True)) for own in SENTENCES]
    extractor = load_extractor("rnnoie", train("rnnoie", HEADER + "\n".join(blocks), encoder, tmp_path, 30))
    assert [str(fact) for fact in extractor.extract([Passage("We sold the bus today")])[0]] == ["We | sold | the bus"]
    assert extractor.name != load_extractor("rnnoie").name


def test_padding_changes_no_words_state():
    torch.manual_seed(0)
    lstm, states = BiLstm(4, 3, layers=2).eval(), torch.randn(2, 6, 4)
    together = lstm(states, torch.arange(6) < torch.tensor([[6], [2]]))
    assert torch.allclose(together[1, :2], lstm(states[1:, :2])[0], atol=1e-6)


def test_tuples_are_read_as_a_spreadsheet_saves_them(tmp_path):
    text = "Label\tWord\thead_pred_id\nA0-B\tIt\t1\nP-B\truns\t1\n\t\t\n\nO\tIt\t1\nP-B\truns\t1"
    (tmp_path / "tuples").write_text(text, encoding="utf-16", newline="\r\n")
    (sentence,) = read_tuples(tmp_path / "tuples")
    assert sentence.words == ("It", "runs")
    relation = Stretch("V", 1, 2)
    assert [frame.stretches for frame in sentence.frames] == [[Stretch("ARG0", 0, 1), relation], [relation]]


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_frames, '{"tokens": [], "frames": []}', "row 1: it needs"),
        (read_frames, '{"tokens": ["Go"], "frames": [{"predicate": 1, "roleset": "go.01", "args": []}]}', "a frame"),
        (
            read_frames,
            '{"tokens": ["Go"], "frames": [{"predicate": 0, "roleset": "", "args": [["A", 0, 2]]}]}',
            "end <= 1",
        ),
        (read_tuples, "word\tlabel\n", "header"),
        (read_tuples, HEADER + "Go\t0\n", "row 2: it has 2 cells"),
        (read_tuples, HEADER + "Go\t0\tP-B\n\nGo\t1\tP-B\n", "row 4: head_pred_id"),
        (read_tuples, HEADER + "Go\t0\tB-P\n", "the label 'B-P'"),
        (read_tuples, HEADER + "Go\t0\tO\n", "no relation"),
    ],
)
def test_broken_labels_are_refused_with_their_row(read, content, message, tmp_path):
    (tmp_path / "labels").write_text(content)
    with pytest.raises(InputError, match=message):
        list(read(tmp_path / "labels"))


def test_a_folder_of_other_files_is_not_written_to(tmp_path):
    (tmp_path / "model.json").write_text("{}")
    with pytest.raises(InputError, match="empty folder"):
        claim_folder(tmp_path, "srl")
