import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import factloom

TABLE = {
    "Question": ["Is it waterproof?", "When does the sauna close?", "Is there a gym?"],
    "Answer": ["No.", "It closes at 9 pm.", None],
    "Product": ["Trail Cam", None, "Inn"],
}
MAKERS = [pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table, pa.record_batch]
LIBRARIES = {
    "pandas": (pd.DataFrame, lambda frame: pa.Table.from_pandas(frame).to_pylist()),
    "polars": (pl.DataFrame, pl.DataFrame.to_dicts),
    "pyarrow": (pa.Table, pa.Table.to_pylist),
}


@pytest.mark.parametrize("make", MAKERS)
def test_a_frame_gives_the_facts_of_the_same_table_in_a_file(make, tmp_path):
    pd.DataFrame(TABLE).to_csv(tmp_path / "faq.csv", index=False)
    from_file, from_frame = (
        [fact.to_dict() | {"source": ""} for fact in factloom.extract(given, topic="Spa")]
        for given in (factloom.read(tmp_path / "faq.csv"), make(TABLE))
    )
    assert from_frame == from_file
    assert [(row["id"], row["topic"], row["negated"]) for row in from_frame] == [
        ("1", "Trail Cam", True),
        ("2", "Spa", False),
    ]


def test_pandas_own_values_are_read_as_a_person_would_write_them():
    frame = pd.DataFrame(
        {
            "id": [7.0, 8.0, 9.0, 10.0],
            "question": ["Why?"] * 4,
            "answer": [np.False_, pd.NA, float("nan"), np.array(["One", "Two"])],
            "date": pd.to_datetime(["2026-03-01", None, None, None]),
            0: range(4),
        }
    ).set_index("id")
    assert [(one.id, one.text, one.date) for one in factloom.read(frame)] == [
        ("7", "No", "2026-03-01"),
        ("8", "", None),
        ("9", "", None),
        ("10.1", "One", None),
        ("10.2", "Two", None),
    ]


@pytest.mark.parametrize("make", MAKERS)
def test_rows_keep_their_order_and_numbers_across_batches(make):
    frame = make({"question": ["Why?"] * 2100, "answer": [f"x{number}" for number in range(1, 2101)]})
    assert [(one.id, one.text) for one in factloom.read(frame)] == [(str(n), f"x{n}") for n in range(1, 2101)]


def test_columns_can_be_named_and_unclear_ones_are_refused():
    frame = pd.DataFrame({"asked": ["Why?"], "said": ["So."]})
    assert [one.fields for one in factloom.read(frame, question_column="asked", answer_column="said")] == [
        {"question": "Why?", "answer": "So."}
    ]
    with pytest.raises(factloom.FactloomError, match=r"frame, row 1: found no question or answer .* 'asked', 'said'"):
        list(factloom.extract(frame))
    with pytest.raises(factloom.FactloomError, match="a name for each column"):
        factloom.extract(pd.DataFrame([["Why?", "So."]], columns=["answer", "answer"]))
    assert list(factloom.extract(frame[:0])) == []


def test_errors_on_columns_name_keywords():
    frame = pd.DataFrame({"asked": ["Why?"], "said": ["So."]})
    for options, named in [({}, "question_column and answer_column"), ({"topic_column": "sku"}, "topic_column")]:
        with pytest.raises(factloom.FactloomError, match=f"{named}.*factloom.read") as raised:
            list(factloom.read(frame, **options))
        assert "--" not in str(raised.value)


@pytest.mark.parametrize("kind", [object, "string"])
def test_the_rows_of_pandas_are_pairs(kind):
    frame = pd.DataFrame(TABLE, dtype=kind).set_axis(["question", "answer", "topic"], axis=1)

    def found(given):
        return [(str(fact), fact.passage.topic) for fact in factloom.extract(given)]

    expected = found(frame)
    assert len(expected) == 2 and found(frame.iloc[0]) == expected[:1]
    assert found(frame.to_dict("records")) == found(row for _, row in frame.iterrows()) == expected


def test_a_frame_of_messages_is_a_conversation():
    turns = {"role": ["customer", "agent"], "text": ["Is there a gym? I am kim@example.com", "Yes"]}
    [passage] = factloom.read(pl.DataFrame({"conversation_id": [1, 1], **turns}))
    assert passage.private and "kim@" not in passage.question


def test_a_frame_is_added_to_a_knowledge_base(kb, notation):
    frame = pl.DataFrame({"asked": ["Well?"], "said": ["@ | has | lift"]})
    kb.add(frame, source="lifts", topic="Lodge", engine=notation, question_column="asked", answer_column="said")
    [fact] = kb.facts(topic="Lodge")
    assert (fact.sentence, fact.evidence[0].fact.passage.source) == ("Lodge has lift", "lifts")


def test_frames_with_no_name_neither_replace_each_other_nor_share_a_topic(kb, notation):
    lift, ramp = (pl.DataFrame({"question": ["Well?"], "answer": [f"@ | has | {one}"]}) for one in ("lift", "ramp"))
    for frame in (lift, ramp):
        kb.add(frame, topic="Lodge", engine=notation)
    for options in ({}, {"topic": "Lodge", "replace": True}):
        with pytest.raises(factloom.FactloomError, match="source=NAME"):
            kb.add(ramp, engine=notation, **options)
    found = [(fact.object, fact.evidence[0].fact.passage.source) for fact in kb.facts(topic="Lodge")]
    assert found == [("lift", "frame"), ("ramp", "frame")]


def test_a_frame_that_has_lost_most_rows_is_refused_in_keywords(kb, notation):
    frame = pl.DataFrame({"question": ["Well?"] * 20, "answer": [f"Room {number}." for number in range(20)]})
    kb.add(frame, source="rooms", engine=notation)
    with pytest.raises(factloom.FactloomError, match=r"Give replace=True .* or append=True"):
        kb.add(frame[:2], source="rooms", engine=notation)


@pytest.mark.parametrize("library", LIBRARIES)
def test_extracted_facts_keep_their_qualifiers_and_spans(library, notation):
    kind, rows_of = LIBRARIES[library]
    answer = "pool | opens at | 7 am | not | maybe | if: on Sundays | by: the porter"
    frame = factloom.to_frame(factloom.extract("Well?", answer, engine=notation), library, with_text=True)
    [row] = rows_of(frame)
    assert isinstance(frame, kind)
    assert row["sentence"] == "pool does not open at 7 am (on Sundays; maybe; according to the porter)"
    assert (row["negated"], row["hedged"], row["condition"], row["private"]) == (True, True, "on Sundays", False)
    [span] = json.loads(row["spans"])["object"]
    assert (row[span["field"]][span["start"] : span["end"]], row["topic"]) == ("7 am", None)
    assert factloom.to_frame([], library, with_text=True).shape == (0, len(row))


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_knowledge_base_gives_the_rows_of_its_export(library, kb, tmp_path, exported, leaks):
    kb.export(tmp_path / "out.parquet", with_text=True)
    rows = LIBRARIES[library][1](factloom.to_frame(kb, library, with_text=True))
    assert rows == pl.read_parquet(tmp_path / "out.parquet").to_dicts()
    assert {row["sentence"] for row in rows} == exported and not leaks(repr(rows))


def test_what_cannot_be_a_frame_is_explained(kb, monkeypatch):
    stored = next(kb.facts())
    for given, problem in [(["gym"], "Item 1 is not a fact"), ([stored, stored.evidence[0].fact], "each kind")]:
        with pytest.raises(factloom.FactloomError, match=problem):
            factloom.to_frame(given)
    assert len(factloom.to_frame(stored)) == 1
    with pytest.raises(factloom.FactloomError, match=r"kb\.db.* a KnowledgeBase"):
        factloom.to_frame(Path("kb.db"))
    with pytest.raises(factloom.FactloomError, match="Choose from: pandas"):
        factloom.to_frame([], "excel")
    monkeypatch.setitem(sys.modules, "polars", None)
    with pytest.raises(factloom.FactloomError, match="pip install polars"):
        factloom.to_frame([], "polars")
