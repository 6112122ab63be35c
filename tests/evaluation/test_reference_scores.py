"""The scorers against the figures that the official ones gave for stored outputs."""

import json
import re
import runpy
from functools import cache
from pathlib import Path
from random import Random

import pytest

from factloom.evaluation import OIE2016, QA, BenchIE, CaRB

DATA = Path(__file__).parents[3] / "shared/data/openie"
REFERENCE = DATA / "REFERENCE_SCORES.md"
pytestmark = pytest.mark.skipif(not REFERENCE.exists(), reason=f"the benchmarks are not in {DATA}")

FOUR_DECIMALS = 5e-5
ONE_TUPLE = 0.001  # the reference used WordNet's lemmas, and read the systems' native files
OUTPUTS = DATA / "oie2016/system_outputs"


def rows(heading: str) -> list[list[str]]:
    """The rows of the first table after a heading."""
    if not REFERENCE.exists():
        return []
    table = re.search(r"(^\|.*\n)+", REFERENCE.read_text("utf-8").split(heading)[1], re.MULTILINE)[0]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines()[2:]]


def each(heading: str):
    return pytest.mark.parametrize("row", rows(heading), ids=lambda row: f"{row[0].split('/')[-1]} {row[1]}")


@cache
def loaded(kind, gold, match):
    return kind(DATA / gold, match)


def check(result, expected, tolerance):
    figures = [result.precision, result.recall, result.f1, result.auc][: len(expected)]
    assert figures == pytest.approx(list(map(float, expected)), abs=tolerance)


@each("## 1.")
def test_carb(row, tmp_path):
    predicted = DATA / row[0]
    if "gold itself" in row[0]:
        gold = (line.split("\t") for line in (DATA / "carb/gold/test.tsv").read_text("utf-8").splitlines())
        lines = ("\t".join([cells[0], "1", *(cell for cell in cells[1:] if "C: " not in cell)]) for cells in gold)
        (predicted := tmp_path / "gold.txt").write_text("\n".join(lines), "utf-8")
    carb = loaded(CaRB, "carb/gold/test.tsv", "simple" if "simple" in row[1] else "default")
    check(carb.score_file(predicted), row[2:], FOUR_DECIMALS)


@each("## 2.")
def test_carb_variants(row):
    carb = loaded(CaRB, "carb/gold/test.tsv", {"CaRB(1-1)": "one-to-one", "OIE16-C": "oie16"}[row[1]])
    check(carb.score_file(DATA / row[0]), row[2:], FOUR_DECIMALS)


@each("## 3.")
def test_benchie(row):
    match = {"full/slot": "slot", "full/lexical": "lexical", "minimal/slot": "minimal"}[row[1]]
    benchie = loaded(BenchIE, "benchie/benchie_gold_annotations_en.txt", match)
    check(
        benchie.score_file(DATA / "benchie/system_outputs" / row[0]),
        row[3:],
        FOUR_DECIMALS,
    )


@each("### 4a.")
def test_oie2016_original(row):
    benchmark = loaded(OIE2016, "oie2016/benchmark/test.oie", "original")
    check(benchmark.score_file(DATA / row[0].split()[0]), row[2:], ONE_TUPLE)


@each("### 4b.")
def test_oie2016_lexical(row):
    benchmark = loaded(OIE2016, "oie2016/supervised/test.oie.orig", "lexical")
    check(benchmark.score_file(OUTPUTS / row[0]), row[1:], FOUR_DECIMALS)


def test_benchie_divides_into_carbs_two_halves():
    benchie = loaded(BenchIE, "benchie/benchie_gold_annotations_en.txt", "slot")
    assert [len(benchie.only(DATA / f"carb/{half}.txt").items) for half in ("dev", "test")] == [157, 143]


def test_qa_figures_are_those_of_the_independent_scorer(tmp_path):
    """Labels, spoilt at random in every way that the metric notices, stand in for a system."""
    independent = runpy.run_path(str(DATA.parents[1] / "tools/qa_facts.py"))
    gold = DATA.parents[1] / "qa-facts/dev.jsonl"
    pairs, random, facts = independent["read_jsonl"](gold), Random(0), []
    for pair in pairs:
        for label in pair["facts"] + pair["facts_b"][:2]:
            changes = [
                {},
                {"negated": not label["negated"]},
                {"hedged": True, "condition": pair["answer"][:20]},
                {"subject": pair.get("topic") or "it", "about_topic": random.random() < 0.5},
                {"subject": label["object"], "object": label["subject"]},
                {"object": re.sub("[0-9]", "7", label["object"]).replace("day", "week").replace("pm", "am")},
                {"object": f"{label['object']} {label.get('condition', 'not')}", "condition": None},
            ]
            facts.append(label | random.choice(changes) | {"id": pair["id"]})
            if random.random() < 0.2:
                del facts[-1]["negated"]
    (predicted := tmp_path / "facts.jsonl").write_text("\n".join(map(json.dumps, facts)), "utf-8")
    qa = QA(gold)
    result = qa.score_file(predicted)
    ours = {name: counts.figures._asdict() | qa.details(result, name) for name, counts in result.groups().items()}
    ours["all"] = result.figures._asdict() | qa.details(result)
    rounded = {name: {key: round(value, 3) for key, value in row.items()} for name, row in ours.items()}
    assert rounded == independent["score"](pairs, facts)
