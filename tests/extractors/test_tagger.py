"""The tagger's steps, on hand-built network outputs."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factloom import Passage
from factloom.extractors.tagger import windows
from factloom.extractors.tagger.decoding import decode
from factloom.extractors.tagger.reading import FIRST_WORD, HAS, IS, TOPIC, YOU, Reading
from factloom.extractors.tagger.runtime import Outputs
from factloom.extractors.tagger.selection import select, with_presupposed, without_false_denials
from factloom.extractors.tagger.tuples import OUTSIDE, TAGS, WordTuple
from factloom.extractors.tagger.wording import name_topic, word_fact
from factloom.records import PARTS, Part
from factloom.training.alignment import align, anchor


def read(question, answer):
    return Reading.of(Passage(answer, question=question))


def place(reading, label):
    *parts, last = [part.strip() for part in label.split("|")]
    return align(
        reading, dict(zip(PARTS, parts if last == "not" else [*parts, last], strict=False), negated=last == "not")
    )


def whole(reading):
    return next(windows.cut_windows(reading, [1] * len(reading.words)))


def candidates(reading, labels):
    """What a network that is sure of each label's words would give, with these chances for the anchors."""
    facts = [place(reading, label) for label in labels]
    tags = np.full((len(facts), len(reading.words)), OUTSIDE)
    for row, fact in zip(tags, facts, strict=True):
        for tag, part in enumerate(fact.parts):
            row[list(part)] = tag
    outputs = Outputs(
        np.array([next(iter(anchor([fact]))) for fact in facts]),
        np.array(list(labels.values())),
        np.eye(TAGS)[tags],
        (tags != np.roll(tags, 1, 1)).astype(float),
        np.array([(fact.negated, 0.0) for fact in facts]),
    )
    return list(decode(reading, whole(reading), outputs))


def chosen(question, answer, labels):
    reading = read(question, answer)
    choices = select(without_false_denials(reading, candidates(reading, labels)))
    topic = name_topic(reading, [])
    return {str(word_fact(reading, choice.candidate.fact, 1, topic)): choice.support for choice in choices}


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, 10_000), st.sampled_from([0.05, 1.0]), st.sampled_from(["No.", "-", "It isn't (yet), sorry -"]))
def test_any_output_decodes_to_well_formed_tuples(seed, spread, answer):
    reading = read("Is the pool warm?", answer)
    chance, words = np.random.default_rng(seed), len(reading.words)
    outputs = Outputs(
        np.stack([chance.integers(0, words, 4), chance.integers(0, 2, 4)], 1),
        chance.random(4),
        chance.dirichlet([spread] * TAGS, (4, words)),
        chance.random((4, words)),
        chance.random((4, 2)),
    )
    for candidate in decode(reading, whole(reading), outputs):
        subject, relation, *rest = parts = candidate.fact.parts
        assert subject in ((TOPIC,), (YOU,)) or min(subject) >= FIRST_WORD
        assert relation[0] in (IS, HAS) or relation[0] >= FIRST_WORD
        assert all(position >= FIRST_WORD for part in (relation[1:], *rest) for position in part)
        assert all(list(part) == sorted(part) for part in parts)
        assert sum(map(len, parts)) == len(set().union(*parts))


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1, 400), max_size=3), st.lists(st.integers(1, 400), min_size=1, max_size=6), st.integers(1, 8)
)
def test_windows_own_every_word_of_the_answer_once_and_fit_the_encoder(asked, answered, size):
    reading = read(*(" ".join("word " * length + "?" for length in side) for side in (asked, answered)))
    cut = list(windows.cut_windows(reading, [size] * len(reading.words)))
    owned = [position for window in cut for position in window.positions if position in window.owned]
    assert [position for position in owned if position in reading.answer] == list(reading.answer)
    limit = windows.QUESTION_LIMIT + windows.CONTEXT_LIMIT + windows.ANSWER_LIMIT
    for window in cut:
        assert (len(window.positions) - FIRST_WORD) * size <= limit
        assert bool(asked) == any(position in reading.question for position in window.positions)


def test_an_overlong_question_keeps_the_sentence_that_asks():
    reading = read("Is it loud? " + "We have had many before this one. " * 40, "No.")
    assert [reading.lower[position] for position in whole(reading).positions[FIRST_WORD:8]] == ["is", "it", "loud", "?"]


def test_two_wordings_of_a_fact_come_once_with_their_chances_summed():
    found = chosen("Has it got wifi?", "It has free wifi.", {"@ | has | free wifi": 0.4, "@ | has | wifi": 0.3})
    assert list(found) == ["it | has | free wifi"]
    assert found["it | has | free wifi"] > 0.5


def test_a_fact_never_comes_with_its_denial():
    labels = {"@ | is | loud | not": 0.6, "@ | is | loud": 0.3}
    assert list(chosen("is it loud?", "Not very.", labels)) == ["it | is | loud | not"]


def test_items_of_a_list_and_facts_under_other_conditions_stay_apart():
    answer = "The front desk sells stamps and maps, but not on Sundays."
    labels = {
        "front desk | sells | stamps": 0.9,
        "front desk | sells | maps": 0.8,
        "front desk | sells | maps | on Sundays | not": 0.7,
    }
    assert len(chosen("What can I buy?", answer, labels)) == 3


def test_parts_lose_stray_signs_but_keep_a_minus_and_a_closing_bracket():
    found = chosen("How cold?", "The freezer, reaches -18 (Celsius).", {"freezer, | reaches | -18 (Celsius": 1})
    assert list(found) == ["freezer | reaches | -18 (Celsius)"]


@pytest.mark.parametrize(
    ("question", "label", "name"),
    [
        ("Does the hotel have a gym?", "@ | have | gym", "hotel"),
        ("Is this camera waterproof?", "@ | is | waterproof", "this camera"),
        ("Do these ear buds really fit?", "@ | fit |", "these ear buds"),
        ("Does this work with Linux?", "@ | work with | Linux", "it"),
        ("Does this really work with Linux?", "@ | work with | Linux", "it"),
        ("Is it the newest model?", "@ | is | model", "it"),
    ],
)
def test_a_topic_with_no_name_is_called_what_the_pair_calls_it(question, label, name):
    reading = read(question, "Yes.")
    assert name_topic(reading, [place(reading, label)]).text == name


def test_subjects_run_together_across_an_and_give_a_fact_each():
    found = chosen("What is free?", "The gym and the pool are free.", {"gym pool | are | free": 1})
    assert list(found) == ["gym | are | free", "pool | are | free"]


def test_a_word_taken_from_both_sides_is_said_once():
    labels = {"parking fee fee | is charged | daily": 1}
    assert list(chosen("Any parking fee?", "A fee is charged daily.", labels)) == ["parking fee | is charged | daily"]


def test_an_address_is_never_cut_short():
    found = chosen("How do I book?", "Visit www.example.co.uk/book, or call.", {"[you] | visit | www.example": 1})
    assert list(found) == ["you | Visit | www.example.co.uk/book"]


def test_a_verb_taken_from_two_clauses_is_said_once():
    found = chosen("The tent?", "The tent is small, but it is dry.", {"tent | is is | dry": 1})
    assert list(found) == ["tent | is | dry"]


@pytest.mark.parametrize(("chance", "facts"), [(0.9, 2), (0.4, 1)])
def test_that_a_thing_exists_and_what_it_is_like_are_two_facts_if_both_are_likely(chance, facts):
    labels = {"@ | have | sauna": chance, "sauna | is | free": chance}
    assert len(chosen("Do you have a sauna?", "Yes, and it is free.", labels)) == facts


def test_the_questions_spelling_of_what_the_answer_affirms_is_not_denied():
    labels = {"@ | is | water proof | not": 0.9, "@ | is | waterproof": 0.8}
    assert list(chosen("is it water proof?", "It is waterproof.", labels)) == ["it | is | waterproof"]


@pytest.mark.parametrize(("subject", "sure"), [("lift", True), ("ramp", False)])
def test_a_thing_that_the_answer_describes_surely_exists(subject, sure):
    reading = read("Is there a lift, or a ramp?", "It is by the stairs.")
    exists, described = candidates(reading, {"@ | [has] | lift": 0.9, f"{subject} | is by | stairs": 0.9})
    doubtful = exists._replace(polarity_chance=0.6)
    assert (with_presupposed(reading, [doubtful, described])[0].polarity_chance > 0.9) == sure


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 300), min_size=1, max_size=8), st.integers(1, 8))
def test_windows_own_every_word_of_prose_once(lengths, size):
    reading = read(None, " ".join("it " * length + "." for length in lengths))
    cut = list(windows.cut_windows(reading, [size] * len(reading.words)))
    assert [at for window in cut for at in window.positions if at in window.owned] == list(reading.answer)
    assert all(window.positions == sorted(set(window.positions)) for window in cut)


def test_a_name_stays_in_view_through_a_run_of_pronouns():
    reading = read(None, "Mara Olsen paints. " + "She paints boats. " * 40)
    verbs = [at for at, word in enumerate(reading.lower) if word == "paints"]
    known = [WordTuple(((FIRST_WORD, FIRST_WORD + 1), (verb,), (), (), ())) for verb in verbs]
    *_, last = windows.cut_windows(reading, [1] * len(reading.words), known)
    assert [reading.lower[at] for at in last.positions[FIRST_WORD:8]] == ["mara", "olsen", "she", "paints"]


def test_in_prose_a_fact_and_its_further_argument_are_two_but_its_two_wordings_one():
    reading = read(None, "Tom Reed joined the old railway in 1941.")
    labels = {
        "Tom Reed | joined | old railway": 0.6,
        "Tom Reed | joined | railway": 0.3,
        "Tom Reed | joined old railway in | 1941": 0.9,
    }
    kept = [
        word_fact(reading, own.candidate.fact, 1, Part()) for own in select(candidates(reading, labels), prose=True)
    ]
    assert sorted(fact.object.text for fact in kept) == ["1941", "old railway"]


def test_the_full_style_puts_what_is_fronted_and_the_condition_last_in_the_object():
    reading = read(None, "If it rains, at noon the roof covers the court.")
    label = place(reading, "the roof | covers | at noon the court | If it rains")
    assert str(word_fact(reading, label, 1, Part(), full=True)) == "the roof | covers | the court at noon If it rains"


def test_an_address_may_run_on_past_the_window():
    reading = read("Where?", "See www.example.com/a/b")
    last = reading.lower.index("com")
    tags = np.full((1, last + 1), OUTSIDE)
    for tag, part in enumerate(place(reading, "[you] | see | www.example.com").parts):
        tags[0, list(part)] = tag
    outputs = Outputs(np.array([[last, 0]]), np.ones(1), np.eye(TAGS)[tags], np.ones(tags.shape), np.zeros((1, 2)))
    [found] = decode(reading, windows.Window(list(range(last + 1)), range(last + 1)), outputs)
    assert word_fact(reading, found.fact, 1, Part()).object.text == "www.example.com/a/b"
