"""The scorers against the figures that the official ones gave for stored outputs."""

import re
from functools import cache
from pathlib import Path

import pytest

from factloom.evaluation import OIE2016, BenchIE, CaRB

DATA = Path(__file__).parents[3] / "shared/data/openie"
REFERENCE = DATA / "REFERENCE_SCORES.md"
pytestmark = pytest.mark.skipif(not REFERENCE.exists(), reason=f"the benchmarks are not in {DATA}")

FOUR_DECIMALS = 5e-5
CLOSE = 0.002  # one or two tuples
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
    check(carb.score_file(DATA / row[0]), row[2:], CLOSE if row[1] == "OIE16-C" else FOUR_DECIMALS)


@each("## 3.")
def test_benchie(row):
    match = {"full/slot": "slot", "full/lexical": "lexical", "minimal/slot": "minimal"}[row[1]]
    benchie = loaded(BenchIE, "benchie/benchie_gold_annotations_en.txt", match)
    check(
        benchie.score_file(DATA / "benchie/system_outputs" / row[0]),
        row[3:],
        CLOSE if match == "minimal" else FOUR_DECIMALS,
    )


@each("### 4a.")
def test_oie2016_original(row):
    benchmark = loaded(OIE2016, "oie2016/benchmark/test.oie", "original")
    check(benchmark.score_file(DATA / row[0].split()[0]), row[2:], CLOSE)


@each("### 4b.")
def test_oie2016_lexical(row):
    benchmark = loaded(OIE2016, "oie2016/supervised/test.oie.orig", "lexical")
    check(benchmark.score_file(OUTPUTS / row[0]), row[1:], CLOSE)


def test_benchie_divides_into_carbs_two_halves():
    benchie = loaded(BenchIE, "benchie/benchie_gold_annotations_en.txt", "slot")
    assert [len(benchie.only(DATA / f"carb/{half}.txt").items) for half in ("dev", "test")] == [157, 143]
