import pytest

from factloom import Passage
from factloom.kb import passages
from factloom.kb.claims import claim_of
from factloom.kb.wording import in_english, sentence


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("@ | works with | PS4", "@ | work with | ps4"),
        ("@ | will work on | the PS 4", "@ | is compatible with | PS4"),
        ("you | can use it with | PS4", "@ | works great with | PS4"),
        ("@ | came with | a charger", "@ | includes | chargers"),
        ("charger | is included |", "@ | comes with | charger"),
        ("Free Wi-Fi | is | available", "@ | offers | free wifi"),
        ("pets | are allowed |", "@ | allows | pets"),
        ("check-out time | is | 11 am", "checkout | is at | 11:00"),
        ("cord length | is | six ft", "cord | is | 6 feet long"),
        ("check-out | is at | 12 noon", "check-out | is | 12 pm"),
        ("you | have to check out by | 11", "@ | has check-out at | 11 am"),
        ("breakfast | is served | between 7 and 10 am", "breakfast | is served from | 7 to 10 am"),
        ("there | is | a pool", "@ | has | pool"),
        ("@ | has | free wifi", "Wi-Fi | is | complimentary"),
        ("@ | has | twenty rooms", "@ | has | 20 rooms"),
        ("@ | has | parking | if: for $15 a night", "@ | have | parking | if: For $15 a night."),
    ],
)
def test_one_claim(statement, one, other):
    assert claim_of(statement(one)).key == claim_of(statement(other)).key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("@ | works with | PS4", "@ | works with | PS5"),
        ("@ | works with | PS4", "@ | only works with | PS4"),
        ("@ | works with | PS4", "mic | works with | PS4"),
        ("@ | works with | PS4 | not", "@ | work well with | PS4 | not"),
        ("@ | has | parking", "@ | has | parking | if: on weekends"),
        ("@ | has | parking", "@ | has | free parking"),
        ("@ | fits | case", "@ | fits in | case"),
        ("@ | charges | phone", "phone | charges | it"),
        ("you | can pay | cash", "you | must pay | cash"),
        ("you | must | book | not", "you | have to | book | not"),
        ("battery | is charging |", "battery | is charged |"),
        ("@ | has | USB-A port", "@ | has | USB port"),
        ("@ | has | a few rooms", "@ | has | few rooms"),
        ("parking | costs | $5 an hour", "parking | costs | $5 a night"),
        ("pool | is | open", "pool | will be | open"),
        ("cord | is | 6 feet", "cord | is | about 6 feet"),
        ("pool | opens at | 9 am", "pool | closes at | 9 am"),
    ],
)
def test_two_claims(statement, one, other):
    assert claim_of(statement(one)).key != claim_of(statement(other)).key


@pytest.mark.parametrize(
    ("line", "english"),
    [
        ("@ | come with | charger", "it comes with charger"),
        ("@ | Have | gym | not", "it does not have gym"),
        ("@ | cater for | vegans", "it caters for vegans"),
        ("rooms | have | kettles", "rooms have kettles"),
        ("rooms | have | kettles | not", "rooms do not have kettles"),
        ("pets | are allowed | | not", "pets are not allowed"),
        ("you | can smoke | | not | if: indoors", "you cannot smoke (indoors)"),
        ("@ | only work with | PC | maybe | by: manual", "it only works with PC (maybe; according to manual)"),
        ("mic | worked with | PC | not", "mic did not work with PC"),
        ("@ | compatible with | PC | not", "it is not compatible with PC"),
        ("Visa | are accepted |", "Visa is accepted"),
        ("videos | are | free", "videos are free"),
        ("batteries needed | are | AA", "batteries needed are AA"),
        ("ink | smudge | | not", "ink does not smudge"),
    ],
)
def test_wording(statement, line, english):
    worded = in_english(statement(line))
    assert sentence(worded) == english
    assert claim_of(worded) == claim_of(statement(line))


def test_the_best_wording_is_shown_and_all_are_kept(tell):
    (fact,) = tell(
        "@ | came with | CHARGER | maybe | p: 1", "@ | come with | charger", "@ | included | chargers | by: box"
    )
    assert (fact.sentence, fact.support, fact.confidence) == ("Inn comes with charger", 3, 1)
    assert [one.fact.relation.text for one in fact.evidence] == ["came with", "come with", "included"]
    assert all(one.fact.object.spans[0].slice(one.fact.passage) == one.fact.object.text for one in fact.evidence)


def test_a_hedge_that_all_share_stays(tell):
    assert tell("@ | has | gym | maybe", "@ | have | gym | maybe")[0].hedged


def test_topics_are_kept_apart_but_not_by_case(tell):
    tell("@ | has | gym", topic="Lodge")
    tell("@ | has | gym", topic="Inn")
    assert [(fact.topic, fact.support) for fact in tell("@ | has | gym", topic=" INN")] == [("Lodge", 1), ("Inn", 2)]


ASKED = "@ | works with | PS4 | asked in way {}"


@pytest.mark.parametrize(
    ("rows", "support"),
    [
        ([{"question": ASKED.format(0), "answer": "Yes"}] * 40, 40),
        ([{"question": ASKED.format(n), "answer": "Yes, it does."} for n in range(40)], 40),
        ([{"question": ASKED.format(n), "answer": f"Yes {n}", "author": "Sam"} for n in range(40)], 1),
        ([{"question": ASKED.format(0), "answer": "Yes", "author": "Anonymous"}] * 5, 5),
        ([{"question": ASKED.format(n), "answer": "Yes, with the cable."} for n in range(5)], 1),
        ([{"question": ASKED.format(n), "answer": "Yes", "QnaId": "7"} for n in range(5)], 1),
        ([{"question": ASKED.format(0), "answer": "Yes, and you can see our shop for other things too"}] * 5, 1),
    ],
)
def test_support_counts_independent_voices(kb, write, rows, support):
    kb.add(write("qa.csv", *rows))
    (fact,) = kb.facts()
    assert (fact.support, len(fact.evidence)) == (support, len(rows))


def test_a_fact_with_much_evidence_is_added_up_at_the_end(kb, monkeypatch):
    monkeypatch.setattr(passages, "MANY_MENTIONS", 3)
    monkeypatch.setattr("factloom.kb.adding.COMMIT_ROWS", 4)
    kb.add(Passage("@ | has | gym", author=str(n)) for n in range(30))
    assert [fact.support for fact in kb.facts()] == [30]
