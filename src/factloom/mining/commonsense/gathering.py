"""Take the questions from a collection, whether or not they come with answers."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from factloom.errors import InputError
from factloom.kb.knowledge_base import KnowledgeBase
from factloom.mining.collection import Collection, Triple, is_stream
from factloom.readers.files import read
from factloom.readers.formats import ENDINGS, ending, is_database
from factloom.readers.options import ReadOptions
from factloom.records import Passage


def asked(collection: Collection) -> Iterator[Triple | Passage]:
    """A knowledge base gives its questions, and a text its lines as questions. Ready-made facts pass as they are."""
    for item in collection.given():
        for one in _contents(item, collection):
            yield (
                replace(one, text="", question=one.text) if isinstance(one, Passage) and one.question is None else one
            )


def _contents(item: object, collection: Collection) -> Iterable[Triple | Passage]:
    if isinstance(item, KnowledgeBase):
        yield from item.passages(topic=collection.options.topic)
    elif isinstance(item, str) and is_database(item):
        with KnowledgeBase(item, create=False) as kb:
            yield from _contents(kb, collection)
    elif isinstance(item, str) and not collection.holds_facts(item):
        options = _way_to_read(item, collection.options)
        yield from read(item, on_error=collection.on_error, tally=collection.tally, **vars(options))
    else:
        yield from collection.contents(item)


def _way_to_read(name: str, options: ReadOptions) -> ReadOptions:
    """As an FAQ, else as a table with a column of questions and none of answers, else as a bare list."""
    form = ENDINGS.get(ending(name))
    if options.question_column:
        return replace(options, answer_column=options.question_column)
    if not form or is_stream(name):
        return replace(options, lines=options.lines or not form)
    ways = [options, replace(options, question_column="question", answer_column="question")]
    ways += [replace(options, input_format="text", lines=True)] * (form == "csv")
    for way in ways:
        with suppress(InputError):
            next(read(name, on_error=lambda _: None, **vars(way)), None)
            return way
    return options
