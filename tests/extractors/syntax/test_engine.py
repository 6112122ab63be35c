"""What all the engines that read a parse hold to, with the real parser."""

import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factloom import Passage
from factloom.errors import ModelError
from factloom.extractors.registry import load_extractor, shipped_model
from factloom.extractors.syntax.tree import statements
from factloom.text.parses import load_parser

EMPTY_CARD = '{"format": 1, "engine": "reverb", "files": {}, "tables": {}}'
MODES = ["minie", "minie-complete", "minie-dictionary", "minie-aggressive"]
DENIED = [
    "The lamp never shipped with a dimmer.",
    "The hotel has no pool.",
    "The hotel has neither a pool nor a gym.",
    "No room in the hotel has a balcony.",
    "None of the rooms has a balcony.",
    "The case doesn't charge or protect the phone.",
    "We no longer accept cheques.",
    "You cannot bring dogs into the restaurant.",
    "It doesn’t come with a cable.",
    "At no time did the company sell the data.",
]


@pytest.fixture(scope="module", params=["reverb", "textrunner", "ollie", "clausie", *MODES])
def extractor(request):
    return load_extractor(request.param)


def facts(extractor, text, question=None):
    return extractor.extract([Passage(text, question=question)], 0)[0]


def test_a_denied_sentence_is_flagged_and_never_affirmed(extractor):
    found = [facts(extractor, sentence) for sentence in DENIED]
    assert sum(map(bool, found)) >= 7
    for fact in (fact for own in found for fact in own):
        words = f"{fact.subject} {fact.relation} {fact.object}".lower().split()
        assert fact.negated and {"no", "not", "never", "none", "neither", "cannot"}.isdisjoint(words), fact


def test_a_denial_keeps_what_narrows_it(extractor):
    found = facts(extractor, "The hotel does not serve breakfast on Sundays.")
    assert found and all(fact.negated and "Sundays" in str(fact) for fact in found)


@pytest.mark.parametrize("text", ["The room costs no more than 90 euros.", "You can cancel the booking at no cost."])
def test_not_every_no_is_a_denial(extractor, text):
    assert not any(fact.negated for fact in facts(extractor, text))


def test_a_near_denial_stays_in_the_relation(extractor):
    found = facts(extractor, "The fan hardly makes any noise.")
    assert found and all("hardly" in fact.relation.text for fact in found)


def test_a_condition_and_a_refusal_are_not_asserted(extractor):
    (fact,) = facts(extractor, "If the battery gets hot, the charger stops the current.")
    assert (fact.relation.text, fact.condition.text) == ("stops", "If the battery gets hot")
    assert all("refused" in fact.relation.text for fact in facts(extractor, "John refused to visit Vegas."))


def test_only_statements_of_the_answer_are_read(extractor):
    (fact,) = facts(extractor, "You want a table? The bar serves wine.", "The hotel has a pool, right")
    assert fact.object.text == "wine" and fact.object.spans[0].field == "answer"


def test_a_customers_own_code_is_no_fact(extractor):
    assert facts(extractor, "Your door code is 4821.")
    assert not facts(extractor, "Your door code is 4821.", "What is my code?")


WORDS = st.sampled_from(
    ["not", "no", "nor", "neither", "none", "of", "if", "and", "or", "which", "-", ",", "is", "Ann"]
)
TAGS = st.sampled_from(["NN", "NNP", "VBZ", "VBN", "VB", "IN", "RB", "DT", "CC", ",", "JJ", "MD", "WDT", "TO"])
DEPS = "nsubj dobj attr prep pobj conj cc neg det aux relcl acl advcl ccomp xcomp appos poss advmod case parataxis"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.tuples(WORDS, TAGS, st.sampled_from(DEPS.split())), min_size=1, max_size=12), st.randoms())
def test_any_tree_gives_whole_facts_or_none(extractor, rows, random):
    from spacy.tokens import Doc

    words, tags, deps = map(list, zip(*rows, strict=True))
    order = random.sample(range(len(rows)), len(rows))
    heads = {place: random.choice(order[:at] or [place]) for at, place in enumerate(order)}
    deps[order[0]] = "ROOT"
    kinds = [{"NN": "NOUN", "NNP": "PROPN"}.get(tag, "X") for tag in tags]
    doc = Doc(load_parser().vocab, words, tags=tags, pos=kinds, deps=deps, heads=[heads[at] for at in sorted(heads)])
    for sentence in statements(doc):
        for fact in extractor.facts(Passage(doc.text), sentence):
            assert fact.subject and fact.relation


@pytest.mark.parametrize("engine", ["clausie", "minie"])
def test_an_engine_of_rules_refuses_a_model(engine, tmp_path):
    with pytest.raises(ModelError, match="--model"):
        load_extractor(engine, tmp_path)


@pytest.mark.parametrize("card", ["", "[]", '{"format": 1, "engine": "ollie"}', EMPTY_CARD])
def test_a_damaged_or_foreign_card_is_refused(card, tmp_path):
    (tmp_path / "model.json").write_text(card)
    with pytest.raises(ModelError, match="factloom train reverb"):
        load_extractor("reverb", tmp_path)


def test_a_cut_crf_is_refused_and_an_edited_card_changes_the_name(tmp_path):
    for engine in ("textrunner", "reverb"):
        shutil.copytree(shipped_model(engine), tmp_path / engine)
    (tmp_path / "textrunner/model.crfsuite").write_bytes(b"lCRF")
    with pytest.raises(ModelError, match="damaged"):
        load_extractor("textrunner", tmp_path / "textrunner")
    card = json.loads((tmp_path / "reverb/model.json").read_text())
    card["tables"]["relations"]["have pool on"] = 3
    (tmp_path / "reverb/model.json").write_text(json.dumps(card))
    assert load_extractor("reverb", tmp_path / "reverb").name != load_extractor("reverb").name
