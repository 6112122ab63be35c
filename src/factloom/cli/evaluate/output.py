"""The options and the printing that the commands of `evaluate` share."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from factloom.cli.output import Format, print_records, protect_inputs
from factloom.errors import InputError
from factloom.evaluation import Classification, Result
from factloom.evaluation.tables import shown

ReportOption = Annotated[Path | None, typer.Option(help="Also write everything as one HTML page.", metavar="PAGE")]
_DECIMALS = 6
_Scored = TypeVar("_Scored", Result, Classification)


def spare(inputs: Iterable[str | Path | None], *outputs: Path | None) -> None:
    """Refuse to write over what is read, or to write one file twice."""
    read, written = [Path(name) for name in inputs if name], [out for out in outputs if out and str(out) != "-"]
    for out in written:
        protect_inputs(out, read)
    if len({out.resolve() for out in written}) < len(written):
        raise InputError(f"{written[0]} is named twice, and would be overwritten. Choose another name for one output.")


def told_apart(results: list[_Scored], paths: list[str]) -> list[_Scored]:
    """Systems go by their files' names, or by their paths where two names are the same."""
    if len({result.system for result in results}) == len(results):
        return results
    return [replace(result, system=path) for result, path in zip(results, paths, strict=True)]


def print_rows(rows: Iterable[dict[str, Any]], form: Format | None, out: Path | None) -> None:
    rounded = [{key: _rounded(key, value) for key, value in row.items()} for row in rows]
    columns = list(dict.fromkeys(key for row in rounded for key in row))

    def table_row(row: Any) -> dict[str, str]:
        return {key.replace("_", " "): cell for key, cell in shown(row).items()}

    print_records(rounded, form, out=out, columns=columns, table_row=table_row)


def _rounded(key: str, value: object) -> object:
    """A rounded threshold would keep other facts, so it stays whole."""
    return round(value, _DECIMALS) if isinstance(value, float) and not key.endswith("threshold") else value
