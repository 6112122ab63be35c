"""From tuples to facts."""

import random
import shutil

import numpy as np
import pytest

import factloom
from factloom import Passage, Span
from factloom.errors import ModelError
from factloom.extractors.neuron.conditions import condition
from factloom.extractors.neuron.grammar import END, IT, Hypothesis, Triple
from factloom.extractors.neuron.model import reranked
from factloom.extractors.neuron.polarity import polarity
from factloom.extractors.neuron.views import views_of
from factloom.extractors.registry import load_extractor
from factloom.extractors.tagger.reading import Reading


def triple(text):
    return Triple(*(tuple(part.split()) for part in text.split("|")))


def view(question, answer):
    return views_of(Reading.of(Passage(answer, question=question)))[0]


def test_without_a_model_it_says_how_to_train_one(tmp_path):
    for model in (None, tmp_path):
        with pytest.raises(ModelError, match="factloom train neuron"):
            load_extractor("neuron", model)


def test_a_damaged_model_is_refused(tiny_neuron, tmp_path):
    weights = shutil.copytree(tiny_neuron, tmp_path / "model") / "weights.safetensors"
    weights.write_bytes(weights.read_bytes()[:-9])
    with pytest.raises(ModelError, match="damaged"):
        load_extractor("neuron", weights.parent)


def test_an_unknown_word_is_copied_as_it_is_spelt(tiny_neuron):
    fact = factloom.extract("Is there a C800?", "Yes.", engine="neuron", model=tiny_neuron, topic="Inn")[0]
    assert (str(fact), fact.about_topic, fact.object.spans) == ("Inn | has | C800", True, (Span("question", 11, 15),))


@pytest.mark.parametrize("answer", ["Nope", "There used to be."])  # which only the rule, or only the network, knows
def test_a_denial_stays_a_denial(tiny_neuron, answer):
    assert str(factloom.extract("Is there a gym?", answer, engine="neuron", model=tiny_neuron)[0]).endswith("gym | not")


def test_every_pair_gets_a_tuple_but_none_with_a_guests_name(tiny_neuron):
    pairs = [Passage("Zxq vbn", question="Qwrt?"), Passage("Sure, Ms Ito.", question="Is there a Ito?"), Passage("Hm")]
    found = load_extractor("neuron", tiny_neuron).extract(pairs)
    assert all(found)
    assert not any("Ito" in str(fact) for fact in found[1])


@pytest.mark.parametrize(
    ("question", "answer", "stated", "expected"),
    [
        ("Is it waterproof?", "No, only splash resistant.", "[it] | is | waterproof", (True, False)),
        ("Is it waterproof?", "No it is splash resistant", "[it] | is | splash resistant", (False, False)),
        ("Is it waterproof?", "Yes, I have not had a leak.", "[it] | is | waterproof", (False, False)),
        ("Is it waterproof?", "Hi there. Sadly it isn't.", "[it] | is | waterproof", (True, False)),
        ("Is it waterproof?", "I don't think so.", "[it] | is | waterproof", (True, True)),
        ("Is it waterproof?", "I don't know.", "[it] | is | waterproof", (False, True)),
        ("Does it fit a Civic?", "It should, no problem.", "[it] | fit | civic", (False, True)),
        ("Dogs?", "Sorry, pets aren't allowed.", "pets | are | allowed", (True, False)),
        ("Dogs?", "No pets are allowed.", "pets | are | allowed", (True, False)),
        ("Spa?", "We have no gym, pool or spa.", "[it] | have | spa", (True, False)),
        ("Spa?", "We have no gym but we have a spa.", "[it] | have | spa", (False, False)),
        ("Spa?", "It has not only a gym", "[it] | has | gym", (False, False)),
        ("Parking?", "Parking is free if you do not leave.", "parking | is | free", (False, False)),
    ],
)
def test_polarity(question, answer, stated, expected):
    own = view(question, answer)
    assert polarity(own.reading, own.place(triple(stated))) == expected


@pytest.mark.parametrize(
    ("answer", "stated", "expected"),
    [
        ("Yes, if you buy the bracket.", "[it] | fit | civic", "if you buy the bracket"),
        ("Yes, but only if you drill it", "[it] | fit | civic", "only if you drill it"),
        ("Not unless you drill it.", "[it] | fit | civic", "unless you drill it"),
        ("As long as it is a sedan, yes.", "[it] | fit | civic", "as long as it is a sedan"),
        ("If you ask, fitting is free.", "fitting | is | free", "if you ask"),
        ("Yes, if you buy the bracket.", "[you] | buy | bracket", None),
        ("Yes. If it breaks, call us.", "[it] | fit | civic", ""),
        ("Yes, but if it breaks call us.", "[it] | fit | civic", ""),
        ("It is steel, but if it breaks call us.", "[it] | is | steel", ""),
        ("Yes, even if it is old.", "[it] | fit | civic", ""),
        ("I don't know if it does.", "[it] | fit | civic", None),
    ],
)
def test_conditions(answer, stated, expected):
    own = view("Does it fit a Civic?", answer)
    found = condition(own.reading, own.place(triple(stated)))
    assert (found if found is None else " ".join(own.reading.lower[at] for at in found)) == expected


def test_a_question_that_is_left_open_gives_only_a_hedged_tuple_of_no_confidence(tiny_neuron):
    (found,) = load_extractor("neuron", tiny_neuron).extract([Passage("No idea.", question="Is there a gym?")])
    assert [(fact.hedged, fact.negated, fact.confidence) for fact in found] == [(True, False, 0)]


def test_a_fact_keeps_its_condition(tiny_neuron):
    fact = factloom.extract("Is there a gym?", "Yes, if you pay.", engine="neuron", model=tiny_neuron)[0]
    assert (fact.object.text, fact.condition.text) == ("gym", "if you pay")


@pytest.mark.parametrize("seed", range(20))
def test_placed_words_spell_the_tuple_and_keep_together_where_they_can(seed):
    chance = random.Random(seed)
    question, answer = (chance.choices("abcd", k=12) for _ in range(2))
    own, start = view(" ".join(question), " ".join(answer)), chance.randrange(8)
    stated = Triple((IT,), tuple(answer[start : start + 2]), tuple(answer[start + 2 : start + 5]))
    subject, relation, object_ = own.place(stated)
    assert subject == (0,)
    assert [own.reading.lower[at] for at in relation + object_] == stated.words
    assert relation + object_ == tuple(range(relation[0], relation[0] + 5))
    assert relation[0] in own.answer


def test_the_soft_constraint_is_equation_5():
    class Ranker:
        gamma = 0.05

        def log_relevance(self, candidates):
            return np.array([0.0 if own.subject == "@" else -10.0 for own in candidates])

    stated = {"i | am | sorry": -1.0, "[it] | [has] | pool": -1.4, "[it] | [has] | gym": -1.6}
    beam = [Hypothesis((END,), 0.0), *(Hypothesis(triple(text).tokens, log_p) for text, log_p in stated.items())]
    assert [one.log_p for one in reranked(beam, Ranker())] == [-1.4, -1.0, -1.6]
    assert reranked(beam, None) == beam[1:]
