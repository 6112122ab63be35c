"""Write a fact as the Open IE benchmarks write a tuple. Every engine's facts pass through `as_tuple`."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, Self

from factloom.records import Fact, Part
from factloom.text.content import NEGATIONS
from factloom.text.words import Word, lower_words, split_words

_TOKEN = re.compile(r"\S+")
_DENIALS = NEGATIONS | {"neither", "nor", "none"}
_DETERMINERS = {"no", "neither", "none"}  # these may stand in an argument: "has | no pool"
_DO = {"do", "does", "did", "wo", "sha"}  # what may leave a fact with its "not"
_VIRTUAL = -1  # the place of a word that the sentence lacks


class Triple(NamedTuple):
    subject: str
    relation: str
    object: str = ""

    @classmethod
    def of(cls, relation: str, arguments: Sequence[str]) -> Self:
        """The first argument is the subject, and all the others are the object."""
        return cls("".join(arguments[:1]), relation, " ".join(arguments[1:]))

    def __str__(self) -> str:
        return " | ".join(self if self.object else self[:2])


def as_tuple(fact: Fact) -> Triple:
    """The fact in the sentence's own tokens, with its denial as a word again.

    - Words are spaced as in the sentence. A span that leaves out only a token's signs or its "n't" gives the token.
    - A negated fact gets back the negating word nearest to its relation, with the "do" before it or the "longer" after.
      "No" joins the argument that it stands before. Where the sentence has no such word, "not" is added.
    - A condition follows the object. Hedge and attribution are left out, as the benchmarks leave out context.
    """
    if not (fact.negated or fact.condition or has_spans(fact)):  # another system's tuple stays exactly as it is
        return Triple(fact.subject.text, fact.relation.text, fact.object.text)
    text = fact.passage.text
    subject, relation, object_, condition = (
        _placed(part, fact) for part in (fact.subject, fact.relation, fact.object, fact.condition)
    )
    slots = [subject, relation, object_ + [word for word in condition if word not in object_]]
    if fact.negated:
        _deny(slots, split_words(text))
    tokens = [Word(token[0], *token.span()) for token in _TOKEN.finditer(text)]
    return Triple(*(" ".join(_written(slot, tokens)) for slot in slots))


def has_spans(fact: Fact) -> bool:
    return any(part.spans for part in fact.parts.values())


def _placed(part: Part, fact: Fact) -> list[Word]:
    """The part's words with their places in the text."""
    own = [
        Word(word.text, span.start + word.start, span.start + word.end)
        for span in part.spans
        if span.field != "question"
        for word in split_words(span.slice(fact.passage))
    ]
    if not own:
        return [Word(token, _VIRTUAL, _VIRTUAL) for token in part.text.split()]
    said = split_words(part.text)
    words = []
    matcher = SequenceMatcher(None, [word.text.lower() for word in own], lower_words(part.text), autojunk=False)
    for edit, start, end, said_start, said_end in matcher.get_opcodes():
        if edit == "insert":
            added = part.text[said[said_start].start : said[said_end - 1].end]
            words += [Word(token, _VIRTUAL, _VIRTUAL) for token in added.split()]
        words += own[start:end]
    return words


def _deny(slots: list[list[Word]], sentence: list[Word]) -> None:
    subject, relation, object_ = slots
    used = {word.start for slot in slots for word in slot}
    places = {word.start: place for place, word in enumerate(sentence)}
    anchors = next(filter(None, ([places[w.start] for w in slot if w.start in places] for slot in slots[1:])), [])
    opening = {places[slot[0].start]: slot for slot in (subject, object_) if slot and slot[0].start in places}
    lower = [word.text.lower() for word in sentence] + [""]

    def distance(place: int) -> int:
        if lower[place] in _DETERMINERS and place + 1 in opening:
            return 1
        return min((abs(place - anchor) for anchor in anchors), default=0)

    free = [place for place, word in enumerate(sentence) if lower[place] in _DENIALS and word.start not in used]
    if not free:
        if _DENIALS.isdisjoint(word.text.lower() for word in relation):
            relation.insert(0, Word("not", _VIRTUAL, _VIRTUAL))
        return
    place = min(free, key=distance)
    start, end = place - (lower[place - 1] in _DO), place + 1 + (lower[place + 1] == "longer")
    slot = opening.get(place + 1, relation) if lower[place] in _DETERMINERS else relation
    for word in sentence[start:end]:
        if word.start not in used:
            slot.insert(next((at for at, own in enumerate(slot) if own.start > word.start), len(slot)), word)


def _written(words: list[Word], tokens: list[Word]) -> list[str]:
    runs: list[tuple[Word | None, list[Word]]] = []
    for word in words:
        token = next((token for token in tokens if token.start <= word.start < token.end), None)
        if token and runs and runs[-1][0] == token:
            runs[-1][1].append(word)
        else:
            runs.append((token, [word]))
    return [_token_text(token, run) if token else run[0].text for token, run in runs]


def _token_text(token: Word, run: list[Word]) -> str:
    """The whole token, unless that would add a word: "U.S" gives "U.S.", and "Rome" stays apart from "-based"."""
    start, end = min(word.start for word in run) - token.start, max(word.end for word in run) - token.start
    rest = lower_words(f"{token.text[:start]} {token.text[end:]}")
    return token.text if all(word in NEGATIONS or not word.isalnum() for word in rest) else token.text[start:end]
