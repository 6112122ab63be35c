"""When a fact from a question and its answer says the same as a label.

The word lists are part of the metric, and stay apart from those of `factloom.text`, so that a change to the product
cannot move its own yardstick.
"""

import re
from collections import Counter
from dataclasses import dataclass

from factloom.records import Fact

LEAST_OVERLAP = 0.75  # Dice's coefficient of content words
_LEAST_FOR_A_PART = 0.5

_WORD = re.compile(r"can(?=['’]?t\b|not\b)|\w+?(?=n['’]t\b)|n?['’]t\b|\w+|[^\w\s]")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|es|e|s)$")
_NUMBER = re.compile(r"[1-9]\d*")
_DENIALS = {"no", "not", "never", "n't", "n’t", "'t", "’t"}
_ANY_TOPIC = {"hotel", "restaurant", "property"}
_FREE_WORDS = {
    "determiners": "a an the this that these those any",
    "pronouns": "i me my mine we us our you your it its they them their there",
    "auxiliaries": "be am is are was were been being do does did have has had will would can could may s re ve ll m d",
    "joiners": "to of in on at for with by from as into and or also just",
    "names of the topic": "item product unit",
}
_FREE = _DENIALS.union(*map(str.split, _FREE_WORDS.values()))
_RIVALS = [  # a fact that has one of these where its label has another is wrong
    [re.compile(pattern) for pattern in rivals]
    for rivals in (
        (r"\d ?a( \. )?m\b", r"\d ?p( \. )?m\b"),
        (r"check\w* ?-? ?in\b", r"check\w* ?-? ?out\b"),
        (r"\bopen", r"\bclos"),
        (r"\bwith\b", r"\bwithout\b"),
        (r"\bbefore\b", r"\bafter\b"),
        (r"\bmin(imum)?\b", r"\bmax(imum)?\b"),
        (r"mm\b", r"cm\b", r"\bmet(er|re)", r"inch", r"\b(feet|foot|ft)\b"),
        (r"kg\b", r"oz\b|\bounce", r"lbs?\b|\bpound"),
        (r"\bminute", r"\bhour", r"\bdays?\b", r"\bweek", r"\bmonth", r"\byear"),
    )
]

Bag = Counter[str]


@dataclass(frozen=True)
class Gist:
    """What is compared of a fact. Naming the topic in the subject costs and earns nothing."""

    fact: Fact
    subject: Bag
    predicate: Bag  # relation and object
    qualifiers: tuple[Bag, Bag]  # condition and attribution
    statement: str
    with_condition: str


def gist(fact: Fact, topic: str | None) -> Gist:
    names = _ANY_TOPIC.union(_words(topic or ""))
    subject = [word for word in _words(fact.subject.text) if word not in names]
    predicate, condition = _words(f"{fact.relation} {fact.object}"), _words(fact.condition.text)
    return Gist(
        fact,
        _bag(subject),
        _bag(predicate),
        (_bag(condition), _bag(_words(fact.attribution.text))),
        " ".join(subject + predicate),
        " ".join(subject + predicate + condition),
    )


def holds_denial(fact: Fact, topic: str | None = None) -> bool:
    """For systems that keep a denial among the words, not as a flag."""
    return not _DENIALS.isdisjoint(gist(fact, topic).statement.split())


def content_words(text: str) -> Bag:
    return _bag(_words(text))


def dice(one: Bag, other: Bag) -> float:
    return 2 * (one & other).total() / (one.total() + other.total()) if one and other else 0.0


def overlap(ours: Gist, label: Gist) -> float:
    """From 0 to 1, polarity apart. It is 0 where the subject, a number or a unit differs."""
    words = _subject(ours, label) + ours.predicate
    score = dice(words, label.subject + label.predicate)
    if score < LEAST_OVERLAP:
        return score
    lost_subject = label.subject and label.subject.keys().isdisjoint(words)
    return 0.0 if lost_subject or _alters_a_value(ours.with_condition, label.statement) else score


def fine_points(ours: Gist, label: Gist) -> Counter[str]:
    """For a right fact: whether its subject is right, and its qualifiers as `given`, `needed` and `kept`."""
    subject = _subject(ours, label)
    points = Counter(roles=int(subject == label.subject or dice(subject, label.subject) >= _LEAST_FOR_A_PART))
    checks = [(ours.fact.hedged, label.fact.hedged, ours.fact.hedged and label.fact.hedged)]
    for given, needed in zip(ours.qualifiers, label.qualifiers, strict=True):
        given, needed = given - label.predicate, needed - ours.predicate  # the other side may have it in its object
        checks.append((bool(given), bool(needed), dice(given, needed) >= _LEAST_FOR_A_PART))
    for check in checks:
        points.update(name for name, holds in zip(("given", "needed", "kept"), check, strict=True) if holds)
    return points


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _bag(words: list[str]) -> Bag:
    return Counter(_ENDING.sub("", word) for word in words if word.isalnum() and word not in _FREE)


def _subject(ours: Gist, label: Gist) -> Bag:
    return ours.subject if label.subject or not ours.fact.about_topic else Counter()


def _alters_a_value(said: str, meant: str) -> bool:
    if set(_NUMBER.findall(meant)).difference(_NUMBER.findall(said)):
        return True
    for rivals in _RIVALS:
        needed = [pattern for pattern in rivals if pattern.search(meant)]
        if needed and not any(p.search(said) for p in needed) and any(p.search(said) for p in rivals):
            return True
    return False
