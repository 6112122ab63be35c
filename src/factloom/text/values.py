"""Read a time of day, a price, a measure or a count from terms, and tell whether two of them can both be right."""

import math
import re
from dataclasses import dataclass, replace

from factloom.text.terms import UNSURE, Terms
from factloom.text.units import CURRENCIES, UNITS

CLOCK, NUMBER, RANK, NAME, MONEY = "clock", "number", "rank", "name", "money"
_TIME = re.compile(r"([0-9]{2}):([0-9]{2})\??")
_NUMBER = re.compile(r"(?!0[0-9])([0-9]{0,12}\.?[0-9]{1,12})(?:/([1-9][0-9]?))?")
_ROUGHLY = frozenset({"about", "around", "almost", "nearly", "like"})
_BOUNDS = {
    **dict.fromkeys([("up", "to"), ("up", "-"), ("less", "than"), ("at", "most"), ("under",), ("within",)], "most"),
    **dict.fromkeys([("at", "least"), ("more", "than"), ("over",)], "least"),
}
_ROUGH_SLACK = 0.15
_MEASURING_SLACK = 0.04  # two people with two rulers, or a rounded conversion
HALF_DAY = 12 * 60  # in minutes


@dataclass(frozen=True, slots=True)
class Value:
    """A stretch of a scale: a point where `low` is `high`. A name has `words` instead."""

    kind: str
    low: float = 0
    high: float = 0
    currency: str = ""
    per: Terms = ()  # what a price is charged by: night, person
    unsure: bool = False  # a time that may be am or pm
    words: frozenset[str] = frozenset()

    def contradicts(self, other: "Value") -> bool:
        if self.kind != other.kind or (self.currency and other.currency and self.currency != other.currency):
            return False
        if self.per != other.per and self.high and other.high:
            return False
        if self.kind == NAME:
            return self.words.isdisjoint(other.words)
        if self.kind == CLOCK:
            turn = HALF_DAY if self.unsure or other.unsure else 2 * HALF_DAY
            mine, theirs = ({value.low % turn, value.high % turn} for value in (self, other))
            return not (mine <= theirs or theirs <= mine)
        return self.high < other.low or other.high < self.low


def read_value(phrase: Terms) -> tuple[Value, int] | None:
    """The value with which the phrase begins, and the number of terms that it takes."""
    for words, bound in _BOUNDS.items():
        if phrase[: len(words)] == words and (found := _stretch(phrase[len(words) :])):
            value = replace(found[0], low=0) if bound == "most" else replace(found[0], high=math.inf)
            return None if value.kind == CLOCK else (value, found[1] + len(words))
    if phrase and phrase[0] in _ROUGHLY and (found := _stretch(phrase[1:])):
        return None if found[0].kind == CLOCK else (_widened(found[0], _ROUGH_SLACK), found[1] + 1)
    return _stretch(phrase)


def as_clock(value: Value) -> Value:
    """A bare number read as an hour, as in `check-out is at 11`."""
    if value.kind == NUMBER and value.low % 1 == 0 and 0 < value.low <= 12 and value.high <= 12:
        return Value(CLOCK, value.low * 60, value.high * 60, unsure=True)
    return value


def _stretch(phrase: Terms) -> tuple[Value, int] | None:
    if not (first := _point(phrase)):
        return None
    value, taken = first
    if phrase[taken : taken + 1] in (("-",), ("to",), ("until",)) and (second := _point(phrase[taken + 1 :])):
        end, more = second
        if CLOCK in (value.kind, end.kind):
            value, end = as_clock(value), as_clock(end)
        elif value.kind == NUMBER and phrase[taken + more] in UNITS:  # 8-12 hours
            value = replace(end, low=value.low * UNITS[phrase[taken + more]].size)
        if end.kind not in (value.kind, NUMBER) or (value.kind != CLOCK and end.high < value.low):
            return None
        value, taken = replace(value, high=end.high, unsure=value.unsure or end.unsure), taken + 1 + more
    return (value if value.kind in (CLOCK, NUMBER, RANK, MONEY, "share") else _widened(value, _MEASURING_SLACK)), taken


def _point(phrase: Terms) -> tuple[Value, int] | None:
    first, second, third, *_ = (*phrase[:3], "", "", "")
    if time := _TIME.fullmatch(first):
        minutes = int(time[1]) * 60 + int(time[2])
        return Value(CLOCK, minutes, minutes, unsure=first.endswith(UNSURE)), 1
    if first.endswith("th") and first[:-2].isdecimal() and len(first) < 6:
        return Value(RANK, int(first[:-2]), int(first[:-2])), 1
    if first in CURRENCIES and (price := _number(second)) is not None:
        return Value(MONEY, price, price, CURRENCIES[first]), 2
    if (amount := _number(first)) is None:
        return None
    taken = 1
    if "/" in second and (fraction := _number(second)):
        amount, second, taken = amount + fraction, third, 2
    if unit := UNITS.get(second):
        return Value(unit.kind, amount * unit.size, amount * unit.size), taken + 1
    return Value(NUMBER, amount, amount), taken


def _number(term: str) -> float | None:
    if not (match := _NUMBER.fullmatch(term)):
        return None
    amount = float(match[1]) / int(match[2] or 1)
    return None if match[2] and amount >= 1 else amount  # 24/7 is no fraction


def _widened(value: Value, slack: float) -> Value:
    return replace(value, low=value.low * (1 - slack), high=value.high * (1 + slack))
