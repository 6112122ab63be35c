"""Find the positions of a label's words in its pair: fewest gaps first, then nearest parts."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import Any

from factloom.extractors.tagger.reading import FIRST_WORD, HAS, IS, TOPIC, YOU, Reading
from factloom.extractors.tagger.tuples import CONDITION, MAIN, OBJECT, RELATION, SIBLING, SUBJECT, WordTuple
from factloom.readers.source import Unreadable
from factloom.records import PARTS
from factloom.text.words import lower_words

NOTATION = {"@": TOPIC, "[you]": YOU, "[is]": IS, "[has]": HAS}

_PLACEMENTS_PER_PART = 6
_GAP, _OTHER_SENTENCE, _PER_WORD_APART, _REVERSED, _SHARED_WORD, _IN_QUESTION = 3.0, 1.5, 0.05, 0.3, 20.0, 0.1

Positions = tuple[int, ...]
Placement = tuple[float, Positions]  # with its cost


def align(reading: Reading, label: Mapping[str, Any]) -> WordTuple:
    """Place one labelled fact, whose parts are text, on the words of its pair."""
    places = defaultdict(list)
    for position in range(FIRST_WORD, len(reading.words)):
        word = reading.lower[position]
        for spelling in {word, *re.split(r"(?<=\d)[,/]", word)}:  # a label may name one number of "8841/8845"
            places[spelling].append(position)
    options = [_placements(reading, places, label.get(name) or "") for name in PARTS]
    best = min(product(*options), key=lambda choice: _cost(reading, choice))
    return WordTuple(tuple(positions for _, positions in best), bool(label.get("negated")), bool(label.get("hedged")))


def _placements(reading: Reading, places: Mapping[str, list[int]], part: str) -> list[Placement]:
    """The cheapest ways to place one part, each ending on another word."""
    first, _, rest = part.strip().partition(" ")
    virtual = (NOTATION[first],) if first in NOTATION and (first != "@" or not rest) else ()
    paths: list[Placement] = [(0.0, ())]
    for word in lower_words(rest if virtual else part):
        extended = []
        for position in places.get(word, ()):
            ways = [
                (cost + (_step(reading, path[-1], position) if path else 0.0), (*path, position))
                for cost, path in paths
                if not path or path[-1] < position
            ]
            if ways:
                extended.append(min(ways))
        if not extended:
            raise Unreadable(f'the pair does not hold the words "{part}" in that order. Copy them as it spells them.')
        paths = extended
    paths = sorted(paths)[: _PLACEMENTS_PER_PART * (3 if len(paths[0][1]) == 1 else 1)]
    return [(cost, virtual + path) for cost, path in paths]


def _step(reading: Reading, before: int, after: int) -> float:
    joined = after == before + 1 and after != reading.answer_start
    stranded = reading.lower[before] in ("a", "an", "the")  # an article goes with the word that follows it
    return 0.0 if joined else _GAP * (1 + stranded) + _distance(reading, before, after)


def _distance(reading: Reading, before: int, after: int) -> float:
    if min(before, after) < FIRST_WORD:
        return 0.0
    return (
        _OTHER_SENTENCE * (reading.sentences[before] != reading.sentences[after])
        + _PER_WORD_APART * math.pow(abs(after - before), 0.8)
        + _REVERSED * (after < before)
    )


def _cost(reading: Reading, choice: Sequence[Placement]) -> float:
    cost = sum(own for own, _ in choice)
    parts = [positions for _, positions in choice if positions]
    subject, relation = choice[SUBJECT][1], choice[RELATION][1]
    for positions in parts[2:]:
        cost += _distance(reading, relation[-1], positions[0])
    # Past a virtual relation, the subject still wants to be near what follows.
    following = relation[0] if relation[0] >= FIRST_WORD or len(parts) < 3 else parts[2][0]
    cost += _distance(reading, subject[-1], following)
    cost += _IN_QUESTION * sum(positions[-1] in reading.question for positions in parts)
    return cost + _SHARED_WORD * sum(not set(a).isdisjoint(b) for a, b in combinations(parts, 2))


def anchor(facts: Sequence[WordTuple], *, prose: bool = False) -> dict[tuple[int, int], WordTuple]:
    """The facts by anchor: (position, kind). A fact that no free word sets apart is left out."""
    anchored: dict[tuple[int, int], WordTuple] = {}
    for fact in sorted(facts, key=lambda fact: sum(map(sum, fact.parts)) / sum(map(len, fact.parts))):
        verb = fact.parts[RELATION][-1]
        following = [position for position in fact.parts[OBJECT] if prose and position > verb]
        main = ((following or fact.parts[OBJECT] or [verb])[0], MAIN)
        taken = {position for part in anchored[main].parts for position in part} if main in anchored else set()
        own = sorted(
            (position for part in fact.parts for position in part if position not in taken),
            key=lambda position: (position < FIRST_WORD, position),
        )
        for key in (main, *((position, SIBLING) for position in own)):
            if key not in anchored:
                anchored[key] = fact
                break
            if prose and key[1] == SIBLING and _shares_list(anchored[key], fact, key[0]):
                objects = tuple(sorted({*anchored[key].parts[OBJECT], *fact.parts[OBJECT]}))
                anchored[key] = replace(fact, parts=(*fact.parts[:OBJECT], objects, *fact.parts[CONDITION:]))
                break
    return anchored


def _shares_list(held: WordTuple, fact: WordTuple, position: int) -> bool:
    """Whether they are "syncs phones" and "syncs tablets", whose objects "charges" has both taken."""
    same = (held.parts[:OBJECT], held.negated) == (fact.parts[:OBJECT], fact.negated)
    return same and position not in fact.parts[OBJECT] and set(held.parts[OBJECT]).isdisjoint(fact.parts[OBJECT])
