from pathlib import Path

import pytest

from factloom import FactloomError


def on_disk():
    return b"".join(file.read_bytes() for file in Path().glob("kb.db*")).lower()


@pytest.mark.parametrize("which", [{"source": "./zebra.csv"}, {"topic": "ZEBRA"}])
def test_the_text_is_gone_from_the_file(kb, write, contents, which):
    kb.add(write("inn.csv", "@ | has | gym"))
    before = contents("kb.db")
    kb.add(write("zebra.csv", *({"question": "Quokka?", "answer": f"@ | has | xylophone {n}"} for n in range(300))))
    first, second, *_ = kb.search("xylophone")
    kb.edit(first.id, object="xylophone band")
    kb.undo(kb.edit(second.id, object="xylophone trio").id)
    assert b"quokka" in on_disk()
    assert kb.remove(**which).rows == 300
    assert not [word for word in (b"zebra", b"quokka", b"xylophon") if word in on_disk()]
    assert (contents("kb.db"), list(kb.verdicts())) == (before, [])


def test_a_fact_that_others_support_stays_without_the_erased_words(kb, write):
    kb.add(write("chat.csv", "@ | has | gym | by: Mr Quokka", "@ | has | gym | not"), topic="Inn")
    kb.accept(next(kb.facts()).id)
    kb.add(write("faq.csv", "@ | has | gym"), topic="Inn")
    kb.remove(source="chat.csv")
    assert [(fact.support, fact.disputed, fact.verdict) for fact in kb.facts()] == [(1, False, "accepted")]
    assert b"quokka" not in on_disk()


def test_a_removed_topic_can_be_added_again(kb, write):
    write("all.csv", *({"answer": "@ | has | gym", "topic": topic} for topic in ("Inn", "Lodge")))
    kb.add("all.csv")
    kb.remove(topic="Inn")
    assert kb.topics() == {"Lodge": 1}
    kb.add("all.csv")
    assert kb.topics() == {"Inn": 1, "Lodge": 1}


def test_unknown_names(kb, tell):
    tell("@ | has | gym", topic="Harbour Inn")
    for which, message in [({}, "Name the"), ({"source": "x"}, "no source"), ({"topic": "harbor inn"}, "Harbour Inn")]:
        with pytest.raises(FactloomError, match=message):
            kb.remove(**which)
    assert kb.topics() == {"Harbour Inn": 1}


def test_another_topics_log_is_left_alone(kb, tell):
    (fact,) = tell("@ | has | gym")
    kb.undo(kb.edit(fact.id, object="spa").id)
    tell("@ | has | pool", topic="Lodge")
    log = list(kb.verdicts())
    kb.remove(topic="Lodge")
    assert list(kb.verdicts()) == log
