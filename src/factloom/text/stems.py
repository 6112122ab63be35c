"""A phrase as a bag of rough stems, to tell whether two phrases speak of the same things."""

import re
from functools import lru_cache

from factloom.text.content import GRAMMAR_WORDS, content_key
from factloom.text.lemmas import singular

WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    """Of a lower-case word; empty for a word of grammar."""
    return "" if word in GRAMMAR_WORDS else content_key(singular(word))


@lru_cache(maxsize=1 << 17)
def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, WORD.findall(text.lower()))) - {""}
