"""Split text into words that keep their place in it."""

import re
from typing import NamedTuple

_LETTER = r"[\w\u0300-\u036f]"  # combining accents stay with their letter
_WORD = re.compile(
    rf"""can(?=['’]?t\b|not\b)                         # a negation is a word of its own,
       | \w{{1,8}}?(?=n['’]t\b) | n?['’]t\b              # so that a fact can leave it out
       | {_LETTER}+(?:(?<=\d)[.,:/](?=\d){_LETTER}+)*    # 1.7, 6:00am and 24/7 stay whole
       | \S[\ufe0f\U0001f3fb-\U0001f3ff]?(?:\u200d\S\ufe0f?)*  # one sign, or one emoji
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Word(NamedTuple):
    text: str
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    """Every word and sign of the text; only white space lies between them."""
    return [Word(match[0], *match.span()) for match in _WORD.finditer(text)]


def lower_words(text: str) -> list[str]:
    """The words of `split_words`, in lower case and without their places."""
    return [word.lower() for word in _WORD.findall(text)]


def word_set(*lists: str) -> frozenset[str]:
    """A list of words that is written with white space between them."""
    return frozenset(word for words in lists for word in words.split())
