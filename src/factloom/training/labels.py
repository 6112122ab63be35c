"""Read labels from JSON Lines or from verdicts: a question and an answer, or a text, with its facts."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from factloom.errors import RowError
from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.tuples import WordTuple
from factloom.kb.knowledge_base import KnowledgeBase
from factloom.readers import data_files
from factloom.readers.formats import is_database
from factloom.readers.objects.json_text import json_lines
from factloom.readers.source import ErrorHandler, Unreadable
from factloom.records import PARTS, Fact, Passage
from factloom.training.alignment import NOTATION, align

LABEL_LIMIT = 6  # a label this full may have left facts out


@dataclass(frozen=True)
class LabelledPair:
    reading: Reading
    tuples: tuple[WordTuple, ...]
    complete: bool  # whether the pair is known to hold no other facts
    full: tuple[WordTuple, ...] | None = None  # of prose: its facts in the full style, where they are labelled

    @property
    def styles(self) -> list[tuple[WordTuple, ...]]:
        """The facts in each style that is labelled, in the order of `STYLES`."""
        return [self.tuples] if self.full is None else [self.tuples, self.full]


def read_labels(path: Path, on_broken: ErrorHandler) -> Iterator[LabelledPair]:
    """The pairs of a file of labels or of a knowledge base. A row that cannot be used goes to `on_broken`."""
    for number, record in _reviewed(path) if is_database(path) else _written(path):
        try:
            yield _labelled_pair(record)
        except Unreadable as problem:
            on_broken(RowError(str(path), number, str(problem)))


def _written(path: Path) -> Iterator[tuple[int | str, object]]:
    with data_files.reading(path) as source:
        yield from json_lines(source)


def _reviewed(path: Path) -> Iterator[tuple[int | str, object]]:
    """The passages whose facts all have a verdict, as rows of labels."""
    with KnowledgeBase(path, create=False) as base:
        for passage, facts in base.review.labels():
            row = {"topic": passage.topic, "facts": list(map(_label, facts))}
            yield f"{passage.id} of {passage.source}", row | dict(passage.fields.items())


def _label(fact: Fact) -> dict[str, object]:
    label: dict[str, object] = {"negated": fact.negated, "hedged": fact.hedged}
    for name, part in fact.parts.items():
        spans = sorted(part.spans, key=lambda span: (span.field != "question", span.start))
        own = " ".join(span.slice(fact.passage) for span in spans)
        added = part.text[: len(part.text) - len(own)].strip() if spans else part.text
        label[name] = f"[{added}] {own}" if f"[{added}]" in NOTATION else own or part.text
    return label | ({"subject": "@"} if fact.about_topic else {})


def _labelled_pair(record: object) -> LabelledPair:
    match record:
        case Unreadable():
            raise record
        case {"question": str(question), "answer": str(answer), "facts": list(facts), **rest}:
            reading = Reading.of(Passage(answer, question=question, topic=str(rest.get("topic") or "")))
            return LabelledPair(reading, tuple(_tuple(reading, fact) for fact in facts), len(facts) < LABEL_LIMIT)
        case {"text": str(text), "facts": list(facts), **rest} if isinstance(rest.get("full_facts", []), list):
            reading, more = Reading.of(Passage(text)), rest.get("full_facts")
            full = tuple(_tuple(reading, fact) for fact in more) if isinstance(more, list) else None
            return LabelledPair(reading, tuple(_tuple(reading, fact) for fact in facts), True, full)
    raise Unreadable('a row needs "question" and "answer", or "text", and a list of "facts" (empty for none).')


def _tuple(reading: Reading, fact: object) -> WordTuple:
    match fact:
        case {"subject": str(subject), "relation": str(relation)} if (
            isinstance(fact, dict)
            and subject.strip()
            and relation.strip()
            and all(isinstance(fact.get(name), str | None) for name in PARTS)
            and all(fact.get(flag) in (True, False, None) for flag in ("negated", "hedged"))
        ):
            return align(reading, fact)
    raise Unreadable('a fact needs a "subject" and a "relation"; its parts are texts, and its flags true or false.')
