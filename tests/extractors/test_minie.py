from functools import partial

import pytest

from factloom.extractors.minie import propositions
from factloom.extractors.minie.minimising import Mode

SALE = (
    "The/DT/det/firm former/JJ/amod/firm big/JJ/amod/firm firm/NN/nsubj/sold probably/RB/advmod/sold sold/VBD/ROOT/ "
    "9/CD/nummod/panels/CARDINAL cheap/JJ/amod/panels solar/JJ/amod/panels panels/NNS/dobj/sold"
)


def minie(mode=Mode.SAFE):
    return partial(propositions, mode, frozenset({"solar panels"}))


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        (Mode.COMPLETE, "The former big firm | probably sold | 9 cheap solar panels | maybe"),
        (Mode.SAFE, "former big firm | sold | 9 cheap solar panels | maybe"),
        (Mode.DICTIONARY, "former firm | sold | 9 solar panels | maybe"),
        (Mode.AGGRESSIVE, "former firm | sold | panels | maybe"),
    ],
)
def test_each_mode_drops_more(facts_by, mode, expected):
    assert list(map(str, facts_by(minie(mode), SALE))) == [expected]


def test_a_quantity_is_an_argument(facts_by):
    arguments = facts_by(minie(), SALE)[0].arguments
    assert [(own.role, own.part.text) for own in arguments] == [("quantity", "9"), ("object", "cheap solar panels")]


def test_a_denial_is_not_made_wider_by_dropping_words(facts_by):
    notation = "We/PRP/nsubj/sell sell/VBP/ROOT/ no/DT/det/cars red/JJ/amod/cars cars/NNS/dobj/sell"
    assert list(map(str, facts_by(minie(Mode.AGGRESSIVE), notation))) == ["We | sell | red cars | not"]


def test_constituents_move_into_the_relation(facts_by):
    notation = "Ann/NNP/nsubj/sold sold/VBD/ROOT/ tea/NN/dobj/sold to/IN/prep/sold Bo/NNP/pobj/to"
    assert list(map(str, facts_by(minie(), notation))) == ["Ann | sold | tea", "Ann | sold tea to | Bo"]


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("painter/NN/compound/Lee Ann/NNP/compound/Lee/PERSON Lee/NNP/ROOT//PERSON", "Ann Lee | is | painter"),
        ("metals/NNS/ROOT/ such/JJ/amod/as as/IN/prep/metals tin/NN/pobj/as", "tin | is | metals"),
    ],
)
def test_implicit_facts(facts_by, notation, expected):
    assert list(map(str, facts_by(minie(), notation))) == [expected]
