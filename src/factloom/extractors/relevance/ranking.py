"""NeurON's soft constraint (Bhutani et al., 2019, equation 5): rank candidates by log P + gamma * log S.

P is the extractor's confidence, and S says how well the fact suits the knowledge base.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from factloom.records import Fact

GAMMA = 0.05  # the paper's
THE_TOPIC = "@"  # whatever its name, so that what is learnt of one hotel holds for the next
_LEAST_CONFIDENCE = 1e-9

Scores = NDArray[np.float64]


class Candidate(NamedTuple):
    """What a ranker sees of a fact. Polarity is left out: "has no gym" matters as much as "has a gym"."""

    subject: str
    relation: str
    object: str = ""
    asked: str = ""  # the question that it answers

    @classmethod
    def of(cls, fact: Fact) -> Self:
        subject = THE_TOPIC if fact.about_topic else fact.subject.text
        return cls(subject, fact.relation.text, fact.object.text, fact.passage.question or "")


class Ranker(Protocol):
    @property
    def gamma(self) -> float: ...

    def log_relevance(self, candidates: Sequence[Candidate]) -> Scores:
        """log S for each, where S lies between 0 and 1 and grows with plausibility."""


class Ranked(NamedTuple):
    fact: Fact
    relevance: float  # S
    score: float  # log P + gamma * log S


def rerank(facts: Sequence[Fact], ranker: Ranker) -> list[Ranked]:
    """The facts, best first. Their confidence stays as it was."""
    log_s = ranker.log_relevance([Candidate.of(fact) for fact in facts])
    scores = np.log([max(fact.confidence, _LEAST_CONFIDENCE) for fact in facts]) + ranker.gamma * log_s
    ranked = map(Ranked, facts, np.exp(log_s).tolist(), scores.tolist())
    return sorted(ranked, key=lambda one: -one.score)


def log_sigmoid(values: Scores) -> Scores:
    return np.asarray(-np.logaddexp(0, -values))
