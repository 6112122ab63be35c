"""The `factloom` command. Commands are thin, and import what is heavy only when they run."""

import sys
from typing import Annotated

import typer

from factloom.cli import add, curate, search
from factloom.cli.extract import extract
from factloom.cli.terminal import say, silence_output
from factloom.cli.train import train
from factloom.errors import FactloomError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(extract)
app.command()(train)
for _command in (add.add, add.load, search.search, search.conflicts, search.export, search.topics, search.sources):
    _settings = {"ignore_unknown_options": _command is search.search}
    app.command(rich_help_panel="Knowledge base", context_settings=_settings)(_command)
for _command in (
    curate.accept,
    curate.reject,
    curate.edit,
    curate.undo,
    curate.verdicts,
    curate.restore,
    curate.remove,
):
    app.command(rich_help_panel="Curating")(_command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"factloom {version('factloom')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Turn questions and answers into facts, each traced to its words."""


def main() -> None:
    """Run the command line. An error that factloom raises on purpose becomes a message and exit status 1."""
    try:
        app(prog_name="factloom")
    except FactloomError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:  # such as a full disk behind standard output
        silence_output()
        say(f"Error: {error}")
        sys.exit(1)
