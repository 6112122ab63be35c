"""What a statement claims, whatever its wording. Statements of one topic with one claim and polarity are one fact.

Merging goes by rule and not by similarity, so it never depends on the order of the rows, and never joins two numbers,
model codes or conditions. Keys are stored: a change to these rules, or to those in `factloom.text` under them, needs a
migration, after which `rekeying` files everything again.
"""

import hashlib
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from factloom.kb.records import Statement
from factloom.kb.slots import TOPIC, find_slot
from factloom.text.lemmas import VERBS, is_plural
from factloom.text.terms import Terms, joined, terms
from factloom.text.values import RANK, Value

_YOU = ("you",)
_CUSTOMERS = frozenset({_YOU, ("i",), ("guest",), ("customer",)})
_THIS = frozenset({"it", "this", "these", "them"})
_EMPTY = frozenset({"also", "just", "really", "actually", "definitely", "certainly", "indeed", "currently"})
_PRAISE = frozenset({"fine", "great", "well", "perfectly", "perfect", "nicely"})  # "does not work well" needs its word
_AUXILIARIES = frozenset({"do", "will", "would"})
_IN_OTHER_TIMES = frozenset({"available", "open", "closed", "free", "released"})  # "will be free" is not "is free"

# The starts of predicates that say the same, of the topic and of anything else.
_SAME_FOR_ALL = {
    "work with": "be compatible with, be compatible for, be compatible to, be compatible on, can work with",
    "include": "come with, come include with, be supply with, ship with",
    "need": "require",
    "have to": "need to",  # not "must": `must not` forbids
    "last": "last for",
    "can": "be able to",
    "fit": "can fit",
    "be": "be locate",
    "be made of": "be make of, be make from, be make out of",
}
_SAME_FOR_THE_TOPIC = {
    "work with": "work on, work for, can be use with, can be use on, can work on, can work for",
    "have": "offer, provide",
}
# `pets are allowed` is `the topic allows pets`.
_PASSIVES = {
    **dict.fromkeys(["available", "offer", "provide"], "have"),
    **dict.fromkeys(["allow", "permit"], "allow"),
    **dict.fromkeys(["need", "require"], "need"),
    "accept": "accept",
    "include": "include",
}


class Claim(NamedTuple):
    key: int
    issue: int  # shared by the claims that can contradict each other
    value: Value | None  # where the issue can have only one


def claim_of(statement: Statement) -> Claim:
    s = statement
    return _claim(None if s.about_topic else s.subject, s.relation, s.object, s.condition, s.negated)


def digest(*texts: object) -> int:
    """A stable 64-bit name, which SQLite stores as an integer."""
    data = "\x1f".join(map(str, texts)).encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), signed=True)


@lru_cache(maxsize=1 << 13)
def _claim(subject: str | None, relation: str, value: str, condition: str, negated: bool) -> Claim:
    thing, verb, rest = TOPIC if subject is None else terms(subject), _verbs(relation, negated), terms(value)
    if thing in _CUSTOMERS:
        thing = _YOU
    if verb[:1] in (("will",), ("was",)) and _IN_OTHER_TIMES.isdisjoint(verb + rest[:1]):
        verb = verb[1:]
    thing, predicate = _active(thing, verb + rest)
    predicate = _reworded(predicate, _TOPIC_STARTS if thing == TOPIC else _STARTS)
    when = joined(terms(condition))
    if slot := find_slot(thing, predicate):
        spread = slot.value.kind == RANK and is_plural(subject or "")  # rooms can be on several floors
        return Claim(digest(slot.name, slot.wording, when), digest(slot.name, when), None if spread else slot.value)
    key = digest("", joined(thing), joined(predicate), when)
    return Claim(key, key, None)


@lru_cache(maxsize=1 << 12)
def _verbs(relation: str, negated: bool) -> Terms:
    """The relation's terms with plain verbs. A copula in another tense keeps `will` or `was` before it."""
    found = [term for term in terms(relation) if term not in _EMPTY]
    if not negated and any(VERBS.get(term) in ("work", "fit") for term in found):
        found = [term for term in found if term not in _PRAISE]
    verbs = [_plain_verb(term, before) for before, term in pairwise(["", *found])]
    if verbs[:2] == ["will", "be"]:
        return tuple(verbs)
    if found[:1] in (["was"], ["were"]):
        return ("was", *verbs)
    return tuple(verbs[1:] if len(verbs) > 1 and verbs[0] in _AUXILIARIES and verbs[1] != "it" else verbs)


def _plain_verb(term: str, before: str) -> str:
    if VERBS.get(before) == "be" and term.endswith("ing") and term != "being":  # "is charging" is not "is charged"
        return term
    return "it" if term in _THIS else VERBS.get(term, "do" if term == "doe" else term)


def _active(thing: Terms, predicate: Terms) -> tuple[Terms, Terms]:
    match predicate:
        case ("be", *present) if thing == ("there",) and present:
            return _active(TOPIC, ("have", *present))
        case ("be", done) if thing not in (TOPIC, _YOU) and (verb := _PASSIVES.get(VERBS.get(done, done))):
            return TOPIC, (verb, *thing)
        case ("have" | "offer", *offered, "available") if thing == TOPIC and offered:
            return TOPIC, ("have", *offered)
        case ("can", "use", "it", "with" | "on", *device) if thing == _YOU and device:
            return TOPIC, ("work", "with", *device)
    return thing, predicate


def _starts(*tables: dict[str, str]) -> dict[Terms, Terms]:
    pairs = ((start, same) for table in tables for same, starts in table.items() for start in starts.split(","))
    return {tuple(start.split()): tuple(same.split()) for start, same in pairs}


_STARTS = _starts(_SAME_FOR_ALL)
_TOPIC_STARTS = _starts(_SAME_FOR_ALL, _SAME_FOR_THE_TOPIC)


def _reworded(predicate: Terms, starts: dict[Terms, Terms]) -> Terms:
    for length in range(min(4, len(predicate)), 0, -1):
        if same := starts.get(predicate[:length]):
            return same + predicate[length:]
    return predicate
