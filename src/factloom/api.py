"""The public functions."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

from factloom.errors import InputError, KnowledgeBaseError
from factloom.extractors.registry import DEFAULT_ENGINE, MINIMAL
from factloom.pipeline import Pipeline
from factloom.readers.files import read
from factloom.readers.formats import ENDINGS, ending
from factloom.readers.masking import masked
from factloom.readers.memory import Frame, is_frame
from factloom.records import Fact, Facts, Passage

if TYPE_CHECKING:
    from factloom.extractors.relevance.ranking import Ranked
    from factloom.kb.knowledge_base import KnowledgeBase

Pair = Passage | tuple[str, str] | Mapping[str, Any]
_NO_ANSWER: Any = object()  # None is an answer that is missing, whose question must not be read as a statement


class Options(TypedDict, total=False):
    topic: str | None
    engine: str
    model: str | PathLike[str] | None
    style: str
    kb: "KnowledgeBase | str | PathLike[str] | None"
    min_confidence: float | None
    workers: int | None
    scheduler: str | None


@overload
def extract(question: str, answer: str | None, /, **options: Unpack[Options]) -> list[Fact]: ...
@overload
def extract(pair: str | Pair, /, **options: Unpack[Options]) -> list[Fact]: ...
@overload
def extract(pairs: Iterable[Pair] | Frame, /, **options: Unpack[Options]) -> Iterator[Fact]: ...
def extract(
    source: str | Pair | Iterable[Pair] | Frame,
    answer: str | None = _NO_ANSWER,
    /,
    *,
    topic: str | None = None,
    engine: str = DEFAULT_ENGINE,
    model: str | PathLike[str] | None = None,
    style: str = MINIMAL,
    kb: "KnowledgeBase | str | PathLike[str] | None" = None,
    min_confidence: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> list[Fact] | Iterator[Fact]:
    """The facts of one pair as a list, or of a data frame or any iterable of pairs as a stream, in order.

    A pair is a `Passage`, a `(question, answer)` tuple, or a mapping with `question`, `answer` and perhaps `id`,
    `topic` and `private`. `topic` names what the pairs are about where they do not say. With a knowledge base `kb`,
    each pair's facts come in the order of its ranker.
    """
    given: Any = (source, answer) if answer is not _NO_ANSWER else read(source) if is_frame(source) else source
    one = answer is not _NO_ANSWER or _is_one(given)
    if not one and not isinstance(given, Iterable):
        raise InputError(f"{given!r:.80} is neither a pair nor several. For a file, give `factloom.read(path)`.")
    if isinstance(given, str) and ending(given) in ENDINGS and os.path.isfile(given):  # noqa: PTH113 (any length)
        raise InputError(f"{given!r} is a file's name, and would be read as a sentence. Give `factloom.read(path)`.")
    pipeline = Pipeline(
        engine, None if model is None else Path(model), min_confidence, 1 if one else workers, scheduler, style
    )
    passages = (_passage(pair, number, topic) for number, pair in enumerate([given] if one else given, 1))
    batches = (found for _, found in pipeline.run(passages))
    if kb is not None:
        rank = ranking_by(kb)
        batches = ([ranked.fact for ranked in rank(found)] for found in batches)
    facts = (fact for found in batches for fact in found)
    return Facts(facts) if one else facts


def ranking_by(kb: "KnowledgeBase | str | PathLike[str]") -> "Callable[[Sequence[Fact]], list[Ranked]]":
    """What puts one passage's facts in order, by their confidence and their relevance to a knowledge base."""
    from factloom.extractors.relevance.ranking import rerank
    from factloom.kb.knowledge_base import KnowledgeBase

    with nullcontext(kb) if isinstance(kb, KnowledgeBase) else KnowledgeBase(kb, create=False) as base:
        ranker = base.review.ranker()
    if ranker is None:
        raise KnowledgeBaseError(
            "The knowledge base has nothing to rank by: it has no verdicts, or its ranker is confidence alone. "
            "Give some verdicts with `factloom review`, or choose a ranker with `factloom relevance`."
        )
    return partial(rerank, ranker=ranker)


def learn_relevance(kb: "KnowledgeBase", ranker: str | None = None, *, seed: int = 0, most: int | None = None) -> int:
    """Train a ranker on the verdicts, keep to it from now on, and put the queue in its order.

    `ranker` is "light", "transe", "hole" or "confidence"; by default the one in use. Gives the number of facts
    scored, which `most` bounds.
    """
    name = ranker or kb.review.settings().ranker
    if name in ("transe", "hole"):
        from factloom.training.embeddings import train_embeddings

        kb.review.use(train_embeddings(kb.review.accepted_triples(), "hole" if name == "hole" else "transe", seed=seed))
    elif ranker:
        kb.review.configure(ranker=ranker)
    return kb.review.reorder(most)


def _is_one(given: object) -> bool:
    if isinstance(given, tuple):
        return len(given) == 2 and isinstance(given[0], str) and isinstance(_cell(given[1]), str | None)
    return isinstance(given, str | Passage | Mapping) or _is_row(given)


def _is_row(given: Any) -> bool:
    """One row of pandas, as `iterrows` and `apply` give it. Its cells would otherwise each be read as prose."""
    return hasattr(type(given), "iloc") and "answer" in given.index


def _cell(value: object) -> object:
    """pandas writes a missing cell as NaN, NA or NaT."""
    missing = (isinstance(value, float) and math.isnan(value)) or type(value).__name__ in ("NAType", "NaTType")
    return None if missing else value


def _passage(pair: Any, number: int, topic: str | None) -> Passage:
    if isinstance(pair, Mapping) or _is_row(pair):
        pair = {key: _cell(value) for key, value in pair.items()}
    elif isinstance(pair, tuple | list):
        pair = tuple(map(_cell, pair))
    match pair:
        case Passage():
            return pair if pair.topic or not topic else replace(pair, topic=topic)
        case str(text):
            return Passage(text, id=str(number), topic=topic)
        case (str(question), str() | None as answer):
            return Passage(answer or "", question=question, id=str(number), topic=topic)
        case {"question": str(question), "answer": str() | None as answer, **rest}:
            topic, own = str(rest.get("topic") or "") or topic, rest.get("id")
            passage = Passage(answer or "", question=question, id=str(number if own is None else own), topic=topic)
            return masked(passage) if rest.get("private") else passage
    raise InputError(
        f"Item {number} is not a pair: {pair!r:.80}. "
        "Give a (question, answer) tuple of strings, a mapping with those two keys, or a Passage."
    )
