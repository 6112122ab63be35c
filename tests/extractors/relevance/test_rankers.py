import io
import math

import numpy as np
import pytest

from factloom import Fact, FactloomError, Part, Passage
from factloom.extractors.relevance.embeddings import Embeddings
from factloom.extractors.relevance.light import Example, train_light
from factloom.extractors.relevance.ranking import Candidate, rerank

ENTITIES = np.array([[0, 0, 1], [1, 0, 1], [5, 6, 1]], dtype=np.float32)
RELATIONS = np.array([[1, 0, 0], [1, 4, 2]], dtype=np.float32)


def embeddings(method):
    return Embeddings(method, ("@", "gym", "moon"), ("have", "orbit"), ENTITIES, RELATIONS)


def test_transes_s_grows_as_the_distance_falls():
    near, far = embeddings("transe").log_relevance([("@", "has", "the Gyms"), ("@", "has", "moon")])
    assert (math.exp(near), math.exp(far)) == pytest.approx((0.5, 1 / (1 + math.exp(10))))


def test_hole_is_the_circular_correlation():
    head, link, tail = ENTITIES[1], RELATIONS[1], ENTITIES[2]
    expected = sum(link[k] * head[i] * tail[(i + k) % 3] for i in range(3) for k in range(3))
    assert embeddings("hole").scores([("gym", "orbits", "moon")]) == pytest.approx([expected])


def test_an_unseen_phrase_is_the_mean_of_its_kind():
    expected = -np.abs(ENTITIES[0] + RELATIONS.mean(axis=0) - ENTITIES.mean(axis=0)).sum()
    assert embeddings("transe").scores([("@", "sells", "tea")]) == pytest.approx([expected])


def test_facts_are_ranked_by_log_p_plus_a_twentieth_of_log_s():
    def fact(thing, confidence):
        return Fact(Part("Inn"), Part("has"), Part(thing), passage=Passage(""), about_topic=True, confidence=confidence)

    ranked = rerank([fact("moon", 0.9), fact("gym", 0.8), fact("gym", 0)], embeddings("transe"))
    assert [one.fact.confidence for one in ranked] == [0.8, 0.9, 0]
    assert ranked[0].score == pytest.approx(math.log(0.8) + 0.05 * math.log(0.5))
    assert rerank([], embeddings("hole")) == rerank([], train_light([])) == []


def test_stored_vectors_come_back_and_damaged_ones_are_refused():
    packed, triple = embeddings("hole").to_bytes(), [("gym", "has", "moon")]
    assert Embeddings.from_bytes(packed).log_relevance(triple) == embeddings("hole").log_relevance(triple)
    pickled = io.BytesIO()
    np.savez(pickled, names=np.array([print], dtype=object))
    for damaged in (b"", packed[:200], pickled.getvalue(), Embeddings("hole", (), (), ENTITIES, RELATIONS).to_bytes()):
        with pytest.raises(FactloomError, match="damaged"):
            Embeddings.from_bytes(damaged)


@pytest.mark.parametrize("rejected", [[], [Candidate("@", "is", "red")]])
def test_the_light_ranker_carries_over_to_new_phrases_even_with_no_rejections(rejected):
    accepted = [Candidate("parking", "costs", "$9"), Candidate("cots", "cost", "£5 a night")]
    ranker = train_light(Example(one, one in accepted) for one in accepted + rejected)
    price, other = ranker.log_relevance([Candidate("dinner", "will cost", "€30"), Candidate("door", "is", "dark red")])
    assert other < price < 0
