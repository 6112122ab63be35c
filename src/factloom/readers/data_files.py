"""Files that hold no passages: gold, labels, seeds, ready-made facts. They are tables or JSON Lines."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, zip_longest
from typing import Any

from factloom.readers.files import STANDARD_INPUT, PathName, opened
from factloom.readers.names import listed
from factloom.readers.objects.json_text import json_lines
from factloom.readers.options import ReadOptions, Tally
from factloom.readers.source import ErrorHandler, Source, Unreadable
from factloom.readers.tables.delimited import table_rows
from factloom.readers.tables.header import HEAD_ROWS
from factloom.writing import from_cell

Record = dict[str, Any]


@contextmanager
def reading(path: PathName, on_error: ErrorHandler | None = None) -> Iterator[Source]:
    """A text file, open. What is `Unreadable` inside the block is reported with its name."""
    name = os.fspath(path)
    with opened(name, ReadOptions(), Tally(), on_error) as (source, _):
        if name != STANDARD_INPUT and source.path and source.path.is_dir():
            raise Unreadable("this is a folder. Name a file.")
        if "\0" in source.head:
            raise Unreadable("this is not a text file. Save it as tab-separated text or JSON Lines.")
        yield source


def is_json(source: Source) -> bool:
    return source.head.lstrip().startswith(('{"', '{ "', "{'", "{}"))


def json_rows(source: Source) -> Iterator[tuple[int, Record]]:
    return unbroken(source, json_lines(source))


def unbroken(source: Source, rows: Iterable[tuple[int, object]]) -> Iterator[tuple[int, Record]]:
    """A broken row ends the reading: a score or a model of part of a file would mislead."""
    for number, record in rows:
        if not isinstance(record, dict):
            raise source.refusal(record if isinstance(record, Unreadable) else "it is not a JSON object.", number)
        yield number, record


def named_rows(
    source: Source, is_header: Callable[[Sequence[str]], object], needs: str
) -> Iterator[tuple[int, dict[str, str] | Unreadable]]:
    """Each row's cells by their columns' names, or what is wrong with it. `needs` says what a header must name.

    Blank rows, any title above the header and repeats of the header are passed over.
    """
    rows = (row for row in table_rows(source) if isinstance(row[1], Unreadable) or any(map(str.strip, row[1])))
    if not (head := list(islice(rows, HEAD_ROWS))):
        raise Unreadable("it is empty. Check the export or command that made it.")
    sound = {at: cells for at, (_, cells) in enumerate(head) if not isinstance(cells, Unreadable)}
    if (place := next((at for at, cells in sound.items() if is_header(cells)), None)) is None:
        if 0 not in sound:
            raise source.refusal(head[0][1], head[0][0])
        likeliest = max(sound.values(), key=lambda cells: sum(bool(cell.strip()) for cell in cells))
        raise Unreadable(f"{needs} {listed(likeliest)}")
    header = sound[place]
    for number, cells in chain(head[place + 1 :], rows):
        if isinstance(cells, Unreadable):
            yield number, cells
        elif any(map(str.strip, cells[len(header) :])):
            yield number, Unreadable("it has more cells than the header. Put quotes around text with a separator.")
        elif cells != header:
            named = zip_longest(map(str.strip, header), cells, fillvalue="")
            yield number, {name: from_cell(cell) for name, cell in named if name}
