"""Resolver's greedy clustering, over probabilities from shared properties, spelling and embeddings.

The paper multiplies its string model and its shared-property model as independent. Here both, and the cosine of two
embeddings, are signals of one logistic model. Properties are not pooled again after a merge.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from factloom.errors import InputError
from factloom.extractors.logistic import confidence
from factloom.mining.collection import EVIDENCE_SHOWN, Inputs, Triple, collection_of
from factloom.mining.synonyms import sharing
from factloom.mining.synonyms.entities import Entities
from factloom.mining.synonyms.meanings import Meanings
from factloom.mining.synonyms.phrases import Phrase
from factloom.mining.synonyms.relations import Relations
from factloom.readers.files import PathName

Kind = Literal["entity", "relation"]
THRESHOLD = 0.5
WEIGHTS = Path(__file__).with_name("weights.json")
_LARGEST = 12  # phrases in a cluster
_CHAINED = 0.5  # of the threshold: what the fullest phrases of two clusters must reach

Link = tuple[float, int, int]
Score = Callable[[int, int], float]


@dataclass(frozen=True, slots=True)
class Synonym:
    """`variant` is another way to write `name`. Both belong to the cluster whose commonest phrase is `cluster`."""

    kind: Kind
    variant: str
    name: str
    cluster: str
    confidence: float
    shared: int  # properties of entities, or pairs of arguments of relations
    evidence: tuple[str, ...]

    @property
    def reason(self) -> str:
        return f"Facts that are stated with both: {self.shared:,}." if self.shared else "Their words are alike."

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {"evidence": list(self.evidence)}


def synonyms(
    inputs: Inputs,
    *,
    kind: Kind | None = None,
    threshold: float = THRESHOLD,
    semantic: bool = False,
    encoder: PathName | None = None,
) -> list[Synonym]:
    """The phrases that name one entity or one relation with at least the probability `threshold`, surest first.

    `semantic` adds embeddings, from the `encoder` folder or else from the default, which is downloaded once.
    """
    if kind not in (None, "entity", "relation"):
        raise InputError(f"There is no kind of synonym named {kind!r}. Choose from: entity, relation.")
    if not 0 < threshold <= 1:
        raise InputError(f"The threshold must lie above 0 and not above 1, not at {threshold}.")
    meanings = Meanings.load(encoder) if semantic or encoder is not None else None
    triples = list(collection_of(inputs).triples())
    found: list[Synonym] = []
    for own in ("entity", "relation") if kind is None else (kind,):
        found += _resolved(triples, Entities(triples) if own == "entity" else Relations(triples), threshold, meanings)
    return sorted(found, key=lambda one: (-one.confidence, one.kind, one.cluster, one.variant))


class Comparison:
    """The probability that two phrases of one collection are synonyms."""

    def __init__(self, side: Entities | Relations, meanings: Meanings | None) -> None:
        self._side = side
        self._vectors = meanings.of(side.phrases, side.among) if meanings else None

    def candidates(self) -> set[tuple[int, int]]:
        near = self._vectors.neighbours() if self._vectors else ()
        return {(min(pair), max(pair)) for pairs in (self._side.candidates(), near) for pair in pairs}

    def signals(self, first: int, second: int) -> tuple[str, Mapping[str, float] | None]:
        """The name of the model that applies, and its input."""
        side, found = self._side, self._side.signals(first, second)
        model = "relations" if isinstance(side, Relations) else "names" if side.are_names(first, second) else "nouns"
        if found and self._vectors and (cosine := self._vectors.cosine(first, second)) is not None:
            return f"{model}, semantic", found | {"cosine": cosine}
        return model, found

    def probability(self, first: int, second: int) -> float:
        model, found = self.signals(first, second)
        return confidence(_weights()[model], found) if found else -1.0


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def _resolved(
    triples: Sequence[Triple], side: Entities | Relations, threshold: float, meanings: Meanings | None
) -> Iterator[Synonym]:
    comparison, phrases = Comparison(side, meanings), side.phrases
    scored = ((comparison.probability(*pair), *pair) for pair in comparison.candidates())
    links = sorted((link for link in scored if link[0] >= threshold), key=lambda link: (-link[0], link[1:]))
    kept: defaultdict[int, dict[int, float]] = defaultdict(dict)
    clusters = {number: [number] for link in links for number in link[1:]}
    for probability, first, second in links:
        one, other = clusters[first], clusters[second]
        fullest = [max(own, key=lambda number: len(phrases[number].words)) for own in (one, other)]
        if one is other or len(one) + len(other) > _LARGEST:
            continue
        # "Kafka" may join "Franz Kafka" or "John Kafka", but must not tie the two together.
        if comparison.probability(*fullest) >= _CHAINED * threshold and _compatible(one, other, comparison.probability):
            kept[first][second] = kept[second][first] = probability
            one += other
            clusters.update(dict.fromkeys(other, one))
    kind: Kind = "relation" if isinstance(side, Relations) else "entity"
    for cluster in (own for number, own in clusters.items() if own[0] == number):
        root = max(cluster, key=lambda number: (phrases[number].spellings.total(), -len(phrases[number].text)))
        reached = [root]
        for name in reached:  # each link points towards the commonest phrase
            for variant in (own for own in kept[name] if own not in reached):
                reached.append(variant)
                texts = phrases[variant].text, phrases[name].text, phrases[root].text
                yield Synonym(kind, *texts, kept[name][variant], *_evidence(phrases[variant], phrases[name], triples))


def _evidence(variant: Phrase, name: Phrase, triples: Sequence[Triple]) -> tuple[int, tuple[str, ...]]:
    """How many properties they share, and the facts that give a few of those, or else any."""
    common = sharing.shared(variant, name)
    places = [own.properties[one] for one in common[: EVIDENCE_SHOWN // 2] for own in (variant, name)]
    places = places or [place for own in (variant, name) for place in islice(own.properties.values(), 2)]
    return len(common), tuple(triples[place].citation for place in dict.fromkeys(places))


def _compatible(one: list[int], other: list[int], probability: Score) -> bool:
    return all(probability(first, second) >= 0 for first in one for second in other)
