import json
import subprocess
import sys
from dataclasses import replace

import pytest
import spacy
from spacy.tokens import DocBin

import factloom
from factloom import Fact, Part, Passage, Span
from factloom.records import Argument

ANSWER = "pool | opens at | 7 am | not | maybe | if: on Sundays | by: the porter"


def test_spacy_finds_the_component_and_loads_no_more_of_factloom_until_it_is_added():
    script = """
import sys, spacy
nlp = spacy.blank("en")
ours = {name.removeprefix("factloom.") for name in sys.modules if name.startswith("factloom.")}
assert ours == {"errors", "integrations", "integrations.spacy_component"}, ours
nlp.add_pipe("factloom", config={"topic": "Trail Cam"})
doc = nlp.make_doc("No.")
doc._.question = "Is it waterproof?"
[fact] = nlp(doc)._.facts
assert (fact.subject.text, fact.object.text, fact.negated) == ("Trail Cam", "waterproof", True), fact
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_docs_get_their_own_facts_and_keep_them_when_saved(notation, tmp_path):
    made = spacy.blank("en")
    made.add_pipe("factloom", config={"engine": notation, "topic": "Inn"})
    made.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    texts = [ANSWER, "", *(f"@ | has | {number} rooms" for number in range(40))]
    saved = DocBin(store_user_data=True, docs=nlp.pipe(texts)).to_bytes()
    docs = list(DocBin().from_bytes(saved).get_docs(nlp.vocab))
    assert [doc._.facts for doc in docs] == [factloom.extract(text, engine=notation, topic="Inn") for text in texts]
    [span] = docs[0]._.facts[0].object.spans
    assert docs[0].char_span(span.start, span.end).text == "7 am"
    assert nlp.make_doc(ANSWER)._.facts is None


def test_a_wrong_engine_fails_when_the_component_is_added():
    with pytest.raises(factloom.FactloomError, match="no engine named 'nope'"):
        spacy.blank("en").add_pipe("factloom", config={"engine": "nope"})


def test_a_fact_is_rebuilt_whole_from_its_record():
    passage, year = Passage("It opened in 1921."), Part("in 1921", (Span("text", 10, 17),))
    bare = Fact(Part("It"), Part("opened"), passage=passage)
    full = replace(bare, object=year, arguments=(Argument("time", year),), value="1921", about_topic=True)
    for fact in (bare, full):
        assert Fact.from_dict(json.loads(json.dumps(fact.to_dict())), passage) == fact
