"""`factloom train neuron`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from factloom.cli.job import Job
from factloom.cli.options import RunOptions
from factloom.cli.terminal import Skips, counted, exit_if_skipped, say
from factloom.cli.train.progress import training_progress
from factloom.errors import InputError, needs_extra

if TYPE_CHECKING:
    from factloom.training.neuron.instances import TaughtPair

_HELD_OUT, _FEWEST_HELD_OUT = 0.05, 20
_FEW_TUPLES = 5_000
_PANEL = "Bootstrapping"


def _bootstrapping(text: str, **settings: Any) -> Any:
    return typer.Option(help=text, rich_help_panel=_PANEL, **settings)


def neuron(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE", help="Labels, a reviewed knowledge base, or any pairs that `extract` reads."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the model.")],
    method: Annotated[
        Literal["neuron", "neuralopenie", "bilstm-crf"], typer.Option(help="NeurON, or one of its baselines.")
    ] = "neuron",
    preset: Annotated[Literal["small", "paper"], typer.Option(help="The sizes and the optimiser.")] = "small",
    steps: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Batches to train on.", show_default="the preset's")
    ] = None,
    vectors: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Word vectors in GloVe's format, in place of --encoder's.")
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(help="The BERT encoder whose table gives word vectors, or none.", show_default="all-MiniLM-L6-v2"),
    ] = None,
    relevance: Annotated[Literal["transe", "hole", "none"], typer.Option(help="What reranks the beam.")] = "transe",
    beam: Annotated[int, typer.Option(min=1, max=500, metavar="K", help="The tuples that extraction weighs.")] = 10,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="Seeds the order of batches and new weights.")] = 0,
    workers: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The cores to use.", show_default="all")
    ] = None,
    engine: Annotated[str, _bootstrapping("The engine that finds the seed tuples.", metavar="NAME")] = "minie",
    min_count: Annotated[
        int | None,
        _bootstrapping("The fewest pairs that a seed is found in.", min=1, metavar="N", show_default="5, or 1 if few"),
    ] = None,
    max_count: Annotated[int, _bootstrapping("The most pairs that a seed is found in.", min=1, metavar="N")] = 100,
    retrieve: Annotated[bool, _bootstrapping("Teach a seed on every pair that holds its content words.")] = True,
    topic: Annotated[str | None, _bootstrapping("What the pairs are about.", metavar="NAME")] = None,
    question_column: Annotated[str | None, _bootstrapping("The questions' column.", metavar="COLUMN")] = None,
    answer_column: Annotated[str | None, _bootstrapping("The answers' column.", metavar="COLUMN")] = None,
    topic_column: Annotated[str | None, _bootstrapping("The topics' column.", metavar="COLUMN")] = None,
    encoding: Annotated[str | None, _bootstrapping("As for extract.", metavar="NAME")] = None,
    input_format: Annotated[str | None, _bootstrapping("As for extract.", metavar="NAME")] = None,
    private: Annotated[bool, typer.Option("--private", help="As for extract.", rich_help_panel=_PANEL)] = False,
) -> None:
    """Train NeurON on labelled pairs, or bootstrap it from unlabelled ones."""
    if vectors and encoder:
        raise typer.BadParameter("take word vectors from --vectors or from --encoder, not both.")
    if (min_count or 1) > max_count:
        raise typer.BadParameter("--min-count is above --max-count.")
    with needs_extra("train", "Training"):
        from factloom.extractors.folders import claim_folder
        from factloom.extractors.neuron.model import ENGINE
        from factloom.training.labels import read_labels
        from factloom.training.neuron import analysis, instances, run
        from factloom.training.neuron.presets import PRESETS

    if vectors and not vectors.is_file():
        raise InputError(f"{vectors}: there is no such file. Check the name, and the folder you are in.")
    claim_folder(output, ENGINE)
    skips = Skips()
    labelled = [name for name in files if instances.holds_labels(Path(name))]
    pairs = instances.from_labels(pair for name in labelled for pair in read_labels(Path(name), skips))
    if unlabelled := [name for name in files if name not in labelled]:
        reading = RunOptions(
            unlabelled,
            topic,
            question_column,
            answer_column,
            topic_column,
            encoding,
            input_format,
            private=private,
            engine=engine,
            workers=workers,
        )
        pairs += _bootstrapped(reading, min_count, max_count, retrieve, skips)
    taught, held_out, _ = instances.split(pairs, _HELD_OUT)
    if len(held_out) < _FEWEST_HELD_OUT or not taught:
        taught, held_out = pairs, []
    recipe = run.Recipe(
        method=method,
        preset=PRESETS[preset],
        steps=steps,
        vectors=vectors or (None if encoder == "none" else encoder or run.ENCODER),
        relevance=None if relevance == "none" else relevance,
        beam=beam,
        seed=seed,
        threads=workers,
    )
    with training_progress() as on_step:
        model = run.train(taught, held_out, output, recipe, on_step)
    if held_out:
        share = analysis.precision(model, held_out)
        say(f"Of {counted(len(held_out), 'held-out pair')}, {share:.0%} get one of their tuples first, word for word.")
    if (tuples := sum(len(pair.tuples) for pair in taught)) < _FEW_TUPLES:
        say(f"With under {_FEW_TUPLES:,} tuples, expect many wrong facts. The default engine needs no training.")
    amount = f"{counted(tuples, 'tuple')} in {counted(len(taught), 'pair')}"
    say(f"Trained on {amount}; {counted(skips.count, 'row')} skipped. Use it with: --engine neuron --model {output}")
    exit_if_skipped(skips.count)


def _bootstrapped(
    reading: RunOptions, least: int | None, most: int, retrieve: bool, skips: Skips
) -> "list[TaughtPair]":
    from factloom.training.neuron.analysis import origins
    from factloom.training.neuron.bootstrapping import ENOUGH_SEEDS, LEAST, bootstrap

    with Job(reading) as job:
        say(f"Reading {counted(len(job.inputs), 'file')} as unlabelled pairs, to bootstrap from.")
        extracted = list(job.results())
    made = bootstrap(extracted, least or LEAST, most, retrieve=retrieve)
    if least is None and made.seeds < ENOUGH_SEEDS:
        say(f"Too few tuples recur ({made.seeds:,}), so all are taught. For the paper's way, set --min-count {LEAST}.")
        made = bootstrap(extracted, 1, most, retrieve=False)
    skips.count += job.tally.broken_rows + job.tally.broken_files
    read = counted(job.tally.pairs + job.tally.texts, "pair")
    if not made.pairs:
        raise InputError(f"The {read} gave no seed. Give more{', or lower --min-count' * ((least or 1) > 1)}.")
    say(f"{read} gave {counted(made.seeds, 'seed')} and {counted(made.instances, 'instance')}.")
    shares = origins((pair.reading, triple) for pair in made.pairs for triple in pair.tuples)
    say(f"Their words stand in: {', '.join(f'{kind} ({share:.0%})' for kind, share in shares.items())}.")
    return made.pairs
