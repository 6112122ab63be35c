from random import Random

import pytest

from factloom import FactloomError
from factloom.evaluation import (
    CaRB,
    Classification,
    Counts,
    bootstrap,
    label_baseline,
    macro_average,
    micro_average,
    paired_test,
    pooled_figures,
    read_labels,
    score_labels,
    wilson,
)


@pytest.fixture
def scored(write):
    """100 sentences with one gold tuple each. A system lists each sentence's relations, surest first."""
    carb = CaRB(write("gold", "".join(f"s{n}\tright\ta\tb\n" for n in range(100))))

    def score(answers):
        lines = (
            f"s{n}\t{-rank}\t{word}\ta\tb\n" for n, own in enumerate(answers) for rank, word in enumerate(own.split())
        )
        return carb.score_file(write("out", "".join(lines)))

    return carb, score


def test_the_lectures_micro_and_macro_averages():
    relations = [Counts(9, 10), Counts(9, 10), Counts(10, 100)]
    assert round(micro_average(relations).precision, 2) == 0.23
    assert round(macro_average(relations).precision, 2) == 0.63


def test_the_lectures_99_of_100():
    gold = {str(n): "snowball" if n < 99 else "other" for n in range(100)}
    result = label_baseline(gold, "frequent")
    own = result.confusion("snowball")
    assert own == (99, 1, 0, 0)
    assert (*own.counts.figures[:2], own.true_negative_rate, own.false_positive_rate) == (0.99, 1, 0, 1)
    assert result.kappa == pytest.approx(0)


def test_roc_auc_is_the_chance_that_a_positive_outranks_a_negative():
    random = Random(0)
    gold = {str(n): random.choice("ab") for n in range(60)}
    scores = {name: round(random.random() + 0.3 * (label == "a"), 1) for name, label in gold.items()}
    a, b = ([scores[name] for name in gold if gold[name] == label] for label in "ab")
    chance = sum((x > y) + (x == y) / 2 for x in a for y in b) / (len(a) * len(b))
    assert Classification(gold, gold, {"a": scores}).roc("a").auc == pytest.approx(chance)


def test_kappa():
    cells = ["yy"] * 20 + ["yn"] * 5 + ["ny"] * 10 + ["nn"] * 15
    first, second = ({str(n): cell[side] for n, cell in enumerate(cells)} for side in (0, 1))
    assert Classification(first, second).kappa == pytest.approx(0.4)


def test_labels_outside_the_population_or_missing_from_it_are_refused():
    gold = {"1": "born_in", "2": "none"}
    with pytest.raises(FactloomError, match="not the whole population"):
        Classification(gold, gold | {"3": "born_in"})
    with pytest.raises(FactloomError, match="--negative"):
        Classification(gold, {"1": "born_in"})
    assert Classification(gold, {"2": "none"}, negative="none").micro == (0, 0, 0)


def test_label_files(write):
    gold = read_labels(write("gold.jsonl", [{"id": 1, "label": True}, {"id": 2, "label": False}])).labels
    result = score_labels(gold, write("out.csv", "\ufeffRun 3;;\r\nID;Label;Score\r\n\r\n1;TRUE;0,9\r\n2;TRUE;0,6\r\n"))
    assert (result.accuracy, result.scores) == (0.5, {"true": {"1": 0.9, "2": 0.6}})
    with pytest.raises(FactloomError, match="row 3: the id '1' stands twice"):
        read_labels(write("out.csv", "id,label\n1,a\n1,b\n"))


def test_the_bootstrap_interval_is_near_the_binomial_one(scored):
    result = scored[1](["right"] * 70 + ["wrong"] * 30)
    intervals = bootstrap(result)
    assert intervals["precision"] == pytest.approx((0.61, 0.79), abs=0.015)
    assert intervals["auc"].low < result.auc < intervals["auc"].high


def test_the_paired_test_is_near_the_exact_sign_test(scored):
    first, second = (
        scored[1](["right"] * 58 + ["wrong"] * 42),
        scored[1](["wrong"] * 8 + ["right"] * 52 + ["wrong"] * 40),
    )
    comparison = paired_test(first, second, resamples=4000)
    assert comparison.difference == pytest.approx(0.06)
    assert comparison.p_value == pytest.approx(2 * (1 + 10 + 45) / 1024, abs=0.02)  # 8 wins to 2
    assert paired_test(first, first, resamples=50) == (0, (0, 0), 1)


def test_wilsons_interval():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_papers_figures(scored):
    carb, score = scored
    ours = score(["right"] * 50 + ["wrong right"] * 20 + ["wrong wrong right"] * 10)
    theirs = score(["wrong"] * 30 + ["right"] * 30)
    assert pooled_figures(carb, [ours, theirs], k=2) == [(0.5, 50 / 60, 30 / 60, 0.7), (0.3, 30 / 60, 10 / 60, 0.3)]
