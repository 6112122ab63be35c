"""Turn what a caller hands over (files, folders, passages, files of facts) into sources, and add each."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from factloom.errors import InputError, KnowledgeBaseError
from factloom.kb.adding import Feed, add_source
from factloom.kb.database import Database
from factloom.kb.loading import given_facts, read_facts
from factloom.kb.records import LOADED, Change
from factloom.kb.retiring import Missing
from factloom.kb.sources import Origin, origin_of
from factloom.kb.staging import Incoming
from factloom.pipeline import Pipeline
from factloom.readers.files import PathName, find_inputs, read
from factloom.readers.masking import masked
from factloom.readers.memory import FRAME_NAME, Frame, as_keywords, is_frame
from factloom.readers.options import ReadOptions, Tally
from factloom.readers.source import ErrorHandler
from factloom.records import Fact, Passage

Inputs = PathName | Iterable[PathName] | Iterable[Passage] | Frame
Runner = Callable[[Iterable[Passage], int], Iterable[tuple[Passage, list[Fact]]]]  # takes passages and their number


@dataclass(frozen=True)
class Reading:
    """How to read the inputs, and where to report."""

    source: str | None
    options: ReadOptions
    tally: Tally
    on_error: ErrorHandler | None
    uploaded: bool = False

    def add(
        self, database: Database, inputs: Inputs, pipeline: Pipeline, runner: Runner | None, missing: Missing
    ) -> list[Change]:
        def find(rows: Iterable[Incoming], count: int) -> Iterator[list[Fact]]:
            passages = (row.passage for row in rows)
            return (facts for _, facts in (runner(passages, count) if runner else pipeline.run(passages)))

        model = pipeline.extractor.name + ("" if pipeline.min_confidence is None else f" >={pipeline.min_confidence}")
        if is_frame(inputs):
            return [self._add_frame(database, self._feed([], partial(self._frame, inputs), find, model), missing)]
        items: Iterator[Any] = iter([inputs] if isinstance(inputs, str | os.PathLike | Passage) else inputs)
        first = list(islice(items, 1))
        if not first or not isinstance(first[0], str | os.PathLike):
            return [add_source(database, self._feed([], partial(_passages, chain(first, items)), find, model), missing)]
        names = [os.fspath(name) for name in chain(first, items)]
        files = list(find_inputs(names, self.tally if self.source is None else Tally()))
        if self.source is not None:
            feed = self._feed(files, partial(self._files, names), find, model)
            if files != names:  # a folder is not the one file that it holds today
                feed = replace(feed, origin=replace(feed.origin, path=None, stem=None))
            return [add_source(database, feed, missing)]
        changes, named = [], set(names)
        for file in files:
            try:
                changes.append(
                    add_source(database, self._feed([file], partial(self._files, [file]), find, model), missing)
                )
            except InputError as error:  # as in `read`, a broken file in a folder costs only itself
                if file in named or self.on_error is None:
                    raise
                self.tally.broken_files += 1
                self.on_error(error)
        return changes

    def load(self, database: Database, file: PathName, missing: Missing) -> Change:
        name = os.fspath(file)
        if name != "-" and Path(name).is_dir():
            raise InputError(f"{name}: this is a folder. Name one file of facts.")
        list(find_inputs([name], self.tally))  # raises if it is missing

        def rows(origin: Origin) -> Iterator[Incoming]:
            return read_facts(name, replace(self.options, topic=origin.topic), self.tally, self.on_error)

        return add_source(database, self._feed([name], rows, given_facts, LOADED), missing)

    def _feed(self, files: list[str], rows: Any, find: Any, model: str) -> Feed:
        origin = origin_of(files, self.source, self.options.topic, self.options.private)
        origin = replace(origin, uploaded=self.uploaded and origin.named)
        settings = sorted(
            item for item in vars(self.options).items() if item[1] and item[0] not in ("topic", "private")
        )
        return Feed(origin, rows, find, model, repr(settings), lambda: self.tally.broken_rows + self.tally.broken_files)

    def _files(self, names: list[str] | Frame, origin: Origin) -> Iterator[Incoming]:
        options: dict[str, Any] = vars(self.options) | {"topic": origin.topic, "private": origin.private}
        return map(Incoming, read(names, on_error=self.on_error, tally=self.tally, **options))

    def _add_frame(self, database: Database, feed: Feed, missing: Missing) -> Change:
        if feed.origin.anonymous:
            if missing == "replace":
                raise InputError("Frames with no name only add. Say which one this replaces, with source=NAME.")
            feed = replace(feed, origin=replace(feed.origin, name=FRAME_NAME))
        try:
            return add_source(database, feed, missing)
        except KnowledgeBaseError as error:
            raise KnowledgeBaseError(as_keywords(error)) from error

    def _frame(self, frame: Frame, origin: Origin) -> Iterator[Incoming]:
        """Two frames' rows would merge and conflict, if they were filed under the one name that frames have."""
        for passage, _ in self._files(frame, origin):
            if origin.anonymous and not passage.topic:
                raise InputError(f"The frame's row {passage.id} has no topic. Give topic=NAME, or source=NAME.")
            yield Incoming(replace(passage, source=origin.name))


def feed_of(facts: Iterable[Fact], source: str, model: str) -> Feed:
    """Each fact is a row of its own, known by its passage and its words."""
    given = list(facts)
    known = {(fact.passage.question, fact.passage.text, str(fact)): fact for fact in given}

    def find(rows: Iterable[Incoming], _: int) -> Iterator[list[Fact]]:
        return ([replace(known[row.question, row.text, words or ""], passage=row)] for row, words in rows)

    rows = [Incoming(fact.passage, str(fact)) for fact in given]
    return Feed(origin_of([], source, None, False), lambda _: rows, find, model, "", lambda: 0)


def _passages(items: Iterable[object], origin: Origin) -> Iterator[Incoming]:
    for number, item in enumerate(items, 1):
        if not isinstance(item, Passage):
            raise InputError(f"Item {number} is neither a path nor a Passage: {item!r:.80}.")
        passage = masked(item) if origin.private and not item.private else item
        own_id = str(number if passage.id == Passage("").id else passage.id)
        yield Incoming(replace(passage, topic=passage.topic or origin.topic, id=own_id))
