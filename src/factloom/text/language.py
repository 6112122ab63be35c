"""Tell text that is not English, by its script and its commonest words.

Text counts as English unless there is evidence against it: answers are short and full of typos and model numbers,
which identifiers built on letter statistics put down to any language at all.
"""

import re
from typing import NamedTuple

from factloom.text.common_words import ENGLISH, FOREIGN, FOREIGN_YES_NO, LOANWORDS, SHARED

_SAMPLE = 2_000  # characters
_ADDRESS = re.compile(r"\S*(?:[/@\d]|\.\w)\S*")
_WORD = re.compile(r"[^\W\d_]+|[¿¡]")
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff\u1f00-\u1fff\u3040-\ud7af\uf900-\ufdff\ufe70-\ufefc\uff66-\uffdc]")
_UNITS = "Ωμ"
_NAME = re.compile(r"(\b[A-Z]\w{1,30} )(?:d[aeiou]s?|del|van|von)(?: l[aeo]s?| de[nr])? (?=[A-Z])")  # Plaza de la Reina
_LATIN = re.compile(r"[a-zA-Z]")
_ACCENT = re.compile(r"[¿¡ß-áä-öø-ÿā-ɏḀ-ỿ]")  # not â and ã: damaged English has them, as in â€™
_ENOUGH_FOREIGN = 3  # different words, to go against an English question or answer
_SENTENCE = 3  # words, other than names
_NAME_WORDS = 3
_LONG = 12  # words: English this long has some common word in it


class _Evidence(NamedTuple):
    words: int
    english: int
    shared: int  # common in English, and in some other language too
    foreign: set[str]
    foreign_reply: bool


def is_english(*texts: str) -> bool:
    """Whether the texts of one passage, such as a question and its answer, are all English as far as can be told."""
    samples = [_sample(text) for text in texts]
    if any(map(_in_other_script, samples)):
        return False
    each = [_evidence(sample) for sample in samples]
    if any(map(_is_foreign, each)):
        return False
    if any(one.english for one in each):
        return True
    foreign = set().union(*(one.foreign for one in each))
    words, shared = sum(one.words for one in each), sum(one.shared for one in each)
    if len(foreign) == 1:
        return shared > 0 or all(len(word) < 3 and word.isascii() for word in foreign)
    return not foreign and (words < _LONG or shared > 0)


def _is_foreign(one: _Evidence) -> bool:
    """Whether one text is foreign, whatever the other is in. A sentence with no English word at all takes less."""
    bare = one.words >= _SENTENCE and not one.english and not one.shared
    return one.foreign_reply or len(one.foreign) >= max(_ENOUGH_FOREIGN - bare, 2 * one.english + 1)


def _sample(text: str) -> str:
    return text if len(text) <= _SAMPLE else f"{text[: _SAMPLE // 2]} {text[-_SAMPLE // 2 :]}"


def _in_other_script(text: str) -> bool:
    if text.isascii():
        return False
    other = len(_OTHER_SCRIPT.findall(text)) - sum(map(text.count, _UNITS))
    return other > 1 and 2 * other > len(_LATIN.findall(text)) and not _evidence(text).english > other / 4


def _evidence(text: str) -> _Evidence:
    words = _WORD.findall(
        " ".join(token for token in _NAME.sub(r"\1", text).split() if token.isalpha() or not _ADDRESS.match(token))
    )
    lower = [word.lower() for word in words]
    # A capital inside a sentence marks a name or a unit, as in "Casa Del Mar", unless all is in capitals.
    plain = lower if text.isupper() else [word.lower() for at, word in enumerate(words) if not at or word.islower()]
    foreign = FOREIGN.intersection(plain)
    if not text.isascii():
        named = len(words) <= _NAME_WORDS and text.istitle()  # Zürich, José García
        foreign |= {word for word in plain if _ACCENT.search(word) and word not in LOANWORDS and not named}
    english = sum(word in ENGLISH for word in lower)
    reply = (
        bool(lower) and not english and lower[0] in FOREIGN_YES_NO and not (len(words[0]) == 2 and words[0].isupper())
    )
    return _Evidence(len(plain), english, sum(word in SHARED for word in lower), set(foreign), reply)
