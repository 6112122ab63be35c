"""Read what a program already holds: a data frame of pandas, polars or Arrow, or the text of a document."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING, Any, Protocol

from factloom.errors import InputError
from factloom.readers.formats import read_source, written_format
from factloom.readers.options import ReadOptions, Tally
from factloom.readers.source import Source, Unreadable
from factloom.records import Passage

if TYPE_CHECKING:
    from typing_extensions import TypeIs

FRAME_NAME = "frame"
_BATCH_ROWS = 1000
_OPTION = re.compile(r"(?<= )--(?:(?:question|answer|topic)-column|encoding|(private|replace|append))\b")


class Frame(Protocol):
    @property
    def columns(self) -> Any: ...


class FrameSource(Source):
    """A frame comes only from Python, so its errors name keywords and not the command line's options."""

    def broken(self, row: int | str, problem: object) -> None:
        super().broken(row, _with_keywords(problem))

    def refusal(self, problem: object, row: int | str | None = None) -> InputError:
        return super().refusal(_with_keywords(problem), row)


def is_frame(value: object) -> "TypeIs[Frame]":
    """Told without importing any library. The class is asked, since a lazy frame would work out its columns."""
    return hasattr(type(value), "columns")


def frame_passages(frame: Frame, source: Source) -> Iterator[Passage]:
    """Columns are found as in a file. A row with no id has its position, from 1."""
    import narwhals

    from factloom.readers.objects.shapes import read_objects

    try:
        table = narwhals.from_native(_plain(frame))
    except (TypeError, narwhals.exceptions.NarwhalsError) as error:
        raise source.refusal(f"it cannot be read ({error}). Give a table with a name for each column.") from None
    rows = _rows(table.collect() if isinstance(table, narwhals.LazyFrame) else table)
    return read_objects(source, enumerate(rows, 1))


def text_passages(text: str, name: str) -> list[Passage]:
    """The pairs, turns or paragraphs of a text, as in a .txt or .md file."""
    if not text.strip():
        return []
    options = ReadOptions(input_format=written_format(text), encoding="utf-8")
    source = Source(name, BytesIO(text.replace("\0", " ").encode(errors="replace")), options, Tally())
    try:
        return list(read_source(source, b""))
    except Unreadable as problem:
        raise source.refusal(problem) from None


def as_keywords(problem: object) -> str:
    """A message with keywords in place of the command line's options."""
    return _OPTION.sub(lambda at: f"{at[1]}=True" if at[1] else at[0][2:].replace("-", "_"), str(problem))


def _with_keywords(problem: object) -> str:
    text = as_keywords(problem)
    return text + " `factloom.read` and `KnowledgeBase.add` take such keywords." * (text != str(problem))


def _plain(frame: Any) -> Any:
    if hasattr(frame, "reset_index"):  # pandas, where `set_index("id")` takes a column out of the columns
        levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
        return (frame.reset_index(levels) if levels else frame).rename(columns=str)
    if hasattr(frame, "to_struct_array"):  # Arrow, whose record batches narwhals does not take
        import pyarrow

        return pyarrow.table(frame)
    return frame


def _rows(table: Any) -> Iterator[dict[str, object]]:
    for start in range(0, len(table), _BATCH_ROWS):
        columns = map(_values, table[start : start + _BATCH_ROWS].iter_columns())
        yield from (dict(zip(table.columns, row, strict=True)) for row in zip(*columns, strict=True))


def _values(column: Any) -> list[object]:
    """Python's own values: None for each library's missing ones, and lists for numpy's arrays."""
    cells = zip(column.to_list(), column.is_null().to_list(), strict=True)
    return [None if missing else cell.tolist() if hasattr(cell, "tolist") else cell for cell, missing in cells]
