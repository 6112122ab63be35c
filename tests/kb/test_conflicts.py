import pytest


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        ("@ | works with | PS4", "@ | is compatible with | ps4 | not", "denial"),
        ("pets | are allowed | | not", "@ | allows | pets", "denial"),
        ("check-out | is at | 10", "checkout time | is | 11 am", "value"),
        ("pool | opens at | 7 am | if: on weekends", "pool | open | 9:00 | if: on weekends", "value"),
        ("parking | is | free", "parking | costs | $15", "value"),
        ("@ | has | free parking", "parking | is for | £12 a night", "value"),
        ("check-out | is | 9 am", "check-out | is at | 12 noon", "value"),
        ("battery | lasts for | ten hours", "battery | lasts | twenty hours", "value"),
        ("@ | weighs | 2 lbs", "weight | is | 5 kg", "value"),
        ("gym | is located on | third floor", "gym | is on | 2nd floor", "value"),
        ("@ | is made in | China", "@ | is made in | the USA", "value"),
        ("@ | comes with | 2 controllers", "@ | includes | one controller", "value"),
        ("wifi password | is | harbour1", "Wi-Fi password | is | harbour2", "value"),
    ],
)
def test_conflict(kb, tell, one, other, kind):
    facts = tell(one, other)
    assert [(conflict.kind, len(conflict.sides)) for conflict in kb.conflicts()] == [(kind, 2)]
    assert all(fact.disputed for fact in facts)


@pytest.mark.parametrize(
    "answers",
    [
        ("@ | works with | PS4", "@ | works with | PS5"),
        ("@ | works with | PS4", "@ | works with | PS5 | not"),
        ("check-out | is | 11 am", "check-out | is | 11:00"),
        ("check-in | is | 3 pm", "check-in | is from | 3:00"),
        ("check-out | is | 11 am", "check-out | is | 10 am | not"),
        ("check-out | is | 11 am", "late check-out | is | 1 pm"),
        ("pool | opens at | 7 am | if: on weekdays", "pool | opens at | 9 am | if: on weekends"),
        ("@ | has | parking | not", "@ | has | parking | if: for a fee"),
        ("parking | costs | $3 per hour", "parking | costs | $15 per night"),
        ("@ | is | 10 inches wide", "@ | is | 20 inches tall"),
        ("parking | is | free", "parking | costs | $15 for coaches"),
        ("rooms | are on | first floor", "rooms | are on | second floor"),
        ("@ | is | 10 inches", "@ | is | 20 inches"),
        ("cord | is | 6 feet", "cord | is | 1.8 m long"),
        ("@ | has | 3.5 mm jack", "@ | has | 2.5 mm jack"),
        ("bottle | holds | 8 oz ;; bottle | holds | 12 oz", "bottle | holds | 8 oz"),
    ],
)
def test_no_conflict(kb, tell, answers):
    assert not any(fact.disputed for fact in tell(*answers))
    assert list(kb.conflicts()) == []


def test_topics_do_not_conflict(kb, tell):
    tell("check-out | is | 10 am", topic="Lodge")
    assert not any(fact.disputed for fact in tell("check-out | is | 11 am"))


def test_sides_have_counts_dates_and_evidence_and_rejecting_one_settles_it(kb, tell):
    tell("@ | has | gym | not", date="2024-05-01")
    tell("@ | has | gym", date="2021-01-01")
    tell("@ | has | gym", date="2022-02-02")
    (conflict,) = kb.conflicts(topic="inn")
    shown = [(side.negated, side.support, side.latest, len(side.evidence)) for side in conflict.sides]
    assert shown == [(False, 2, "2022-02-02", 2), (True, 1, "2024-05-01", 1)]
    assert all(fact.disputed and "disputed" in str(fact) for fact in kb.search("gym"))
    kb.reject(conflict.sides[1].id)
    assert [fact.disputed for fact in kb.facts()] == [False]
    kb.undo(conflict.sides[1].id)
    assert [fact.disputed for fact in kb.facts()] == [True, True]


def test_the_surest_come_first_and_the_unsure_can_be_left_out(kb, tell):
    tell("@ | has | gym | p: 1", "@ | has | gym | not | p: 0.5")
    tell("check-out | is | 9 am | p: 0.4", "check-out | is | 10 am", "check-out | is | 11 am")
    assert [conflict.kind for conflict in kb.conflicts()] == ["value", "denial"]
    assert [len(conflict.sides) for conflict in kb.conflicts(min_confidence=0.8)] == [3]
