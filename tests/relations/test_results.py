"""Facts as a table, in a knowledge base, linked to entities, and mapped from open ones."""

import json
from pathlib import Path

import numpy as np
import pytest

from factloom import KnowledgeBase, Passage, relations
from factloom.errors import InputError
from factloom.records import Fact, Part
from factloom.relations import Entities, Entity, Relation, mapping
from factloom.text.words import lower_words

BIOGRAPHY = "Ann Lee was born on 3 May 1950. She never attended Yale University."
FAQ = ("hotel,question,answer", "Inn,Is there a pool?,No.", "Inn,Pets?,Pets are allowed.", "Lodge,Hello?,Hello there.")


def fact(subject, relation, other="", text="", **more):
    passage = Passage(text or f"{subject} {relation} {other}", topic="Inn", source="faq.csv")
    return Fact(Part(subject), Part(relation), Part(other), passage=passage, about_topic=subject == "Inn", **more)


@pytest.fixture
def kb(write):
    with KnowledgeBase("kb.db") as base:
        yield base


@pytest.mark.parametrize(
    ("facts", "cell"),
    [
        ([], ""),
        ([{"negated": True}], "no"),
        ([{}, {"negated": True}], "disputed: yes; no"),
        ([{"hedged": True}], "yes (maybe)"),
        ([{"other": "1950", "negated": True}], ""),
        ([{"other": "1950", "value": "1950"}, {"other": "May 1950", "value": "1950-05"}], "1950-05"),
        ([{"other": "noon"}, {"other": "10 am", "confidence": 0.7}], "disputed: noon; 10 am"),
        ([{"other": "noon", "text": "same"}, {"other": "10 am", "confidence": 0.7, "text": "same"}], "noon"),
    ],
)
def test_a_cell(facts, cell):
    rows = relations.to_table([fact("Inn", "x", **own) for own in facts], [Relation("x", single=True)], ["Inn"])
    assert rows == [{"topic": "Inn", "x": cell}]


def test_the_table_has_a_row_for_every_topic(run, write):
    rows = run(f"extract {write('faq.csv', *FAQ)} --schema hotels --table").rows
    assert [(row["topic"], row["pool"], row["pets allowed"]) for row in rows] == [
        ("Inn", "no", "yes"),
        ("Lodge", "", ""),
    ]


def test_a_subject_that_names_nobody_is_reported(run, write):
    result = run(f"extract {write('a.txt', 'She won the Royal Medal.')} --table")
    assert not result.rows
    assert "1 fact whose subject is only a pronoun" in result.stderr


def test_stored_facts_keep_their_value_and_source_and_follow_their_file(run, write, kb):
    run(f"extract {write('ann.txt', BIOGRAPHY)} --add-to kb.db")
    born, school = kb.facts()
    assert (born.topic, born.sentence) == ("Ann Lee", "Ann Lee has birth date 3 May 1950")
    assert school.sentence == "Ann Lee does not have alma mater Yale University"
    (evidence,) = born.to_dict()["evidence"]
    assert (evidence["value"], evidence["source"], evidence["id"]) == ("1950-05-03", "ann.txt", "1")
    assert "0 new facts" in run("extract ann.txt --add-to kb.db").stderr
    run(f"extract {write('ann.txt', 'It is raining today.')} --add-to kb.db")
    assert not list(kb.facts())


def test_a_value_survives_loading_and_any_edit_but_that_of_its_object(run, write, kb):
    run(f"extract {write('ann.txt', BIOGRAPHY)} -o facts.csv")
    kb.load("facts.csv")
    hedged = kb.edit(next(kb.facts()).id, hedged=True)
    assert {one.fact.value for one in hedged.evidence} == {"1950-05-03"}
    assert [one.fact.value for one in kb.edit(hedged.id, object="1951").evidence] == [None]


def test_stored_facts_read_as_english_and_conflict_with_open_ones(run, write, kb):
    kb.store([fact("Inn", "has", "a pool")], source="open")
    run(f"extract {write('faq.csv', *FAQ)} --schema hotels --add-to kb.db")
    relations.add(kb, [fact("Inn", "ownedBy", "Acme")], source="owners")
    sentences = {str(one) for one in kb.facts()}
    assert sentences >= {"Inn does not have pool [disputed]", "Inn allows pets", "Inn owned by Acme"}


def test_no_input_is_overwritten(run, write):
    write("mine.toml", run("schema people").stdout)
    with pytest.raises(InputError, match="one of the inputs"):
        run(f"extract {write('ann.txt', BIOGRAPHY)} --schema mine.toml -o mine.toml")
    assert "5 relations" in run("schema mine.toml").stderr


@pytest.mark.parametrize(
    ("name", "context", "entity"),
    [
        ("ACME, Inc.", "", "acme"),
        ("MIT", "", "mit"),
        ("Ann M. Lee", "", "ann"),
        ("Ohio University", "", None),
        ("Paris", "", None),
        ("Paris", "He left Texas.", "texas"),
    ],
)
def test_linking(name, context, entity):
    entities = Entities(
        [
            Entity("acme", "Acme"),
            Entity("mit", "Massachusetts Institute of Technology"),
            Entity("ann", "Ann Mary Lee"),
            Entity("osu", "Ohio State University"),
            Entity("france", "Paris", description="capital of France"),
            Entity("texas", "Paris", description="town in Texas"),
        ]
    )
    assert getattr(entities.find(name, context), "id", None) == entity


def test_linked_facts_have_the_tables_names_and_ids(run, write):
    write("entities.csv", "Our people", "ID;Name;Aliases", "Q1;Annabel Lee;Ann Lee|A. Lee")
    run(f"extract {write('ann.txt', BIOGRAPHY)} --entities entities.csv -o out.jsonl")
    row = json.loads(Path("out.jsonl").read_text().splitlines()[0])
    assert (row["subject"], row["subject_id"], row["object_id"]) == ("Annabel Lee", "Q1", None)


class Keywords:
    """An encoder with a dimension for each of a few words."""

    def encode(self, texts):
        rows = np.array([[word in lower_words(text) for word in ("pool", "parking", "checkout")] for text in texts])
        return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1)


def test_open_facts_are_mapped_unless_they_say_something_else(run, kb, monkeypatch):
    monkeypatch.setattr(relations.api, "load_encoder", lambda _: Keywords())
    given = [
        fact("Inn", "has", "pool", negated=True),
        fact("checkout", "is at", "11 am"),
        fact("Inn", "has", "free parking", negated=True),
        fact("parking", "is", "closed"),
        fact("Inn", "has", "garden"),
    ]
    kb.store(given, source="open")
    typed = [Relation("parking", "topic", "yes/no"), Relation("checkout", "topic", "time")]
    mapped = mapping.map_facts(kb.facts(), typed, Keywords())
    assert [(str(one.fact), one.fact.value) for one in mapped] == [("Inn | checkout | 11 am", "11:00")]
    names = "map kb.db --relation has_pool --relation checkout"
    assert run(f"{names} --table").rows == [{"topic": "Inn", "has_pool": "no", "checkout": "11 am"}]
    run(f"{names} --add-to kb.db")
    assert len(run(names).rows) == 2
