"""The options that the commands on relations share, and the reading of their inputs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from factloom.cli.options import panel, with_fields
from factloom.cli.output import FormatOption, OutOption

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


_result = panel("Results")


@dataclass(frozen=True)
class Results:
    """Where the facts go."""

    out: OutOption = None
    form: FormatOption = None
    table: Annotated[bool, _result("A row for each topic, a column for each relation.", None, "--table")] = False
    add_to: Annotated[Path | None, _result("Store the facts in this knowledge base, and print none.", "KB")] = None
    entities: Annotated[Path | None, _result("Link names to this table of entities.", "FILE")] = None
    with_text: Annotated[bool, _result("Add the texts that the spans index.", None, "--with-text")] = False


with_results = with_fields("results", Results)
