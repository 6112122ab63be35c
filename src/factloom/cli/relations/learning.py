"""The commands that train a model for `factloom relations extract --model`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from factloom.cli.job import Job, NoEngine
from factloom.cli.options import RunOptions, SeedOption, with_reading_options
from factloom.cli.relations.options import DemonymsOption, SchemaOption
from factloom.cli.terminal import exit_if_skipped, say

if TYPE_CHECKING:
    from factloom.relations.api import Trained

FolderOption = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the model.")]


def train(
    labelled: Annotated[
        list[Path], typer.Argument(metavar="LABELS", help="SemEval, TACRED or KnowledgeNet files, or tables.")
    ],
    out: FolderOption,
    method: Annotated[
        Literal["features", "bert"], typer.Option(help="A linear model, or a fine-tuned encoder.")
    ] = "features",
    schema: SchemaOption = None,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME", help="For bert, the encoder to start from; for features, a folder.")
    ] = None,
    embeddings: Annotated[bool, typer.Option(help="For features: use a sentence encoder too.")] = True,
    epochs: Annotated[int | None, typer.Option(metavar="N", min=1, help="For bert.", show_default="3")] = None,
    seed: SeedOption = 0,
) -> None:
    """Train a classifier on labelled sentences."""
    from factloom import relations
    from factloom.cli.train.progress import training_progress
    from factloom.relations.folder import claim

    claim(out)
    with training_progress() as on_step:
        model = relations.train(
            labelled, schema, method=method, encoder=encoder, embeddings=embeddings, epochs=epochs, seed=seed,
            on_step=on_step,
        )  # fmt: skip
    _save(model, out)
    if model.checked is None:
        say("Too few facts are labelled to hold some out, so the model is unchecked.")
    else:
        say(f"F1 on held-out labels: {model.checked:.2f}, at a confidence of {model.threshold}.")


@with_reading_options
def distant(
    run: RunOptions,
    facts: Annotated[Path, typer.Option(metavar="FILE", help="Known facts: rows of subject, relation and object.")],
    out: FolderOption,
    schema: SchemaOption = None,
    demonyms: DemonymsOption = None,
) -> None:
    """Train a classifier on the sentences that mention known facts (distant supervision)."""
    from factloom import relations
    from factloom.relations.folder import claim

    claim(out)
    with Job(run, runner=NoEngine()) as job:
        model = relations.train_distant((passage for passage, _ in job.results()), facts, schema, demonyms=demonyms)
    _save(model, out, skipped=job.report.count)


@with_reading_options
def counts(
    run: RunOptions,
    known: Annotated[Path, typer.Option("--counts", metavar="FILE", help="Rows of subject, relation and count.")],
    out: FolderOption,
    schema: SchemaOption = None,
) -> None:
    """Train a model of counts ("three children", "twins", "never married") from known ones (CINEX)."""
    from factloom import relations
    from factloom.relations.folder import claim

    claim(out)
    with Job(run, runner=NoEngine()) as job:
        model = relations.train_counts((passage for passage, _ in job.results()), known, schema)
    _save(model, out, skipped=job.report.count)


def _save(model: "Trained", folder: Path, skipped: int = 0) -> None:
    from factloom.relations import save_model

    save_model(model, folder)
    say(f"Learnt: {', '.join(relation.name for relation in model.relations)}.")
    say(f"Use it with: factloom relations extract FILE --model {folder}")
    exit_if_skipped(skipped)
