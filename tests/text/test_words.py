import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factloom.text.sentences import sentence_numbers
from factloom.text.words import split_words


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("can't no1.,:/ \n\u0301\u200d\ufe0f🙂"))
def test_words_slice_back_and_cover_all_but_white_space(text):
    words = split_words(text)
    assert all(text[word.start : word.end] == word.text for word in words)
    assert "".join(word.text for word in words) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It doesn't, can't or CANNOT", ["It", "does", "n't", ",", "can", "'t", "or", "CAN", "NOT"]),
        ("1.7 l at 6:00am, 24/7.", ["1.7", "l", "at", "6:00am", ",", "24/7", "."]),
        ("cafe\u0301 👩‍👩‍👧 👍🏽", ["cafe\u0301", "👩‍👩‍👧", "👍🏽"]),
    ],
)
def test_negations_come_apart_and_numbers_accents_and_emoji_stay_whole(text, words):
    assert [word.text for word in split_words(text)] == words


def test_sentences_end_at_stops_and_line_breaks_but_not_at_abbreviations():
    text = "Ask Dr. Lee, e.g. at 9 a.m. Then go to example.com! Done\nNext"
    words = split_words(text)
    numbers = sentence_numbers(text, words)
    assert [words[numbers.index(number)].text for number in sorted(set(numbers))] == ["Ask", "Then", "Done", "Next"]
