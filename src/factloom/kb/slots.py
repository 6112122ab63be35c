"""Find the statements that give a value to something that can have only one: a check-out time, a price, a length."""

from dataclasses import replace
from typing import NamedTuple

from factloom.text.terms import Terms, joined, terms
from factloom.text.values import CLOCK, MONEY, NAME, NUMBER, RANK, Value, as_clock, read_value

TOPIC: Terms = ("@",)


def _table(**groups: str) -> dict[str, str]:
    return {word: name for name, words in groups.items() for word in words.split()}


_DIMENSIONS = _table(length="long", width="wide", height="tall high", depth="deep", thickness="thick")
_MEASURES = frozenset({*_DIMENSIONS.values(), "diameter", "radius", "circumference", "range", "distance", "weight"})
_PRICES = frozenset({"price", "cost", "fee", "charge"})
_LINES = frozenset({"cord", "cable", "wire", "hose", "rope", "chain", "strap", "lead", "leash"})
_COUNTED = frozenset({"age", "capacity", "limit", "count", "quantity", "maximum", "minimum", "rating"})
_EVENTS = _table(opens="open reopen", closes="close shut", starts="start begin", ends="end finish")
_DEADLINES = {"checkin": ("start", "begin", "from", "after", "at"), "checkout": ("end", "until", "by", "before", "at")}
_EVERY_DAY = frozenset({("daily",), ("every", "day"), ("everyday",), ("o", "clock")})
_RATES = frozenset({"per", "each", "/"})
_CHARGED_BY = frozenset({"hour", "day", "night", "week", "month", "year", "stay", "person", "room"})
_NO_THING = frozenset({"or", "and", "of", "x", "to", "for", "in", "on", "more", "different", "other", "extra", "+"})
_COLORS = "black white red blue green yellow orange purple pink brown gray silver gold beige"
_NAMES = {  # names that exclude each other, with their spellings
    "color": {**{color: color for color in _COLORS.split()}, "grey": "gray"},
    "origin": _table(
        usa="usa us america unitedstate",
        uk="uk england britain unitedkingdom",
        china="china prc",
        **{name: name for name in ["japan", "korea", "taiwan", "vietnam", "india", "mexico", "canada", "germany"]},
        **{name: name for name in ["italy", "france", "spain", "thailand", "malaysia", "indonesia", "denmark"]},
    ),
}
_LABELS = frozenset({"password", "passcode", "postcode", "zipcode"})  # any two differ


class Slot(NamedTuple):
    name: str
    value: Value
    wording: str  # of the value


def find_slot(thing: Terms, predicate: Terms) -> Slot | None:
    """The slot that `predicate` fills for `thing`, if it fills one."""
    match predicate:
        case ("have", "to", event, *time) | ("can" | "must" | "have", event, *time) if event in _DEADLINES:
            if thing in (("you",), TOPIC):
                thing, predicate = (event,), ("be", *time)
        case ("have", "free", *offered) if thing == TOPIC and offered:
            thing, predicate = tuple(offered), ("be", "free")
    if not thing or len(predicate) < 2 or thing == ("you",):
        return None
    for at in range(1, min(5, len(predicate))):
        if any(term[0].isdigit() for term in predicate[at : at + 4]) and (found := read_value(predicate[at:])):
            wording, tail = predicate[at : at + found[1]], predicate[at + found[1] :]
            return _valued(thing, predicate[:at], found[0], wording, tail) or _named(thing, predicate)
    return _named(thing, predicate)


def _valued(thing: Terms, verb: Terms, value: Value, wording: Terms, tail: Terms) -> Slot | None:
    if len(tail) > 3 or any(term[0].isdigit() for term in tail):
        return None
    if timed := _timed(thing, verb, value, tail):
        said = wording if value.kind == CLOCK else terms(" ".join(w + ":00" * w.isdecimal() for w in wording))
        return _slot(timed, "time", as_clock(value), said, ())
    if value.kind == MONEY and verb in (("be",), ("be", "for"), ("cost",)):
        priced = (thing[:-1] or TOPIC) if thing[-1] in _PRICES else thing
        rest = tuple(term for term in tail if term not in _RATES)
        if _CHARGED_BY.issuperset(rest):  # whatever the rate, it is not free
            return _slot(priced, "price", replace(value, per=rest), (*wording, *rest), ())
        return _slot(priced, "price", value, wording, rest)
    if value.kind == RANK and tail == ("floor",) and verb in (("be", "on"), ("be", "at"), ("be", "in"), ("be",)):
        return _slot(thing, "floor", value, wording, ())
    if value.kind in (CLOCK, RANK, MONEY):
        return None
    if verb in (("be",), ("measure",), ("weigh",)):
        return _measured(thing, value, wording, tail)
    if verb in (("last",), ("hold",)) and value.kind != NUMBER and not tail:
        return _slot(thing, verb[0], value, wording, ())
    if verb in (("have",), ("include",), ("take",), ("seat",)) and _is_amount(value, tail):
        return _slot(thing, verb[0], value, wording, tail)
    return None


def _timed(thing: Terms, verb: Terms, value: Value, tail: Terms) -> Terms | None:
    """The event whose time of day the value is."""
    if as_clock(value).kind != CLOCK or (tail and tail not in _EVERY_DAY):
        return None
    event = thing[:-1] if len(thing) > 1 and thing[-1] in ("time", "hour") else thing
    words = tuple(word for word in verb if word not in ("be", "at"))
    if event[-1] in _DEADLINES and set(words) <= set(_DEADLINES[event[-1]]):
        return event
    if value.kind != CLOCK and "at" not in verb:
        return None
    if value.low != value.high and set(words) <= {"open", "serve", "available", "from"}:
        return (*event, "hours")
    if len(words) == 1 and words[0] in _EVENTS:
        return (*event, _EVENTS[words[0]])
    return (*event, *words) if thing[-1] == "time" or words[-1:] in (("until",), ("from",)) else None


def _measured(thing: Terms, value: Value, wording: Terms, tail: Terms) -> Slot | None:
    """A thing has several lengths, so a length needs its dimension. It has one weight, one duration and so on."""
    if len(tail) == 1 and tail[0] in _DIMENSIONS:
        return _slot(thing, _DIMENSIONS[tail[0]], value, wording, ())
    if tail:
        return None
    if thing[-1] in _MEASURES:
        return _slot(thing[:-1] or TOPIC, thing[-1], value, wording, ())
    if thing[0] in _MEASURES and thing[1:2] == ("of",):
        return _slot(thing[2:], thing[0], value, wording, ())
    if value.kind == "weight" or (value.kind == "length" and thing[-1] in _LINES):
        return _slot(thing, value.kind, value, wording, ())
    if thing == TOPIC or value.kind == "length" or (value.kind == NUMBER and _COUNTED.isdisjoint(thing)):
        return None
    return _slot(thing, "is", value, wording, ())


def _is_amount(value: Value, tail: Terms) -> bool:
    """`2 controllers` and `1 year warranty` are amounts. `3.5 mm jack` and `360 adapter` are kinds of thing."""
    if not tail or len(tail[0]) < 3 or not _NO_THING.isdisjoint(tail):
        return False
    if value.kind == NUMBER:
        return value.low % 1 == 0 and value.low < 100 and len(tail) == 1
    return (value.kind, tail[-1]) in (("duration", "warranty"), ("data", "drive"), ("length", "cord"))


def _named(thing: Terms, predicate: Terms) -> Slot | None:
    match predicate:
        case ("be", "free") | ("be", "free", "of", "charge"):
            return _slot(thing, "price", Value(MONEY), ("free",), ())
        case ("be", "make" | "manufactured", "in", *name) | ("be", "make", *name):
            attribute = "origin"
        case ("be", *name) if thing[-1] in _LABELS and len(name) <= 3:
            return _slot(thing, "is", Value(NAME, words=frozenset([joined(tuple(name))])), tuple(name), ())
        case ("be", *name) if thing[-1] == "color":
            thing, attribute = thing[:-1] or TOPIC, "color"
        case _:
            return None
    known = _NAMES[attribute].get("".join(name))
    return _slot(thing, attribute, Value(NAME, words=frozenset([known])), (known,), ()) if known else None


def _slot(thing: Terms, attribute: str, value: Value, wording: Terms, tail: Terms) -> Slot:
    return Slot(f"{joined(thing)}|{attribute}|{value.kind}|{joined(tail)}", value, joined(wording))
