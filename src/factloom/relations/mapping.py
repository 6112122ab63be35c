"""Map the open facts of a knowledge base onto named relations, by the similarity of their embeddings, for review."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from factloom.kb.encoder import Encoder
from factloom.kb.records import FIXED, StoredFact
from factloom.records import Fact, Part
from factloom.relations.reading.lexicon import ABSENT, ANY, OFFERING, ON_TERMS, PRESENT, TOPIC, VALUES, WHEREVER, YES_NO
from factloom.relations.reading.values import find_values
from factloom.relations.schema import Relation, spoken
from factloom.text.lemmas import VERBS, singular
from factloom.text.terms import terms
from factloom.text.words import word_set

THRESHOLD = 0.6
_REMEMBERED = 20_000  # wordings
_IDLE = (OFFERING | PRESENT | WHEREVER | word_set("be can there you any on at in")) - ON_TERMS


@dataclass(frozen=True, slots=True)
class Mapped:
    """`fact` has the relation's name, and as its confidence the similarity. `stored` is what it was made from."""

    fact: Fact
    stored: StoredFact


def map_facts(
    facts: Iterable[StoredFact], relations: Sequence[Relation], encoder: Encoder, threshold: float = THRESHOLD
) -> Iterator[Mapped]:
    """Each fact goes to the relation that it is most like, among those whose type of value its object has."""

    @lru_cache(_REMEMBERED)
    def vector(text: str) -> NDArray[np.float32]:
        return np.asarray(encoder.encode([text])[0])

    names = [[spoken(own.name), *filter(None, [own.description])] for own in relations]
    targets = [np.stack([vector(text) for text in texts]) for texts in names]
    for stored in facts:
        if not (evidence := [one.fact for one in stored.evidence if not one.retired and one.model != FIXED]):
            continue
        subject = "" if stored.about_topic else stored.subject
        # What a fact is about may lie in any part: "pool | is | heated", "Inn | has | pool", "Ann | works for | Acme".
        parts = ((stored.relation,), (subject, stored.relation), (subject, stored.relation, stored.object))
        vectors = np.stack([vector(" ".join(filter(None, own))) for own in parts])
        values = {one.type: one.value for one in reversed(list(find_values(stored.object)))}
        ranked = [
            (float((target @ vectors.T).max()), at)
            for at, (relation, target) in enumerate(zip(relations, targets, strict=True))
            if relation.object not in VALUES or relation.object in values
        ]
        similarity, at = max(ranked, default=(-1.0, 0))
        if similarity < threshold:
            continue
        named = _stems(*names[at])
        relation = _typed(relations[at], stored, named)
        if relation.object != YES_NO or _says_whether(stored, named):
            yield Mapped(_as(relation, stored, evidence[0], values.get(relation.object), similarity), stored)


def _stems(*texts: str) -> set[str]:
    return {VERBS.get(term) or singular(term) for text in texts for term in terms(text)}


def _typed(relation: Relation, stored: StoredFact, named: set[str]) -> Relation:
    """A part that only repeats the relation's name is no argument: "check-out | is | 11 am", "Inn | has | pool"."""
    if relation.subject == ANY and not named.isdisjoint(_stems(stored.subject) - _IDLE):
        relation = replace(relation, subject=TOPIC)
    return replace(relation, object=YES_NO) if relation.object == ANY and _stems(stored.object) <= named else relation


def _says_whether(stored: StoredFact, named: set[str]) -> bool:
    """Parking is not denied by "no free parking", nor is a pool affirmed by "the pool is closed"."""
    words = _stems("" if stored.about_topic else stored.subject, stored.relation, stored.object)
    return words <= named | _IDLE if stored.negated else words.isdisjoint(ABSENT | {"close"})


def _as(relation: Relation, stored: StoredFact, source: Fact, value: str | None, similarity: float) -> Fact:
    fact = replace(source, confidence=round(min(similarity, 1), 3), value=value, arguments=())
    spans = source.relation.spans
    if relation.subject == TOPIC and not source.about_topic:
        fact, spans = replace(fact, subject=Part(stored.topic), about_topic=True), source.subject.spans + spans
    elif source.about_topic:  # which the passage may call "we" or "the hotel"
        fact = replace(fact, subject=replace(source.subject, text=stored.topic))
    if relation.object == YES_NO:
        fact, spans = replace(fact, object=Part()), spans + source.object.spans
    return replace(fact, relation=Part(relation.name, spans))
