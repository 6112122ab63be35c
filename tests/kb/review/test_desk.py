import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import factloom
from factloom import FactloomError, KnowledgeBase, Part, Span
from factloom.kb.review import bulk
from factloom.kb.review.progress import Band, estimate_precision
from factloom.kb.review.queue import Selection


def objects(facts):
    return [fact.object for fact in facts]


def test_the_queue_is_surest_first_and_can_be_filtered(kb, tell):
    tell("@ | has | gym | p: 0.5", "@ | has | pool | p: 0.9", "@ | has | pool | p: 0.6")
    spa = tell("@ | has | spa | p: 0.7", topic="Lodge")[-1]
    assert objects(kb.review.queue(limit=9)) == ["pool", "spa", "gym"]
    assert objects(kb.review.queue(limit=9, skip=[spa.id])) == ["pool", "gym"]
    for wanted, found in [
        (Selection(topic="lodge"), ["spa"]),
        (Selection(words='"gyms'), ["gym"]),
        (Selection(max_confidence=0.7, min_confidence=0.6), ["spa"]),
        (Selection(min_support=2), ["pool"]),
    ]:
        assert objects(kb.review.queue(wanted=wanted, limit=9)) == found


@pytest.mark.parametrize("topic", [None, "Inn"])
def test_the_next_fact_is_read_from_an_index_and_nothing_is_sorted(kb, tell, topic):
    tell("@ | has | gym")
    db, said = kb._database.connection, []
    db.set_trace_callback(said.append)
    kb.review.queue("a", Selection(topic=topic))
    (select,) = [one for one in said if "f.boost DESC" in one]
    plan = " ".join(row[3] for row in db.execute(f"EXPLAIN QUERY PLAN {select}"))
    assert "facts_waiting" in plan and "ORDER BY" not in plan


def test_a_fact_that_loses_its_evidence_comes_back_to_its_reviewer(kb, write):
    kb.add(write("faq.csv", "@ | has | gym"))
    (gym,) = kb.review.queue("a")
    kb.review.vote({gym.id: "relevant"}, "a")
    kb.add(write("faq.csv", "nothing"))
    assert objects(kb.review.queue("a")) == ["gym"]
    kb.review.vote({gym.id: "relevant"}, "a")
    assert (kb.review.queue("a"), kb.fact(gym.id).verdict) == ([], "accepted")


def test_a_bulk_verdict_touches_only_what_was_previewed(kb, tell, monkeypatch):
    judged, *_ = tell("@ | has | gym", "@ | has | big gym", "@ | has | pool")
    tell("@ | has | secret gym", private=True)
    kb.reject(judged.id)
    wanted = Selection(words="gym")
    seen = kb.review.preview(wanted)
    assert objects(seen.sample) == ["big gym"]
    tell("@ | has | new gym")
    with pytest.raises(FactloomError, match="changed since"):
        kb.review.vote_on_all(wanted, "relevant", seal=seen.seal)
    kb.review.vote_on_all(wanted, "relevant", seal=kb.review.preview(wanted).seal)
    assert objects(kb.facts(verdict="accepted")) == ["big gym", "new gym"]
    with pytest.raises(FactloomError, match="Filter by"):
        kb.review.vote_on_all(Selection(words="?!"), "wrong")
    monkeypatch.setattr(bulk, "MOST", 0)
    with pytest.raises(FactloomError, match="Narrow it"):
        kb.review.vote_on_all(Selection(), "wrong")


def test_labels_hold_the_true_facts_of_passages_that_were_wholly_reviewed(kb, tell):
    text = "@ | has | gym ;; I | am | sorry ;; @ | has | unicorn ;; @ | has | poool ;; a sauna and a pool, a pool"
    gym, sorry, unicorn, typo, spa, _, ghost = tell(text, "@ | has | spa ;; @ | has | bar", "@ | has | ghost", "None.")
    desk, passage = kb.review, gym.evidence[0].passage_id
    desk.vote({gym.id: "concrete", sorry.id: "irrelevant", unicorn.id: "wrong", spa.id: "relevant", ghost.id: "wrong"})
    assert [(one.text, facts) for one, facts in desk.labels()] == [("@ | has | ghost", [])]
    chosen = Span("answer", text.index("pool,"), text.index("pool,") + 4)
    desk.correct(typo.id, {"object": Part("pool", (chosen,))}, spans_in=passage)
    desk.correct(gym.id, {"hedged": True})
    desk.add(passage, {"subject": "Inn", "relation": "offers", "object": "sauna"})
    (read, facts), _ = desk.labels()
    said = {str(fact): [span.slice(read) for span in fact.object.spans] for fact in facts}
    assert said == {
        "Inn | has | gym | maybe": ["gym"],
        "I | am | sorry": ["sorry"],
        "Inn | has | pool": ["pool"],
        "Inn | offers | sauna": ["sauna"],
    }
    assert facts[-1].about_topic and (chosen,) in [fact.object.spans for fact in facts]


def test_an_overruled_fact_is_rejected_and_teaches_nothing(kb, tell):
    (fact,) = tell("@ | has | gym")
    kb.reject(fact.id, overruled=True)
    assert list(kb.facts()) == list(kb.review.labels()) == [] and kb.review.ranker() is None
    progress = kb.review.progress()
    assert (progress.grades["overruled"], [(band.judged, band.unjudged) for band in progress.bands]) == (1, [(0, 1)])
    assert tell("@ | has | gym") == []  # one more voice does not reopen it


def test_an_old_price_is_not_accepted_in_bulk_and_comes_back_with_its_row(kb, write):
    summer, winter = "parking | costs | $12", "parking | costs | $9"
    kb.add(write("faq.csv", summer))
    kb.accept(1)
    kb.add(write("faq.csv", winter))
    kb.review.vote_on_all(Selection(), "relevant")
    assert objects(kb.facts()) == ["$9"]
    kb.review.vote({1: "overruled"})
    assert kb.review.queue() == []
    kb.add(write("faq.csv", summer))
    assert [(fact.object, fact.verdict) for fact in kb.facts()] == [("$12", "accepted")]


def test_an_added_fact_can_be_undone_and_goes_to_recheck_with_its_row(kb, write):
    kb.add(write("faq.csv", "We have a gym."))
    (passage,) = kb.review.barren_passages("faq")
    words = {"subject": "we", "relation": "have", "object": "gym"}
    kb.review.take_back(kb.review.add(passage, words).verdict)
    assert list(kb.facts()) == []
    added = kb.review.add(passage, words).fact
    assert kb.review.sentences(passage) == ["we have gym"]
    kb.add(write("faq.csv", "We have none."))
    assert kb.fact(added).verdict == "recheck"


@pytest.mark.parametrize("span", [("answer", 5, 500), ("answer", -1, 2), ("answer", 3, 3), ("text", 0, 1)])
def test_a_span_outside_its_passage_changes_nothing(kb, tell, span):
    (fact,) = tell("@ | has | gym")
    with pytest.raises(FactloomError, match="code points"):
        kb.review.correct(fact.id, {"object": Part("spa", (Span(*span),))}, spans_in=fact.evidence[0].passage_id)
    assert list(kb.verdicts()) == []


def test_verdicts_reorder_the_queue_and_what_extract_gives(kb, tell):
    lines = ["parking | costs | $9", "@ | is | red", "@ | is | dark red | p: 0.9", "breakfast | costs | $4 | p: 0.6"]
    price, colour, *_ = tell(*lines)
    with pytest.raises(FactloomError, match="nothing to rank by"):
        factloom.extract("Well?", lines[0], kb=kb)
    kb.review.vote({price.id: "relevant", colour.id: "irrelevant"})
    assert objects(kb.review.queue(limit=2)) == ["dark red", "$4"]
    assert factloom.learn_relevance(kb) == 2
    assert objects(kb.review.queue(limit=2)) == ["$4", "dark red"]
    ranked = factloom.extract("Well?", " ;; ".join(lines[2:]), kb="kb.db")
    assert [(fact.object.text, fact.confidence) for fact in ranked] == [("$4", 0.6), ("dark red", 0.9)]
    factloom.learn_relevance(kb, "confidence")
    assert objects(kb.review.queue(limit=2)) == ["dark red", "$4"]


def test_a_ranker_that_cannot_be_trained_does_not_take_over(kb, tell):
    tell("@ | has | gym")
    for name, message in (("transe", "Accept some"), ("best", "no ranker")):
        with pytest.raises(FactloomError, match=message):
            factloom.learn_relevance(kb, name)
    assert kb.review.settings().ranker == "light"


def test_precision_is_not_flattered_by_reviewing_the_sure_facts_first(kb, tell):
    facts = tell(*(f"@ | has | room {number} | p: {0.95 if number < 20 else 0.45}" for number in range(60)))
    assert kb.review.progress().precision is None
    for fact in facts[:20]:
        kb.review.vote({fact.id: "irrelevant"})
    kb.review.vote_on_all(Selection(), "relevant")  # which says nothing of their truth
    found = kb.review.progress("Inn")
    assert (found.waiting, found.grades["irrelevant"], found.grades["relevant"]) == (0, 20, 40)
    assert found.precision.value == pytest.approx((20 + 40 * 0.45) / 60, abs=0.02)


def test_the_interval_holds_the_true_precision_about_as_often_as_it_says():
    chance, held = random.Random(0), 0
    for _ in range(100):
        truths = {
            low: [chance.random() < rate for _ in range(100)] for low, rate in ((0.4, 0.3), (0.7, 0.8), (0.9, 0.9))
        }
        estimate = estimate_precision(tuple(Band(low, low + 0.1, 20, sum(own[:20]), 80) for low, own in truths.items()))
        held += estimate.low <= sum(map(sum, truths.values())) / 300 <= estimate.high
    assert held >= 88


def test_a_file_of_format_1_gets_grades_and_a_queue(kb):
    with closing(sqlite3.connect("old.db")) as db:
        db.executescript((Path(__file__).parents[1] / "format_1.sql").read_text(encoding="utf-8"))
    with KnowledgeBase("old.db") as old:
        assert (old.fact(1).grade, [one.grade for one in old.verdicts()][:2]) == ("relevant", ["relevant", "wrong"])
        assert {fact.id for fact in old.review.queue("new", limit=99)} >= {
            f.id for f in old.facts(verdict="unreviewed")
        }
