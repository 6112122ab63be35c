"""Decide on a window's facts together: one wording of each, a list once, never a fact and its denial."""

from collections.abc import Sequence
from typing import NamedTuple

from factloom.extractors.tagger.decoding import Candidate
from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.tuples import CONDITION, OBJECT, RELATION, SIBLING, SUBJECT
from factloom.text.content import overlap

_WITHIN = 0.6  # the overlap at which a fact that holds all of another's words is a wording of it
_ALIKE = 0.75  # and at which two facts with words of their own are
_TWO_FACTS = 1.25


class Choice(NamedTuple):
    candidate: Candidate
    support: float  # the chances of every anchor that gives this fact, in any wording
    repeats: float  # how much of its content a better fact already gives
    repeats_object: float
    rank: int
    list_support: float  # of the best other fact with the same subject and relation


def without_false_denials(reading: Reading, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Drop a denial of what the answer affirms in another spelling: "Is it multi player?" "It is multiplayer."."""

    def spelling(candidate: Candidate) -> tuple[str, frozenset[str]]:
        stated = (position for part in candidate.fact.parts[:CONDITION] for position in part)
        words = (reading.lower[at] for at in stated if reading.keys[at] or len(reading.lower[at]) == 1)
        return "".join(filter(str.isalnum, words)), candidate.condition

    affirmed = {spelling(own): own.content for own in candidates if not own.fact.negated}
    return [
        own for own in candidates if not own.fact.negated or affirmed.get(spelling(own), own.content) == own.content
    ]


def with_presupposed(reading: Reading, candidates: Sequence[Candidate]) -> list[Candidate]:
    """An answer that describes a thing has said that there is one: "Is there a lift?" "It is by the stairs."."""

    def content(candidate: Candidate, *tags: int) -> frozenset[str]:
        return frozenset(reading.keys[at] for tag in tags for at in candidate.fact.parts[tag]) - {""}

    described = {
        content(own, SUBJECT): own.polarity_chance
        for own in reversed(candidates)
        if own.chance > 0.5 and own.anchor in reading.answer and not own.fact.negated and content(own, SUBJECT)
    }
    return [
        own._replace(polarity_chance=max(own.polarity_chance, described.get(content(own, OBJECT), 0)))
        if not own.fact.negated and not content(own, RELATION)
        else own
        for own in candidates
    ]


def select(candidates: Sequence[Candidate], *, prose: bool = False) -> list[Choice]:
    """The best wording of each fact, the likeliest fact first."""
    wordings = [
        {index: share for index, other in enumerate(candidates) if (share := _sameness(candidate, other, prose))}
        for candidate in candidates
    ]
    support = [sum(candidates[index].chance * share**2 for index, share in own.items()) for own in wordings]

    def promise(index: int) -> float:
        return (support[index] + 0.3 * candidates[index].chance) * candidates[index].expected_overlap ** 2

    choices: dict[int, Choice] = {}
    for index in sorted(range(len(candidates)), key=promise, reverse=True):
        if not choices.keys().isdisjoint(wordings[index]):
            continue
        candidate = candidates[index]
        own_object = set(candidate.fact.parts[OBJECT] if candidate.kind != SIBLING else ())
        repeats = repeats_object = 0.0
        for better in choices.values():
            weight, other = min(better.support, 1), better.candidate
            repeats = max(repeats, weight * len(candidate.content & other.content) / (len(candidate.content) or 1))
            shared = own_object.intersection(other.fact.parts[OBJECT])
            repeats_object = max(repeats_object, weight * len(shared) / (len(own_object) or 1))
        mates = (
            support[at]
            for at, other in enumerate(candidates)
            if at not in wordings[index] and other.fact.parts[:OBJECT] == candidate.fact.parts[:OBJECT]
        )
        choices[index] = Choice(candidate, support[index], repeats, repeats_object, len(choices), max(mates, default=0))
    return list(choices.values())


def _sameness(first: Candidate, second: Candidate, prose: bool) -> float:
    """The overlap of two wordings of one fact, or of a fact and its denial; 0 for two facts."""
    share = overlap(first.content, second.content)
    if share < _WITHIN:
        return 0.0
    if overlap(first.condition, second.condition) < 0.5:
        both = first.condition and second.condition
        if both or first.fact.negated != second.fact.negated:
            return 0.0
    if prose:
        return share if first is second or _one_statement(first, second) else 0.0
    # Wordings of one fact share its chance, so two likely ones are two facts: "it has a gym", "the gym is free".
    subjects = (set(candidate.fact.parts[SUBJECT]) for candidate in (first, second))
    if (
        first.content != second.content
        and first.chance + second.chance > _TWO_FACTS
        and not set.intersection(*subjects)
    ):
        return 0.0
    if first.content <= second.content or second.content <= first.content:
        return share
    one_object = not set(first.fact.parts[OBJECT]).isdisjoint(second.fact.parts[OBJECT])
    return share if share >= _ALIKE and one_object and SIBLING not in (first.kind, second.kind) else 0.0


def _one_statement(first: Candidate, second: Candidate) -> bool:
    """The facts of one sentence share many words, so here their places decide: "joined it", "joined it in 1941"."""
    ours, theirs = ([set(part) for part in own.fact.parts[:CONDITION]] for own in (first, second))
    if any(a.isdisjoint(b) for a, b in zip(ours, theirs, strict=True) if a or b):
        return False
    if first.content <= second.content or second.content <= first.content:
        return True
    if first.anchor == second.anchor:
        return False
    return any(first.anchor in part for part in theirs) and any(second.anchor in part for part in ours)
