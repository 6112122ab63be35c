"""Rows in which a separator was typed inside a cell that has no quotes."""

from collections.abc import Sequence

from factloom.readers.source import Unreadable
from factloom.readers.tables.header import Cells, Layout

_FIX = "Put quotes around text that holds the separator."
_ENOUGH_ROWS = 20  # to know what a column's cells look like
_SENTENCE_END = (".", "!", "?")


def aligned(cells: Cells, layout: Layout, examples: Sequence[Cells]) -> Cells:
    """The row with a cell for each column. Raises `Unreadable` where its question or answer may be cut in two."""
    width = len(layout.names)
    if len(cells) > width and any(_is_spill(cell, layout) for cell in cells[width:]):
        if rejoined := _rejoined(cells, layout, examples):
            return rejoined
        raise Unreadable(f"it has {len(cells)} cells where {width} were expected. {_FIX}")
    if layout.has_header and layout.columns and _runs_over(cells, layout.names, layout.columns.answer):
        raise Unreadable(f"its answer runs over into the next column. {_FIX}")
    return cells


def _is_spill(cell: str, layout: Layout) -> bool:
    """With no header, a row may end in a link that others lack."""
    return bool(cell.strip()) and (layout.has_header or not cell.strip().startswith(("http://", "https://")))


def _runs_over(cells: Cells, names: Cells, answer: int | None) -> bool:
    """Whether the answer stops in mid-sentence, and the cell after it reads as the rest."""
    if answer is None or answer + 1 >= min(len(cells), len(names)) or not cells[answer + 1].startswith(" "):
        return False
    rest, name = cells[answer + 1], names[answer + 1]
    goes_on = not name or (rest[1:2].islower() and rest.endswith(_SENTENCE_END) and not name.startswith(" "))
    return goes_on and bool(rest.strip() and cells[answer]) and not cells[answer].endswith(_SENTENCE_END)


def _rejoined(cells: Cells, layout: Layout, examples: Sequence[Cells]) -> Cells | None:
    """Each column in turn takes the extra cells. The row is mended if just one way makes it look like the others.

    That column must not be the question's or the answer's, for an extra cell there may as well be a note.
    """
    width, extra = len(layout.names), len(cells) - len(layout.names)
    sound = [row for row in examples if len(row) == width]
    if layout.columns is None or len(sound) < _ENOUGH_ROWS:
        return None
    seen = [set(map(_look, column)) for column in zip(*sound, strict=True)]
    # For each column, whether it fits where the row starts as it should, and where the row ends as it should.
    from_start = [_look(cell) in looks for cell, looks in zip(cells, seen, strict=False)]
    from_end = [_look(cell) in looks for cell, looks in zip(cells[extra:], seen, strict=True)]
    first, last = width - [*reversed(from_end), False].index(False) - 1, [*from_start, False].index(False)
    ways = [at for at in range(max(first, 0), min(last + 1, width)) if _look(cells[at] + cells[at + extra]) in seen[at]]
    if len(ways) != 1 or (at := ways[0]) in (layout.columns.question, layout.columns.answer):
        return None
    return [*cells[:at], ",".join(cells[at : at + extra + 1]), *cells[at + extra + 1 :]]


def _look(cell: str) -> tuple[bool, bool, bool]:
    return cell[:1].islower(), cell[:1].isspace(), cell.rstrip().endswith("?")
