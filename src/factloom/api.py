"""The public functions."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack, overload

from factloom.errors import InputError
from factloom.extractors.registry import DEFAULT_ENGINE
from factloom.pipeline import Pipeline
from factloom.records import Fact, Passage

Pair = Passage | tuple[str, str] | Mapping[str, Any]


class Options(TypedDict, total=False):
    topic: str | None
    engine: str
    model: str | PathLike[str] | None
    min_confidence: float | None
    workers: int | None
    scheduler: str | None


@overload
def extract(question: str, answer: str, /, **options: Unpack[Options]) -> list[Fact]: ...
@overload
def extract(pair: str | Pair, /, **options: Unpack[Options]) -> list[Fact]: ...
@overload
def extract(pairs: Iterable[Pair], /, **options: Unpack[Options]) -> Iterator[Fact]: ...
def extract(
    source: str | Pair | Iterable[Pair],
    answer: str | None = None,
    /,
    *,
    topic: str | None = None,
    engine: str = DEFAULT_ENGINE,
    model: str | PathLike[str] | None = None,
    min_confidence: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> list[Fact] | Iterator[Fact]:
    """The facts of one pair as a list, or of any iterable of pairs as a stream, in order.

    A pair is a `Passage`, a `(question, answer)` tuple, or a mapping with `question`, `answer` and perhaps `id` and
    `topic`. `topic` names what the pairs are about where they do not say.
    """
    given: Any = source if answer is None else (source, answer)
    two_texts = isinstance(given, tuple) and len(given) == 2 and all(isinstance(text, str) for text in given)
    one = answer is not None or two_texts or isinstance(given, str | Passage | Mapping)
    pipeline = Pipeline(
        engine, None if model is None else Path(model), min_confidence, 1 if one else workers, scheduler
    )
    passages = (_passage(pair, number, topic) for number, pair in enumerate([given] if one else given, 1))
    facts = (fact for _, found in pipeline.run(passages) for fact in found)
    return list(facts) if one else facts


def _passage(pair: object, number: int, topic: str | None) -> Passage:
    match pair:
        case Passage():
            return pair if pair.topic or not topic else replace(pair, topic=topic)
        case str(text):
            return Passage(text, id=str(number), topic=topic)
        case (str(question), str() | None as answer):
            return Passage(answer or "", question=question, id=str(number), topic=topic)
        case {"question": str(question), "answer": str() | None as answer, **rest}:
            topic = str(rest.get("topic") or "") or topic
            return Passage(answer or "", question=question, id=str(rest.get("id", number)), topic=topic)
    raise InputError(
        f"Item {number} is not a pair: {pair!r:.80}. "
        "Give a (question, answer) tuple of strings, a mapping with those two keys, or a Passage."
    )
