import random
from pathlib import Path

import numpy as np
import pytest

from factloom import FactloomError
from factloom.extractors.relevance.embeddings import Embeddings
from factloom.kb.records import GRADES
from factloom.kb.review.agreement import krippendorff_alpha


@pytest.fixture
def ids(tell):
    return [fact.id for fact in tell(*(f"@ | has | room {number}" for number in range(30)))]


def cast(kb, fact, **votes):
    for reviewer, grade in votes.items():
        kb.review.vote({fact: grade}, reviewer)
    return kb.fact(fact).verdict, kb.fact(fact).grade


def test_each_grade_accepts_or_rejects_and_stays_apart(kb, ids):
    outcomes = [cast(kb, fact, a=grade) for fact, grade in zip(ids, GRADES, strict=False)]
    assert outcomes == list(zip(["rejected", "rejected", "accepted", "accepted"], GRADES, strict=True))
    assert [fact.id for fact in kb.facts(grade="irrelevant")] == [ids[1]]
    with pytest.raises(FactloomError, match="no grade"):
        kb.review.vote({ids[5]: "relevant", ids[6]: "fine"})
    assert kb.fact(ids[5]).grade is None


def test_a_fact_waits_for_as_many_reviewers_as_the_redundancy(kb, ids):
    kb.review.configure(redundancy=3)
    cast(kb, ids[0], a="wrong")
    assert cast(kb, ids[0], a="concrete", b="wrong") == ("unreviewed", None)  # a's second vote replaces the first
    assert [kb.review.queue(name)[0].id == ids[0] for name in "abc"] == [False, False, True]
    assert (kb.review.count("a"), kb.review.count("c")) == (29, 30)
    assert cast(kb, ids[0], c="concrete") == ("accepted", "concrete")
    assert next(kb.review.polls()).consensus == pytest.approx(2 / 3)


def test_the_sides_are_counted_before_the_grades_and_a_tie_waits(kb, ids):
    kb.review.configure(redundancy=4)
    assert cast(kb, ids[0], a="relevant", b="concrete", c="wrong", d="wrong") == ("unreviewed", None)
    assert cast(kb, ids[0], e="concrete") == ("accepted", "concrete")


def test_lowering_the_redundancy_settles_and_raising_it_reopens_nothing(kb, ids):
    kb.review.configure(redundancy=3)
    cast(kb, ids[0], a="relevant", b="relevant")
    cast(kb, ids[1], a="wrong", b="wrong", c="wrong")
    kb.review.configure(redundancy=5)
    assert kb.fact(ids[1]).verdict == "rejected"
    kb.review.configure(redundancy=2)
    assert kb.fact(ids[0]).verdict == "accepted"


def test_a_ruling_needs_no_votes(kb, ids):
    kb.review.configure(redundancy=3)
    kb.reject(ids[0], irrelevant=True)
    assert cast(kb, ids[0], a="relevant") == ("rejected", "irrelevant")


def test_one_accurate_reviewer_outweighs_two_poor_ones(kb, ids):
    kb.review.configure(redundancy=3, min_accuracy=0)
    assert cast(kb, ids[0], good="wrong", poor="relevant", worse="relevant") == ("accepted", "relevant")
    kb.review.set_tests(*ids[1:4], grade="relevant", reviewer="owner")
    for fact in ids[1:4]:
        assert cast(kb, fact, good="concrete", poor="wrong", worse="irrelevant") == ("accepted", "relevant")
    assert kb.fact(ids[0]).verdict == "rejected"
    weights = {one.name: (one.accuracy, one.weight) for one in kb.review.reviewers()}
    assert weights == {"good": (1, 0.8), "poor": (0, 0.2), "worse": (0, 0.2), "owner": (None, 0.5)}


def test_the_votes_of_one_who_fails_the_tests_stop_counting_until_the_tests_are_dropped(kb, ids):
    kb.review.set_tests(*ids[1:4], grade="wrong", reviewer="owner")
    assert cast(kb, ids[0], a="relevant")[0] == "accepted"
    kb.review.vote(dict.fromkeys(ids[1:4], "relevant"), "a")
    assert (kb.fact(ids[0]).verdict, kb.review.summary().distrusted) == ("unreviewed", ("a",))
    with pytest.raises(FactloomError, match="missed too many"):
        kb.review.correct(ids[5], {"negated": True}, "a")
    kb.review.drop_tests(*ids[1:4])
    assert [kb.fact(fact).verdict for fact in ids[:2]] == ["accepted", "rejected"]


def test_a_new_ruling_changes_a_test_questions_answer(kb, ids):
    kb.review.set_tests(ids[0], grade="wrong", reviewer="owner")
    cast(kb, ids[0], a="relevant")
    kb.accept(ids[0], reviewer="owner")
    assert {one.name: one.accuracy for one in kb.review.reviewers()}["a"] == 1


def test_test_questions_come_first_and_then_one_in_ten(kb, ids):
    kb.review.set_tests(*ids[:6], grade="relevant", reviewer="owner")
    shown = []
    while found := kb.review.queue("a"):
        shown.append(found[0].id)
        cast(kb, found[0].id, a="relevant")
    assert [place for place, fact in enumerate(shown) if fact in ids[:6]] == [0, 1, 2, 10, 20]


def test_undo_takes_back_ones_own_stroke_and_nobody_elses(kb, ids):
    mine = kb.review.vote(dict.fromkeys(ids[:3], "wrong"), "a")[0].verdict
    cast(kb, ids[0], b="relevant")
    with pytest.raises(FactloomError, match="b has no verdict"):
        kb.review.take_back(mine, "b")
    assert kb.review.take_back(mine, "a") == ids[:3]
    assert [kb.fact(fact).verdict for fact in ids[:3]] == ["accepted", "unreviewed", "unreviewed"]


def test_with_several_reviewers_a_correction_is_one_vote(kb, ids):
    kb.review.configure(redundancy=2)
    new = kb.review.correct(ids[0], {"object": "gym"}, "a").fact
    assert [kb.fact(fact).verdict for fact in (ids[0], new)] == ["unreviewed", "unreviewed"]
    assert (cast(kb, ids[0], b="wrong")[1], cast(kb, new, b="relevant")[1]) == ("wrong", "relevant")


@pytest.mark.parametrize("seed", range(4))
def test_what_is_stored_is_what_the_log_gives_afresh(kb, ids, seed):
    chance, strokes = random.Random(seed), []
    kb.review.configure(redundancy=chance.choice([1, 2, 3]), min_accuracy=0.5)
    kb.review.set_tests(*ids[:5], grade="relevant", reviewer="owner")
    for _ in range(150):
        if strokes and chance.random() < 0.2:
            kb.review.take_back(*strokes.pop(chance.randrange(len(strokes))))
        else:
            name = chance.choice("abcd")
            strokes.append((kb.review.vote({chance.choice(ids[:14]): chance.choice(GRADES)}, name)[0].verdict, name))
    before = [kb.fact(fact) for fact in ids]
    kb.review.configure(min_accuracy=0.5 - 1e-9)  # which decides every fact again
    assert [kb.fact(fact) for fact in ids] == before


def test_alpha_by_hand_and_by_the_definition():
    assert krippendorff_alpha(["aa", "bb", "ab", "c"]) == pytest.approx(1 - (2 / 6) / (18 / 30))
    assert (krippendorff_alpha(["aa", "bbb"]), krippendorff_alpha(["aa", "b"])) == (1, None)
    chance = random.Random(0)
    units = [chance.choices("abc", [5, 2, 1], k=chance.randint(2, 5)) for _ in range(40)]
    pooled = [value for unit in units for value in unit]
    within = sum((a != b) / (len(unit) - 1) for unit in units for a in unit for b in unit)
    between = sum(a != b for a in pooled for b in pooled) / (len(pooled) - 1)
    assert krippendorff_alpha(units) == pytest.approx(1 - within / between)


def test_agreement_leaves_out_test_questions_and_lone_verdicts(kb, ids):
    kb.review.configure(redundancy=2)
    kb.review.set_tests(ids[0], grade="wrong", reviewer="owner")
    for fact, (a, b) in zip(ids, [GRADES[1:3], GRADES[:2], GRADES[2:]], strict=False):
        cast(kb, fact, a=a, b=b)
    cast(kb, ids[9], a="wrong")
    found = kb.review.agreement()
    assert (found.facts, found.on_accepting, found.on_grades) == (2, 1, 0)


def test_erasing_leaves_no_trace_in_what_review_stores(kb, tell):
    tell("@ | has | gym")
    secret = tell("@ | has | zeppelin", topic="Lodge")[-1]
    kb.review.set_tests(secret.id, grade="relevant", reviewer="owner")
    cast(kb, secret.id, a="wrong")
    kb.review.use(Embeddings("transe", ("@", "zeppelin"), ("have",), np.eye(2), np.ones((1, 2))))
    kb.remove(topic="Lodge")
    assert b"zeppelin" not in Path("kb.db").read_bytes()
    assert (kb.review.tests(), kb.review.reviewers(), kb.review.settings().ranker) == ([], [], "light")
