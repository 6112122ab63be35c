"""Make passages of a table's rows, whatever kind of file they came from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from factloom.readers.cells import passage_of
from factloom.readers.conversations.messages import read_messages
from factloom.readers.internal import withheld
from factloom.readers.names import Columns
from factloom.readers.source import Source, Unreadable
from factloom.readers.tables.header import HEAD_ROWS, Cells, Layout, find_layout
from factloom.readers.tables.spills import aligned
from factloom.records import Passage

Row = tuple[int, Cells | Unreadable]  # its number as an editor shows it, and its cells or what is wrong with it


def read_rows(
    source: Source, rows: Iterable[Row], sheet: str | None = None, *, ragged: bool = False
) -> Iterator[Passage]:
    """The passages of one table. Only in a `ragged` one may a row be longer or shorter than the header.

    Raises `Unreadable`, before the first passage, where the columns are unclear.
    """
    rows = (row for row in rows if isinstance(row[1], Unreadable) or any(map(str.strip, row[1])))
    head = list(islice(rows, HEAD_ROWS))
    sound = [(number, cells) for number, cells in head if not isinstance(cells, Unreadable)]
    if not sound:
        for number, problem in head[:1]:
            raise source.refusal(problem, number)
        return
    layout = find_layout([cells for _, cells in sound], source.options)
    skipped = sound[layout.first_row - 1][0] if layout.first_row else 0
    examples = [cells for _, cells in sound[layout.first_row :]]
    fit = partial(_padded, layout=layout) if ragged else partial(aligned, layout=layout, examples=examples)
    body = _body(source, chain((row for row in head if row[0] > skipped), rows), layout, sheet, fit)
    if layout.columns is None:
        yield from read_messages(source, ((place, layout.names, cells) for place, _, cells in body))
    else:
        yield from _pairs(source, body, layout, layout.columns)


def _body(
    source: Source, rows: Iterable[Row], layout: Layout, sheet: str | None, fit: Callable[[Cells], Cells]
) -> Iterator[tuple[str, int, Cells]]:
    """Each sound row with its place in the file and its number among the rows of data."""
    header, count = list(layout.names) if layout.has_header else None, 0
    for number, cells in rows:
        if cells == header:  # files joined end to end
            continue
        count += 1
        place = f"{number} of sheet {sheet!r}" if sheet else str(number)
        try:
            if isinstance(cells, Unreadable):
                raise cells
            fitted = fit(cells)
        except Unreadable as problem:
            source.broken(place, problem)
        else:
            yield place, count, fitted


def _padded(cells: Cells, layout: Layout) -> Cells:
    return [*cells, *[""] * (len(layout.names) - len(cells))]


def _pairs(
    source: Source, body: Iterable[tuple[str, int, Cells]], layout: Layout, columns: Columns
) -> Iterator[Passage]:
    if columns.topic is not None:
        source.topic_origin = f"column {layout.names[columns.topic] if layout.has_header else columns.topic + 1!r}"
    last_id, wordings = "", 0
    for place, count, cells in body:
        if layout.has_header and withheld(source, layout.names, cells):
            continue
        try:
            passage = passage_of(cells, columns, source.name, str(count))
        except Unreadable as problem:
            source.broken(place, problem)
            continue
        if columns.markdown:  # Azure repeats an answer, under one id, for each wording of its question
            last_id, wordings = passage.id, wordings + 1 if passage.id == last_id else 1
            passage = replace(passage, id=f"{last_id}.{wordings}") if wordings > 1 else passage
        yield passage
