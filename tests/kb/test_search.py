import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from factloom import FactloomError
from factloom.kb import search


def found(kb, text, **options):
    return [fact.sentence for fact in kb.search(text, **options)]


def test_words_and_questions(kb, tell):
    tell("pets | are allowed | | not", question="Can I bring my dog?")
    tell("@ | has | free Wi-Fi", "@ | works with | PS 4", "@ | works with | PS5", "parking | costs | $15")
    assert found(kb, "could we bring two dogs?") == ["pets are not allowed"]
    assert found(kb, "is there wifi at the Inn", topic="inn") == ["Inn has free Wi-Fi"]
    assert found(kb, "ps4") == ["Inn works with PS 4"]
    assert found(kb, "Does it work with a PS5?", limit=1) == ["Inn works with PS5"]
    assert found(kb, "helicopter") == []


def test_a_topic_named_in_the_question_comes_first(kb, tell):
    tell("gym | is | free gym", topic="Inn")
    tell("@ | has | small old gym upstairs", topic="Harbour Inn")
    assert [fact.topic for fact in kb.search("Is the harbour inn's gym free?")] == ["Harbour Inn", "Inn"]


def test_filters(kb, tell):
    tell("@ | has | gym | p: 0.5", topic="Lodge")
    *_, small, big = tell("@ | has | small gym", "@ | has | big gym")
    kb.accept(small.id)
    kb.reject(big.id)
    assert found(kb, "gym", topic="Lodge") == ["Lodge has gym"]
    assert found(kb, "gym", min_confidence=0.6) == found(kb, "gym", verdict="accepted") == ["Inn has small gym"]
    assert found(kb, "gym", verdict="rejected") == ["Inn has big gym"]
    for wrong in ({"topic": "Motel"}, {"verdict": "good"}, {"min_confidence": 2}, {"limit": 0}):
        with pytest.raises(FactloomError):
            kb.search("gym", **wrong)


def test_the_best_match_is_found_among_more_than_can_be_ranked(kb, tell, monkeypatch):
    monkeypatch.setattr(search, "CANDIDATES", 8)
    tell(*(f"@ | has | {word} {n}" for word in ("red", "cable", "long") for n in range(20)))
    tell("@ | has | red cable", "@ | has | red zebra")
    assert found(kb, "red cable", limit=1) == found(kb, "long red cable", limit=1) == ["Inn has red cable"]
    assert found(kb, "long red zebra", limit=1) == ["Inn has red zebra"]
    assert len(found(kb, "red cable", limit=30)) == 30


@settings(
    derandomize=True, deadline=None, max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.lists(st.text(max_size=4) | st.sampled_from([*"\"'*^:()-+{}\0\ud800", "NEAR", "NOT", "AND", "topic:"])))
def test_any_text_is_a_query(kb, tell, pieces):
    if not kb.topics():
        tell("@ | has | gym")
    assert found(kb, "gym " + " ".join(pieces)) == ["Inn has gym"]
    kb.search("".join(pieces))


@pytest.fixture
def encoder(tmp_path):
    """A model in which a dog is a pet, and a gym is fitness."""
    import numpy as np
    import onnx
    from tokenizers import Tokenizer, models, pre_tokenizers

    meanings = {"[UNK]": [0, 0], "dog": [1, 0], "poodle": [1, 0], "pets": [1, 0], "gym": [0, 1], "fitness": [0, 1]}
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(meanings)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    header = '<ir_version: 9, opset_import: ["": 17]>'
    model = onnx.parser.parse_model(
        f"{header} g (int64[1,n] input_ids) => (float[1,n,2] y) {{ y = Gather(w, input_ids) }}"
    )
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.array([*meanings.values()], np.float32), "w"))
    onnx.save(model, tmp_path / "model.onnx")
    return tmp_path


def test_by_meaning(kb, tell, encoder):
    pets, gym = tell("pets | are allowed |", "@ | has | gym")
    assert (found(kb, "poodle"), found(kb, "poodle", encoder=encoder)) == ([], ["pets are allowed"])
    assert found(kb, "helicopter \ud800", encoder=encoder) == []
    waiting = []
    assert found(kb, "fitness", encoder=encoder, on_progress=waiting.append) == ["Inn has gym"]
    assert waiting == []  # the vectors were kept
    kb.reject(pets.id)
    kb.edit(gym.id, object="dog park")
    assert found(kb, "pets", encoder=encoder) == ["Inn has dog park"]
    kb.remove(topic="Inn")
    with closing(sqlite3.connect("kb.db")) as db:
        assert db.execute("SELECT * FROM vectors").fetchall() == []


def test_a_folder_with_no_sound_encoder(kb):
    with pytest.raises(FactloomError, match="no encoder here"):
        kb.search("dog", encoder="missing")
    Path("model.onnx").write_text("nonsense")
    with pytest.raises(FactloomError, match="cannot be loaded"):
        kb.search("dog", encoder=Path.cwd())


def test_everyday_synonyms_are_found_but_not_other_things_of_the_kind(kb, tell):
    tell("@ | has | elevator", "pets | cost | $5", "cats | are allowed |")
    found = {query: [fact.subject for fact in kb.search(query)] for query in ("any lifts?", "my dog", "zebra")}
    assert found == {"any lifts?": ["Inn"], "my dog": ["pets"], "zebra": []}
