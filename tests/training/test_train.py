"""Training from end to end, on a toy encoder and on the shipped model."""

import json
from pathlib import Path

import pytest
import torch
from typer.testing import CliRunner

import factloom
from factloom.cli import app
from factloom.extractors.tagger.folder import Card
from factloom.training import loop, pruning, run
from factloom.training.labels import read_labels
from factloom.training.network import Network, Shape

THINGS = ["pool", "gym", "spa", "bar", "lift", "garden"]
ROWS = [
    {
        "question": f"Is there a {thing}?",
        "answer": answer,
        "facts": [{"subject": "@", "relation": "[has]", "object": thing, "negated": answer == "No."}],
    }
    for thing in THINGS
    for answer in ("Yes.", "No.")
]


@pytest.fixture(scope="module")
def labels(tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "labels.jsonl"
    path.write_text("\n".join(map(json.dumps, ROWS)))
    return path


@pytest.fixture(scope="module")
def encoder(toy_encoder):
    words = ["is", "there", "a", "yes", "no", "?", ".", *THINGS]
    return str(toy_encoder(words, layers=2, heads=4, neurons=128))


def train(*arguments):
    return CliRunner().invoke(app, ["train", *map(str, arguments)], catch_exceptions=False)


def test_a_model_trained_from_an_encoder_learns_its_labels(labels, encoder, tmp_path):
    settings = ["--epochs", 250, "--learning-rate", 0.003, "--size", 0.6]
    assert train(labels, "-o", tmp_path, "--encoder", encoder, *settings).exit_code == 0
    found = [str(fact) for fact in factloom.extract(ROWS, model=tmp_path)]
    assert found == [f"it | has | {thing}{flag}" for thing in THINGS for flag in ("", " | not")]
    assert 0.45 < pruning.cost(Shape(**Card.read(tmp_path).shape)) / (2 * (3 * 32 + 128)) <= 0.6
    assert str(Path(factloom.__file__).parent).encode() not in (tmp_path / "model.onnx").read_bytes()
    with pytest.raises(factloom.FactloomError, match="already holds a model"):
        train(labels, "-o", tmp_path)


def test_fine_tuning_starts_from_the_shipped_model(labels, tmp_path):
    assert train(labels, "-o", tmp_path, "--epochs", 1, "--learning-rate", 0).exit_code == 0
    pair = "When does the sauna close?", "It closes at 9 pm."
    assert [str(fact) for fact in factloom.extract(*pair, model=tmp_path)] == ["sauna | closes at | 9 pm"]


def test_a_stopped_run_resumes_to_the_same_model(labels, encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    pairs, schedule = list(read_labels(labels, pytest.fail)), loop.Schedule(12, 0.001, size=0.7)
    steps = []

    def stop(step, *_):
        if step == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run.train(pairs, tmp_path / "stopped", encoder, schedule, stop)
    with pytest.raises(factloom.FactloomError, match="other labels or settings"):
        run.train(pairs[1:], tmp_path / "stopped", encoder, schedule, stop)
    assert run.train(pairs, tmp_path / "stopped", encoder, schedule, lambda step, *_: steps.append(step)).resumed
    assert steps == list(range(4, 13))
    run.train(pairs, tmp_path / "whole", encoder, schedule, lambda *_: None)
    assert Card.read(tmp_path / "stopped") == Card.read(tmp_path / "whole")


def test_pruning_units_of_no_worth_changes_no_output():
    torch.manual_seed(0)
    network = Network(Shape(vocabulary=9, positions=9, width=16, head_width=4, heads=[4], neurons=[64])).eval()
    block = network.encoder.blocks[0]
    with torch.no_grad():
        block.mix.weight[:, 4:8] = block.narrow.weight[:, ::2] = 0
    inputs = torch.arange(9)[None], torch.zeros(1, 9, dtype=torch.long), None
    before = network.encoder(*inputs)
    (before * torch.randn_like(before)).sum().backward()
    shape, cuts = pruning.choose_cuts(network.shape, pruning.worth(network), pruning.cost(network.shape) - 44)
    assert (shape.heads, shape.neurons) == ([3], [32])
    pruned = Network(shape).eval()
    pruned.load_state_dict({name: pruning.apply_cut(own, cuts.get(name)) for name, own in network.state_dict().items()})
    assert torch.allclose(pruned.encoder(*inputs), before, atol=1e-5)
