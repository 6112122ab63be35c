"""The arguments and options of every command that reads files and extracts facts."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from factloom.extractors.registry import DEFAULT_ENGINE, ENGINES
from factloom.readers.formats import READERS
from factloom.readers.options import ReadOptions

SeedOption = Annotated[int, typer.Option(metavar="N", min=0, max=2**32 - 1, help="Seeds whatever is drawn at random.")]


def panel(heading: str) -> Callable[..., Any]:
    """What declares the options under one heading of the help, each by its text, its value's name and its own names."""

    def option(text: str, metavar: str | None = None, *names: str, **settings: Any) -> Any:
        return typer.Option(*names, help=text, metavar=metavar, rich_help_panel=heading, **settings)

    return option


def one_of(option: Callable[..., Any], text: str, choices: Collection[str], *names: str) -> Any:
    """The help and the shell offer the choices. The library checks the value, since a plug-in may add to them."""
    return option(f"{text} One of: {', '.join(choices)}.", "NAME", *names, autocompletion=lambda: list(choices))


_reading, _running = panel("Reading"), panel("Extracting")


@dataclass(frozen=True)
class RunOptions:
    """What to read and how to extract from it."""

    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Files or folders; - is standard input.")]
    topic: Annotated[str | None, _reading("What the pairs are about, where a row does not say.", "NAME")] = None
    question_column: Annotated[str | None, _reading("The questions' column, by name or number.", "COLUMN")] = None
    answer_column: Annotated[str | None, _reading("The answers' column, by name or number.", "COLUMN")] = None
    topic_column: Annotated[str | None, _reading("The topics' column, by name or number.", "COLUMN")] = None
    encoding: Annotated[str | None, _reading("The files' encoding, if not UTF-8, UTF-16 or cp1252.", "NAME")] = None
    input_format: Annotated[str | None, one_of(_reading, "The text's format, whatever its ending.", READERS)] = None
    lines: Annotated[bool, _reading("Read one passage of prose a line.", None, "--lines")] = False
    private: Annotated[bool, _reading("Mask contact details, as in a conversation.", None, "--private")] = False
    include_internal: Annotated[
        bool, _reading("Read internal notes and private channels too.", None, "--include-internal")
    ] = False
    engine: Annotated[str, one_of(_running, "The method.", ENGINES)] = DEFAULT_ENGINE
    model: Annotated[Path | None, _running("A model folder made by `factloom train`.", "DIR")] = None
    style: Annotated[
        Literal["minimal", "full"], _running("minimal: short facts; full: a clause with all its arguments.", "NAME")
    ] = "minimal"
    min_confidence: Annotated[
        float | None, _running("Keep facts at least this sure.", "P", min=0, max=1, show_default="the engine's own")
    ] = None
    workers: Annotated[int | None, _running("The cores to use.", "N", min=1, show_default="all")] = None
    scheduler: Annotated[str | None, _running("Run on this dask.distributed cluster.", "ADDRESS")] = None


Command = Callable[..., None]


def with_fields(parameter: str, record: type, only: Collection[str] | None = None) -> Callable[[Command], Command]:
    """Give a command the fields of `record`, or `only` some, in place of its `parameter`, which gets their values."""
    shared = {name: own for name, own in inspect.signature(record).parameters.items() if only is None or name in only}

    def expand(command: Command) -> Command:
        @wraps(command)
        def expanded(**values: Any) -> None:
            command(**{parameter: record(**{name: values.pop(name) for name in shared})}, **values)

        parameters = [
            one.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for own in inspect.signature(command).parameters.values()
            for one in (shared.values() if own.name == parameter else [own])
        ]
        expanded.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        expanded.__annotations__ = {one.name: one.annotation for one in parameters}
        return expanded

    return expand


with_run_options = with_fields("run", RunOptions)
with_reading_options = with_fields("run", RunOptions, ["files", *(field.name for field in fields(ReadOptions))])
