import gzip
import json

import pytest

from factloom import FactloomError, KnowledgeBase, Passage
from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.tuples import MAIN, OBJECT, SIBLING
from factloom.extractors.tagger.wording import word_fact
from factloom.records import Part
from factloom.training.alignment import align, anchor
from factloom.training.labels import read_labels


def fact(subject, relation, object_=""):
    return {"subject": subject, "relation": relation, "object": object_}


def test_a_label_lands_on_the_copy_of_its_words_that_stands_together():
    reading = Reading.of(Passage("The pool is closed. The spa is open late.", question="Is the spa open?"))
    parts = align(reading, fact("spa", "is open", "late")).parts
    assert [reading.words[part[0]].start for part in parts[:3]] == [24, 28, 36]


def test_facts_that_share_an_object_get_an_anchor_each():
    reading = Reading.of(Passage("It charges and syncs phones.", question="What does it do?"))
    anchored = anchor([align(reading, fact("@", verb, "phones")) for verb in ("charges", "syncs")])
    assert [(reading.lower[position], kind) for position, kind in anchored] == [("phones", MAIN), ("syncs", SIBLING)]


def test_broken_rows_are_named_and_the_others_are_read(tmp_path):
    pair = {"question": "Parking?", "answer": "Yes."}
    rows = [
        json.dumps({**pair, "facts": [fact("@", "[has]", "parking")]}),
        "{",
        json.dumps(pair),
        json.dumps({**pair, "facts": [fact("@", "[has]", "garage")]}),
        json.dumps({**pair, "facts": [fact("@", " ")]}),
        "",
        json.dumps({**pair, "facts": []}),
    ]
    path = tmp_path / "labels.jsonl.gz"
    path.write_bytes(gzip.compress("\n".join(rows).encode("utf-8-sig")))
    broken = []
    assert [len(pair.tuples) for pair in read_labels(path, broken.append)] == [1, 0]
    assert [error.row for error in broken] == [2, 3, 4, 5]
    assert '"garage"' in str(broken[2])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FactloomError, match=r"absent\.jsonl: .*No such file"):
        list(read_labels(tmp_path / "absent.jsonl", print))


def test_in_prose_a_second_verb_holds_the_whole_list_of_objects():
    reading = Reading.of(Passage("The dock charges and syncs phones and tablets."))
    facts = [
        align(reading, fact("dock", verb, thing)) for verb in ("charges", "syncs") for thing in ("phones", "tablets")
    ]
    objects = {reading.lower[at]: own.parts[OBJECT] for (at, _), own in anchor(facts, prose=True).items()}
    assert objects["syncs"] == objects["phones"] + objects["tablets"]


def test_verdicts_become_labels_and_an_irrelevant_fact_is_no_error(tmp_path):
    faq = tmp_path / "faq.csv"
    faq.write_text(
        "question,answer\nIs there a pool?,No. The sauna closes at 9 pm.\nCan I smoke?,No.\nIs there a gym?,Yes.\n"
    )
    with KnowledgeBase(tmp_path / "kb.db") as base:
        base.add(faq, topic="Harbour Inn")
        ids = {stored.object or stored.relation.lower(): stored.id for stored in base.facts()}
        base.reject(ids["pool"], irrelevant=True)
        base.reject(ids["9 pm"])
        base.accept(ids["can smoke"])
    pairs = read_labels(tmp_path / "kb.db", pytest.fail)
    labels = [[str(word_fact(pair.reading, own, 1, Part("@"))) for own in pair.tuples] for pair in pairs]
    assert labels == [["@ | has | pool | not"], ["you | Can smoke | not"]]
