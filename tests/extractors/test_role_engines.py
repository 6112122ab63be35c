"""The engines that tag a sentence for each verb: srl, openie5 and rnnoie."""

import json
import shutil
from functools import cache

import pytest

from factloom import Passage
from factloom.errors import ModelError
from factloom.extractors.openie5.numbers import normal_form
from factloom.extractors.registry import load_extractor, shipped_model
from factloom.extractors.srl.inputs import MOST_WORDS, windows
from factloom.text.parses import parse

ENGINES = ["srl", "openie5", "rnnoie"]
loaded = cache(load_extractor)


def facts(engine, text, **fields):
    return loaded(engine).extract([Passage(text, **fields)])[0]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The strap is made in Portugal.", ["The strap | is made in | Portugal"]),
        ("It includes a charger.", ["It | includes | a charger"]),
        ("The lamp never shipped with a dimmer.", ["The lamp | shipped with | a dimmer | not"]),
        ("The hotel has no pool.", ["The hotel | has | pool | not"]),
        ("There is no lift.", ["There | is | lift | not"]),
        ("John refused to visit Vegas.", ["John | refused | to visit Vegas"]),
        ("The update may fix the fault.", ["The update | may fix | the fault | maybe"]),
        ("If you lose the key, we charge a fee.", ["we | charge | a fee | if: If you lose the key"]),
        ("According to the label, the coat contains wool.", ["the coat | contains | wool | by: the label"]),
        ("We charge you a fee.", ["We | charge | you a fee"]),
        ("Neither the spa nor the gym has a lift.", ["the spa | has | a lift | not", "the gym | has | a lift | not"]),
        ("The screen is definitely not glass.", ["The screen | is definitely | glass | not"]),
        ("It is not only cheap.", ["It | is | cheap"]),
        ("Does the kettle have a filter?", []),
    ],
)
def test_a_sentence_gives_what_it_asserts(engine, text, expected):
    assert [str(fact) for fact in facts(engine, text)] == expected


@pytest.mark.parametrize("engine", ENGINES)
def test_a_report_is_attributed(engine):
    found = facts(engine, "Early astronomers believed that the earth is the center of the universe.")
    assert [fact.attribution.text for fact in found if fact.subject.text == "the earth"] == ["Early astronomers"]


@pytest.mark.parametrize("engine", ENGINES)
def test_of_a_pair_the_answer_is_read(engine):
    (fact,) = facts(engine, "The gym opens at six.", question="The pool opens at nine. And the gym?")
    assert {span.field for part in fact.parts.values() for span in part.spans} == {"answer"}
    assert fact.subject.text == "The gym"


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "text", ["The rooms are cleaned daily but not on Sundays.", "We ship to Spain, but not to Portugal."]
)
def test_an_exception_does_not_deny_the_rule(engine, text):
    found = facts(engine, text)
    assert any(not fact.negated for fact in found)
    for fact in found:
        assert not (fact.negated and ("daily" in fact.object.text or "Spain" in fact.object.text))
        assert fact.negated or "not" in fact.object.text or text.split()[-1][:-1] not in fact.object.text


def test_the_object_is_split_by_role():
    (fact,) = facts("srl", "Ann opened a factory in Leeds in 2019.")
    assert fact.object.text == "a factory in Leeds in 2019"
    expected = [("theme", "a factory"), ("place", "in Leeds"), ("time", "in 2019")]
    assert [(own.role, own.part.text) for own in fact.arguments] == expected


@pytest.mark.parametrize(
    ("text", "expected", "value"),
    [
        ("Maria Rossi, the founder of Vela, lives in Rome.", "Maria Rossi | is the founder of | Vela", None),
        ("Microsoft chairman Bill Gates gave a talk.", "Microsoft | has chairman | Bill Gates", None),
        ("The shop sells lamps and fans.", "The shop | sells | fans", None),
        ("The tower is 324 metres tall.", "The tower | is tall | 324 metres", "324 meter"),
        ("The lamp's weight is 1.5 kg.", "The lamp | has weight | 1.5 kg", "1.5 kilogram"),
        ("The city has a population of 3.5 million.", "The city | has a population of | 3.5 million", "3500000"),
        ("The firm has about 3,000 employees.", "The firm | has employees | about 3,000", None),
        ("The fan does not weigh 2 kg.", "The fan | does weigh | 2 kg | not", "2 kilogram"),
    ],
)
def test_openie5_adds_nouns_lists_and_numbers(text, expected, value):
    assert (expected, value) in [(str(fact), fact.value) for fact in facts("openie5", text)]


def test_a_former_office_is_not_stated_as_held():
    found = facts("openie5", "Former Microsoft chairman Bill Gates gave a talk.")
    assert len(found) > 1
    assert all("Former" in str(fact) for fact in found if "chairman" in str(fact))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$3.5 million", "3500000 $"),
        ("six ft", "6 foot"),
        ("1,200", "1200"),
        ("-5", None),
        ("2-3 kg", None),
        ("", None),
    ],
)
def test_only_an_exact_quantity_has_a_normal_form(text, expected):
    assert normal_form(text) == expected


def test_an_endless_sentence_is_cut_without_losing_a_word():
    (doc,) = parse(["one more word ,  " * 40 + "and so on " * 100], dependencies=False)
    pieces = list(windows(doc))
    assert [token for piece in pieces for token in piece] == [token for token in doc if not token.is_space]
    assert max(map(len, pieces)) <= MOST_WORDS
    assert pieces[0][-1].text == ","


def test_another_engines_model_is_refused():
    with pytest.raises(ModelError, match="factloom train srl"):
        load_extractor("srl", shipped_model("rnnoie"))


@pytest.mark.parametrize("damage", ["graph", "tables"])
def test_a_damaged_model_is_refused(damage, tmp_path):
    folder = shutil.copytree(shipped_model("rnnoie"), tmp_path / "model")
    if damage == "graph":
        (folder / "model.onnx").write_bytes((folder / "model.onnx").read_bytes()[:-9] + b"123456789")
    else:
        (folder / "model.json").write_text(json.dumps(json.loads((folder / "model.json").read_text()) | {"tables": {}}))
    with pytest.raises(ModelError, match="damaged"):
        load_extractor("rnnoie", folder)
