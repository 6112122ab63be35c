"""Map the open facts of a knowledge base onto named relations, by the similarity of their embeddings, for review."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from factloom.kb.encoder import Encoder
from factloom.kb.records import StoredFact
from factloom.records import Fact, Part
from factloom.relations.reading.lexicon import TOPIC, VALUES, YES_NO
from factloom.relations.reading.values import find_values
from factloom.relations.schema import Relation

THRESHOLD = 0.6
_REMEMBERED = 20_000  # wordings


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

    spoken = [[_spoken(own.name), *filter(None, [own.description])] for own in relations]
    targets = [np.stack([vector(text) for text in texts]) for texts in spoken]
    names = {relation.name for relation in relations}
    for stored in facts:
        if stored.relation in names or not (evidence := [one.fact for one in stored.evidence if not one.retired]):
            continue
        subject = "" if stored.about_topic else stored.subject
        # What a fact is about may lie in any part: "pool | is | heated", "Inn | has | pool", "Ann | works for | Acme".
        wordings = {
            " ".join(filter(None, own))
            for own in ((subject, stored.relation), (subject, stored.relation, stored.object))
        }
        vectors = np.stack([vector(text) for text in sorted(wordings | {stored.relation})])
        values = {one.type: one.value for one in reversed(list(find_values(stored.object)))}
        ranked = [
            (float((target @ vectors.T).max()), at)
            for at, (relation, target) in enumerate(zip(relations, targets, strict=True))
            if relation.object not in VALUES or relation.object in values
        ]
        similarity, at = max(ranked, default=(-1.0, 0))
        if similarity >= threshold:
            yield Mapped(_as(relations[at], stored, evidence[0], values.get(relations[at].object), similarity), stored)


def _spoken(name: str) -> str:
    """`birthDate` and `birth_date` as words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()


def _as(relation: Relation, stored: StoredFact, source: Fact, value: str | None, similarity: float) -> Fact:
    fact = replace(source, confidence=round(min(similarity, 1), 3), value=value, arguments=())
    spans = source.relation.spans
    if relation.subject == TOPIC and not source.about_topic:
        fact, spans = replace(fact, subject=Part(stored.topic), about_topic=True), source.subject.spans + spans
    if relation.object == YES_NO:
        fact, spans = replace(fact, object=Part()), spans + source.object.spans
    return replace(fact, relation=Part(relation.name, spans))
