"""Tell independent support from repetition. Passages with one voice count once."""

import re

from factloom.kb.claims import digest
from factloom.records import Passage

_STOCK_ANSWERS = """yes yeah yep yup no nope not sure absolutely definitely correct sorry unfortunately sadly of course
    it they this that you i is are does do did doesn don didn isn will won would should can cannot t s so think believe
    has have work works worked fit fits fine great well perfectly just hi hello thanks sir"""
_STOCK_WORDS = frozenset(_STOCK_ANSWERS.split())
_NOBODY = frozenset({"anonymous", "unknown", "guest", "customer", "amazon customer", "n/a", "none", "null", "-"})
_WORD = re.compile(r"\w+")
_REWORDING = re.compile(r"\.\d+$")  # readers number the wordings of entry 7 as 7, 7.2 and 7.3
_TOO_LONG_FOR_CHANCE = 8  # words


def voice(passage: Passage, source: int, repeat: int) -> int:
    """Who speaks in a passage. `repeat` tells it from the rows of its source that are just like it.

    With no author to go by, an answer that stands word for word under several questions is one FAQ entry, unless it
    is a bare yes or no, which anyone might write. A short answer given again to the same question is another person's.
    """
    if passage.author and passage.author.casefold() not in _NOBODY:
        return digest("author", passage.author.casefold())
    words = _WORD.findall(passage.text.casefold())
    if len(words) >= _TOO_LONG_FOR_CHANCE:
        return digest("text", *words)
    if _STOCK_WORDS.issuperset(words):
        return digest("row", source, _REWORDING.sub("", passage.id), repeat, *words)
    return digest("text", repeat, *words)
