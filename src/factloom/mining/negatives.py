"""Peer-based inference (Arnaout, Razniewski and Weikum, 2020): what a topic's peers have, and nothing says of it.

The paper takes peers from a class or an embedding, and compares exact statements. Here the peers are the topics with
the most similar facts, and facts are compared by their words of content, since open extraction words them freely.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from heapq import nlargest, nsmallest
from itertools import chain, islice
from typing import Any, Literal

import numpy as np

from factloom.errors import InputError
from factloom.kb.synonyms import usual_word
from factloom.kb.topics import topic_key
from factloom.kb.wording import in_english, question
from factloom.mining.collection import EVIDENCE_SHOWN, Inputs, Triple, collection_of
from factloom.text.stems import stem, stems
from factloom.text.terms import terms

TOP, PEERS, THRESHOLD = 5, 20, 0.1
_LEAST_PEERS = 2  # what one peer has is its own affair
_MOST_HOLDERS = 300  # of one aspect, among which peers are sought
_MOST_ASPECTS = 500  # of one topic: its commonest
# They say only that there is such a thing: "offers parking", "parking is available on site".
_LIGHT = stems(
    """available offer provide allow permit welcome accept include feature serve service option facility onsite site
    property location premise here guest customer visitor bring use get"""
)

Aspect = frozenset[str]


@dataclass(frozen=True, slots=True)
class Negative:
    """An inference from silence. It is no denial: the topic may well have the thing."""

    topic: str
    statement: str  # of the topic, as a peer has it
    question: str  # for the topic's owner to answer
    confidence: float  # the share of its peers of which it is said
    peers_with: int
    peers: int
    evidence: tuple[str, ...]
    aspect: Aspect = field(repr=False)  # the stems by which facts were compared

    @property
    def reason(self) -> str:
        return f"Said of {self.peers_with} of the {self.peers} most like it; nothing here says whether it is so."

    def to_dict(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in self.__slots__ if name != "aspect"}
        return {"inferred": True, **fields, "evidence": list(self.evidence)}


@dataclass(slots=True)
class _Profile:
    name: str
    affirmed: dict[Aspect, Triple] = field(default_factory=dict)
    mentioned: set[Aspect] = field(default_factory=set)  # affirmed, denied, hedged or under a condition


def negatives(
    inputs: Inputs,
    *,
    top: int = TOP,
    peers: int | None = PEERS,
    threshold: float = THRESHOLD,
    by: Literal["topic", "subject"] = "topic",
    only: str | None = None,
) -> list[Negative]:
    """For each topic, the `top` things that most of its `peers` have and on which it is silent.

    With `peers=None` every topic is a peer. `threshold` is the least share of peers. `by="subject"` compares the
    facts' subjects instead of their topics. `only` names the one to report on.
    """
    if top < 1 or (peers is not None and peers < _LEAST_PEERS) or not 0 <= threshold <= 1:
        raise InputError(f"Give a top of 1 or more, {_LEAST_PEERS} or more peers, and a threshold from 0 to 1.")
    if by not in ("topic", "subject"):
        raise InputError(f"Peers are found by topic or by subject, not by {by!r}.")
    profiles = _profiles(collection_of(inputs).triples(), by)
    if len(profiles) <= _LEAST_PEERS:
        advice = "Name each row's topic, or compare the facts' subjects with --by subject." * (by == "topic")
        raise InputError(f"Peers need {_LEAST_PEERS + 1} {by}s or more, and this has {len(profiles)}. {advice}".strip())
    if only is not None and topic_key(only) not in profiles:
        raise InputError(f"There is no {by} {only!r} in this collection.")
    crowd = _Crowd(list(profiles.values()))
    wanted = (number for number, key in enumerate(profiles) if only is None or key == topic_key(only))
    return [found for number in wanted for found in islice(crowd.lacking(number, peers, threshold), top)]


def aspect_of(triple: Triple, *, own: bool = False) -> Aspect:
    """What a fact is about: "has a lift" and "an elevator is available" are both {elevator}."""
    subject = "" if own or triple.about_topic else triple.subject
    return _content(subject) | _content(triple.relation) | _content(triple.object)


@lru_cache(maxsize=1 << 17)
def _content(text: str) -> Aspect:
    return frozenset(stem(usual_word(term)) for term in terms(text)) - _LIGHT - {""}


def _profiles(triples: Iterable[Triple], by: str) -> dict[str, _Profile]:
    profiles: dict[str, _Profile] = {}
    aspects: dict[Aspect, Aspect] = {}  # equal ones share one set
    for triple in triples:
        name = triple.topic if by == "topic" or (triple.about_topic and triple.topic) else triple.subject
        profile = profiles.get(key := topic_key(name)) or profiles.setdefault(key, _Profile(name))
        if aspect := aspect_of(triple, own=by == "subject"):
            profile.mentioned.add(aspect := aspects.setdefault(aspect, aspect))
            if not (triple.negated or triple.hedged) and aspect not in profile.affirmed:
                profile.affirmed[aspect] = triple if by == "topic" else replace(triple, topic=name, about_topic=True)
    return profiles


class _Crowd:
    """The topics, with the aspects that several affirm. These are numbered, the commonest first."""

    def __init__(self, profiles: list[_Profile]) -> None:
        self._profiles = profiles
        counts = Counter(aspect for profile in profiles for aspect in profile.affirmed)
        self._aspects = [aspect for aspect, count in counts.most_common() if count >= _LEAST_PEERS]
        self._counts = [counts[aspect] for aspect in self._aspects]
        numbers = {aspect: number for number, aspect in enumerate(self._aspects)}
        self._held = [
            frozenset(nsmallest(_MOST_ASPECTS, (numbers[own] for own in profile.affirmed if own in numbers)))
            for profile in profiles
        ]
        self._holders: defaultdict[int, list[int]] = defaultdict(list)
        for number in np.random.default_rng(0).permutation(len(profiles)).tolist():
            for aspect in self._held[number]:
                self._holders[aspect].append(number)
        self._sampled = {aspect: np.array(own[:_MOST_HOLDERS]) for aspect, own in self._holders.items()}
        self._weights = [math.log(1 + len(profiles) / count) for count in self._counts]
        self._lengths = np.sqrt([sum(self._weights[aspect] for aspect in held) or 1 for held in self._held])

    def _peers(self, number: int, most: int) -> list[int]:
        """By the cosine of their aspects, in which a rare one counts for more."""
        if not (held := sorted(self._held[number])):
            return []
        others, places = np.unique(np.concatenate([self._sampled[own] for own in held]), return_inverse=True)
        weights = np.repeat([self._weights[own] for own in held], [len(self._sampled[own]) for own in held])
        scores = np.bincount(places, weights) / self._lengths[others]
        nearest = others[np.argsort(-scores, kind="stable")[: most + 1]].tolist()
        return [other for other in nearest if other != number][:most]

    def lacking(self, number: int, most_peers: int | None, threshold: float) -> Iterator[Negative]:
        profile = self._profiles[number]
        peers = None if most_peers is None else self._peers(number, most_peers)
        ranked: Iterable[tuple[int, int]]
        if peers is None:
            size, ranked = len(self._profiles) - 1, enumerate(self._counts)
        else:
            counts = Counter(chain.from_iterable(self._held[peer] for peer in peers))
            size, ranked = len(peers), nlargest(_MOST_ASPECTS, counts.items(), key=lambda own: (own[1], -own[0]))
        settled = list(profile.mentioned)
        for aspect, count in ranked:
            if count < max(_LEAST_PEERS, threshold * size):
                return
            words = self._aspects[aspect]
            if words not in profile.mentioned and not any(_bears_on(other, words) for other in settled):
                settled.append(words)
                holders = (own for own in peers or self._holders[aspect] if aspect in self._held[own])
                said = [self._profiles[own].affirmed[words] for own in islice(holders, EVIDENCE_SHOWN)]
                yield _negative(profile.name, words, said, count, size)


def _bears_on(known: Aspect, asked: Aspect) -> bool:
    """Whether it may answer the question: "free parking" and "parking" do, and two times for check-in."""
    return known <= asked or asked <= known or (not known.isdisjoint(asked) and _is_valued_alike(known, asked))


def _is_valued_alike(known: Aspect, asked: Aspect) -> bool:
    values = [{word for word in own if word[0].isdigit()} for own in (known, asked)]
    rest = known - values[0], asked - values[1]
    return all(values) and (rest[0] <= rest[1] or rest[1] <= rest[0])


def _negative(topic: str, aspect: Aspect, said: list[Triple], count: int, size: int) -> Negative:
    shortest = min(said, key=lambda one: (bool(one.condition), not one.about_topic, len(one.relation + one.object)))
    own = in_english(replace(shortest, subject=topic if shortest.about_topic else shortest.subject, attribution=""))
    own = replace(own, condition="")
    evidence = tuple(one.citation if one.about_topic else f"{one.topic}: {one.citation}" for one in said)
    return Negative(topic, str(own), question(own), round(count / size, 3), count, size, evidence, aspect)
