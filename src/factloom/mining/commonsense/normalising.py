"""Quasimodo's normal form: a singular subject, a plain verb with its preposition, and a few named predicates."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from factloom.extractors.syntax.engine import Assertion
from factloom.text.lemmas import VERBS, singular
from factloom.text.words import word_set

HAS_PROPERTY, HAS_COLOR, HAS_BODY_PART = "has_property", "has_color", "has_body_part"
_COLORS = word_set("black white red blue green yellow orange purple pink brown gray grey silver gold golden")
_BODY = word_set(
    """antenna antler arm beak bone brain claw ear eye eyebrow eyelash fang feather fin finger foot fur gill hair heart
    hoof hooves horn hump leg lung mane neck nose paw pouch scale shell skin stomach tail teeth tentacle toe tongue
    tooth trunk tusk whisker wing"""
)
_DETERMINERS = frozenset({"a", "an", "the", "all", "most", "any"})
_PLURALS = {"mice": "mouse", "geese": "goose", "wolves": "wolf", "leaves": "leaf", "teeth": "tooth", "knives": "knife"}
_PLURALS |= {"people": "people", "tomatoes": "tomato", "potatoes": "potato", "mosquitoes": "mosquito"}


class Normal(NamedTuple):
    subject: str
    predicate: str
    object: str
    negated: bool = False

    def __str__(self) -> str:
        return " ".join(filter(None, [self.subject, "not" * self.negated, self.said, self.object]))

    @property
    def said(self) -> str:
        """The predicate in ordinary words."""
        return {HAS_PROPERTY: "be", HAS_COLOR: "be", HAS_BODY_PART: "have"}.get(self.predicate, self.predicate)


def from_parse(said: Assertion) -> Normal:
    one = said.proposition
    first = one.relation[0]
    verbs = [first.lemma, *(word.lower for word in one.relation[1:])]
    rest = list(one.object)
    if first.pos == "ADV" and len(one.relation) == 2:
        verbs[1] = one.relation[1].lemma
    if rest[1:] and rest[0].dep in ("prep", "agent"):
        verbs.append(rest.pop(0).lower)
    elif rest[2:] and (rest[1].lower == "than" or (rest[0].pos == "ADJ" and rest[1].dep == "prep")):  # be faster than
        verbs += [rest.pop(0).lower, rest.pop(0).lower]
    quality = bool(rest) and all(word.pos in ("ADJ", "ADV", "CCONJ") for word in rest)
    subject = " ".join(word.lower for word in one.subject).replace(" '", "'")
    return _normal(normal_subject(subject), verbs, [word.lower for word in rest], said.negated, quality)


def from_words(subject: str, relation: str, value: str, negated: bool = False) -> Normal:
    """Of a ready-made fact, with no parse: a lone word after "is" that is no plural counts as a property."""
    verbs, rest = relation.lower().split() or [""], value.lower().split()
    verbs[0] = VERBS.get(verbs[0], singular(verbs[0]))
    return _normal(normal_subject(subject), verbs, rest, negated, len(rest) == 1 and singular(rest[0]) == rest[0])


@lru_cache(maxsize=1 << 16)
def normal_subject(text: str) -> str:
    words = _bare(text.lower().split()) or [""]
    head = next((at - 1 for at, word in enumerate(words) if at and word in ("of", "in", "on", "with", "from")), -1)
    words[head] = _PLURALS.get(words[head]) or singular(words[head])
    return " ".join(words)


def _normal(subject: str, verbs: Sequence[str], rest: list[str], negated: bool, quality: bool) -> Normal:
    predicate, value = " ".join(verbs), " ".join(_bare(rest)).replace(" '", "'")
    if predicate == "be" and (quality or value in _COLORS):
        predicate = HAS_COLOR if value in _COLORS else HAS_PROPERTY
    elif predicate == "have" and singular(value) in _BODY:
        predicate = HAS_BODY_PART
    elif len(verbs) == 2 and verbs[0] == "can" and not value:
        predicate, value = verbs
    elif len(verbs) == 1 and not value:  # "cats purr" and "cats can purr" are one
        predicate, value = "can" if not negated else "do", predicate
    return Normal(subject, predicate, value, negated)


def _bare(words: list[str]) -> list[str]:
    return words[1:] if len(words) > 1 and words[0] in _DETERMINERS else words
