"""`factloom train neuron`, and what it stands on."""

import json
from dataclasses import replace

import pytest
import torch
from typer.testing import CliRunner

import factloom
from factloom.cli import app
from factloom.errors import InputError
from factloom.extractors.neuron.grammar import SYMBOLS
from factloom.extractors.neuron.model import Model
from factloom.training.labels import read_labels
from factloom.training.neuron import analysis
from factloom.training.neuron.instances import from_labels
from factloom.training.neuron.presets import PRESETS
from factloom.training.neuron.run import train
from factloom.training.neuron.vectors import first_vectors

QUICK = ["--steps", 2, "--encoder", "none", "--relevance", "none"]


@pytest.fixture(scope="module")
def pairs(toy_labels):
    return from_labels(read_labels(toy_labels, pytest.fail))


def run(*arguments):
    return CliRunner().invoke(app, ["train", "neuron", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("method", ["neuralopenie", "bilstm-crf"])
def test_the_baselines_learn_and_run_as_the_engine(method, pairs, toy_recipe, tmp_path):
    model = train(pairs[:200], pairs[200:220], tmp_path, replace(toy_recipe, method=method))
    assert analysis.precision(model, pairs[220:]) > 0.8
    found = factloom.extract("When does the bar close?", "The bar closes at 7 pm.", engine="neuron", model=tmp_path)
    assert str(found[0]) == "bar | closes at | 7 pm"


def test_a_saved_model_is_the_trained_one_and_a_seed_repeats_it(pairs, toy_recipe, tmp_path):
    recipe, passages = replace(toy_recipe, steps=4), [pair.reading.passage for pair in pairs[:3]]
    first, again = (train(pairs[:40], pairs[40:50], tmp_path, recipe).top(passages) for _ in range(2))
    assert first == again == Model.load(tmp_path).top(passages)
    assert first != train(pairs[:40], [], tmp_path, replace(recipe, seed=1)).top(passages)


def test_the_papers_preset_trains(pairs, toy_recipe, tmp_path):
    losses = []
    recipe = replace(toy_recipe, preset=replace(PRESETS["paper"], batch=4), steps=2)
    model = train(pairs[:4], [], tmp_path, recipe, lambda _step, _steps, loss: losses.append(loss))
    assert len(losses) == 2 and len(model.network.decoder) == 3
    assert [PRESETS["paper"].pace(done) for done in (0, 0.49, 0.5, 0.6)] == pytest.approx([1, 1, 0.7, 0.49])


def test_labels_with_a_broken_row_train_and_exit_with_3(toy_labels, tmp_path):
    (tmp_path / "labels.jsonl").write_text(toy_labels.read_text().replace("\n", "\r\n") + "{oops\n", "utf-16")
    result = run(tmp_path / "labels.jsonl", "-o", tmp_path / "model", *QUICK, "--beam", 7)
    assert result.exit_code == 3
    assert "row 257" in result.output and "256 tuples" in result.output
    assert Model.load(tmp_path / "model").search.beam == 7


def test_unlabelled_pairs_are_bootstrapped_and_ranked(tmp_path):
    rows = [f"Can I park my {thing}?;Parking is free." for thing in ("car", "van", "bike")] + ["Is parking free?;No"]
    (tmp_path / "faq.csv").write_text("\n".join(["Question;Answer", *rows]))
    arguments = [tmp_path / "faq.csv", "-o", tmp_path / "model", *QUICK[:4], "--workers", 1]
    with pytest.raises(InputError, match="lower --min-count"):
        run(*arguments, "--min-count", 4)
    assert "all are taught" in run(*arguments, "--relevance", "none").output
    result = run(*arguments, "--min-count", 3)
    assert result.exit_code == 0 and "1 seed and 4 instances" in result.output
    assert Model.load(tmp_path / "model").ranker.entities == ("free", "park")


def test_it_overwrites_no_other_files_and_needs_facts(toy_labels, tmp_path):
    (tmp_path / "none.jsonl").write_text(json.dumps({"question": "Hi?", "answer": "Hi.", "facts": []}))
    with pytest.raises(InputError, match="empty folder"):
        run(toy_labels, "-o", tmp_path, *QUICK)
    with pytest.raises(InputError, match="nothing to learn"):
        run(tmp_path / "none.jsonl", "-o", tmp_path / "model")


@pytest.mark.parametrize(
    "text",
    [
        "pool 1 -1\ngym -1 1\nspa 5 5\n",
        "\ufeff3 2\r\npool 1 -1 \r\n\r\nGym -1 1\r\nPool 9 9\r\npool a@b.c 7 7\r\n",
        "Pool\t9\t9\npool\t1\t-1\ngym\t-1\t1",
    ],
)
def test_word_vectors_come_from_a_glove_file(text, tmp_path):
    (tmp_path / "glove.txt").write_bytes(text.encode())
    vectors = first_vectors([*SYMBOLS, "3", "gym", "pool"], 2, tmp_path / "glove.txt")
    assert torch.equal(vectors[-2:], torch.tensor([[-0.5, 0.5], [0.5, -0.5]]))


@pytest.mark.parametrize(
    ("text", "problem"), [("pool 1 2\ngym 1\n", "row 2"), ("pool nan 1", "row 1"), ("spa 1 2", "none of the")]
)
def test_a_bad_file_of_vectors_is_named(text, problem, tmp_path):
    (tmp_path / "glove.txt").write_text(text)
    with pytest.raises(InputError, match=problem):
        first_vectors([*SYMBOLS, "gym", "pool"], 2, tmp_path / "glove.txt")


def test_the_two_encoders_vectors_part_and_are_drawn(tiny_neuron, pairs, tmp_path):
    vectors = analysis.word_vectors(Model.load(tiny_neuron), [pair.reading.passage for pair in pairs])
    assert "sauna" in vectors.words and (vectors.cosines < 0.9999).all()
    analysis.draw_vectors(vectors, tmp_path / "words.svg")
    assert "sauna" in (tmp_path / "words.svg").read_text()
