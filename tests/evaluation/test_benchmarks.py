"""Worked examples of each benchmark's rules."""

from itertools import product
from random import Random

import pytest

from factloom import Fact, FactloomError, Part, Passage, Span
from factloom.evaluation import OIE2016, QA, BenchIE, CaRB, baseline

ADA = "Ada wrote the first program in 1843 ."
BENCHIE_GOLD = f"""\
sent_id:1\t{ADA}
1--> Cluster 1:
Ada --> wrote --> [the] [first] program [in 1843]
1--> Cluster 2:
Ada --> wrote [the first] program in --> 1843

sent_id:2\tMax , a poet , left .
2--> Cluster 1:
Max --> left --> [early]
"""


def test_carb_gives_part_of_a_point_and_lets_one_tuple_serve_many(write, carb_gold):
    predicted = write("out.txt", f"{ADA}\t0.9\twrote\tAda\tthe program\tin 1843\n")
    default, strict = (CaRB(carb_gold, match).score_file(predicted) for match in ("default", "one-to-one"))
    assert default.precision == strict.precision == 1
    assert default.recall == pytest.approx((6 / 8 + 3 / 4) / 3)
    assert strict.recall == pytest.approx(6 / 8 / 3)
    assert default.auc == pytest.approx(default.recall)


def test_carb_reports_the_best_threshold_and_a_set_one(write, carb_gold):
    lines = ["The pool is not heated.\t0.8\tis not\tThe pool\theated", f"{ADA}\t0.3\tate\tAda\tcake", "Hm\t1\tis\ta\tb"]
    result = CaRB(carb_gold).score_file(write("out.txt", "\n".join(lines)), min_confidence=0.1)
    assert (result.threshold, result.precision, result.unmatched) == (0.8, 1, 1)
    assert result.default.precision == 0.5
    assert result.curve().precision.tolist() == [1, 0.5]


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        ("was\tAda\there", "be\tAda\there", 1),
        ("was\tAda\there", "is\tAda\there", 0),
        ("said\tAda\tit works", "said\tit works\tAda", 1),
        ("knew\tAda\tit works", "knew\tit works\tAda", 1 / 4),
        ("saw\tAda\tMax", "saw\tAda", 0),
        ("left\tAda", "left\tAda\tfor good", 1),
        ("saw\tAda\tMax", "saw\tada\tMax", 2 / 3),
    ],
)
def test_carbs_rules_for_a_pair(write, gold, predicted, expected):
    result = CaRB(write("gold", f"s\t{gold}")).score_file(write("out", f"s\t1\t{predicted}"))
    assert result.precision == pytest.approx(expected)


@pytest.mark.parametrize(
    ("match", "figures"), [("lexical", (1 / 2, 1 / 6)), ("original", (1, 2 / 4)), ("head", (1, 2 / 4))]
)
def test_oie2016(write, match, figures):
    gold = "a\twrote\thas wrote\tAda\tthe code\na\tran\tran\tthe old slow code\tat last\n" + "b\tleft\tleft\tMax\n" * 2
    predicted = write("out", "a\t1\twrote\tAda\tcode\na\t1\tran\tcode\n")
    assert OIE2016(write("gold", gold), match).score_file(predicted).figures[:2] == pytest.approx(figures)


@pytest.mark.parametrize(
    ("match", "figures"), [("slot", (1 / 3, 1 / 3)), ("lexical", (1 / 2, 1 / 3)), ("minimal", (1 / 4, 1 / 3))]
)
def test_benchie_counts_a_second_wording_as_neither_right_nor_wrong(write, match, figures):
    lines = [
        "1\tAda\twrote\tprogram",
        "1\tAda\twrote\tthe program",
        "1\tAda\twrote the\tprogram",
        "1\tAda\twrote\t1843",
    ]
    result = BenchIE(write("gold", BENCHIE_GOLD), match).score_file(write("out", "\n".join([*lines, "9\ta\tb\tc"])))
    assert result.figures[:2] == pytest.approx(figures)
    assert result.auc is None


def test_benchie_drops_an_engines_fact_with_a_word_that_the_sentence_lacks(write):
    benchie = BenchIE(write("gold", BENCHIE_GOLD)).only(write("half", "Max, a poet, left.\n"))
    (passage,) = benchie.passages
    who, poet, left = (Part(passage.text[a:b], (Span("text", a, b),)) for a, b in ((0, 3), (6, 12), (15, 19)))
    facts = [Fact(who, Part("is"), poet, passage=passage), Fact(who, left, passage=passage)]
    assert benchie.score(facts).figures == (1, 1, 1)


def test_benchie_matches_just_the_expansions_of_a_wording(write):
    random = Random(0)
    for _ in range(25):
        runs = [(" ".join(random.choices("ab", k=random.randint(1, 2))), random.random() < 0.6) for _ in range(3)]
        slot = " ".join(f"[{run}]" if optional else run for run, optional in runs)
        choices = product(*([run, ""] if optional else [run] for run, optional in runs))
        expansions = {" ".join(filter(None, choice)) for choice in choices}
        benchie = BenchIE(write("gold", f"sent_id:1\ts\n1--> Cluster 1:\nx --> y --> {slot}"))
        for words in (" ".join(word) for size in range(5) for word in product("ab", repeat=size)):
            fact = Fact(Part("x"), Part("y"), Part(words), passage=Passage("s"))
            assert benchie.score([fact]).recall == (words in expansions)


def test_qa_pools_two_labellings_and_minds_polarity_and_values(write, qa_gold):
    facts = [
        {"id": "gym", "subject": "Harbour Inn", "relation": "has", "object": "a gym"},
        {"id": "gym", "subject": "gym", "relation": "opens at", "object": "6 pm"},
        {"id": "case", "subject": "it", "relation": "is", "object": "waterproof"},
    ]
    qa = QA(qa_gold)
    result = qa.score_file(write("out.jsonl", facts))
    assert result.figures[:2] == (1 / 5, 1 / 4)
    assert qa.details(result)["flipped"] == 1 / 2
    assert qa.score_file(write("out.jsonl", [facts[2] | {"relation": "isn't"}])).precision == 1
    assert baseline(qa, "agreement").figures[:2] == (1, 1 / 2)


def test_baselines(write):
    carb = CaRB(write("gold", "The old inn has a pool .\thas\tThe old inn\ta pool"))
    assert baseline(carb, "naive").f1 == 1
    scores = [baseline(carb, "random", seed=seed).f1 for seed in (*range(20), 0)]
    assert set(scores) == {0, 1} and scores[0] == scores[-1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(write, tmp_path, encoding):
    gold = write("gold", "The café sells crème brûlée\tsells\tThe café\tcrème brûlée\n")
    (tmp_path / "out").write_bytes(
        "\r\nThe café sells crème brûlée\t0,5\tsells\tThe café\tcrème brûlée\t\r\n".encode(encoding)
    )
    result = CaRB(gold).score_file(tmp_path / "out")
    assert (result.f1, result.threshold) == (1, 0.5)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{ADA}\t1\twrote\tAda\n{ADA}\twrote\tAda\tit\n", "row 2: its confidence is 'wrote'"),
        (f"{ADA}\tnan\twrote\tAda\n", "row 1: its confidence"),
        ("a,b,c\n", "row 1: it has too few cells"),
        ("Other\t1\twrote\tAda\n", "none of its facts"),
        ([{"subject": "Ada", "relation": "wrote"}], "--with-text"),
        ([{"text": ADA, "subject": "Ada"}], "lacks a part"),
        ([{"text": ADA, "subject": "Ada", "relation": "wrote", "negated": "false"}], "true or false"),
        (f"{ADA}\t1\twrote\tAda\n" * 1001, "limit of 1,000 facts"),
    ],
    ids=range(8),
)
def test_broken_predictions_are_refused(write, carb_gold, content, message):
    with pytest.raises(FactloomError, match=message):
        CaRB(carb_gold).score_file(write("out", content))


@pytest.mark.parametrize("kind", [CaRB, OIE2016, BenchIE, QA])
@pytest.mark.parametrize("content", ["", "a sentence alone\n", '{"id": 1}\n'])
def test_broken_gold_is_refused(write, kind, content):
    with pytest.raises(FactloomError, match=r"gold\.txt"):
        kind(write("gold.txt", content))


def test_quotes_that_a_spreadsheet_added_are_not_words(write):
    carb = CaRB(write("gold", 's\tis in\tthe " Inn "\tYork , England'))
    assert carb.score_file(write("out", 's\t1\tis in\t"the "" Inn """\t"York , England"')).f1 == 1


def test_a_system_that_found_nothing_scores_nothing(write, carb_gold):
    result = CaRB(carb_gold).score_file(write("out", ""))
    assert (*result.figures, result.auc) == (0, 0, 0, 0)
