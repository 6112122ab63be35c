"""Tell what an object is by its keys: a pair, a question with answers, a conversation, or a wrapper around such."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from factloom.readers import limits
from factloom.readers.cells import is_question, label_of, passage_of
from factloom.readers.conversations.chats import chat_of
from factloom.readers.conversations.messages import Message, message_columns, read_messages
from factloom.readers.conversations.turns import pair_turns
from factloom.readers.internal import withheld
from factloom.readers.names import Columns, check_columns, find_columns, plain_name
from factloom.readers.objects.pairs import LISTED_PAIR, object_pairs, transposed
from factloom.readers.objects.schema_org import is_schema_org, schema_org_pairs
from factloom.readers.source import Source, Unreadable
from factloom.records import Passage

Numbered = tuple[int, object]  # the line or item, and its value or what is wrong with it
Object = Mapping[str, Any]

_DOUBTS = 50  # objects of no known shape at the start of a file, after which the file as a whole is refused
_ALSO_OF_WRAPPERS = ("body", "text", "content")  # a page with a title may hold its pairs under these, or beside them
_NEVER_READ = frozenset({"rejected", "system", "tools", "reviewsnippets", "users", "organizations"})


class _UnknownKeys(Unreadable):
    """An object in which no question and answer can be told."""


def read_objects(source: Source, values: Iterable[Numbered]) -> Iterator[Passage]:
    """The passages of a file's objects."""
    values = iter(values)
    for number, first in values:
        values = chain([(number, first)], values)
        if isinstance(first, dict) and first.get("type") == "message" and "ts" in first:
            from factloom.readers.conversations.slack import read_day

            return read_day(source, (value for _, value in values))
        chosen = source.options.question_column or source.options.answer_column
        if isinstance(first, dict) and not chosen and message_columns(tuple(map(str, first))):
            return read_messages(source, _messages(source, values))
        break
    return _Shapes(source).read(values)


def _messages(source: Source, values: Iterable[Numbered]) -> Iterator[Message]:
    for number, value in values:
        if isinstance(value, dict):
            cells = [cell if isinstance(cell, str) else label_of(cell) or "" for cell in value.values()]
            yield str(number), tuple(map(str, value)), cells
        else:
            source.broken(number, value if isinstance(value, Unreadable) else "it is not an object. Mend or remove it.")


class _Shapes:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._count = 0  # of pairs, questions and conversations: the id of one that has none

    def read(self, values: Iterable[Numbered]) -> Iterator[Passage]:
        doubts: list[tuple[int, Unreadable]] | None = []  # until one object has been understood
        for number, value in values:
            before = self._count
            try:
                if isinstance(value, Unreadable):
                    raise value
                found = list(self._passages(value, None, 0))
            except Unreadable as problem:
                self._count, found = before + 1, [problem]
            if doubts is not None and found and all(isinstance(one, _UnknownKeys) for one in found):
                doubts.append((number, next(one for one in found if isinstance(one, Unreadable))))
                if len(doubts) >= _DOUBTS:
                    break
                continue
            for earlier, doubt in doubts or ():
                self._source.broken(earlier, doubt)
            doubts = None
            for one in found:
                if isinstance(one, Unreadable):
                    self._source.broken(number, one)
                else:
                    yield one
        if doubts:
            raise self._source.refusal(doubts[0][1], doubts[0][0])

    def _next_id(self) -> str:
        self._count += 1
        return str(self._count)

    def _passages(self, value: object, topic: str | None, depth: int) -> Iterator[Passage | Unreadable]:
        match value:
            case dict():
                yield from self._object(value, topic, depth)
            case [str(question), str() | None] if is_question(question):
                yield replace(passage_of(value, LISTED_PAIR, self._source.name, self._next_id()), topic=topic)
            case list() if all(isinstance(item, dict) for item in value) and value and "role" in value[0]:
                yield from self._object({"messages": value}, topic, depth)
            case list() if all(isinstance(item, dict | list) for item in value):
                yield from self._items(value, topic, depth)
            case _:
                raise _UnknownKeys('it is not an object. Write a pair as {"question": "...", "answer": "..."}.')

    def _items(self, items: Iterable[object], topic: str | None, depth: int) -> Iterator[Passage | Unreadable]:
        for number, item in enumerate(items, 1):
            before = self._count
            try:
                yield from self._passages(item, topic, depth + 1)
            except Unreadable as problem:
                self._count = before + 1
                yield type(problem)(f"in item {number} of its list, {problem}")

    def _object(self, value: Object, topic: str | None, depth: int) -> Iterator[Passage | Unreadable]:
        source, names = self._source, tuple(map(str, value))
        if len(names) > limits.COLUMNS:
            raise Unreadable(limits.past_limit("this object", limits.COLUMNS, "keys"))
        if is_schema_org(value):
            for passage in schema_org_pairs(value, source.name, self._next_id):
                yield replace(passage, topic=topic)
            return
        cells = list(value.values())
        doubt: Unreadable | None = None
        try:
            columns = find_columns(names, source.options)
        except Unreadable as problem:
            columns, doubt = Columns(), _UnknownKeys(*problem.args)
        if columns.topic is not None:
            topic, source.topic_origin = label_of(cells[columns.topic]) or topic, f"key {names[columns.topic]!r}"
        if not source.options.answer_column and (turns := chat_of(value)) is not None:
            number = self._next_id()
            own = next(filter(None, (label_of(value.get(key)) for key in ("id", "conversation_id", "ticket_id"))), None)
            yield from pair_turns(source, own or number, turns, topic=topic)
            return
        try:
            if doubt:
                raise doubt
            check_columns(columns, names, source.options)
        except Unreadable as problem:
            found = list(self._wrapped(value, topic, depth))
            if not found and not any(inner == [] for inner in cells):
                raise _UnknownKeys(*problem.args) from None
            yield from found
            return
        if rows := transposed(value, columns):
            yield from self._items(rows, topic, depth)
            return
        if columns.answer is not None and plain_name(names[columns.answer]) in _ALSO_OF_WRAPPERS:
            before, found = self._count, list(self._wrapped(value, topic, depth))
            if any(isinstance(one, Passage) and one.question for one in found):
                yield from found
                return
            self._count = before
        number = self._next_id()
        for passage in () if withheld(source, names, cells) else object_pairs(value, columns, source.name, number):
            yield passage if passage.topic == topic else replace(passage, topic=topic)

    def _wrapped(self, value: Object, topic: str | None, depth: int) -> Iterator[Passage | Unreadable]:
        """What an object holds under its keys. A list with no pair in it at all is about something else."""
        for key, inner in value.items():
            before = self._count
            if isinstance(inner, str) and str(key).rstrip().endswith("?"):
                yield from self._passages([key, inner], topic, depth)
            elif isinstance(inner, dict | list) and plain_name(str(key)) not in _NEVER_READ:
                found = list(self._items(inner if isinstance(inner, list) else [inner], topic, depth))
                if not all(isinstance(one, _UnknownKeys) for one in found):
                    yield from found
                elif found and isinstance(inner, list) and isinstance(inner[0], dict) and len(value) == 1:
                    yield found[0]  # its keys say more than the wrapper's
                else:
                    self._count = before
