import itertools
import shutil
import subprocess
import sys

import pytest

import factloom
from factloom.extractors.registry import shipped_model

PAIR = "When does the sauna close?", "It closes at 9 pm."


def test_a_pair_may_be_two_strings_a_tuple_a_mapping_or_a_passage():
    mapping = {"id": 7, "question": PAIR[0], "answer": PAIR[1]}
    passage = factloom.Passage(PAIR[1], question=PAIR[0], id="x")
    facts = [*factloom.extract(*PAIR), *factloom.extract([PAIR, mapping, passage], topic="Spa")]
    assert {str(fact) for fact in facts} == {"sauna | closes at | 9 pm"}
    assert [(fact.passage.id, fact.passage.topic) for fact in facts] == [
        ("1", None),
        *zip("17x", ["Spa"] * 3, strict=True),
    ]


def test_a_lone_tuple_or_mapping_is_one_pair():
    expected = factloom.extract(*PAIR)
    assert factloom.extract(PAIR) == factloom.extract({"question": PAIR[0], "answer": PAIR[1]}) == expected


def test_an_endless_iterable_streams():
    facts = factloom.extract(itertools.repeat(PAIR))
    assert [fact.passage.id for fact in itertools.islice(facts, 3)] == ["1", "2", "3"]


def test_an_item_that_is_no_pair_is_named():
    with pytest.raises(factloom.FactloomError, match="Item 2 is not a pair"):
        list(factloom.extract([PAIR, {"q": "Why?"}]))


def test_a_files_name_is_not_read_as_a_sentence(tmp_path):
    (tmp_path / "faq.csv").touch()
    with pytest.raises(factloom.FactloomError, match=r"factloom\.read"):
        factloom.extract(str(tmp_path / "faq.csv"))


def test_a_wrong_engine_or_model_fails_before_any_work(tmp_path):
    with pytest.raises(factloom.FactloomError, match="Choose from: default"):
        factloom.extract([PAIR], engine="nope")
    with pytest.raises(factloom.FactloomError, match="is not a model"):
        factloom.extract([PAIR], model=tmp_path)
    shutil.copy(shipped_model("default") / "model.json", tmp_path)
    with pytest.raises(factloom.FactloomError, match="is damaged"):
        factloom.extract([PAIR], model=tmp_path)


def test_importing_loads_nothing_heavy_and_extracting_needs_no_torch():
    script = f"""
import sys, factloom
assert not {{"numpy", "onnxruntime", "tokenizers", "rich"}} & set(sys.modules)
assert factloom.extract(*{PAIR})
assert not {{"torch", "transformers", "spacy", "sklearn"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_extracting_leaves_no_telemetry_behind(tmp_path):
    script = f"import factloom; assert factloom.extract(*{PAIR})"
    subprocess.run([sys.executable, "-c", script], check=True, env={"HOME": str(tmp_path)})
    assert not list(tmp_path.iterdir())


def test_a_missing_answer_gives_no_facts_and_its_question_is_not_read_as_a_statement():
    asked = "The tent has a porch, right? The tent is waterproof."
    assert factloom.extract(asked)
    for missing in (None, float("nan")):
        assert factloom.extract(asked, missing) == factloom.extract((asked, missing)) == []
        assert list(factloom.extract([{"question": asked, "answer": missing}])) == []


def test_a_mapping_that_says_private_is_masked_and_marked():
    (fact,) = factloom.extract({"question": "I am kim@example.com. " + PAIR[0], "answer": PAIR[1], "private": True})
    assert fact.passage.private and "kim@" not in fact.passage.question


def test_a_path_is_sent_to_read(tmp_path):
    with pytest.raises(factloom.FactloomError, match=r"factloom\.read\(path\)"):
        factloom.extract(tmp_path / "faq.csv")
