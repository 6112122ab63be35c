"""Resolver's Extracted Shared Property model: what it says of two phrases that they share properties.

Each phrase has an urn of potential properties, from which the collection drew some. Synonyms have the same urn; other
pairs have any number of balls in common, all numbers being equally likely. Yates and Etzioni count the draws exactly.
Here the number shared is taken to be Poisson, which gives the odds in closed form.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from factloom.mining.collection import Triple
from factloom.mining.synonyms.phrases import Phrase, Property

ENTITY_URN, RELATION_URN = 30, 500  # potential properties for each one seen: the paper's multipliers
_MOST_HOLDERS = 30  # a commoner property suggests no pairs, though it counts for those that are compared
_MOST_PARTNERS = 10
_LEAST_ODDS = 1e-6


def shared(first: Phrase, second: Phrase) -> list[Property]:
    few, many = sorted((first.properties, second.properties), key=len)
    return [one for one in few if one in many]


def are_listed_together(first: Phrase, second: Phrase, common: list[Property], triples: Sequence[Triple]) -> bool:
    """Whether most of what they share was said of both in one breath, as in "takes Visa and Mastercard"."""
    passages = ([triples[own.properties[one]].passage for own in (first, second)] for one in common)
    return 2 * sum(one == other != 0 for one, other in passages) > len(common)


def log_odds(common: float, first: int, second: int, urn: int) -> float:
    """ln P(common | same urn) / P(common | any overlap), for phrases with so many properties."""
    expected = min(first, second) / urn
    term = total = 1 / (common + 1)  # the incomplete gamma function's series, over its first factor
    step = common + 1
    while term > 1e-9 * total and total < 1 / _LEAST_ODDS:
        step += 1
        term *= expected / step
        total += term
    return -math.log(total)


def sharing_pairs(phrases: Sequence[Phrase], among: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Resolver's blocking: each phrase with those that share the most of its rare properties, and two at least."""
    holders: defaultdict[Property, list[int]] = defaultdict(list)
    several = [number for number in among if len(phrases[number].properties) > 1]
    for number in several:
        for one in phrases[number].properties:
            holders[one].append(number)
    for number in several:
        lists = (own for one in phrases[number].properties if 1 < len(own := holders[one]) <= _MOST_HOLDERS)
        for other, count in Counter(chain.from_iterable(lists)).most_common(_MOST_PARTNERS + 1):
            if count > 1 and other != number:
                yield min(number, other), max(number, other)
