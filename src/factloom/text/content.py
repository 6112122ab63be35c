"""The words that carry a statement's content, so that two wordings of it can be compared."""

import re
from collections.abc import Set
from functools import lru_cache

_GRAMMAR_WORDS = {
    "determiners": "a an the any this that these those",
    "pronouns": "i me my mine you your we us our it its they them their there",
    "auxiliaries": "am is are was were be been being do does did has have had can could may will would",
    "contractions": "s d m re ll ve",
    "prepositions": "as at by for from in into of on to with",
    "conjunctions and fillers": "and or also just",
}
NEGATIONS = frozenset({"no", "not", "never", "n't", "n’t", "'t", "’t"})
GRAMMAR_WORDS = NEGATIONS.union(*map(str.split, _GRAMMAR_WORDS.values()))

_INFLECTION = re.compile(r"(?<=[a-z]{3})(?:ing|e[ds]?|s)$")


@lru_cache(maxsize=1 << 13)
def content_key(word: str) -> str:
    """A lower-case word without its inflection; empty for a sign or a word of grammar."""
    if word in GRAMMAR_WORDS or not word[0].isalnum():
        return ""
    return _INFLECTION.sub("", word)


def overlap(first: Set[str], second: Set[str]) -> float:
    """Dice's coefficient."""
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 1.0
