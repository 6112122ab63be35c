import random

import pytest
from mining_inclusion import all_pairs

from factloom.mining.taxonomy.patty import acyclic
from factloom.mining.taxonomy.prefix_tree import by_prefix_tree, inclusion


@pytest.mark.parametrize("seed", range(25))
def test_the_tree_agrees_with_all_pairs(seed):
    draw = random.Random(seed)
    sets = [{int(draw.paretovariate(0.6)) for _ in range(draw.randrange(25))} for _ in range(60)]
    sets += [set(list(own)[: draw.randrange(12)]) for own in sets[:20]]
    threshold = draw.choice([0.1, 0.2, 0.5])
    assert sorted(by_prefix_tree(sets, threshold)) == sorted(all_pairs(sets, threshold)) != []


def test_more_evidence_is_a_surer_inclusion():
    assert inclusion(2, 2) < inclusion(90, 100) < 0.9


def test_the_weakest_edge_of_a_cycle_and_the_shortcuts_go():
    assert acyclic({(0, 1): 0.9, (1, 2): 0.8, (2, 0): 0.5, (0, 2): 0.7}) == [(0, 1), (1, 2)]
