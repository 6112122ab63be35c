"""A NeurON model as an extractor: from the beam's tuples to facts with spans, polarity and confidence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from factloom.extractors.folders import read_model
from factloom.extractors.neuron.conditions import condition
from factloom.extractors.neuron.grammar import Hypothesis
from factloom.extractors.neuron.model import ENGINE, Model, reranked
from factloom.extractors.neuron.polarity import polarity
from factloom.extractors.neuron.views import View, views_of
from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.tuples import WordTuple
from factloom.extractors.tagger.wording import name_topic, word_fact
from factloom.records import Fact, Passage
from factloom.text.content import content_key, overlap

_THRESHOLD = 0.1  # a pair's facts share one probability, so each has little
_ALIKE = 0.75  # the overlap of content words at which two tuples are wordings of one fact
_WITHIN = 0.5  # and at which they are if one holds all of the other's
_DECODING = 1  # raise it with any change that gives other facts from the same weights


@dataclass
class _Finding:
    fact: WordTuple
    content: frozenset[str]
    chance: float  # of all its wordings in the beam
    asserted: bool


class NeuronEngine:
    def __init__(self, folder: Path) -> None:
        self._model = Model.load(folder)
        self.name = f"{self._model.method}-{_DECODING}-{read_model(folder, ENGINE)[1]}"

    def extract(self, passages: Sequence[Passage], min_confidence: float | None = None) -> list[list[Fact]]:
        """With no `min_confidence` a pair's first tuple is given however unsure, as in the paper."""
        found = [self._facts(Reading.of(passage)) for passage in passages]
        if min_confidence is None:
            return [own[:1] + [fact for fact in own[1:] if fact.confidence >= _THRESHOLD] for own in found]
        return [[fact for fact in own if fact.confidence >= min_confidence] for own in found]

    def _facts(self, reading: Reading) -> list[Fact]:
        # A passage is searched alone, because the rounding in a batch would depend on the other passages.
        views = views_of(reading)
        windows = zip(views, self._model.decode(views, self._model.search), strict=True)
        findings = [own for view, beam in windows if (own := self._findings(view, beam))]
        distinct: dict[tuple[frozenset[str], bool], _Finding] = {}
        for own in sorted(findings, key=lambda own: -own[0].chance):
            for one in own:
                distinct.setdefault((one.content, one.fact.negated), one)
        topic = name_topic(reading, [one.fact for one in distinct.values()])
        return [word_fact(reading, one.fact, round(min(one.chance, 1), 3), topic) for one in distinct.values()]

    def _findings(self, view: View, beam: Sequence[Hypothesis]) -> list[_Finding]:
        """The best wording of each fact, in the soft constraint's order.

        A tuple that the answer does not assert, or one with an object such as "the", is a last resort.
        """
        findings: list[_Finding] = []
        ranked = reranked(beam, self._model.ranker)
        telling = [one for one in ranked if one.triple and any(map(content_key, one.triple.object))]
        for hypothesis in telling or ranked[:1]:
            assert hypothesis.triple
            parts = tuple(tuple(dict.fromkeys(part)) for part in view.place(hypothesis.triple))
            content = frozenset(view.reading.keys[at] for part in parts for at in part) - {""}
            same = next((one for one in findings if _are_wordings(one.content, content)), None)
            if same:
                same.chance += math.exp(hypothesis.log_p)
                continue
            (negated, hedged), given = polarity(view.reading, parts), condition(view.reading, parts)
            asserted = given is not None
            negated, hedged = negated or (asserted and hypothesis.denial > 0.5), hedged or not asserted
            fact = WordTuple((*parts, tuple(given or ()), ()), negated, hedged)
            findings.append(_Finding(fact, content, math.exp(hypothesis.log_p), asserted))
        return [one for one in findings if one.asserted] or [replace(one, chance=0.0) for one in findings[:1]]


def _are_wordings(first: frozenset[str], second: frozenset[str]) -> bool:
    return overlap(first, second) >= (_WITHIN if first <= second or second <= first else _ALIKE)
