from pathlib import Path

import numpy as np
import pytest

from factloom import Fact, FactloomError, Passage
from factloom.mining import Answerer, commonsense, groups, recall, statistics
from factloom.mining.commonsense.normalising import Normal
from factloom.mining.commonsense.readings import Readers
from factloom.records import Part

QUESTIONS = "why can't penguins fly\n\nhow do I cook rice\nWhy do cats purr?\nwhy does a cat purr\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_prints_facts_as_extract_does(mine, encoding):
    Path("asked.txt").write_text(QUESTIONS, encoding, newline="\r\n")
    found = {one["id"]: one for one in mine("commonsense", "asked.txt", "--with-text")}
    assert {row: (one["subject"], one["negated"], one["support"]) for row, one in found.items()} == {
        "1": ("penguins", True, 1),
        "4": ("cats", False, 2),
    }
    assert found["1"]["spans"]["subject"] == [{"field": "question", "start": 10, "end": 18}]
    assert found["1"]["question"] == "why can't penguins fly"


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("list.txt", "1. Why do cats purr?\nQ: why do dogs bark\n", ()),
        ("bare.csv", 'why do cats purr\n"why do dogs bark"\n', ()),
        ("headed.csv", "Asked;Question\n12;why do cats purr\n7;why do dogs bark\n", ()),
        ("log.tsv", "n\tsearch\n12\twhy do cats purr\n7\twhy do dogs bark\n", ("--question-column", "search")),
        ("rows.jsonl", '{"question": "why do cats purr"}\n{"question": "why do dogs bark"}\n', ()),
    ],
)
def test_questions_need_no_answers(mine, name, text, options):
    Path(name).write_text(text)
    found = mine("commonsense", name, *options)
    assert {(one["subject"], one["relation"], one["object"]) for one in found} == {
        ("cats", "purr", ""),
        ("dogs", "bark", ""),
    }


def test_stored_beliefs_wait_for_review_with_their_questions(mine, kb):
    for _ in range(2):
        mine("commonsense", "-", "--add-to", "kb.db", given=QUESTIONS)
    found = {str(fact): fact for fact in kb.facts(verdict="unreviewed")}
    assert [one.fact.passage.question for one in found["penguins cannot fly"].evidence] == ["why can't penguins fly"]
    assert len(found) == 2


def test_erasing_a_source_takes_what_was_mined_from_its_questions(mine, kb):
    for source, question in (("zoo", "Why do zebras have stripes?"), ("farm", "Why do cows eat grass?")):
        passage = Passage("Nobody knows.", question=question, topic="Park")
        kb.store([Fact(Part("nobody"), Part("knows"), passage=passage)], source=source)
    mine("commonsense", "kb.db", "--save")
    assert "zebras have stripes" in map(str, kb.facts())
    kb.remove(source="zoo")
    assert {str(fact) for fact in kb.facts()} == {"nobody knows", "cows eat grass"}
    assert b"zebra" not in Path("kb.db").read_bytes()


def test_a_corpus_raises_what_it_bears_out(tmp_path):
    (corpus := tmp_path / "captions.txt").write_text("A lion hunts a zebra.\n" * 3 + "A tram in the rain.\n" * 30)
    first, second = commonsense([("lions", "hunt", "trams"), ("lions", "hunt", "zebras")], corpora=corpus)
    assert first.normal.object == "zebras" and first.plausibility > second.plausibility + 0.05


def test_labels_train_the_classifier_anew(tmp_path):
    rows = [f"thing{n},{verb},stuff{n},0,{int(verb == 'eat')}" for n in range(40) for verb in ("eat", "sue")]
    (labels := tmp_path / "labels.csv").write_text("\n".join(["subject,predicate,object,negated,label", *rows]))
    found = commonsense([("cows", "sue", "hay"), ("cows", "eat", "hay")], labels=labels, min_confidence=0.5)
    assert [one.normal.predicate for one in found] == ["eat"]
    labels.write_text("\n".join(rows[:4]))
    with pytest.raises(FactloomError, match="at least 10"):
        commonsense([], labels=labels)


def test_what_sounds_likely_to_a_language_model_is_more_plausible(monkeypatch):
    def likelihoods(sentences):
        return [(np.full(4, -3.0 if "hay" in rest else -9.0), 1) for _, rest in sentences]

    readers = Readers(lambda texts: np.zeros((len(texts), 384), np.float32), likelihoods)
    monkeypatch.setattr(Readers, "load", lambda *_: readers)
    first, second = commonsense([("cows", "eat", "clay"), ("cows", "eat", "hay")], semantic=True)
    assert first.normal.object == "hay" and first.plausibility > second.plausibility + 0.1


def test_typical_is_of_the_subject_and_salient_of_the_property():
    given = [("bees", "need", "water")] * 3 + [("bees", "make", "honey"), ("cows", "need", "water")]
    found = {one.normal[::2]: one for one in commonsense(given)}
    water, honey = found["bee", "water"], found["bee", "honey"]
    assert water.typicality > honey.typicality and water.salience < honey.salience == 1
    assert water.typicality + honey.typicality == pytest.approx(1, abs=1e-3)
    assert commonsense(given, order="salience")[0] == honey


def test_grouping_finds_the_blocks_and_lets_a_pair_be_in_two():
    noisy, idle = ("croak at", "howl at", "cry at"), ("sleep in", "talk in", "doze in")
    given = [(who, said, "night") for who in ("fox", "frog", "donkey", "owl") for said in noisy]
    given += [(who, said, "class") for who in ("student", "pupil", "child", "tutor") for said in idle]
    given += [("baby", said, "bed") for said in noisy + idle]
    found = groups(commonsense(given), pair_clusters=2, predicate_clusters=2)
    assert {frozenset(group.predicates) for group in found} == {frozenset(noisy), frozenset(idle)}
    assert all(("baby", "bed") in group.pairs for group in found)
    assert groups(commonsense(given[:1])) == []


def test_statistics_recall_and_answering():
    base = [Normal("fox", "raid", "hen house"), Normal("fox", "has_color", "red"), Normal("owl", "hunt at", "night")]
    assert (statistics(base).tuples_per_subject, statistics(base, ["owls"]).tuples) == (1.5, 1)
    crowd = [("fox", "Foxes are red."), ("fox", "Foxes eat hens"), ("owl", "Owls are red"), ("ant", "Ants are small")]
    assert recall(base, crowd) == (0.25, 0.5)
    scores = Answerer(dict.fromkeys(base, 1.0)).scores(
        "Where would I not want a fox?", ["england", "hen house", "night"]
    )
    assert scores[1] > scores[0] == scores[2] == 0
