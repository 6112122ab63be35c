import pytest

from factloom.extractors.clausie import propositions

FLOATS = "it/PRP/nsubj/floats floats/VBZ/ccomp/{}"


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("Ann/NNP/nsubj/said said/VBD/ROOT/ " + FLOATS.format("said"), ["it | floats | by: Ann"]),
        ("I/PRP/nsubj/think think/VBP/ROOT/ " + FLOATS.format("think"), ["it | floats | maybe"]),
        ("We/PRP/nsubj/know know/VBP/ROOT/ " + FLOATS.format("know"), ["it | floats"]),
        (
            "I/PRP/nsubj/think do/VBP/aux/think not/RB/neg/think think/VB/ROOT/ " + FLOATS.format("think"),
            ["it | floats | not | maybe"],
        ),
        ("Ann/NNP/nsubj/said never/RB/neg/said said/VBD/ROOT/ " + FLOATS.format("said"), []),
        ("We/PRP/nsubj/hope hope/VBP/ROOT/ " + FLOATS.format("hope"), []),
        ("We/PRP/nsubj/deny deny/VBP/ROOT/ " + FLOATS.format("deny"), []),
        (
            FLOATS.format("said") + " ;/:/punct/said Ann/NNP/nsubj/said said/VBD/ROOT/ so/RB/advmod/said",
            ["it | floats"],
        ),
        ("it/PRP/nsubj/float may/MD/aux/float float/VB/ROOT/", ["it | may float | maybe"]),
        ("it/PRP/nsubj/floats floats/VBZ/ROOT/ ?/./punct/floats", []),
        ("does/VBZ/aux/float it/PRP/nsubj/float float/VB/ROOT/", []),
        (
            "If/IN/mark/cracks it/PRP/nsubj/cracks cracks/VBZ/advcl/leaks it/PRP/nsubj/leaks leaks/VBZ/ROOT/",
            ["it | leaks | if: If it cracks"],
        ),
        (
            "it/PRP/nsubj/leaks leaks/VBZ/ROOT/ when/WRB/advmod/cracks it/PRP/nsubj/cracks cracks/VBZ/advcl/leaks",
            ["it | leaks | if: when it cracks"],
        ),
        (
            "it/PRP/nsubj/hums hums/VBZ/ROOT/ as/RB/advmod/long long/RB/advmod/hums as/IN/mark/runs it/PRP/nsubj/runs "
            "runs/VBZ/advcl/long",
            ["it | hums | if: as long as it runs"],
        ),
        (
            "it/PRP/nsubj/sank sank/VBD/ROOT/ when/WRB/advmod/broke it/PRP/nsubj/broke broke/VBD/advcl/sank",
            ["it | sank | when it broke", "it | broke"],
        ),
    ],
)
def test_what_a_clause_is_asserted_with(facts_by, notation, expected):
    assert [str(fact) for fact in facts_by(propositions, notation) if fact.subject.text == "it"] == expected


def test_a_denial_that_the_tree_misplaces_loses_the_fact_rather_than_the_denial(facts_by):
    assert facts_by(propositions, "it/PRP/nsubj/floats floats/VBZ/ROOT/")
    assert not facts_by(propositions, "Ann/NNP/dep/floats not/RB/neg/Ann floats/VBZ/ROOT/ it/PRP/nsubj/floats")
