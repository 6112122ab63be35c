"""How far a denial, a supposition and a customer's affairs reach, for both families of engines."""

import pytest

from factloom import Passage
from factloom.extractors.registry import load_extractor


@pytest.fixture(scope="module", params=["reverb", "textrunner", "ollie", "clausie", "minie", "openie5", "rnnoie"])
def facts(request):
    extractor = load_extractor(request.param)
    return lambda text, **fields: extractor.extract([Passage(text, **fields)])[0]


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("The hotel won't accept cheques.", "accept"),
        ("We shan't keep your card.", "keep"),
        ("The hotel can't accept cheques.", "can accept"),
        ("It ain't a toy.", "is"),
    ],
)
def test_a_contraction_leaves_whole_words(facts, text, relation):
    assert [(fact.relation.text, fact.negated) for fact in facts(text)] == [(relation, True)]


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("The camera dosent have wifi.", "have"),
        ("It doesn t have a lid.", "have"),
        ("I cna't confirm the size.", "confirm"),
        ("Nowhere does the manual mention a warranty.", "mention"),
        ("The hotel has a pool, doesn't it", "has"),
        ("Suppose the hotel has a pool.", "has"),
        ("Should you arrive late, the porter opens the door.", "arrive"),
        ("Use the keyboard If you don't have a mouse that does work.", "have"),
        ("The rumour that Bell sold the factory is false.", "sold"),
        ("Ann falsely claimed that Bell sold the factory.", "sold"),
        ("I didn't feel like it cleaned the jeans.", "cleaned"),
        ("The case is tough but don't drop it.", "drop"),
        ("I attached an elbow so it wouldn't crimp.", "crimp"),
        ("He died before he could complete the bridge.", "complete"),
    ],
)
def test_what_is_not_asserted_gives_no_fact(facts, text, verb):
    assert not [fact for fact in facts(text) if verb in fact.relation.text]


@pytest.mark.parametrize(
    "text",
    [
        "The company decided not to sell the factory.",
        "Not too long after this period in 1970 Curtis Mayfield left the band.",
        "Not yet Mr. Oyelaran, the driver says he's about 20 minutes out.",
        "No sadly the lid is glass.",
        "The hull sits in shallow water not far from shore.",
        "A shade house (not of significance) is attached to the southern elevation.",
    ],
)
def test_a_denial_of_something_else_denies_no_fact(facts, text):
    assert not any(fact.negated for fact in facts(text))


def test_a_clause_with_neither_is_not_read_as_a_complement(facts):
    assert not any("strap" in str(fact) for fact in facts("The battery isn't removable, and neither is the strap."))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("We accept all cards except Amex.", "except"),
        ("Guests with no reservation pay a fee.", "no reservation"),
        ("Children under 12 are not allowed in the spa.", "under 12"),
        ("The hotel does not have rooms that face the sea.", "sea"),
        ("Should you arrive late, the porter opens the door.", "if: Should you arrive late"),
        ("Where parking is not available, the hotel pays the fare.", "if: Where parking is not available"),
        ("If not, you pay the excess.", "If not"),
    ],
)
def test_a_fact_keeps_what_it_is_false_without(facts, text, limit):
    found = facts(text)
    assert found and all(limit in str(fact) for fact in found)


def test_a_length_keeps_its_sign(facts):
    found = facts("The ring has a diameter of 3.25'")
    assert found and all(fact.object.text.endswith("3.25'") for fact in found)


def test_there_is_borrows_no_subject(facts):
    found = facts("I'm not sure but there are 2g of fat in the product.")
    assert not any(fact.subject.text == "I" and "fat" in str(fact) for fact in found)


def test_a_conversation_gives_the_houses_facts_and_not_the_guests(facts):
    answer = "I have moved you to 418. Your balance is $612.40. Denise will call the driver. The hotel has a sauna."
    assert len(facts(answer, question="Any news?")) > 1
    (fact,) = facts(answer, question="Any news?", private=True)
    assert "sauna" in fact.object.text
