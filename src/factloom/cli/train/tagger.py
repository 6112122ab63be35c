"""`factloom train`, for the default engine."""

from pathlib import Path
from typing import Annotated

import typer

from factloom.cli.terminal import Skips, counted, exit_if_skipped, say
from factloom.cli.train.options import Epochs, Output, Seed
from factloom.cli.train.progress import training_progress
from factloom.errors import needs_extra
from factloom.extractors.registry import DEFAULT_ENGINE, shipped_model

_FINE_TUNING_RATE, _ENCODER_RATE = 5e-5, 2e-4


def train(
    labels: Annotated[
        list[Path], typer.Argument(metavar="LABELS", help="JSON Lines files of labels, or reviewed knowledge bases.")
    ],
    output: Output,
    model: Annotated[
        Path | None, typer.Option(help="The model to start from.", show_default="the shipped one", metavar="DIR")
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Start from this pretrained BERT encoder instead: a Hugging Face name or a folder."
        ),
    ] = None,
    epochs: Epochs = 3,
    learning_rate: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            metavar="RATE",
            help="The encoder's, at its peak.",
            show_default=f"{_FINE_TUNING_RATE}, or {_ENCODER_RATE} with --encoder",
        ),
    ] = None,
    size: Annotated[
        float,
        typer.Option(min=0.1, max=1, metavar="SHARE", help="Prune the encoder to this share of its work, for speed."),
    ] = 1.0,
    seed: Seed = 0,
) -> None:
    """Train a model on labelled pairs or prose, for `--model`. Repeat the command to resume a stopped run."""
    if model and encoder:
        raise typer.BadParameter("start from --model or from --encoder, not both.")
    with needs_extra("train", "Training"):
        from factloom.extractors.tagger.engine import PROSE_MODEL
        from factloom.training import run
        from factloom.training.labels import read_labels
        from factloom.training.loop import Schedule

    broken = Skips()
    given = [pair for path in labels for pair in read_labels(path, broken)]
    pairs = run.of_one_kind(given, model)
    if len(pairs) < len(given):
        say(f"A model reads either pairs or prose. Left out: {counted(len(given) - len(pairs), 'label')} of the other.")
    if learning_rate is None:
        learning_rate = _ENCODER_RATE if encoder else _FINE_TUNING_RATE
    with training_progress() as on_step:
        start = encoder or model or shipped_model(PROSE_MODEL if pairs and pairs[0].reading.prose else DEFAULT_ENGINE)
        outcome = run.train(pairs, output, start, Schedule(epochs, learning_rate, size, seed), on_step)
    calibration = (
        f"confidence calibrated on {outcome.calibrated_on:,} more"
        if outcome.calibrated_on
        else "too few to calibrate confidence anew"
    )
    say(
        f"{'Resumed and trained' if outcome.resumed else 'Trained'} on {counted(outcome.trained_on, 'passage')} "
        f"({calibration}); "
        f"{counted(broken.count, 'row')} skipped. Use it with: --model {output}"
    )
    exit_if_skipped(broken.count)
