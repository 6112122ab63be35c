import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factloom.errors import MissingExtraError, ModelError
from factloom.records import Passage, Span
from factloom.text import parses
from factloom.text.parses import parse, to_part

TEXTS = ["The pool opens at 7 am.", "", "Ada Lovelace, who lived in London, wrote the first program. It ran.", "No."]


def analysis(doc):
    return [(token.text, token.tag_, token.dep_, token.head.i, token.ent_type_) for token in doc], doc.tensor.tobytes()


def test_a_parse_depends_on_neither_batch_nor_thread():
    alone = [analysis(parse([text], entities=True)[0]) for text in TEXTS]
    with ThreadPoolExecutor(3) as pool:
        for docs in pool.map(lambda times: parse(TEXTS * times, entities=True), [1, 2, 11]):
            assert [analysis(doc) for doc in docs] == alone * (len(docs) // len(TEXTS))


def test_entities_and_dependencies_are_found_only_on_request():
    assert [entity.text for entity in parse(["She lived in London."], entities=True)[0].ents] == ["London"]
    (doc,) = parse(["She lived in London."], dependencies=False)
    assert doc[1].lemma_ == "live" and not doc.ents and not doc.has_annotation("DEP")


def test_a_long_text_is_cut_between_sentences_and_keeps_its_offsets():
    text = "The sauna closes at nine.  " * 200
    (doc,) = parse([text])
    assert doc.text == text
    assert [sentence.root.text for sentence in doc.sents] == ["closes"] * 200


def test_an_endless_word_is_cut():
    (doc,) = parse(["a" * 1000 + " ends"])
    assert [len(token) for token in doc if not token.is_space] == [200] * 5 + [4]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from(["don't", " ", "\n", "\ud83d", "🙂", "\x1c", "\xa0", "well-made"]) | st.text(max_size=5))
)
def test_all_the_tokens_give_back_the_text(fragments):
    passage = Passage("".join(fragments))
    assert to_part(parse([passage.text])[0], passage).text == passage.text.strip()


def test_a_part_has_a_span_for_each_run_of_neighbours():
    passage = Passage("It  is not well-made.", question="Good?")
    it, _, is_, _, *made, _ = parse([passage.text])[0]
    part = to_part([it, is_, *made], passage, virtual="has")
    assert (part.text, part.spans) == ("has It  is well-made", (Span("answer", 0, 6), Span("answer", 11, 20)))


def test_what_is_missing_is_named_with_its_remedy(monkeypatch):
    monkeypatch.setattr(parses, "MODEL", "no_such_model")
    with pytest.raises(ModelError, match="python -m spacy download no_such_model"):
        parses._pipeline.__wrapped__()
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(MissingExtraError, match=r"\[syntax\]"):
        parses._pipeline.__wrapped__()


@pytest.mark.parametrize(("word", "alone"), [("can't", "can"), ("cant", "can"), ("won’t", "won’t")])
def test_a_verb_that_is_cut_from_its_denial_is_still_a_word(word, alone):
    passage = Passage(f"It {word} float.")
    (doc,) = parse([passage.text])
    assert to_part(doc[1:2], passage).text == alone
    assert to_part(doc[1:4], passage).spans == (Span("text", 3, len(passage.text) - 1),)


def test_a_program_that_owns_its_process_parses_without_torch_and_can_still_import_it():
    code = """
import importlib.util, sys
from factloom.text import parses
parses.OWN_PROCESS.set()
print(parses.parse(["Dogs bark."])[0][1].lemma_, "torch" in sys.modules, bool(importlib.util.find_spec("torch")))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["bark", "False", "True"]
