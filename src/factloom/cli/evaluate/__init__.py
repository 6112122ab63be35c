"""`factloom evaluate`: score engines and other systems' output, with gold or without."""

import typer

from factloom.cli.groups import lazy_group

_COMMANDS = {
    "With gold": {
        **{name: f"evaluate.benchmarks:{name}" for name in ("carb", "oie2016", "benchie", "qa")},
        "labels": "evaluate.labels:labels",
    },
    "With no gold": {name: f"evaluate.sample:{name}" for name in ("sample", "judged")},
}

app = typer.Typer(cls=lazy_group(_COMMANDS), no_args_is_help=True)


@app.callback()
def _evaluate() -> None:
    """Score engines, or other systems' output."""
