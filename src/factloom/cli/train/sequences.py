"""`factloom train srl` and `factloom train rnnoie`."""

from pathlib import Path
from typing import Annotated

import typer

from factloom.cli.terminal import counted, say
from factloom.cli.train.options import Epochs, Output, Seed
from factloom.cli.train.progress import training_progress
from factloom.errors import InputError, needs_extra

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_Encoder = Annotated[
    str, typer.Option(metavar="NAME", help="The pretrained BERT encoder: a Hugging Face name or a folder.")
]


def srl(
    labels: Annotated[
        list[Path],
        typer.Argument(metavar="LABELS", help="JSON Lines files: tokens and PropBank frames on each line."),
    ],
    output: Output,
    encoder: _Encoder = _ENCODER,
    epochs: Epochs = 6,
    seed: Seed = 0,
) -> None:
    """Train the role labeller behind `factloom roles` and the engines srl and openie5."""
    _train("srl", labels, output, encoder, epochs, seed)


def rnnoie(
    labels: Annotated[
        list[Path], typer.Argument(metavar="LABELS", help="Tuples in OIE2016's columns, one word a line.")
    ],
    output: Output,
    encoder: _Encoder = _ENCODER,
    epochs: Epochs = 8,
    seed: Seed = 0,
) -> None:
    """Train the BiLSTM tagger of the engine rnnoie."""
    _train("rnnoie", labels, output, encoder, epochs, seed)


def _train(engine: str, labels: list[Path], output: Path, encoder: str, epochs: int, seed: int) -> None:
    with needs_extra("train", "Training"):
        from factloom.extractors.folders import claim_folder
        from factloom.extractors.srl.inputs import MOST_WORDS
        from factloom.training.sequences import annotations, fitting, rnnoie, srl

    read, train = (annotations.read_frames, srl.train) if engine == "srl" else (annotations.read_tuples, rnnoie.train)
    every = [sentence for path in labels for sentence in read(path)]
    usable = [sentence for sentence in every if len(sentence.words) <= MOST_WORDS]
    if len(usable) < len(every):
        say(f"Left out: {counted(len(every) - len(usable), 'sentence')} of more than {MOST_WORDS} words.")
    if not (predicates := sum(len(sentence.frames) for sentence in usable)):
        raise InputError("There is nothing to learn from. Name a file whose sentences have labelled predicates.")
    claim_folder(output, engine)
    with training_progress() as on_step:
        train(usable, output, encoder, fitting.Plan(epochs, seed), on_step)
    amount = f"{counted(predicates, 'predicate')} in {counted(len(usable), 'sentence')}"
    say(f"Trained on {amount}. Use it with: --engine {engine} --model {output}")
