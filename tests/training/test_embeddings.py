import pytest

from factloom.extractors.relevance.embeddings import METHODS
from factloom.training.embeddings import train_embeddings

pytest.importorskip("pykeen")

PLACES, TIMES = ["gym", "pool", "bar", "spa", "shop"], ["7 am", "8 am", "9 am", "noon"]
TRIPLES = [(place, "opens at", time) for place in PLACES for time in TIMES] + [("@", "has", one) for one in PLACES]


@pytest.mark.parametrize("method", METHODS)
def test_a_held_out_triple_is_more_plausible_than_scrambled_ones(method):
    model = train_embeddings(TRIPLES[1:], method, epochs=36)
    held_out, *scrambled = model.log_relevance([TRIPLES[0], ("gym", "opens at", "pool"), ("noon", "opens at", "gym")])
    assert max(scrambled) < held_out < 0
