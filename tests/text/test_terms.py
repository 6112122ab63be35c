import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factloom.text.lemmas import is_plural, singular
from factloom.text.terms import joined, terms
from factloom.text.values import read_value


def key(text):
    return joined(terms(text))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("the Wi-Fi", "wifi"),
        ("PS 4", "ps4"),
        ("PS-4", "ps4"),
        ("six ft.", "6 feet"),
        ('12"', "12 inches"),
        ("11 a.m.", "11:00"),
        ("11.30pm", "23:30"),
        ("noon", "12 PM"),
        ("15 dollars", "$15.00"),
        ("1,000 batteries", "1000 battery"),
        ("third floor", "3rd floor"),
        ("8 to 12 hrs", "8-12 hours"),
        ("39½", "39 1/2"),
        ("café", "cafe"),
    ],
)
def test_spellings_of_one_thing(one, other):
    assert key(one) == key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("iPhone 5s", "iPhone 5"),
        ("Galaxy S9+", "Galaxy S9"),
        ("Xbox One S", "Xbox One"),
        ("3DS", "3D"),
        ("vitamin A", "vitamin"),
        ("1.5 kg", "15 kg"),
        (".5 kg", "5 kg"),
        ("1 2", "12"),
        ("1-2", "12"),
        ("-5 degrees", "5 degrees"),
        ("OS 10.10", "OS 10.1"),
        ("6'", '6"'),
        ("$15", "€15"),
        ("11 am", "11 pm"),
        ("3:00", "3 am"),
        ("C++", "C#"),
        ("charger", "charge"),
        ("東京", "大阪"),
    ],
)
def test_different_things(one, other):
    assert key(one) != key(other)


@pytest.mark.parametrize(
    ("one", "other", "contradict"),
    [
        ("6 feet", "72 inches", False),
        ("6 feet", "1.8 m", False),
        ("6 feet", "3 feet", True),
        ("about 10 hours", "9 hours", False),
        ("8-12 hours", "9 hours", False),
        ("8-12 hours", "2 days", True),
        ("up to 10 hours", "4 hours", False),
        ("up to 10 hours", "20 hours", True),
        ("$15", "$16", True),
        ("$15", "€14", False),
        ("3:00", "3 pm", False),
        ("10 am", "10 pm", True),
        ("7am-10pm", "8 am to 10 pm", True),
        ("2 1/2 lbs", "40 oz", False),
    ],
)
def test_values(one, other, contradict):
    first, second = (read_value(terms(text))[0] for text in (one, other))
    assert first.contradicts(second) == second.contradicts(first) == contradict


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*"0159 -./:,$'\"²٣", "to", "up", "am", "th", "ft", "about", "9" * 400])).map("".join))
def test_any_text_is_read_without_error_and_agrees_with_itself(text):
    key(text)
    if found := read_value(terms(text)):
        assert not found[0].contradicts(found[0])


def test_number():
    assert [singular(word) for word in ["boxes", "glass", "gps", "children"]] == ["box", "glass", "gps", "child"]
    assert [is_plural(noun) for noun in ["rooms with a view", "price of rooms", "tea and coffee"]] == [
        True,
        False,
        True,
    ]
