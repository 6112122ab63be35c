"""CSV, TSV and their kin: any common separator, and a broken row costs only itself."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from factloom.readers import limits
from factloom.readers.source import Source, Unreadable
from factloom.readers.tables.header import HEAD_ROWS, find_layout
from factloom.readers.tables.rows import Row, read_rows
from factloom.records import Passage

_SEPARATORS = ("\t", ",", ";", "|")
_EXCEL_HINT = re.compile(r"""\A"?sep=(.)"?\r?$""", re.MULTILINE)
_REREAD_FACTOR = 8


class _Dialect(NamedTuple):
    separator: str
    spaced: bool  # a space follows each separator


def read(source: Source) -> Iterator[Passage]:
    return read_rows(source, table_rows(source))


def table_rows(source: Source) -> Iterator[Row]:
    return _rows(source.lines(), _dialect(source))


def looks_like_table(source: Source, *, sure: bool) -> bool:
    """Whether text of unknown kind is a table. To be `sure`, it takes a known header or tabs."""
    options, dialect = source.options, _dialect(source)
    if options.question_column or options.answer_column:
        return True
    head = _head(source, dialect)
    width, share = _usual_width(head)
    regular = width > 1 and share >= 0.8 and (dialect.separator == "\t" or not sure)
    try:
        return bool(head) and width > 1 and (find_layout(head, options).has_header or regular)
    except Unreadable:  # prose has a space after its commas
        return regular and len(head) > 1 and not any(cell.startswith(" ") for cell in head[0]) and not dialect.spaced


def _dialect(source: Source) -> _Dialect:
    if hint := _EXCEL_HINT.match(source.head):
        return _Dialect(hint[1], False) if hint[1] in _SEPARATORS else _Dialect(",", False)
    present = [separator for separator in _SEPARATORS if separator in source.head] or [","]
    dialects = [_Dialect(separator, spaced) for separator in present for spaced in (False, True)]
    return max(dialects, key=lambda dialect: _fit(source, dialect))


def _fit(source: Source, dialect: _Dialect) -> tuple[int, float, bool]:
    """How well the start of the file reads this way: to a known header, to any layout, to rows of one width."""
    head = _head(source, dialect)
    width, share = _usual_width(head)
    known = 0
    if width > 1 or any(len(row) > 1 for row in head):
        with suppress(Unreadable):
            layout = find_layout(head, source.options)
            known = 2 if layout.has_header and len(layout.names) > 1 else 1
    stray_quotes = any(cell.startswith(' "') for row in head for cell in row)
    return (known if known == 2 else 0), (share + known / 4 if width > 1 else 0), not stray_quotes


def _head(source: Source, dialect: _Dialect) -> list[list[str]]:
    rows = []
    with suppress(Unreadable):
        for _, cells in islice(_rows(io.StringIO(source.head, newline=""), dialect), 20 * HEAD_ROWS):
            if not isinstance(cells, Unreadable) and any(map(str.strip, cells)):
                rows.append(list(cells))
            if len(rows) == HEAD_ROWS:
                break
    return rows


def _usual_width(head: list[list[str]]) -> tuple[int, float]:
    widths = Counter(map(len, head))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    return width, widths[width] / (len(head) or 1)


class _Lines:
    """Lines for the parser. Those of the row in hand are kept, so that all but the first can be read again."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._again: deque[str] = deque()
        self._row: list[str] = []
        self._row_size = self._read = self._reread = 0
        self.number = 1  # of the row's first line

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if self._again:
            line = self._again.popleft()
        else:
            line = next(self._lines)
            self._read += len(line)
        self._row.append(line)
        self._row_size += len(line)
        if self._row_size > limits.LINE_CHARACTERS:
            raise csv.Error("row limit")
        return line

    def next_row(self) -> None:
        self.number += len(self._row)
        self._row.clear()
        self._row_size = 0

    def keep_first(self) -> str:
        self._reread += self._row_size
        if self._reread > _REREAD_FACTOR * self._read + limits.CELL_CHARACTERS:
            raise Unreadable(f"from row {self.number} on, too many quotes are left open. Save the file again as CSV.")
        self._again.extendleft(reversed(self._row[1:]))
        del self._row[1:]
        return self._row[0]


def _rows(text: Iterable[str], dialect: _Dialect) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    lines = _Lines(text)
    parser = csv.reader(lines, delimiter=dialect.separator, skipinitialspace=dialect.spaced, strict=True)
    while True:
        cells: list[str] | Unreadable
        try:
            cells = next(parser)
        except StopIteration:
            return
        except csv.Error as error:
            cells = _mended(lines.keep_first(), dialect, error)
        if isinstance(cells, list) and len(cells) > limits.COLUMNS:
            cells = Unreadable(limits.past_limit("this row", limits.COLUMNS, "cells"))
        yield lines.number, cells
        lines.next_row()


def _mended(line: str, dialect: _Dialect, error: csv.Error) -> list[str] | Unreadable:
    """The cells of a line whose quotes are part of its text, as in `"Deluxe" rooms face the sea`."""
    if "limit" in str(error):
        fix = "Close any quote that it leaves open, or split it."
        return Unreadable(limits.past_limit("this row", limits.LINE_CHARACTERS, "characters", fix))
    if line.count('"') % 2:
        return Unreadable('a quote is left open. Close it, and write a quote inside quoted text as "".')
    line = line.rstrip("\r\n")
    typed = line.split(dialect.separator)
    if all(cell.count('"') % 2 == 0 for cell in typed):
        return [re.sub(r'\A *"(.*)" *\Z', lambda whole: whole[1].replace('""', '"'), cell) for cell in typed]
    return next(csv.reader([line], delimiter=dialect.separator, skipinitialspace=dialect.spaced))
