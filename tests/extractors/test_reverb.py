import pytest

from factloom.extractors.reverb import method

DEAL = (
    "Faust/NNP/nsubj/made made/VBD/ROOT/ a/DT/det/deal good/JJ/amod/deal deal/NN/dobj/made with/IN/prep/made "
    "the/DT/det/devil devil/NN/pobj/with"
)


@pytest.mark.parametrize(
    ("relations", "expected"),
    [({"made deal with"}, "Faust | made a good deal with | the devil"), (set(), "Faust | made | a good deal")],
)
def test_a_long_relation_must_be_known(facts_by, relations, expected):
    assert list(map(str, facts_by(method(relations), DEAL))) == [expected]


def test_adjacent_verbs_merge_and_a_subject_carries_over_and(facts_by):
    notation = (
        "Ann/NNP/nsubj/wants wants/VBZ/ROOT/ to/TO/aux/sell sell/VB/xcomp/wants tea/NN/dobj/sell and/CC/cc/wants "
        "lives/VBZ/conj/wants in/IN/prep/lives Bern/NNP/pobj/in"
    )
    assert list(map(str, facts_by(method(set()), notation))) == ["Ann | wants to sell | tea", "Ann | lives in | Bern"]
