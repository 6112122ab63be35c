"""From questions to ranked tuples: gather, normalise, corroborate, rank."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from operator import attrgetter
from typing import Any, Literal, get_args

from factloom.batching import batched
from factloom.errors import InputError, check_confidence
from factloom.mining.collection import EVIDENCE_SHOWN, PARSED_AT_ONCE, Collection, Inputs, Triple, collection_of
from factloom.mining.commonsense.corroboration import Classifier, Corpus, Signals, read_corpora, read_labels, signals
from factloom.mining.commonsense.gathering import asked
from factloom.mining.commonsense.normalising import Normal, from_parse, from_words
from factloom.mining.commonsense.questions import presuppositions
from factloom.mining.commonsense.readings import Readers
from factloom.readers.files import PathName
from factloom.records import Fact, Part, Passage

Ranking = Literal["plausibility", "typicality", "salience"]


@dataclass(frozen=True, slots=True)
class Belief:
    """A tuple that people take for granted, which may still be false."""

    normal: Normal
    plausibility: float
    typicality: float  # P(predicate, object | subject)
    salience: float  # P(subject | predicate, object)
    support: int  # the questions that gave it
    mentions: tuple[Fact | Triple, ...]  # the first few, those with no hedge or condition ahead

    @property
    def fact(self) -> Fact:
        """In the words of its first question, as sure as it is plausible."""
        return self._rated(self.mentions[0])

    @property
    def facts(self) -> list[Fact]:
        return list(map(self._rated, self.mentions))

    def _rated(self, one: Fact | Triple) -> Fact:
        if isinstance(one, Fact):
            return replace(one, confidence=self.plausibility)
        parts: dict[str, Any] = {
            name: Part(own) if isinstance(own, str) else own for name, own in one.to_dict().items()
        }
        passage = Passage("", topic=one.topic or None, source=one.source, id=one.id)
        return Fact(**parts, passage=passage, confidence=self.plausibility)

    def __str__(self) -> str:
        return str(self.fact)

    def to_dict(self, *, with_text: bool = False) -> dict[str, Any]:
        """A fact's line, with the normal form and the scores."""
        normal = dict(zip(("subject", "predicate", "object"), self.normal, strict=False))
        scores = {name: getattr(self, name) for name in (*get_args(Ranking), "support")}
        return self.fact.to_dict(with_text=with_text) | {"normalised": normal} | scores


def commonsense(
    inputs: Inputs,
    *,
    corpora: PathName | Iterable[PathName] = (),
    labels: PathName | None = None,
    order: Ranking = "plausibility",
    min_confidence: float = 0,
    semantic: bool = False,
    encoder: PathName | None = None,
    language_model: PathName | None = None,
) -> list[Belief]:
    """What why- and how-questions take for granted, each tuple once, the best first.

    The inputs are files with a question a line, FAQs, a knowledge base, passages with questions, or ready-made facts.
    `corpora` corroborate them. `labels` is a table of triples on which to train the classifier anew. `semantic` adds
    two pretrained models, which are downloaded once unless their folders are given.
    """
    if order not in get_args(Ranking):
        raise InputError(f"There is no order named {order!r}. Choose from: {', '.join(get_args(Ranking))}.")
    check_confidence(min_confidence)
    collection = collection_of(inputs)
    names = [corpora] if isinstance(corpora, str | os.PathLike) else list(corpora)
    list(Collection(names).given())  # so that a missing one fails before the work
    readers = Readers.load(encoder, language_model) if semantic or encoder or language_model else None
    labelled = [] if labels is None else list(read_labels(labels, collection.on_error))
    mentions, support = _gathered(collection)
    tuples, known = list(mentions), [one for one, _ in labelled]
    texts = read_corpora(names, tuples + known, collection.on_error)
    if labels is None:
        classifier = Classifier.shipped(with_corpora=bool(texts), semantic=readers is not None)
    else:
        classifier = Classifier.trained(
            list(all_signals(known, texts, readers, each=True)), [true for _, true in labelled]
        )
    found = all_signals(tuples, texts, readers, each=labels is not None)
    rated = dict(zip(tuples, map(classifier.plausibility, found), strict=True))
    beliefs = (one for one in _ranked(rated, mentions, support) if one.plausibility >= min_confidence)
    return sorted(beliefs, key=attrgetter(order, "plausibility", "support"), reverse=True)


def all_signals(
    tuples: Sequence[Normal], corpora: Sequence[Corpus], readers: Readers | None, *, each: bool = False
) -> Iterator[Signals]:
    read_by_models = readers.signals(tuples) if readers else repeat({})
    return (signals(one, corpora, each=each) | more for one, more in zip(tuples, read_by_models, strict=False))


def _gathered(collection: Collection) -> tuple[dict[Normal, tuple[Fact | Triple, ...]], Counter[Normal]]:
    mentions: dict[Normal, tuple[Fact | Triple, ...]] = {}
    support: Counter[Normal] = Counter()
    for normal, one in _candidates(collection):
        support[normal] += 1
        known = mentions.get(normal, ())
        plainer = known and not (one.hedged or one.condition) and (known[0].hedged or known[0].condition)
        mentions[normal] = ((one, *known) if plainer else (*known, one))[:EVIDENCE_SHOWN]
    return mentions, support


def _candidates(collection: Collection) -> Iterator[tuple[Normal, Fact | Triple]]:
    for batch in batched(asked(collection), PARSED_AT_ONCE):
        for one in (item for item in batch if isinstance(item, Triple)):
            yield from_words(one.subject, one.relation, one.object, one.negated), one
        if passages := [item for item in batch if isinstance(item, Passage)]:
            yield from ((from_parse(one.assertion), one.fact) for found in presuppositions(passages) for one in found)


def _ranked(
    rated: dict[Normal, float], mentions: dict[Normal, tuple[Fact | Triple, ...]], support: Counter[Normal]
) -> Iterator[Belief]:
    """The paper's P(s, p, o) is a tuple's share of all plausibility. Here each question that gave it adds to that."""
    of_subject: defaultdict[str, float] = defaultdict(float)
    of_property: defaultdict[tuple[object, ...], float] = defaultdict(float)
    masses = {one: max(plausibility, 1e-3) * support[one] for one, plausibility in rated.items()}
    for one, mass in masses.items():
        of_subject[one.subject] += mass
        of_property[one[1:]] += mass
    for one, mass in masses.items():
        shares = round(mass / of_subject[one.subject], 4), round(mass / of_property[one[1:]], 4)
        yield Belief(one, rated[one], *shares, support[one], mentions[one])
