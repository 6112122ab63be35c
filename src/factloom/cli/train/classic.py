"""`factloom train reverb`, `textrunner`, `ollie` and `minie`: the engines that learn from plain text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from factloom.cli.terminal import Skips, counted, exit_if_skipped, say
from factloom.cli.train.options import Output

if TYPE_CHECKING:
    from factloom.evaluation.carb import CaRB
    from factloom.training.classic.corpus import Corpus

Files = Annotated[list[str], typer.Argument(metavar="FILE", help="English prose, in any form that `extract` reads.")]
Lines = Annotated[bool, typer.Option("--lines", help="Read one passage of prose a line.")]
Labels = Annotated[
    Path | None,
    typer.Option(
        help="Fit the confidence to these tuples: sentence, relation and arguments, with tabs between.",
        show_default="keep the shipped confidence",
        metavar="FILE",
    ),
]


def reverb(
    files: Files,
    output: Output,
    labels: Labels = None,
    min_count: Annotated[
        int, typer.Option(min=1, metavar="N", help="The pairs of arguments that a long relation needs.")
    ] = 3,
    lines: Lines = False,
) -> None:
    """Learn ReVerb's relation phrases from text, and its confidence from labels."""
    from factloom.training.classic.reverb import train_reverb

    gold = _gold(labels)
    with _training("reverb", files, output, lines) as corpus:
        card = train_reverb(corpus, gold, min_count)
        card.write(output)
        say(f"Learned {counted(len(card.table('relations')), 'long relation')}.")


def textrunner(files: Files, output: Output, lines: Lines = False) -> None:
    """Train TextRunner's CRF on the first 15,000 sentences of the text, which the parser labels."""
    from factloom.training.classic.textrunner import train_textrunner

    with _training("textrunner", files, output, lines) as corpus:
        say(f"Learned from {counted(train_textrunner(corpus, output), 'related pair')}.")


def ollie(
    files: Files,
    output: Output,
    labels: Labels = None,
    model: Annotated[
        Path | None,
        typer.Option(help="The reverb model that gives the seeds.", show_default="the shipped one", metavar="DIR"),
    ] = None,
    min_count: Annotated[int, typer.Option(min=1, metavar="N", help="The sentences that a pattern needs.")] = 3,
    lines: Lines = False,
) -> None:
    """Learn OLLIE's patterns from ReVerb's confident tuples in the text, and its confidence from labels."""
    from factloom.extractors.syntax.folder import Card
    from factloom.training.classic.ollie import train_ollie

    gold, seed_model = _gold(labels), Card.read("reverb", model)
    with _training("ollie", files, output, lines) as corpus:
        card = train_ollie(corpus, seed_model, gold, min_count)
        card.write(output)
        say(f"Learned {counted(len(card.table('patterns')), 'pattern')}.")


def minie(
    files: Files,
    output: Output,
    min_count: Annotated[
        int, typer.Option(min=1, metavar="N", help="How often an adjective must stand with its noun.")
    ] = 10,
    lines: Lines = False,
) -> None:
    """Count the phrases, such as "high school", that MinIE's dictionary mode must keep whole."""
    from factloom.training.classic.minie import train_minie

    with _training("minie-dictionary", files, output, lines) as corpus:
        card = train_minie(corpus, min_count)
        card.write(output)
        say(f"Learned {counted(len(card.table('collocations')), 'phrase')}.")


def _gold(labels: Path | None) -> "CaRB | None":
    from factloom.evaluation.carb import CaRB

    return CaRB(labels) if labels else None


@contextmanager
def _training(engine: str, files: list[str], output: Path, lines: bool) -> Iterator["Corpus"]:
    """Gives the parsed text, having checked first what could fail after the long work."""
    from factloom.extractors.folders import claim_folder
    from factloom.readers.files import read
    from factloom.training.classic.corpus import Corpus

    skips = Skips()
    passages = read(files, on_error=skips, lines=lines)
    claim_folder(output, engine.partition("-")[0])
    say("Parsing the text.")
    yield Corpus(passage.text for passage in passages)
    say(f"{counted(skips.count, 'row')} skipped. Use it with: --engine {engine} --model {output}")
    exit_if_skipped(skips.count)
