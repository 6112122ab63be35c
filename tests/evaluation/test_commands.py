import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from factloom import FactloomError
from factloom.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return [json.loads(line) for line in result.stdout.splitlines()]

    return invoke


def test_an_engine_scores_as_its_own_file_does(run, write, carb_gold):
    write("sentences.txt", "Ada wrote the first program in 1843 .\nThe pool is not heated .\n")
    options = ["--engine", "fast", "--workers", "1"]
    run(
        "extract",
        "sentences.txt",
        "--lines",
        "--with-text",
        "--style",
        "full",
        "--min-confidence",
        "0",
        "-o",
        "f",
        *options,
    )
    stored, engine = run("evaluate", "carb", carb_gold, "f", *options)
    assert 0 < stored["f1"] == engine["f1"] >= engine["default_f1"]
    assert stored["auc"] == engine["auc"]


@pytest.mark.parametrize(
    ("show", "column"),
    [("scores", "f1_low"), ("groups", "group"), ("curve", "threshold"), ("compare", "p_value"),
     ("pooled", "upper_bound"), ("errors", "boundary"), ("mistakes", "answer")],
)  # fmt: skip
def test_each_table(run, write, qa_gold, show, column):
    first = write("a", [{"id": "gym", "subject": "gym", "relation": "opens at", "object": "6 am"}])
    assert column in run("evaluate", "qa", qa_gold, first, write("b", ""), "--show", show, "--intervals")[0]


def test_refusals(run, write, carb_gold):
    predicted = write("out", "")
    with pytest.raises(FactloomError, match="finite population"):
        run("evaluate", "carb", carb_gold, predicted, "--show", "roc")
    with pytest.raises(FactloomError, match="destroy"):
        run("evaluate", "carb", carb_gold, predicted, "--report", carb_gold)
    with pytest.raises(FactloomError, match="Choose from: default, one-to-one"):
        run("evaluate", "carb", carb_gold, predicted, "--match", "head")
    run("evaluate", "carb", carb_gold, status=2)


def test_labels(run, write, tmp_path):
    write("gold.csv", "id,label\n1,yes\n2,no\n3,no\n")
    write("out.csv", "id,label,score\n1,yes,0.9\n2,yes,0.95\n3,no,0.1\n")
    no, yes = run("evaluate", "labels", "gold.csv", "out.csv", "--show", "labels", "--report", "page.html")
    assert (yes["true_negative_rate"], yes["auc"], no["auc"]) == (0.5, 0.5, None)
    assert "<polyline" in (tmp_path / "page.html").read_text("utf-8")
    assert run("evaluate", "labels", "gold.csv", "--baseline", "frequent")[0]["accuracy"] == pytest.approx(2 / 3)


def test_sample_then_judged(run, write):
    write("facts.jsonl", [{"subject": "pool", "relation": "is", "object": "warm", "text": "The pool is warm."}])
    run("evaluate", "sample", "facts.jsonl", "sample.db")
    run("accept", "sample.db", "1")
    assert [(row["depth"], row["precision"]) for row in run("evaluate", "judged", "sample.db")] == [(1, 1)]


def test_scoring_and_the_report_need_no_extra(carb_gold, tmp_path):
    code = f"""
import sys
from factloom.evaluation import CaRB, FactTables, baseline, write_report
carb = CaRB({str(carb_gold)!r})
write_report(FactTables(carb, [baseline(carb, "naive")]), {str(tmp_path / "page.html")!r})
assert not {{"sklearn", "scipy", "matplotlib", "spacy", "torch"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_header_is_no_gold_tuple(run, write, carb_gold):
    headed = write("headed.tsv", "Sentence\trelation\targ1\targ2\n" + carb_gold.read_text())
    rows = "sentence\tconfidence\trelation\nThe pool is not heated .\t1\tis not\tThe pool\theated\n"
    predicted = write("theirs.tsv", rows)
    (row,) = run("evaluate", "carb", headed, predicted)
    assert row["recall"] == pytest.approx(1 / 3, abs=1e-5)


@pytest.mark.parametrize("content", ['[{"subject": "Ada"}]', "source,id,topic,subject\n"])
def test_predictions_in_another_form_are_told_which_to_take(run, write, carb_gold, content):
    with pytest.raises(FactloomError, match="--format jsonl"):
        run("evaluate", "carb", carb_gold, write("theirs.txt", content))


def test_a_mistyped_negative_label_is_refused(run, write):
    gold = write("gold.csv", "id,label\n1,spam\n2,ham\n")
    with pytest.raises(FactloomError, match="Choose from: ham, spam"):
        run("evaluate", "labels", gold, gold, "--negative", "hm")
    run("evaluate", "labels", gold, gold, "--negative", "ham", "--output", "scores.jsonl")
