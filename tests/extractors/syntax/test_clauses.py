import pytest

from factloom.extractors.clausie import propositions
from factloom.extractors.syntax.clauses import clauses
from factloom.extractors.syntax.tree import statements

TYPES = {
    "SV": "Ann/NNP/nsubj/died died/VBD/ROOT/ in/IN/prep/died Bern/NNP/pobj/in",
    "SVA": "Ann/NNP/nsubj/lives lives/VBZ/ROOT/ in/IN/prep/lives Bern/NNP/pobj/in",
    "SVC": "Ann/NNP/nsubj/is is/VBZ/ROOT/ tall/JJ/acomp/is",
    "SVO": "Ann/NNP/nsubj/won won/VBD/ROOT/ gold/NN/dobj/won in/IN/prep/won Bern/NNP/pobj/in",
    "SVOO": "Ann/NNP/nsubj/gave gave/VBD/ROOT/ Bo/NNP/dative/gave tea/NN/dobj/gave",
    "SVOA": "Ann/NNP/nsubj/puts puts/VBZ/ROOT/ tea/NN/dobj/puts in/IN/prep/puts tins/NNS/pobj/in",
    "SVOC": "Ann/NNP/nsubj/named named/VBD/ROOT/ it/PRP/dobj/named Rex/NNP/oprd/named",
}


@pytest.mark.parametrize("kind", TYPES)
def test_the_seven_clause_types(hand_parse, kind):
    (sentence,) = statements(hand_parse(TYPES[kind]))
    assert [clause.type for clause in clauses(sentence)] == [kind]


def test_arguments_tell_an_optional_adverbial_from_an_essential_one(facts_by):
    roles = {kind: [own.role for own in facts_by(propositions, TYPES[kind])[0].arguments] for kind in ("SVO", "SVOA")}
    assert roles == {"SVO": ["object", "optional adverbial"], "SVOA": ["object", "adverbial"]}


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        (
            "It/PRP/nsubj/charges charges/VBZ/ROOT/ and/CC/cc/charges syncs/VBZ/conj/charges phones/NNS/dobj/syncs "
            "&/CC/cc/phones tablets/NNS/conj/phones",
            ["It | charges | phones", "It | charges | tablets", "It | syncs | phones", "It | syncs | tablets"],
        ),
        (
            "It/PRP/nsubj/is is/VBZ/ROOT/ between/IN/prep/is Ayr/NNP/pobj/between and/CC/cc/Ayr Oban/NNP/conj/Ayr",
            ["It | is | between Ayr and Oban"],
        ),
        ("It/PRP/nsubj/is is/VBZ/ROOT/ tin/NN/attr/is or/CC/cc/tin zinc/NN/conj/tin", ["It | is | tin or zinc"]),
        (
            "Bell/NNP/nsubj/grew ,/,/punct/Bell a/DT/det/maker maker/NN/appos/Bell ,/,/punct/Bell grew/VBD/ROOT/",
            ["Bell | grew", "Bell | is | a maker"],
        ),
        (
            "Ann/NNP/nsubj/left ,/,/punct/Ann who/WP/nsubj/won won/VBD/relcl/Ann gold/NN/dobj/won ,/,/punct/Ann "
            "left/VBD/ROOT/",
            ["Ann | won | gold", "Ann | left"],
        ),
        (
            "the/DT/det/house house/NN/ROOT/ in/IN/prep/lives which/WDT/pobj/in Ann/NNP/nsubj/lives "
            "lives/VBZ/relcl/house",
            ["Ann | lives | in the house"],
        ),
        ("Bell/NNP/poss/lamps 's/POS/case/Bell lamps/NNS/ROOT/", ["Bell | has | lamps"]),
        (
            "the/DT/det/pen pen/NN/ROOT/ made/VBN/acl/pen in/IN/prep/made Ayr/NNP/pobj/in",
            ["the pen | is made | in Ayr"],
        ),
    ],
)
def test_lists_appositions_and_relative_clauses(facts_by, notation, expected):
    assert list(map(str, facts_by(propositions, notation))) == expected
