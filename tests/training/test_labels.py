import gzip
import json

import pytest

from factloom import FactloomError, Passage
from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.tuples import MAIN, SIBLING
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
    with pytest.raises(FactloomError, match=r"absent\.jsonl: No such file"):
        list(read_labels(tmp_path / "absent.jsonl", print))
