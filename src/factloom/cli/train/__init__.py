"""`factloom train`: one command for each method that learns."""

import typer

from factloom.cli.groups import lazy_group

_METHODS = {
    "tagger": "train.tagger:train",
    **{name: f"train.classic:{name}" for name in ("reverb", "textrunner", "ollie", "minie")},
    **{name: f"train.sequences:{name}" for name in ("srl", "rnnoie")},
    "neuron": "train.neuron:neuron",
}

app = typer.Typer(cls=lazy_group({"Methods": _METHODS}, default="tagger"), no_args_is_help=True)


@app.callback()
def _train() -> None:
    """Train a model, for `--model`. With no method named, it is the default engine's tagger."""
