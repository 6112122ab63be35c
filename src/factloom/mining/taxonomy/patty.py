"""From patterns to synsets, and from synsets to a taxonomy with no cycle.

Unlike the paper, this takes its few types from an entity recogniser and not from YAGO, and generalises a pattern by
its modifiers and not by frequent n-grams.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import chain, islice
from typing import Any

from factloom.errors import InputError
from factloom.mining.collection import EVIDENCE_SHOWN, Inputs, Triple, collection_of
from factloom.mining.taxonomy.occurrences import Occurrence, in_facts, in_prose
from factloom.mining.taxonomy.patterns import Pattern, find_patterns
from factloom.mining.taxonomy.prefix_tree import LEAST_COMMON, by_prefix_tree, inclusion
from factloom.records import Passage
from factloom.text.parses import load_parser

MIN_SUPPORT = 3
THRESHOLD = 0.2
_NEARLY = 0.75  # of a pattern's pairs: one above it has as many at least. "Child of" is not under "daughter of"


@dataclass(frozen=True, slots=True)
class Synset:
    """Patterns that stand between much the same pairs of entities. The best supported comes first."""

    id: int
    patterns: tuple[str, ...]
    words: tuple[str, ...]  # the same, without their types
    types: tuple[str, str]
    support: int  # pairs
    cohesion: float  # the least inclusion between the first pattern and another, either way
    evidence: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Subsumption:
    """Whatever `specific` holds of, `general` holds of too. Both are ids of synsets."""

    specific: int
    general: int
    confidence: float
    shared: int  # pairs
    evidence: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Taxonomy:
    synsets: tuple[Synset, ...]  # a synset's id is its place
    subsumptions: tuple[Subsumption, ...]  # none that follows from the others

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def taxonomy(inputs: Inputs, *, min_support: int = MIN_SUPPORT, threshold: float = THRESHOLD) -> Taxonomy:
    """The patterns of prose and of facts that stand between `min_support` pairs of entities, in a taxonomy.

    One pattern is under another if at least the share `threshold` of its pairs is, with 95% confidence, the other's.
    """
    if min_support < LEAST_COMMON:
        raise InputError(f"The least support must be {LEAST_COMMON} or more, not {min_support}.")
    if not 0 < threshold < 1:
        raise InputError(f"The threshold must lie between 0 and 1, not at {threshold}.")
    load_parser()
    collection = collection_of(inputs)
    triples: list[Triple] = []
    pairs: list[Passage] = []

    def prose() -> Iterator[Passage]:
        for item in collection.items():
            if isinstance(item, Triple):
                triples.append(item)
            elif item.question is None:
                yield item
            else:
                pairs.append(item)

    found = list(in_prose(prose()))
    found += in_facts(chain(triples, collection.extracted(pairs)))
    triples.clear()
    return arrange(found, min_support, threshold)


def arrange(
    occurrences: Iterable[Occurrence], min_support: int = MIN_SUPPORT, threshold: float = THRESHOLD
) -> Taxonomy:
    patterns = find_patterns(occurrences, min_support)
    under = {
        (inner, outer): inclusion(common, len(patterns[inner].support))
        for inner, outer, common in by_prefix_tree([pattern.support.keys() for pattern in patterns], threshold)
        if patterns[inner].fits_under(patterns[outer])
        and len(patterns[outer].support) >= _NEARLY * len(patterns[inner].support)
    }
    needed = {
        outer for inner, outer in under if patterns[inner].types == patterns[outer].types and not patterns[inner].spare
    }
    groups = _synsets([at for at, pattern in enumerate(patterns) if not pattern.spare or at in needed], under)
    ids = {group[0]: number for number, group in enumerate(groups)}
    edges = {
        (ids[inner], ids[outer]): score for (inner, outer), score in under.items() if inner in ids and outer in ids
    }
    heads = [patterns[group[0]] for group in groups]
    return Taxonomy(
        tuple(
            _synset(number, [patterns[at] for at in group], _cohesion(group, under))
            for number, group in enumerate(groups)
        ),
        tuple(_subsumption(edge, edges[edge], heads) for edge in acyclic(edges)),
    )


def _synsets(numbers: list[int], under: Mapping[tuple[int, int], float]) -> list[list[int]]:
    """Each pattern joins the best supported one that it includes and is included in, so that no chains form."""
    mutual: defaultdict[int, list[int]] = defaultdict(list)
    for inner, outer in under:
        if outer < inner and (outer, inner) in under:
            mutual[inner].append(outer)
    groups: dict[int, list[int]] = {}
    for number in numbers:
        head = min((other for other in mutual[number] if other in groups), default=number)
        groups.setdefault(head, []).append(number)
    return list(groups.values())


def acyclic(edges: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """The paper's greedy choice: the strongest edges first, but none that closes a cycle. Then the shortcuts go."""
    above: defaultdict[int, set[int]] = defaultdict(set)
    kept = []
    for inner, outer in sorted(edges, key=lambda edge: (-edges[edge], edge)):
        if inner not in _reached([outer], above):
            above[inner].add(outer)
            kept.append((inner, outer))
    farther = {inner: _reached([far for near in above[inner] for far in above[near]], above) for inner in list(above)}
    return [(inner, outer) for inner, outer in kept if outer not in farther[inner]]


def _reached(starts: list[int], above: Mapping[int, set[int]]) -> set[int]:
    seen = set(starts)
    while starts:
        new = above.get(starts.pop(), set()) - seen
        seen |= new
        starts += new
    return seen


def _cohesion(group: list[int], under: Mapping[tuple[int, int], float]) -> float:
    return round(min((min(under[at, group[0]], under[group[0], at]) for at in group[1:]), default=1.0), 3)


def _synset(number: int, patterns: list[Pattern], cohesion: float) -> Synset:
    shown = (found for pattern in patterns for found in islice(pattern.support.values(), EVIDENCE_SHOWN))
    return Synset(
        number,
        tuple(map(str, patterns)),
        tuple(pattern.words for pattern in patterns),
        patterns[0].types,
        len({pair for pattern in patterns for pair in pattern.support}),
        cohesion,
        tuple(found.citation for found in islice(dict.fromkeys(shown), EVIDENCE_SHOWN)),
    )


def _subsumption(edge: tuple[int, int], score: float, heads: list[Pattern]) -> Subsumption:
    inner, outer = (heads[at].support for at in edge)
    common = [pair for pair in inner if pair in outer]
    shown = dict.fromkeys(own[pair].citation for pair in common[: EVIDENCE_SHOWN // 2] for own in (inner, outer))
    return Subsumption(*edge, round(score, 3), len(common), tuple(shown))
