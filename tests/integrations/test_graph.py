from factloom import Fact, Part, Passage
from factloom.integrations.graph import link_of


def test_conditions_that_differ_in_a_sign_give_different_links():
    conditions = ["if > 5 kg", "if < 5 kg", "if -5 kg", "if 5 kg"]
    facts = [
        Fact(Part("bag"), Part("is"), Part("free"), passage=Passage(""), condition=Part(own)) for own in conditions
    ]
    assert [link_of(fact, with_text=False).label.removeprefix("IS__IF_") for fact in facts] == [
        "GREATER_THAN_5_KG",
        "LESS_THAN_5_KG",
        "HYPHEN_MINUS_5_KG",
        "5_KG",
    ]
