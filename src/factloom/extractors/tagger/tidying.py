"""Mend the faults of form that tagging word by word leaves in a tuple."""

from collections.abc import Iterator
from itertools import pairwise, product

from factloom.extractors.tagger.reading import FIRST_WORD, Reading
from factloom.extractors.tagger.tuples import CONDITION, OBJECT, RELATION, SUBJECT
from factloom.text.content import NEGATIONS

_JOINERS = frozenset({",", "and", "or", "&", "nor"})
_LOOSE_ENDS = _JOINERS | frozenset(".;:!?-–—/*•")
_DETERMINERS = frozenset({"a", "an", "the", "any", "your", "our", "my"})
_COPULAS = frozenset({"is", "are", "was", "were", "be"})
_ADDRESS_MARKS = frozenset({"www", "http", "https", "@"})
_AFTER_ADDRESS = frozenset(',;)]>"”')
_BRACKETS = {"(": ")", "[": "]", "“": "”"}

Parts = list[list[int]]


def tidy(reading: Reading, parts: Parts, negated: bool, listed_objects: bool = False) -> Iterator[Parts]:
    """The tuple made whole; several where its subject, or a listed object, runs the items of a list together."""
    taken = {position for part in parts for position in part}
    parts = [_trimmed(reading, _whole_address(reading, _said_once(reading, part), taken), taken) for part in parts]
    if reading.prose:
        parts = [_without_stranded_articles(reading, part) for part in parts]
    if negated:  # or the fact would deny itself twice
        parts[RELATION] = [position for position in parts[RELATION] if reading.lower[position] not in NEGATIONS]
    if parts[SUBJECT] and parts[RELATION]:
        objects = _items(reading, parts[OBJECT], commas=True) if listed_objects else [parts[OBJECT]]
        for subject, object_ in product(_items(reading, parts[SUBJECT]), objects):
            yield [subject, parts[RELATION], object_, *parts[CONDITION:]]


def _said_once(reading: Reading, part: list[int]) -> list[int]:
    """The part without the first copy of what it takes from two places: "is open", not "open is open"."""
    spelled = ["is" if reading.lower[position] in _COPULAS else reading.lower[position] for position in part]
    part = [
        position
        for at, position in enumerate(part)
        if at + 1 == len(part) or part[at + 1] == position + 1 or spelled[at + 1] != spelled[at]
    ]
    answered = [position for position in part if position >= reading.answer_start]
    asked = part[: len(part) - len(answered)]
    if not (asked and answered):
        return part
    repeated = {reading.keys[position] for position in answered} - {""}
    content = {reading.keys[position] for position in asked} - {""}
    if content and content <= repeated:
        return answered
    return asked[: -1 if reading.keys[asked[-1]] in repeated else None] + answered


def _without_stranded_articles(reading: Reading, part: list[int]) -> list[int]:
    """An article at the end belongs to a noun that another part has. "Plan A" ends in none."""
    stranded = len(part) > 1 and part[-1] >= FIRST_WORD and reading.words[part[-1]].text in ("a", "an", "the", "The")
    return part[:-1] if stranded else part


def _whole_address(reading: Reading, part: list[int], taken: set[int]) -> list[int]:
    """The part with the rest of a web or mail address that it ends inside: half an address is a wrong one."""
    start = end = part[-1] if part else 0
    while reading.touches_previous(start):
        start -= 1
    if _ADDRESS_MARKS.isdisjoint(reading.lower[start : end + 1]):
        return part
    while end + 1 < len(reading.words) and end + 1 not in taken and reading.touches_previous(end + 1):
        if reading.lower[end + 1] in _AFTER_ADDRESS:
            break
        end += 1
    return [*part, *range(part[-1] + 1, end + 1)]


def _items(reading: Reading, part: list[int], *, commas: bool = False) -> Parts:
    """The part cut wherever it skips nothing but an "and": "gym pool", from "the gym and the pool"."""
    items = [part[:1]]
    for before, position in pairwise(part):
        skipped = set(reading.lower[before + 1 : position]) - _DETERMINERS
        if (skipped if commas else skipped - {","}) and skipped <= _JOINERS:
            items.append([])
        items[-1].append(position)
    return items


def _trimmed(reading: Reading, part: list[int], taken: set[int]) -> list[int]:
    """The part without stray signs and joiners at its ends, and with the bracket that closes it."""
    lower = reading.lower
    while part and lower[part[-1]] in _LOOSE_ENDS:
        part = part[:-1]
    while part and lower[part[0]] in _LOOSE_ENDS and not _signs_a_number(reading, part[0]):
        part = part[1:]
    after = part[-1] + 1 if part else len(lower)
    if after < len(lower) and after not in taken and reading.touches_previous(after):
        words = [lower[position] for position in part]
        if any(lower[after] == shut and words.count(open_) > words.count(shut) for open_, shut in _BRACKETS.items()):
            return [*part, after]
    return part


def _signs_a_number(reading: Reading, position: int) -> bool:
    """As in "-5" and ".75"."""
    return reading.touches_previous(position + 1) and not reading.touches_previous(position)
