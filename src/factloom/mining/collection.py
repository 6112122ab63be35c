"""What the miners read: knowledge bases, files of facts, facts in memory, and texts that are still to be extracted."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from sys import intern
from typing import Any

from factloom.errors import InputError
from factloom.kb.claims import digest
from factloom.kb.knowledge_base import KnowledgeBase
from factloom.kb.loading import read_facts
from factloom.kb.records import Statement, StoredFact
from factloom.kb.topics import file_topic
from factloom.kb.wording import sentence
from factloom.pipeline import Pipeline
from factloom.readers.data_files import is_json
from factloom.readers.files import STANDARD_INPUT, PathName, find_inputs, opened, read
from factloom.readers.formats import is_database
from factloom.readers.names import plain_name
from factloom.readers.objects.json_text import json_lines
from factloom.readers.options import ReadOptions, Tally
from factloom.readers.source import ErrorHandler
from factloom.readers.tables.delimited import table_rows
from factloom.readers.tables.header import HEAD_ROWS
from factloom.records import Fact, Passage

EVIDENCE_SHOWN = 5  # pieces, for one result
PARSED_AT_ONCE = 256  # so few that their parses fit in memory
_RELATION_NAMES = frozenset({"relation", "predicate", "verb"})


@dataclass(frozen=True, slots=True, kw_only=True)
class Triple(Statement):
    """A fact without its passage, so that millions fit in memory."""

    topic: str = ""
    source: str = ""
    id: str = ""  # of its row; in a knowledge base, of the fact
    passage: int = 0  # the same for facts that were stated together; 0 where that is not known

    def __str__(self) -> str:
        return sentence(self)

    @property
    def citation(self) -> str:
        """The fact and its place, as a result's evidence shows it."""
        return cite(str(self), self.source, self.id)

    @property
    def is_plain(self) -> bool:
        """Whether it is affirmed outright."""
        return not (self.negated or self.hedged or self.condition)


def cite(words: str, source: str, row: str) -> str:
    return f"{words} [{source}:{row}]" if source else words


Item = PathName | KnowledgeBase | Fact | StoredFact | Triple | Passage | tuple[str, str, str]
Runner = Callable[[Iterable[Passage]], Iterable[tuple[Passage, list[Fact]]]]


@dataclass(frozen=True)
class Collection:
    """Inputs, with how to read them. A miner makes one of whatever else it is given."""

    inputs: PathName | KnowledgeBase | Iterable[Item]
    options: ReadOptions = field(default_factory=ReadOptions)
    min_confidence: float | None = None
    runner: Runner | None = None  # what extracts from passages; by default, the default engine
    on_error: ErrorHandler | None = None
    tally: Tally = field(default_factory=Tally)

    def triples(self) -> Iterator[Triple]:
        """Every fact: first the given ones, then those that are extracted."""
        passages: list[Passage] = []
        for item in self.items():
            if isinstance(item, Passage):
                passages.append(item)
            else:
                yield item
        yield from self.extracted(passages)

    def extracted(self, passages: list[Passage]) -> Iterator[Triple]:
        if passages:
            run = self.runner or Pipeline(min_confidence=self.min_confidence).run
            yield from (_triple(fact) for _, facts in run(passages) for fact in facts)

    def given(self) -> Iterator[Any]:
        """The inputs, with each folder's files in its place."""
        one = isinstance(self.inputs, str | os.PathLike | KnowledgeBase)
        items: Any = [self.inputs] if one else self.inputs
        for item in items:
            if isinstance(item, str | os.PathLike):
                yield from find_inputs([os.fspath(item)], self.tally)
            else:
                yield item

    def items(self) -> Iterator[Triple | Passage]:
        for item in self.given():
            yield from self.contents(item)

    def contents(self, item: object) -> Iterator[Triple | Passage]:
        match item:
            case Triple() | Passage():
                yield item
            case Fact() | StoredFact():
                if item.confidence >= (self.min_confidence or 0):
                    yield _triple(item)
            case tuple((str(subject), str(relation), str(value))):
                yield Triple(subject, relation, value, topic=self.options.topic or "")
            case KnowledgeBase():
                yield from self._stored(item)
            case str() if is_database(item):
                with KnowledgeBase(item, create=False) as kb:
                    yield from self._stored(kb)
            case str() if is_stream(item) or self.holds_facts(item):
                yield from self._loaded(item)
            case str():
                yield from read(item, on_error=self.on_error, tally=self.tally, **vars(self.options))
            case _:
                raise InputError(
                    f"{item!r:.80} cannot be mined. Give paths, a KnowledgeBase, facts, passages "
                    "or (subject, relation, object) tuples."
                )

    def holds_facts(self, name: str) -> bool:
        """Whether one of the file's first rows names a subject and a relation, as a header or as its keys."""
        if not is_stream(name):
            with suppress(InputError), opened(name, self.options, Tally(), None) as (source, _):
                rows = json_lines(source) if is_json(source) else table_rows(source)
                heads = (row for _, row in islice(rows, HEAD_ROWS) if isinstance(row, list | dict))
                named = ({plain_name(str(cell)) for cell in row} for row in heads)
                return any("subject" in own and own & _RELATION_NAMES for own in named)
        return False  # the reader of passages says what is wrong with it

    def _stored(self, kb: KnowledgeBase) -> Iterator[Triple]:
        for one in kb.statements(topic=self.options.topic, min_confidence=self.min_confidence):
            yield _slim(one.statement.to_dict(), one.topic, "fact", str(one.id), one.origin)

    def _loaded(self, name: str) -> Iterator[Triple]:
        unnamed = file_topic(name)
        for passage, given in read_facts(name, self.options, self.tally, self.on_error):
            parts = json.loads(given or "")
            if parts["confidence"] >= (self.min_confidence or 0):
                yield _slim(parts, passage.topic or unnamed, passage.source, passage.id)


Inputs = Collection | PathName | KnowledgeBase | Iterable[Item]


def collection_of(inputs: Inputs) -> Collection:
    return inputs if isinstance(inputs, Collection) else Collection(inputs)


def is_stream(name: str) -> bool:
    """It can be read only once, so there is no looking at it first."""
    return name == STANDARD_INPUT or not (Path(name).is_file() or Path(name).is_dir())


def _triple(fact: Fact | StoredFact) -> Triple:
    if isinstance(fact, StoredFact):
        return _slim(Statement.to_dict(fact), fact.topic, "fact", str(fact.id))
    passage = fact.passage
    return _slim(Statement.of(fact).to_dict(), passage.topic or file_topic(passage.source), passage.source, passage.id)


def _slim(parts: dict[str, Any], topic: str, source: str, row: str, origin: str = "") -> Triple:
    """Equal phrases share one string."""
    return Triple(
        intern(parts["subject"]),
        intern(parts["relation"]),
        intern(parts["object"]),
        *(parts[name] for name in ("about_topic", "negated", "hedged", "condition", "attribution")),
        topic=intern(topic),
        source=source,
        id=row,
        passage=digest(source, origin or row, topic) if source else 0,
    )
