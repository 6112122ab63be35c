"""Mend the faults of form that tagging word by word leaves in a tuple."""

from collections.abc import Iterator
from itertools import pairwise

from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.tuples import RELATION, SUBJECT
from factloom.text.content import NEGATIONS

_JOINERS = frozenset({",", "and", "or", "&", "nor"})
_LOOSE_ENDS = _JOINERS | frozenset(".;:!?-–—/*•")
_DETERMINERS = frozenset({"a", "an", "the", "any", "your", "our", "my"})
_BRACKETS = {"(": ")", "[": "]", "“": "”"}

Parts = list[list[int]]


def tidy(reading: Reading, parts: Parts, negated: bool) -> Iterator[Parts]:
    """The tuple made whole; several where its subject runs the items of a list together."""
    taken = {position for part in parts for position in part}
    parts = [_trimmed(reading, part, taken) for part in parts]
    if negated:  # or the fact would deny itself twice
        parts[RELATION] = [position for position in parts[RELATION] if reading.lower[position] not in NEGATIONS]
    if parts[SUBJECT] and parts[RELATION]:
        for subject in _items(reading, parts[SUBJECT]):
            yield [subject, *parts[RELATION:]]


def _items(reading: Reading, part: list[int]) -> Parts:
    """The part cut wherever it skips nothing but an "and": "gym pool", from "the gym and the pool"."""
    items = [part[:1]]
    for before, position in pairwise(part):
        skipped = set(reading.lower[before + 1 : position]) - _DETERMINERS
        if skipped - {","} and skipped <= _JOINERS:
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
