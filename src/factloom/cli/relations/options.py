"""The options that the commands on relations share, and the reading of their inputs."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from factloom.cli.job import Job
from factloom.cli.options import RunOptions
from factloom.cli.output import FormatOption
from factloom.readers.options import ReadOptions
from factloom.records import Fact, Passage

SchemaOption = Annotated[
    str | None, typer.Option("--schema", metavar="FILE", help="A TOML schema, or a shipped one: people, hotels.")
]
DemonymsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Rows of a demonym and its country, in place of the shipped ones.")
]
ConfidenceOption = Annotated[
    float | None,
    typer.Option(metavar="P", min=0, max=1, help="Keep facts at least this sure.", show_default="the method's own"),
]


def _result(text: str, metavar: str | None, *names: str) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel="Results")


@dataclass(frozen=True)
class Results:
    """Where the facts go."""

    out: Annotated[Path | None, _result("Write to this file.", "OUT", "--output", "-o")] = None
    form: FormatOption = None
    table: Annotated[bool, _result("A row for each topic, a column for each relation.", None, "--table")] = False
    add_to: Annotated[Path | None, _result("Store the facts in this knowledge base, and print none.", "KB")] = None
    entities: Annotated[Path | None, _result("Link names to this table of entities.", "FILE")] = None
    with_text: Annotated[bool, _result("Add the texts that the spans index.", None, "--with-text")] = False


_READING = ("files", *(field.name for field in fields(ReadOptions)))
_GROUPS: dict[str, tuple[type, list[inspect.Parameter]]] = {
    "run": (RunOptions, [own for name, own in inspect.signature(RunOptions).parameters.items() if name in _READING]),
    "results": (Results, list(inspect.signature(Results).parameters.values())),
}


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """In place of `run`, give a command the options of reading; in place of `results`, the fields of `Results`."""
    own = inspect.signature(command).parameters

    @wraps(command)
    def expanded(**values: Any) -> None:
        for name in _GROUPS.keys() & own:
            record, members = _GROUPS[name]
            values[name] = record(**{member.name: values.pop(member.name) for member in members})
        command(**values)

    flat = [one for name, given in own.items() for one in (_GROUPS[name][1] if name in _GROUPS else [given])]
    expanded.__signature__ = inspect.Signature([one.replace(kind=one.KEYWORD_ONLY) for one in flat])  # type: ignore[attr-defined]
    expanded.__annotations__ = {one.name: one.annotation for one in flat}
    return expanded


class _Reading:
    """Stands in for an engine where a method needs all the passages before it has a fact."""

    def run(self, passages: Iterable[Passage], _: object = None) -> Iterator[tuple[Passage, list[Fact]]]:
        return ((passage, []) for passage in passages)


def job_of(run: RunOptions, runner: Any = None, *, progress: bool = True) -> Job:
    """A job whose passages go through `runner`, which has the method `run` of a `Pipeline`."""
    job = Job(run, progress=progress)
    job.pipeline = runner or _Reading()  # type: ignore[assignment]
    return job
