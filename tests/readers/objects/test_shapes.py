import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from saved_forms import json_lines, parquet

from factloom import FactloomError
from factloom.readers.objects import json_stream

PAIR = {"question": "Pool?", "answer": "Yes"}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "document",
    [
        PAIR,
        [PAIR],
        [["Pool?", "Yes"]],
        {"Pool?": "Yes"},
        {"SchemaVersion": 1, "FaqDocuments": [{"Question": "Pool?", "Answer": "Yes", "Attributes": {}}]},
        {"title": "FAQ", "tags": ["a"], "sections": [{"title": "Spa", "questions": [{"q": "Pool?", "a": True}]}]},
        {"title": "FAQ", "text": "Welcome.", "faqs": [PAIR]},
        {"title": "Spa", "content": [PAIR]},
        [{**PAIR, "type": "conversation", "submitter_id": 3}],
        [{"id": 1, "questions": ["Pool?", "Swimming?"], "answer": "Yes"}],
        [{"instruction": "Pool?", "input": "", "output": "Yes", "system": "Be brief."}],
        [{"prompt": "Pool?", "chosen": "Yes", "rejected": "No"}],
        {"@graph": [{"@type": "WebSite"}, {"mainEntity": {"name": "Pool?", "acceptedAnswer": [{"text": "Yes"}]}}]},
    ],
)
def test_shapes_that_hold_a_pair(reading, document, indent):
    assert reading.pairs("faq.json", json.dumps(document, indent=indent)) == [("Pool?", "Yes")]


def test_amazons_several_answers_are_several_pairs_about_the_asin(reading):
    answers = "[{'answerText': u'Yes', 'answererID': u'A1', 'answerTime': u'June 9, 2014'}, {'answerText': u'No'}]"
    line = f"{{'asin': 'B01', 'questions': [{{'questionText': u'Red?', 'answers': {answers}}}]}}\n"
    assert [(one.id, one.topic, one.text, one.author, one.date) for one in reading("qa.json", line)] == [
        ("1.1", "B01", "Yes", "A1", "2014-06-09"),
        ("1.2", "B01", "No", None, None),
    ]


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"question": "Gym?", "ans', "not valid JSON"),
        ('{"question": "Gym?"}', "no answer column"),
        ('{"question": {}, "answer": "No"}', "not text"),
        ("7", "not an object"),
        ("{'question': print('ran')}", "plain Python literal"),
        ('{"question": "Gym?", "answer": "\\ud83d"}', "half a character"),
    ],
)
def test_a_broken_line_costs_only_itself(reading, line, cause, place):
    lines = [json.dumps(PAIR)] * 2
    lines.insert(place, line)
    assert [one.id for one in reading("faq.jsonl", "\n".join(lines))] == [str(n + 1) for n in range(3) if n != place]
    assert cause in str(*reading.errors)


def test_unknown_keys_refuse_the_file_and_can_be_named(reading):
    content = json_lines([{"asked": "Pool?", "told": "Yes"}] * 2)
    with pytest.raises(FactloomError, match=r"'asked', 'told'.*--question-column"):
        reading("faq.jsonl", content)
    assert len(reading("faq.jsonl", content, question_column="asked", answer_column="told")) == 2


def test_a_long_wrapped_list_comes_in_slices_that_keep_the_topic(reading, monkeypatch):
    monkeypatch.setattr(json_stream, "_SLICE_CHARACTERS", 100)
    passages = reading("faq.json", json.dumps({"topic": "Inn", "data": {"first": [PAIR], "faqs": [PAIR] * 20}}))
    assert [(one.id, one.topic) for one in passages] == [(str(n), "Inn") for n in range(1, 22)]
    assert not reading.errors


def test_alpacas_history_and_input_are_read(reading):
    record = {"instruction": "Open?", "input": "The spa", "output": "No", "history": [["Pool?", "Yes"]]}
    assert reading.pairs("alpaca.json", json.dumps([record])) == [("Pool?", "Yes"), ("Open?\nThe spa", "No")]


def test_a_cut_document_is_refused(reading):
    assert "not valid JSON" in reading.refusal("faq.json", json.dumps([PAIR] * 3)[:-9])


def test_parquet_may_hold_conversations(reading):
    chat = {"messages": [{"role": "user", "content": "Pool?"}, {"role": "assistant", "content": "Yes"}]}
    assert reading.pairs("chats.parquet", parquet([chat])) == [("Pool?", "Yes")]


KEYS = "question answer answers questions id topic messages role content comments public requester_id author source"
KEYS += " conversation_parts type ts text thread_ts mainEntity acceptedAnswer name @id created_at conversation_id"
VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1.5, "", "Why?", "user", "assistant", "message", "1.0", "<p>a</p>"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5),
    max_leaves=15,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(values=st.lists(VALUES, max_size=3))
def test_any_shape_gives_text_or_a_message(reading, values):
    with suppress(FactloomError):
        for passage in reading("any.jsonl", json_lines(values)):
            assert isinstance(passage.text, str)
            assert passage.id


@pytest.mark.parametrize(
    "table",
    [
        {"question": ["Pool?", "Gym?"], "answer": ["Yes", "No"], "hotel": ["Inn", "Spa"]},
        {"question": {"0": "Pool?", "1": "Gym?"}, "answer": {"0": "Yes", "1": "No"}, "hotel": {"0": "Inn", "1": "Spa"}},
    ],
)
def test_a_table_held_by_column_keeps_each_answer_with_its_question(reading, table):
    passages = reading("faq.json", json.dumps(table))
    assert [(one.question, one.text, one.topic) for one in passages] == [("Pool?", "Yes", "Inn"), ("Gym?", "No", "Spa")]


def test_the_place_of_an_answer_is_not_its_text(reading):
    squad = {"data": [{"qas": [{"question": "Pool?", "answers": [{"text": "Yes", "answer_start": 7}]}]}]}
    assert reading.pairs("squad.json", json.dumps(squad)) == [("Pool?", "Yes")]
