"""What every engine in the registry must hold to, for any input."""

import csv
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import factloom
from factloom import Passage
from factloom.extractors.registry import ENGINES, load_extractor

with (Path(__file__).parents[2] / "examples/hotel_faq.csv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))
PASSAGES = [Passage(row["answer"], question=row["question"], id=row["id"]) for row in ROWS]

FRAGMENTS = [row[name] for row in ROWS for name in ("question", "answer")] + ["🙂", "cafe\u0301", "İß", "\ud83d", "\n"]
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=12), max_size=5).map(" ".join)


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def model(engine, request):
    return request.getfixturevalue("tiny_neuron") if engine == "neuron" else None


@pytest.fixture(scope="module")
def extractor(engine, model):
    return load_extractor(engine, model)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TEXTS, st.none() | TEXTS, st.sampled_from([None, "Café 🙂"]))
def test_every_word_is_the_passages_own_the_topic_or_virtual(extractor, text, question, topic):
    passage = Passage(text, question=question, topic=topic)
    for fact in extractor.extract([passage], 0)[0]:
        assert fact.subject and fact.relation
        assert 0 <= fact.confidence <= 1
        for name, part in fact.parts.items():
            own = [span.slice(passage) for span in part.spans]
            assert all(words and words == words.strip() for words in own)
            added = {"subject": [topic or "it"] if fact.about_topic else ["you"], "relation": ["is", "has"]}
            assert part.text in [" ".join(own), *(" ".join([word, *own]) for word in added.get(name, []))]


def test_facts_depend_on_neither_batch_nor_order_nor_workers(engine, model, extractor):
    alone = {passage: extractor.extract([passage], 0)[0] for passage in PASSAGES}
    mixed = PASSAGES * 6
    random.Random(0).shuffle(mixed)
    expected = [fact for passage in mixed for fact in alone[passage]]
    assert len(expected) > len(mixed) / 3
    for workers in (1, 3):
        assert list(factloom.extract(mixed, engine=engine, model=model, min_confidence=0, workers=workers)) == expected


@pytest.mark.parametrize("answer", ["", " \n\t"])
def test_an_empty_answer_gives_no_facts(extractor, answer):
    assert extractor.extract([Passage(answer, question="Does the hotel have a pool?")], 0) == [[]]


@pytest.mark.parametrize("filler", ["Thank you so much for writing to us today. ", "and then some more of that "])
def test_a_fact_in_the_last_sentence_of_5000_words_is_found(extractor, filler):
    answer = filler * (5000 // len(filler.split()) + 1) + ". The sauna closes at 9 pm."
    facts = extractor.extract([Passage(answer, question="What should I know about the spa?")])[0]
    assert any(fact.subject.text.endswith("sauna") and fact.object.text.endswith("9 pm") for fact in facts)


def test_a_higher_threshold_only_removes_facts(extractor):
    every = [fact for own in extractor.extract(PASSAGES, 0) for fact in own]
    least = max(fact.confidence for fact in every)
    sure = [fact for own in extractor.extract(PASSAGES, least) for fact in own]
    assert sure == [fact for fact in every if fact.confidence >= least]
    assert 0 < len(sure) < len(every)
