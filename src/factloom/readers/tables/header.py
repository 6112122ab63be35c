"""Find a table's header below any title, or tell its columns by their content where it has none."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from factloom.readers.cells import is_question
from factloom.readers.conversations.messages import message_columns
from factloom.readers.names import Columns, check_columns, find_columns, is_name, plain_name
from factloom.readers.options import ReadOptions
from factloom.readers.source import Unreadable

HEAD_ROWS = 50
_LINK = re.compile(r"\s*(?:https?://\S+)?\s*")
_NOT_WORDS = re.compile(rf"{_LINK.pattern}|\s*\d+\.?\s*")
_PEOPLE = frozenset({"name", "author", "user", "username", "from", "who", "person"})
_ASKING_SHARE = 0.2  # of a chat's messages; far fewer reviews or notes ask anything

Cells = Sequence[str]


@dataclass(frozen=True, slots=True)
class Layout:
    """How a table is laid out. One with no `columns` holds a message a row."""

    first_row: int  # of data, counted among the rows that are not blank
    names: tuple[str, ...]
    columns: Columns | None
    has_header: bool = True


def find_layout(head: Sequence[Cells], options: ReadOptions) -> Layout:
    """The layout of a table whose first rows these are. Raises `Unreadable` where it is unclear."""
    doubt: Unreadable | None = None
    for at, row in enumerate(head):
        names = tuple(row)
        if not all(map(is_name, names)) and sum(map(is_name, filter(None, names))) < 2:
            continue
        if not (options.question_column or options.answer_column) and message_columns(names):
            return Layout(at + 1, names, None)
        try:
            columns = find_columns(names, options)
        except Unreadable as error:
            doubt = doubt or error
            continue
        if _is_header(names, columns, options, head[:at]):
            check_columns(columns, names, options)
            return Layout(at + 1, names, columns)
    if doubt:
        raise doubt
    return _layout_by_content(head, options)


def _is_header(names: Cells, columns: Columns, options: ReadOptions, above: Sequence[Cells]) -> bool:
    if columns.question is None or columns.answer is None:
        return False
    by_number = [bool(choice and choice.isdecimal()) for choice in (options.question_column, options.answer_column)]
    if all(by_number):
        return False
    # A row such as "Reply time, Quick response" in the middle of a table with no header is no header.
    exact = {plain_name(names[columns.question]), plain_name(names[columns.answer])} == {"question", "answer"}
    return exact or not any(_filled(row) > 1 and any(cell.rstrip().endswith("?") for cell in row) for row in above)


def _layout_by_content(head: Sequence[Cells], options: ReadOptions) -> Layout:
    start = next((at for at, row in enumerate(head) if _filled(row) > 1), 0)
    names = tuple(head[start])
    headed = all(map(is_name, names)) and not any(cell.rstrip().endswith("?") for cell in names)
    # Without a header, columns are known by number alone.
    columns = find_columns(names if headed else ("",) * len(names), options)
    if not headed and (columns.question is None or columns.answer is None):
        columns = _guess(head[start:], columns, options)
    check_columns(columns, names, options)
    if headed and columns.question is None and not options.answer_column:
        with suppress(StopIteration):  # prose in a column named "text", unless another column holds questions
            at = next(at for at in range(len(names)) if at != columns.answer and _asks(head[start + 1 :], at))
            raise Unreadable(f"column {at + 1} seems to hold questions. Say so with --question-column {at + 1}.")
        _refuse_unmarked_chat(names, head[start + 1 :], columns)
    return Layout(start + headed, names, columns, headed)


def _refuse_unmarked_chat(names: Cells, rows: Sequence[Cells], columns: Columns) -> None:
    """Read as prose, a chat would go unmasked and its customers' words would become facts."""
    if columns.answer is None or _PEOPLE.isdisjoint(map(plain_name, names)):
        return
    texts = _column(rows, columns.answer)
    if sum("?" in text for text in texts) > _ASKING_SHARE * len(texts):
        raise Unreadable(
            "this looks like a chat, but nothing says who is the customer. Add a column named role (customer or "
            f"agent). To read it as prose, give --answer-column {columns.answer + 1}, and --private to mask it."
        )


def _guess(rows: Sequence[Cells], columns: Columns, options: ReadOptions) -> Columns:
    """The question is the one column that asks, and the answer the one other that holds words."""
    used = [at for at in range(len(rows[0])) if at != columns.topic and any(map(str.strip, _column(rows, at)))]
    worded = [at for at in used if not all(map(_NOT_WORDS.fullmatch, _column(rows, at)))]
    asking = [at for at in worded if at != columns.answer and _asks(rows, at)]
    if len(asking) == 2 == len(worded):  # answers may ask back
        del asking[1]
    if options.question_column is None and len(asking) == 1:
        columns = replace(columns, question=asking[0])
    unlinked = [at for at in used if not all(map(_LINK.fullmatch, _column(rows, at)))]
    others = [at for at in next((few for few in (used, unlinked) if len(few) == 2), worded) if at != columns.question]
    if options.answer_column is None and columns.question is not None and len(others) == 1:
        columns = replace(columns, answer=others[0])
    return columns


def _asks(rows: Sequence[Cells], at: int) -> bool:
    cells = _column(rows, at)
    return bool(cells) and 2 * sum(map(is_question, cells)) >= len(cells)


def _column(rows: Sequence[Cells], at: int) -> list[str]:
    return [row[at] for row in rows if at < len(row)]


def _filled(row: Cells) -> int:
    return sum(bool(cell.strip()) for cell in row)
