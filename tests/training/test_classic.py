import json
from itertools import islice, product, repeat

import pytest
from typer.testing import CliRunner

import factloom
from factloom.cli import app
from factloom.errors import InputError, ModelError
from factloom.training.classic.corpus import Corpus

ROWS = list(product(["Alice", "Robert", "Maria", "David", "Susan", "Peter"], ["Paris", "London", "Berlin", "Madrid"]))
TEXT = "\n\n".join(
    f"{name} opened a shop in {city}. {name} visited {city}. {name}, who visited {city}, bought a red car."
    for name, city in ROWS
)


@pytest.fixture
def train(tmp_path):
    def run(method, *options, text=TEXT):
        (tmp_path / "text.txt").write_text(text)
        arguments = ["train", method, tmp_path / "text.txt", "-o", tmp_path / "model", *options]
        CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        return json.loads((tmp_path / "model/model.json").read_text())["tables"]

    return run


def extracted(text, engine, folder):
    return [str(fact) for fact in factloom.extract(text, engine=engine, model=folder / "model", min_confidence=0)]


def test_reverb_learns_the_long_relations_of_its_text(train, tmp_path):
    assert train("reverb")["relations"] == {"open shop in": len(ROWS)}
    assert extracted("Tom opened two shops in Rome. Tom opened a big shop in Oslo.", "reverb", tmp_path)[-1] == (
        "Tom | opened a big shop in | Oslo"
    )


def test_a_confidence_follows_its_labels(train, tmp_path):
    lines = []
    for (name, city), year in product(ROWS, (1990, 1991, 1992)):
        lines.append(f"In {year} {name} visited {city} .\tvisited\t{name}\t{city}")
        lines.append(f"In {year} he visited {city} with {name} .\tleft\t{name}\t{city}")
    (tmp_path / "gold.tsv").write_text("\n".join(lines))
    weights = train("reverb", "--labels", tmp_path / "gold.tsv")["confidence"]
    assert weights["named subject"] > 0 > weights["pronoun subject"]


def test_ollie_learns_a_pattern_from_a_restated_seed(train, tmp_path):
    patterns = train("ollie")["patterns"]
    assert {"<nsubj verb >dobj", ">relcl verb >dobj"} <= patterns.keys()
    assert "Tom | owns | a mill" in extracted("I met Tom, who owns a mill.", "ollie", tmp_path)


def test_textrunner_learns_from_the_parser(train, tmp_path):
    train("textrunner")
    assert extracted("Tom painted Rome.", "textrunner", tmp_path) == ["Tom | painted | Rome"]


def test_minie_counts_collocations(train, tmp_path):
    assert train("minie")["collocations"] == {"red car": len(ROWS)}
    assert extracted("Tom sold a big red car.", "minie-dictionary", tmp_path) == ["Tom | sold | red car"]


@pytest.mark.parametrize("method", ["textrunner", "ollie"])
def test_too_little_text_is_refused(train, method):
    with pytest.raises(InputError, match="more text"):
        train(method, text="The rain fell.")


def test_another_engines_model_is_not_replaced(train):
    train("reverb", text="Alice visited Paris.")
    with pytest.raises(InputError, match="empty folder"):
        train("ollie")


def test_a_model_that_is_trained_again_is_loaded_again(train, tmp_path):
    for colour in ("red", "big"):
        train("minie", text=TEXT.replace("red car", f"{colour} car"))
        assert extracted("Tom sold a big red car.", "minie-dictionary", tmp_path) == [f"Tom | sold | {colour} car"]


def test_a_folder_of_another_engine_is_named_as_such(train, tmp_path):
    train("minie")
    with pytest.raises(ModelError, match="a model for minie, not for the default engine"):
        extracted("Tom sold a car.", "default", tmp_path)


def test_a_corpus_is_parsed_no_further_than_it_is_read():
    assert len(list(islice(Corpus(repeat("Alice visited Paris.")), 100))) == 100


def test_a_corpus_gives_each_sentence_once_on_every_reading():
    corpus = Corpus(f"Alice visited {number} towns." for number in range(70))
    next(iter(corpus))
    for _ in range(2):
        assert [sentence[2].lower for sentence in corpus] == list(map(str, range(70)))
