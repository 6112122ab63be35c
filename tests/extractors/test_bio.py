"""Stretches to tags and back."""

from itertools import product

import numpy as np
import pytest

from factloom.extractors.bio import Scheme

SCHEME = Scheme(["A", "V"])


def well_formed(tags):
    return all(tag == 0 or tag % 2 or before in (tag - 1, tag) for before, tag in zip((0, *tags), tags, strict=False))


@pytest.mark.parametrize("seed", range(25))
def test_decoding_finds_the_best_well_formed_tags_that_keep_the_anchor(seed):
    random = np.random.default_rng(seed)
    length = int(random.integers(1, 6))
    scores, anchor = np.log(random.dirichlet(np.ones(SCHEME.size), length)), int(random.integers(length))
    allowed = [tags for tags in product(range(SCHEME.size), repeat=length) if well_formed(tags) and tags[anchor] > 2]
    best = max(allowed, key=lambda tags: scores[range(length), tags].sum())
    stretches = SCHEME.decode(scores, ("V", anchor))
    assert tuple(SCHEME.encode(stretches, length)) == best
    for _, start, end, chance in stretches:
        assert chance == pytest.approx(np.exp(scores[range(start, end), best[start:end]].mean()))
