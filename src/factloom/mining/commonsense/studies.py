"""The lecture's ways to size up a commonsense base: its statistics, its recall, and answering by it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log

from factloom.mining.commonsense.normalising import Normal, normal_subject
from factloom.text.stems import stems

_COMMON_PREDICATE = 10


@dataclass(frozen=True, slots=True)
class Statistics:
    subjects: int
    predicates: int
    common_predicates: int  # with ten tuples or more
    tuples: int
    tuples_per_subject: float


def statistics(tuples: Iterable[Normal], subjects: Iterable[str] | None = None) -> Statistics:
    """Of all the tuples, or of those about some subjects."""
    wanted = None if subjects is None else set(map(normal_subject, subjects))
    kept = {one for one in tuples if wanted is None or one.subject in wanted}
    about, predicates = len({one.subject for one in kept}), Counter(one.predicate for one in kept)
    common = sum(count >= _COMMON_PREDICATE for count in predicates.values())
    return Statistics(about, len(predicates), common, len(kept), round(len(kept) / (about or 1), 1))


def recall(tuples: Iterable[Normal], statements: Sequence[tuple[str, str]]) -> tuple[float, float]:
    """Strict and relaxed, of people's statements, each with its subject.

    Strict wants a tuple of that subject with exactly the statement's words of content; relaxed, with one of them.
    """
    said = defaultdict(set)
    for one in tuples:
        said[one.subject].add(stems(f"{one.said} {one.object}") - stems(one.subject))
    wanted = [(said[normal_subject(subject)], stems(text) - stems(subject)) for subject, text in statements]
    strict = sum(bool(words) and words in known for known, words in wanted)
    relaxed = sum(any(words & own for own in known) for known, words in wanted)
    return strict / (len(wanted) or 1), relaxed / (len(wanted) or 1)


class Answerer:
    """Answers a multiple-choice question by the tuples that tie its words to each choice's."""

    def __init__(self, plausibilities: Mapping[Normal, float]) -> None:
        self._ties: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        for one, plausibility in plausibilities.items():
            ends = stems(one.subject), stems(f"{one.said} {one.object}")
            for first in ends[0]:
                for second in ends[1] - ends[0]:
                    strength = plausibility / len(ends[0]) / len(ends[1])
                    self._ties[first][second] += strength
                    self._ties[second][first] += strength
        self._rarity = {word: log(1 + len(self._ties) / len(own)) for word, own in self._ties.items()}

    def scores(self, question: str, choices: Sequence[str]) -> list[float]:
        """A tie between rare words counts for more. All are 0 where no tuple bears on the question."""
        asked = stems(question)
        offered = [stems(choice) - asked for choice in choices]
        return [
            sum(self._tie(word, own) for word in sorted(asked) for own in sorted(words)) / (len(words) or 1)
            for words in offered
        ]

    def _tie(self, first: str, second: str) -> float:
        strength = self._ties[first].get(second, 0) if first in self._ties else 0
        return strength and log(1 + strength) * self._rarity[first] * self._rarity[second]
