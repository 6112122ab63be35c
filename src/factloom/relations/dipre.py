"""DIPRE (Brin, 1998): seed pairs give patterns, the patterns give more pairs, and so on.

Against drift, patterns and pairs have confidences as in Snowball (Agichtein and Gravano, 2000), and only sure pairs
become seeds. A seed that is mentioned in several ways vouches for none of them alone: one may have both studied and
taught at a college. Beside Brin's words between the mentions, a pattern may be the path from the clause's verb to the
object. Both are written as a schema writes them, so that they can be read, edited and used on other texts.
"""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from factloom.errors import InputError
from factloom.extractors.syntax.lexicon import ARTICLES
from factloom.extractors.syntax.tree import Node
from factloom.records import Fact
from factloom.relations.candidates import Candidate
from factloom.relations.extracting import distinct, public
from factloom.relations.reading.assertion import held, owner, to_fact
from factloom.relations.reading.lexicon import PRONOUNS, THING, kinds_of
from factloom.relations.reading.passages import Reading
from factloom.relations.reading.pronouns import name_key
from factloom.relations.reading.values import object_keys, table_key
from factloom.relations.schema import Relation, Schema
from factloom.relations.user_tables import Known

ROUNDS, THRESHOLD = 3, 0.6
_SURE = 0.7  # a pair this sure becomes a seed
_SEED_PRIOR = 0.75  # the confidence of a pattern that one seed supports, and none contradicts
_LATER_SUPPORT = 3  # the pairs that a pattern needs when no seed vouches for it
_LONGEST_MIDDLE, _LONGEST_PATH = 5, 4
_EMPTY_VERBS = frozenset({"be", "have", "do"})
_WORD = re.compile(r"[^\W\d_]+|[,()]")
Pair = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Occurrence:
    fact: Fact  # with no relation yet
    pair: Pair
    aliases: frozenset[str]  # how a seed may write the object
    types: tuple[str, str]
    patterns: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Learnt:
    relation: Relation
    pattern: str
    confidence: float
    agreeing: int  # known pairs that it matches
    conflicting: int


@dataclass(frozen=True)
class Bootstrapped:
    facts: list[Fact]
    patterns: list[Learnt]
    unseen: list[Known]  # the seeds that no sentence states
    types: Mapping[str, tuple[str, ...]]

    @property
    def relations(self) -> tuple[Relation, ...]:
        return tuple(dict.fromkeys(one.relation for one in self.patterns))

    def to_toml(self) -> str:
        """The patterns as a schema."""

        def quoted(value: object) -> str:
            return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

        lines = ["[types]", *(f"{name} = {quoted(own)}" for name, own in self.types.items()), ""] * bool(self.types)
        for relation in self.relations:
            lines += [f"[relations.{quoted(relation.name)}]"]
            lines += [f"{key} = {quoted(getattr(relation, key))}" for key in ("subject", "object", "single")]
            own = (one for one in self.patterns if one.relation == relation)
            entries = (f"    {{ match = {quoted(one.pattern)}, confidence = {one.confidence:.2f} }}," for one in own)
            lines += ["patterns = [", *entries, "]", ""]
        return "\n".join(lines)


def occurrences(reading: Reading, relations: Sequence[Relation]) -> Iterator[Occurrence]:
    things = any(THING in (relation.subject, relation.object) for relation in relations)
    for one in reading.candidates(lambda *types: any(own.fits(*types) for own in relations), things=things):
        subject, other = reading.node(one.subject), reading.node(one.object)
        if not subject or not other or not PRONOUNS.isdisjoint((one.subject.name.lower(), one.object.name.lower())):
            continue
        path, middle = _path(reading, one, other), _middle(reading, one, subject, other)
        if not (found := [own for own in (path, middle) if own]):
            continue
        words = found[0][1]
        if (stand := held(words[0], [other])) and not stand.denied:
            fact = to_fact(
                reading.passage, one.subject, "", one.object, stand, 0, sorted(words, key=lambda word: word.i)
            )
            pair, types = (
                (name_key(one.subject.name), name_key(one.object.value or one.object.name)),
                (one.subject.type, one.object.type),
            )
            if public(reading.passage, [fact]):
                yield Occurrence(fact, pair, object_keys(one.object), types, tuple(own[0] for own in found))


def _path(reading: Reading, candidate: Candidate, other: Node) -> tuple[str, list[Node]] | None:
    """From the nearest telling word above the object, if that word is said of the subject."""
    node, steps, words = other.first_conjunct, ["{object}"], list[Node]()
    while node.head and len(words) < _LONGEST_PATH and node.dep not in ("conj", "ccomp", "advcl", "relcl"):
        steps, node = [node.head.lemma, f">{node.dep}", *steps], node.head
        words.insert(0, node)
        if reading.mention(node) or not _WORD.fullmatch(node.lemma):
            return None
        if node.pos in ("VERB", "NOUN", "PROPN", "ADJ") and node.lemma not in _EMPTY_VERBS:
            # "received a degree from" is not "received a prize from".
            if (thing := node.child("dobj")) and thing is not other.first_conjunct and thing not in words:
                kind = f"{{{found.type}}}" if (found := reading.mention(thing)) else thing.lemma
                if not found and not _WORD.fullmatch(kind):
                    return None
                steps = [kind, "<dobj", *steps]
            said_of = owner(reading, node)
            return (" ".join(steps), words) if said_of and said_of.name == candidate.subject.name else None
    return None


def _middle(reading: Reading, candidate: Candidate, subject: Node, other: Node) -> tuple[str, list[Node]] | None:
    first, last = sorted((subject.i, other.i))
    between = subject.sentence[first + 1 : last]
    plain = [word for word in between if not reading.mention(word)]
    telling = [word for word in plain if word.pos in ("VERB", "NOUN", "PROPN", "ADJ") and word.lower not in ARTICLES]
    if not telling or len(between) > _LONGEST_MIDDLE or not all(_WORD.fullmatch(word.lower) for word in plain):
        return None
    # The words may speak of another: "Ann married Bob, Carl's son".
    rivals = {found.type for word in between if (found := reading.mention(word))}
    if other.dep == "poss" or not rivals.isdisjoint((candidate.subject.type, candidate.object.type)):
        return None
    words = [f"{{{found.type}}}" if (found := reading.mention(word)) else word.lower for word in between]
    ends = ("{subject}", "{object}") if subject.i < other.i else ("{object}", "{subject}")
    return " ".join([ends[0], *words, ends[1]]), telling


def bootstrap(
    readings: Iterable[Reading],
    seeds: Sequence[Known],
    schema: Schema,
    rounds: int = ROUNDS,
    threshold: float = THRESHOLD,
) -> Bootstrapped:
    """A relation that the schema does not type takes the types of its seeds."""
    named = schema.covering(dict.fromkeys(seed.relation for seed in seeds))
    relations = list(dict.fromkeys(replace(own, patterns=()) for own in named.values()))
    found = [one for reading in readings for one in occurrences(reading, relations)]
    by_subject: dict[str, list[Occurrence]] = defaultdict(list)
    for one in found:
        by_subject[one.pair[0]].append(one)
    stated: dict[str, list[Occurrence]] = defaultdict(list)
    unseen = []
    for seed in seeds:
        relation, key = named[seed.relation], table_key(seed.object)
        own = [
            one
            for one in by_subject.get(name_key(seed.subject), ())
            if key in one.aliases and relation.fits(*one.types)
        ]
        stated[relation.name] += own
        unseen += [seed] * (not own)
    if len(unseen) == len(seeds):
        raise InputError(
            "No sentence states a seed. Choose pairs that the texts mention, and write the names as they do."
        )
    facts, patterns = [], []
    for relation in relations:
        if not (own := stated[relation.name]):
            continue
        relation = replace(relation, subject=_type(relation.subject, own, 0), object=_type(relation.object, own, 1))
        fitting = [one for one in found if relation.fits(*one.types)]
        pairs = {one.pair for one in own}
        rivals = {one.pair for name, others in stated.items() if name != relation.name for one in others} - pairs
        learnt = _grow(relation, fitting, pairs, rivals, rounds)
        patterns += sorted(learnt.values(), key=lambda one: (-one.confidence, one.pattern))
        sure = _pair_confidences(fitting, learnt)
        for one in fitting:
            if sure.get(one.pair, 0) >= threshold and not learnt.keys().isdisjoint(one.patterns):
                worded = replace(one.fact.relation, text=relation.name)
                facts.append(replace(one.fact, relation=worded, confidence=round(sure[one.pair], 3)))
    by_passage: dict[int, list[Fact]] = {id(one.fact.passage): [] for one in found}
    for fact in facts:
        by_passage[id(fact.passage)].append(fact)
    return Bootstrapped([fact for own in by_passage.values() for fact in distinct(own)], patterns, unseen, schema.types)


def _type(declared: str, seeds: Sequence[Occurrence], side: int) -> str:
    """If none is declared, the narrowest type that most seeds have."""
    if declared != "any":
        return "any" if declared == "topic" else declared
    kinds = [kinds_of(one.types[side]) for one in seeds]
    ordered = sorted(
        {kind for own in kinds for kind in own}, key=lambda kind: (-len(kinds_of(kind)), kind == "any", kind)
    )
    return next(kind for kind in ordered if 2 * sum(kind in own for own in kinds) > len(kinds))


def _grow(
    relation: Relation, found: Sequence[Occurrence], seeds: set[Pair], rivals: set[Pair], rounds: int
) -> dict[str, Learnt]:
    matched: dict[str, set[Pair]] = defaultdict(set)
    wordings: dict[Pair, set[str]] = defaultdict(set)
    for one in found:
        wordings[one.pair].add(one.patterns[0])
        for pattern in one.patterns:
            matched[pattern].add(one.pair)
    known, learnt = set(seeds), dict[str, Learnt]()
    for _ in range(rounds):
        subjects = {subject for subject, _ in known}
        for pattern, pairs in matched.items():
            if pattern in learnt or not (agreeing := pairs & known):
                continue
            vouched = len(agreeing & seeds) > 1 or any(len(wordings[seed]) == 1 for seed in agreeing & seeds)
            # Another object for a known subject speaks against a pattern: less if the seeds vouch for the pattern and
            # there can be several. Else "met" is learnt for "married".
            others = sum(subject in subjects for subject, _ in pairs - known - rivals)
            against = len(pairs & rivals) + others * (0.25 if vouched and not relation.single else 1)
            if vouched or len(agreeing) >= _LATER_SUPPORT:
                doubt = 1 / _SEED_PRIOR - 1 if vouched else 1
                confidence = len(agreeing) / (len(agreeing) + against + doubt)
                if confidence >= THRESHOLD:
                    learnt[pattern] = Learnt(relation, pattern, confidence, len(agreeing), others + len(pairs & rivals))
        known |= {pair for pair, confidence in _pair_confidences(found, learnt).items() if confidence >= _SURE}
    return learnt


def _pair_confidences(found: Sequence[Occurrence], learnt: Mapping[str, Learnt]) -> dict[Pair, float]:
    """The chance that one of a pair's patterns is right. The two patterns of one sentence count once."""
    best: dict[Pair, dict[str, float]] = defaultdict(dict)
    for one in found:
        if own := [learnt[pattern] for pattern in one.patterns if pattern in learnt]:
            surest = max(own, key=lambda pattern: pattern.confidence)
            best[one.pair][surest.pattern] = surest.confidence
    return {pair: 1 - math.prod(1 - confidence for confidence in own.values()) for pair, own in best.items()}
