"""Systems that know nothing, to show what a score is worth."""

from collections.abc import Callable, Iterator
from itertools import groupby
from random import Random
from typing import Any

from factloom.errors import InputError
from factloom.evaluation.benchmark import Benchmark
from factloom.evaluation.files import plain_fact
from factloom.evaluation.qa import QA
from factloom.evaluation.results import Result
from factloom.records import Fact, Passage
from factloom.text.lemmas import VERBS
from factloom.text.sentences import sentence_numbers
from factloom.text.words import split_words

AGREEMENT = "agreement"
_AUXILIARIES = {"will", "would", "can", "could", "may", "might", "must", "should", "not", "n't"}


def _at_random(words: list[str], random: Random) -> tuple[int, int] | None:
    """The relation is one word, drawn at random."""
    return (place := random.randrange(1, len(words) - 1), place + 1) if len(words) > 2 else None


def _at_first_verb(words: list[str], _: Random) -> tuple[int, int] | None:
    """The relation is the first run of words that look like verbs."""
    verbs = [word in VERBS or word in _AUXILIARIES or word.endswith("ed") for word in words] + [False]
    start = next((place for place in range(1, len(words)) if verbs[place]), None)
    return None if start is None else (start, verbs.index(False, start))


Cut = Callable[[list[str], Random], tuple[int, int] | None]
_CUTS: dict[str, Cut] = {"random": _at_random, "naive": _at_first_verb}


def baseline(benchmark: Benchmark[Any], name: str, *, seed: int = 0) -> Result:
    """The score of `random` or `naive`, which cut each sentence in three, or the `agreement` of two labellings."""
    if name == AGREEMENT and isinstance(benchmark, QA):
        return benchmark.agreement()
    if name not in _CUTS:
        names = ", ".join([*_CUTS, *[AGREEMENT] * isinstance(benchmark, QA)])
        raise InputError(f"{benchmark.title} has no baseline named {name!r}. Choose from: {names}.")
    random = Random(seed)
    facts = (fact for passage in benchmark.passages for fact in _cut(passage, _CUTS[name], random))
    return benchmark.score(facts, f"{name} baseline")


def _cut(passage: Passage, cut: Cut, random: Random) -> Iterator[Fact]:
    for sentence in [passage.text] if passage.question is None else _sentences(passage.text):
        words = sentence.rstrip(" .!?").split()
        if relation := cut(words, random):
            start, end = relation
            yield plain_fact(passage, " ".join(words[start:end]), [" ".join(words[:start]), *words[end:]])


def _sentences(text: str) -> Iterator[str]:
    words = split_words(text)
    for _, numbered in groupby(zip(sentence_numbers(text, words), words, strict=True), lambda pair: pair[0]):
        own = [word for _, word in numbered]
        yield text[own[0].start : own[-1].end]
