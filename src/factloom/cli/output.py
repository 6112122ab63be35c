"""Print records as a table, JSON Lines or CSV, to standard output or to a file."""

import csv
import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from factloom.batching import batched
from factloom.cli.terminal import printable, silence_output
from factloom.errors import InputError
from factloom.writing import as_cell, replacing

Record = Mapping[str, Any]
_TABLE_ROWS = 200  # a long table is printed a page at a time, so that it streams
_NOT_WRITTEN = (".xlsx", ".xls", ".tsv", ".parquet", ".gz", ".db", ".sqlite")
_BROKEN_PIPE = 141  # the status that a shell gives for SIGPIPE


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


OutOption = Annotated[Path | None, typer.Option("--output", "-o", metavar="OUT", help="Write to this file.")]
FormatOption = Annotated[
    Format | None, typer.Option("--format", help="The output's format.", show_default="table on a terminal, else jsonl")
]


def print_records(
    records: Iterable[Record],
    form: Format | None = None,
    *,
    out: Path | None = None,
    columns: Sequence[str] = (),
    table_row: Callable[[Record], Record] = dict,
) -> None:
    """Stream the records to standard output, or to `out`, which is replaced only once all are written.

    `columns` heads a CSV file (the first record's keys by default). `table_row` picks what a table shows of a record.
    """
    check_ending(out, form)
    with _opened(out) as stream:
        by_ending = Format.CSV if out and out.suffix.lower() == ".csv" else Format.JSONL
        match form or (Format.TABLE if stream.isatty() else by_ending):
            case Format.TABLE:
                _write_table(map(table_row, records), stream)
            case Format.CSV:
                _write_csv(records, stream, columns)
            case Format.JSONL:
                for record in records:
                    stream.write(_json(record) + "\n")
        stream.flush()


def check_ending(out: Path | None, form: str | None) -> None:
    """A command that works before it prints calls this first."""
    if out and not form and out.suffix.lower() in _NOT_WRITTEN:
        raise typer.BadParameter(f"results are not written as {out.suffix}. Use .jsonl or .csv.", param_hint="-o")


def protect_inputs(out: Path, inputs: list[Path]) -> None:
    for path in (Path("/dev/stdin") if str(path) == "-" else path for path in inputs):
        if out.is_file() and path.exists() and (out.samefile(path) or out.resolve().is_relative_to(path.resolve())):
            raise InputError(f"{out} is one of the inputs, and writing to it would destroy it. Choose another name.")


@contextmanager
def _opened(out: Path | None) -> Iterator[TextIO]:
    if out is None or str(out) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        try:
            yield sys.stdout
        except BrokenPipeError:  # the reader has what it wanted, as `head` has
            silence_output()
            raise typer.Exit(_BROKEN_PIPE) from None
        return
    with replacing(out) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        yield stream


def _json(value: object) -> str:
    return printable(json.dumps(value, ensure_ascii=False))


def _text(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else _json(value)


def _write_csv(records: Iterable[Record], stream: TextIO, columns: Sequence[str]) -> None:
    writer = csv.writer(stream)
    if columns:
        writer.writerow(columns)
    for record in records:
        if not columns:
            writer.writerow(columns := list(record))
        writer.writerow(_cell(record.get(column)) for column in columns)


def _cell(value: object) -> str:
    text = as_cell(value) if isinstance(value, str) else _text(value)
    return printable(text, keep="\t\n")


def _write_table(rows: Iterator[Record], stream: TextIO) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    console = Console(file=stream, width=None if stream.isatty() else 160)
    texts = ({name: printable(_text(value)) for name, value in row.items()} for row in rows)
    for page in batched(texts, _TABLE_ROWS):
        names = [
            name for name in dict.fromkeys(name for row in page for name in row) if any(row.get(name) for row in page)
        ]
        table = Table(
            *(Column(name, overflow="fold") for name in names), box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False
        )
        for row in page:
            table.add_row(*(Text(row.get(name, "")) for name in names))
        with console.capture() as drawn:
            console.print(table)
        stream.write("".join(line.rstrip() + "\n" for line in drawn.get().splitlines()))
