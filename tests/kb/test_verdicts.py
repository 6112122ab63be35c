from pathlib import Path

import pytest

from factloom import FactloomError

GYM, POOL, SPA = "@ | has | gym", "@ | has | pool", "@ | has | spa"


def test_verdicts_survive_adding_again_and_a_new_model(kb, write):
    kb.add(write("faq.csv", f"{GYM} ;; {POOL} ;; {SPA}"), topic="Inn")
    gym, pool, _ = kb.facts()
    kb.reject(gym.id, reviewer="Ana")
    kb.accept(pool.id, reviewer="Ben")
    kb.add(write("more.csv", "@ | have | a gym"), topic="Inn")
    kb.add("faq.csv", engine="newer")  # which does not find the pool
    assert [(fact.id, fact.verdict) for fact in kb.facts()] == [(pool.id, "accepted")]
    assert [fact.id for fact in kb.facts(verdict="rejected")] == [gym.id]
    assert [(one.kind, one.reviewer) for one in kb.verdicts()] == [("reject", "Ana"), ("accept", "Ben")]


def test_an_accepted_fact_that_loses_its_evidence_goes_back_to_review(kb, write):
    kb.add(write("faq.csv", GYM))
    (gym,) = kb.facts()
    kb.accept(gym.id)
    assert kb.add(write("faq.csv", "We | have | a gym ;; @ | have | gym"))[0].to_recheck == 0
    assert kb.add(write("faq.csv", POOL))[0].to_recheck == 1
    assert ([fact.id for fact in kb.facts(verdict="recheck")], kb.search("gym")) == ([gym.id], [])
    kb.accept(gym.id)
    assert [fact.verdict for fact in kb.search("gym")] == ["accepted"]


def test_an_edit_replaces_the_fact_and_survives(kb, write):
    kb.add(write("faq.csv", {"question": "Is there a sauna?", "answer": GYM}))
    (old,) = kb.facts()
    new = kb.edit(old.id, object="sauna", negated=True, reviewer="Ana")
    assert (new.sentence, new.verdict, kb.fact(old.id).verdict) == ("it does not have sauna", "accepted", "edited")
    corrected = new.evidence[0].fact
    assert corrected.object.spans[0].slice(corrected.passage) == "sauna"
    kb.add("faq.csv", engine="newer")
    assert [fact.id for fact in kb.facts()] == [new.id]
    kb.add(write("faq.csv", POOL))
    assert kb.fact(new.id).verdict == "recheck"


def test_an_edit_of_the_wording_alone_keeps_the_id(kb, tell):
    (old,) = tell("@ | has | wifi", "@ | has | wifi")
    assert kb.edit(old.id, object="Wi-Fi").id == old.id
    (fact,) = tell("@ | has | wifi")
    assert (fact.object, fact.support, fact.verdict) == ("Wi-Fi", 3, "accepted")


def test_an_edit_can_join_another_fact(kb, tell):
    typo, right = tell("@ | has | gmy", GYM)
    joined = kb.edit(typo.id, object="gym")
    assert (joined.id, joined.support) == (right.id, 2)


@pytest.mark.parametrize("half", ["old", "new"])
def test_undoing_either_half_of_an_edit_undoes_both(kb, tell, half):
    (old,) = before = tell(GYM)
    new = kb.edit(old.id, object="spa")
    kb.undo(old.id if half == "old" else new.id)
    assert (list(kb.facts()), list(kb.facts(retired=True))) == (before, [])
    log = [(one.kind, one.undone) for one in kb.verdicts()]
    assert log == [("edit", True), ("accept", True), ("undo", False), ("undo", False)]
    with pytest.raises(FactloomError, match="no fact"):
        kb.accept(new.id)


def test_undo_steps_back_through_the_log(kb, tell):
    (fact,) = tell(GYM)
    kb.accept(fact.id)
    kb.reject(fact.id)
    assert [kb.undo(fact.id).verdict for _ in range(2)] == ["accepted", "unreviewed"]
    with pytest.raises(FactloomError, match="no verdict"):
        kb.undo(fact.id)


def test_a_wrong_request_changes_nothing(kb, tell):
    (fact,) = tell(GYM)
    for changes in ({}, {"subject": " "}, {"colour": "red"}, {"negated": "yes"}, {"object": "\ud800"}):
        with pytest.raises(FactloomError):
            kb.edit(fact.id, **changes)
    with pytest.raises(FactloomError, match="no fact"):
        kb.accept(fact.id, 10**30)
    assert list(kb.verdicts()) == []


def test_verdicts_can_be_given_while_going_through_the_facts(kb, tell):
    tell(GYM, POOL)
    for fact in kb.facts():
        kb.accept(fact.id)
    assert len(list(kb.facts(verdict="accepted"))) == 2


def test_verdicts_follow_their_rows_when_the_topic_is_renamed(kb, write):
    kb.add(write("faq.csv", "@ | has | gym ;; @ | has | unicorn", "@ | has | poool", "@ | has | spa"))
    gym, unicorn, pool, _ = kb.facts()
    kb.accept(gym.id, reviewer="Ana"), kb.reject(unicorn.id)
    kb.edit(kb.edit(pool.id, object="pool").id, condition="in May")
    kb.add("faq.csv", topic="Inn")
    assert [(fact.sentence, fact.verdict) for fact in kb.facts()] == [
        ("Inn has gym", "accepted"),
        ("Inn has spa", "unreviewed"),
        ("Inn has pool (in May)", "accepted"),
    ]
    assert [one.reviewer for one in kb.verdicts(next(kb.facts()).id)] == ["Ana"]


def test_a_verdict_does_not_pass_to_another_topic_of_the_file(kb, write):
    inn, lodge = ({"answer": "@ | has | gym", "topic": topic} for topic in ("Inn", "Lodge"))
    other = {"answer": "no fact", "topic": "Inn"}
    kb.add(write("faq.csv", inn, other))
    kb.reject(next(kb.facts()).id)
    kb.add(write("faq.csv", lodge, other))
    assert [(fact.topic, fact.verdict) for fact in kb.facts()] == [("Lodge", "unreviewed")]


def test_words_that_an_edit_took_out_are_not_exported(kb, tell):
    (fact,) = tell("@ | has | gym | by: Jane Doe")
    kb.edit(fact.id, attribution="")
    kb.export("out.jsonl")
    text = Path("out.jsonl").read_text()
    assert "gym" in text and "Jane" not in text
