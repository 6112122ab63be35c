"""A second line of defence for one customer's affairs, for every engine.

It finds the words that plainly belong to the customer: the name by which the reply addresses them, the room that they
give as theirs, and a code that is spoken of as theirs. No fact may hold one.
"""

import re

from factloom.records import Fact, Passage
from factloom.text.words import lower_words, word_set

_TITLE = r"(?i:mr|mrs|ms|miss|mx|dr|prof|madame?|herr|frau|monsieur|se[ñn]ora?)\.?"
_ADDRESSED = re.compile(
    rf"(?:,|\b(?i:hi|hello|dear|morning|afternoon|evening|thanks|you|sorry|sure|that|yet))"
    rf" {_TITLE} ((?:[a-z]{{2,3}} ){{0,2}}[A-Z][\w'’-]+(?: [A-Z][\w'’-]+)?)(?:[.!]|,(?! (?:who|our|the|an?|is)\b)|$)"
)
_OWN_ROOM = re.compile(r"\b(?:room|rm|suite|cabin|apt)\.? ?#?(\d{2,4})\b", re.IGNORECASE)
_CODE = re.compile(
    r"\b(?:pin|code|passcode|combination|voucher|reference|ref|confirmation|booking|reservation|locker|order|ticket)"
    r"(?: (?:number|no\.?|is|was|will be|now|for \w+))*:? #?((?=[\w-]*\d)[\w-]{4,20}|\d{3})\b(?![.,]\d|%)",
    re.IGNORECASE,
)
_PERSONAL = frozenset({"my", "mine", "your", "yours"})
# With any of these in the pair, a code is the same for everyone.
_SHARED_CODES = word_set(
    """area bluetooth coupon default discount error factory fault ifsc pair pairing post postal promo status swift
    zip"""
)


def private_words(passage: Passage) -> set[str]:
    """In lower case. Plain text has none."""
    question, answer = passage.question, passage.text
    if question is None:
        return set()
    found = _ADDRESSED.findall(answer) + _OWN_ROOM.findall(question)
    if codes := _CODE.findall(question) + _CODE.findall(answer):
        words = {*lower_words(question), *lower_words(answer)}
        found += codes if words & _PERSONAL and not words & _SHARED_CODES else []
    return {word for text in found for word in lower_words(text) if len(word) > 1}


def holds_any(fact: Fact, words: set[str]) -> bool:
    """Whether some part of the fact has one of the `private_words`."""
    return bool(words) and any(not words.isdisjoint(lower_words(part.text)) for part in fact.parts.values())
