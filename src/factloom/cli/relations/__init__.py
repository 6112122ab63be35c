"""`factloom relations`: fill a fixed schema from text."""

import typer

from factloom.cli.groups import lazy_group

_COMMANDS = {
    "Finding facts": {
        "extract": "relations.finding:extract",
        "bootstrap": "relations.finding:bootstrap",
        "map": "relations.finding:map_facts",
        "schema": "relations.finding:show_schema",
    },
    "Training a model for extract": {name: f"relations.learning:{name}" for name in ("train", "distant", "counts")},
}

app = typer.Typer(cls=lazy_group(_COMMANDS), no_args_is_help=True)


@app.callback()
def _relations() -> None:
    """Fill your own schema of relations, from patterns, seeds, known facts, labels or counts."""
