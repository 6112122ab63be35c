"""Error analysis after section 4.6 of NeurON's paper: sample a system's errors and count them by kind.

The paper's authors sorted errors by reading them. Here rules do, and one error may be of several kinds.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from factloom.evaluation.benchmark import Benchmark
from factloom.evaluation.qa_matching import content_words, dice
from factloom.evaluation.results import RIGHT, Result
from factloom.records import Passage
from factloom.text.content import NEGATIONS
from factloom.text.words import lower_words

KINDS = ("long", "shared_word", "informal", "polarity", "boundary")
SAMPLE = 100
LONG_PASSAGE = 40  # words
_NEAR = 0.5  # the overlap of content words from which two facts are taken to mean the same thing
_CHATTY = "u ur r pls plz thx ty lol btw idk imo imho ok yep yup yeah yea nope nah gonna wanna kinda sorta cuz tho ya"
_BARE_CONTRACTIONS = "im ive dont doesnt didnt cant isnt wasnt thats"
_INFORMAL = re.compile(
    rf"(?<![\w.'’/-])(?:{'|'.join(f'{_CHATTY} {_BARE_CONTRACTIONS} i'.split())})(?![\w/-]|\.\w)"
    r"|\b(?:Yep|Yup|Yeah|Nope|Nah|LOL|Thx)\b|[!?]{2}|\w\.\.|[:;]-?[()D](?!\w)|[\U0001f300-\U0001faff]|\A[a-z]+ "
)

Side = Literal["wrong", "missed"]


@dataclass(frozen=True)
class Mistake:
    """A wrong fact or a missed one."""

    passage: Passage
    side: Side
    fact: str
    nearest: str | None  # the closest gold fact to a wrong one, or the closest prediction to a missed one

    @property
    def words(self) -> int:
        return sum(word[0].isalnum() for text in self.passage.fields.values() for word in lower_words(text))

    @property
    def kinds(self) -> list[str]:
        passage = self.passage
        shared = content_words(passage.question or "") & content_words(passage.text) & content_words(self.fact)
        flipped = self.nearest is not None and _denies(self.fact) != _denies(self.nearest)
        informal = any(map(_INFORMAL.search, passage.fields.values()))
        holds = (self.words > LONG_PASSAGE, shared, informal, flipped, self.nearest and not flipped)
        return [kind for kind, present in zip(KINDS, holds, strict=True) if present]


def find_mistakes(benchmark: Benchmark[Any], result: Result) -> list[Mistake]:
    """Every error at the result's threshold, in the order of the passages."""
    mistakes: list[Mistake] = []
    for item, outcome in zip(benchmark.items, result.outcomes, strict=True):
        matching = benchmark.matcher(item, outcome.facts)(result.threshold)
        kept = [pair for pair in zip(outcome.facts, matching.credits, strict=True) if pair[1] is not None]
        ours = [(benchmark.written(fact), credit or 0) for fact, credit in kept]
        gold = list(zip(map(str, item.gold), matching.found, strict=False))  # a second labelling's follow
        mistakes += [*_failures(item.passage, "wrong", ours, gold), *_failures(item.passage, "missed", gold, ours)]
    return mistakes


def gold_as_mistakes(benchmark: Benchmark[Any]) -> list[Mistake]:
    """Every gold fact as if it were missed: the shares that errors would have if they fell at random."""
    return [Mistake(item.passage, "missed", str(gold), None) for item in benchmark.items for gold in item.gold]


def by_system(first: Sequence[Mistake], second: Sequence[Mistake]) -> tuple[list[Mistake], ...]:
    """The errors that both made, those of the first alone, and those of the second alone."""
    ours, theirs = set(map(_identity, first)), set(map(_identity, second))
    return (
        [mistake for mistake in first if _identity(mistake) in theirs],
        [mistake for mistake in first if _identity(mistake) not in theirs],
        [mistake for mistake in second if _identity(mistake) not in ours],
    )


def sample_mistakes(mistakes: Sequence[Mistake], size: int = SAMPLE, *, seed: int = 0) -> list[Mistake]:
    """A random sample, in random order."""
    return Random(seed).sample(mistakes, min(size, len(mistakes)))


def count_kinds(mistakes: Iterable[Mistake]) -> dict[str, float]:
    """The share of the errors that is of each kind, and their passages' mean length."""
    rows = [(mistake.kinds, mistake.words) for mistake in mistakes]
    size = max(len(rows), 1)
    shares = {kind: sum(kind in kinds for kinds, _ in rows) / size for kind in KINDS}
    return shares | {"mean_words": sum(words for _, words in rows) / size}


def _failures(
    passage: Passage, side: Side, facts: list[tuple[str, float]], others: list[tuple[str, float]]
) -> Iterator[Mistake]:
    bags = [(text, content_words(text)) for text, _ in others]
    for text, credit in facts:
        if credit < RIGHT:
            own = content_words(text)
            score, nearest = max(((dice(own, bag), other) for other, bag in bags), default=(0, None))
            yield Mistake(passage, side, text, nearest if score >= _NEAR else None)


def _denies(fact: str) -> bool:
    return not NEGATIONS.isdisjoint(lower_words(fact))


def _identity(mistake: Mistake) -> tuple[str, str, str]:
    return mistake.passage.id, mistake.side, mistake.fact
