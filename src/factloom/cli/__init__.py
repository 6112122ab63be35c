"""The `factloom` command. Commands are thin, and import what is heavy only when they run."""

import sys
from typing import Annotated

import typer

from factloom.cli.groups import lazy_group
from factloom.cli.terminal import say, silence_output
from factloom.errors import FactloomError
from factloom.program import OWN_PROCESS

_COMMANDS = {
    "Extracting": {"extract": "extract:extract", "roles": "roles:roles", "relations": "relations:app"},
    "Knowledge base": {
        **{name: f"add:{name}" for name in ("add", "load")},
        **{name: f"search:{name}" for name in ("search", "conflicts", "export", "topics", "sources")},
        "mine": "mine:app",
        "mcp": "mcp:mcp",
    },
    "Curating": {
        "review": "review:review",
        **{name: f"curate:{name}" for name in ("accept", "reject", "edit", "undo", "verdicts", "restore", "remove")},
        "reviewers": "reviewers:app",
        "relevance": "relevance:relevance",
    },
    "Models": {"train": "train:app", "evaluate": "evaluate:app"},
}

app = typer.Typer(cls=lazy_group(_COMMANDS), no_args_is_help=True, pretty_exceptions_enable=False)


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
    OWN_PROCESS.set()
    try:
        app(prog_name="factloom")
    except FactloomError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:  # such as a full disk behind standard output
        silence_output()
        say(f"Error: {error}")
        sys.exit(1)
