"""A trained classifier as a method of extraction: it is asked about the pairs of mentions whose types it has met."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from factloom.extractors.syntax.tree import Node
from factloom.records import Fact
from factloom.relations.candidates import INVERSE, Candidate, Example
from factloom.relations.learning.targets import Scores, decided
from factloom.relations.reading.assertion import held, to_fact
from factloom.relations.reading.lexicon import THING
from factloom.relations.reading.passages import Reading
from factloom.relations.schema import Relation

Signatures = Mapping[str, frozenset[tuple[str, str]]]  # for each label, the types of its subjects and objects
_RARE_TYPES = 0.004  # of a label's examples
_LEAST_KEPT = 0.01  # a confidence below which no fact is made


class Classifier(Protocol):
    @property
    def labels(self) -> tuple[str, ...]: ...

    @property
    def exclusive(self) -> bool: ...

    def scores(self, candidates: Sequence[Candidate]) -> Scores: ...

    def stored(self) -> tuple[dict[str, Any], dict[str, bytes]]:
        """The settings and the files from which it is loaded."""


def signatures_of(examples: Sequence[Example]) -> Signatures:
    seen: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for example in examples:
        for label in example.labels:
            seen[label][example.candidate.subject.type, example.candidate.object.type] += 1
    return {
        label: frozenset(types for types, count in counts.items() if count >= _RARE_TYPES * counts.total())
        for label, counts in seen.items()
    }


def plausible(examples: Sequence[Example], signatures: Signatures) -> list[Example]:
    """The examples that the model will be asked about: those with the types of a relation that they were judged for."""
    return [
        example
        for example in examples
        if any(
            (example.candidate.subject.type, example.candidate.object.type) in signatures.get(label, ())
            for label in (signatures if example.judged is None else example.judged)
        )
    ]


@dataclass(frozen=True)
class Model:
    method: str  # "features" or "bert"
    classifier: Classifier
    signatures: Signatures
    threshold: float = 0.5
    checked: float | None = None  # F1 at the threshold, on examples that were held out

    @property
    def relations(self) -> tuple[Relation, ...]:
        return tuple(map(Relation, dict.fromkeys(label.removeprefix(INVERSE) for label in self.classifier.labels)))

    def facts(self, reading: Reading) -> Iterator[Fact]:
        wanted = frozenset().union(*self.signatures.values())
        found = reading.candidates(lambda *types: types in wanted, things=any(THING in types for types in wanted))
        # A model with inverse labels was shown the earlier mention first.
        in_order = any(label.startswith(INVERSE) for label in self.classifier.labels)
        candidates = [one for one in found if not in_order or one.subject.start < one.object.start]
        scores = self.classifier.scores(candidates)
        for row, column in np.argwhere(decided(scores, _LEAST_KEPT, exclusive=self.classifier.exclusive)):
            one, label = candidates[row], self.classifier.labels[column]
            nodes = [node for mention in (one.subject, one.object) if (node := reading.node(mention))]
            if (one.subject.type, one.object.type) not in self.signatures.get(label, ()) or len(nodes) < 2:
                continue
            if stand := held(_anchor(*nodes), nodes):
                subject, other = (one.object, one.subject) if label.startswith(INVERSE) else (one.subject, one.object)
                name = label.removeprefix(INVERSE)
                yield to_fact(reading.passage, subject, name, other, stand, float(scores[row, column]))


def _anchor(subject: Node, other: Node) -> Node:
    """The argument whose clause states the relation: the deeper one, as in "Ann hopes to join Acme"."""
    verbs = [sum(word.is_verb for word in node.ancestors()) for node in (subject, other)]
    return subject if verbs[0] > verbs[1] else other
