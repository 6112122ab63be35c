"""`factloom evaluate sample` and `judged`: precision with no gold."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from factloom.cli.evaluate.output import print_rows, spare
from factloom.cli.options import SeedOption
from factloom.cli.output import FormatOption, OutOption
from factloom.cli.terminal import counted, say
from factloom.evaluation.sampling import SIZE, draw_sample, judged_precision, read_ranking


def sample(
    facts: Annotated[
        str, typer.Argument(metavar="FACTS", help="A knowledge base, or JSON Lines from `extract --with-text`.")
    ],
    out: Annotated[Path, typer.Argument(metavar="SAMPLE", help="The new knowledge base to judge.")],
    depth: Annotated[
        list[int] | None,
        typer.Option(
            help="Draw from the N surest; may be repeated.", metavar="N", min=1, show_default="100, 1000, ... and all"
        ),
    ] = None,
    size: Annotated[int, typer.Option(help="The facts to draw at each depth.", metavar="N", min=1)] = SIZE,
    seed: SeedOption = 0,
) -> None:
    """Draw facts at random, at several depths of their ranking, to be judged in the review page."""
    drawn = draw_sample(read_ranking(facts), out, depths=depth or (), size=size, seed=seed)
    say(f"Drew {', '.join(f'{count:,} of the top {top:,}' for top, count in drawn.items())}.")
    name = shlex.quote(str(out))
    say(f"Judge them with `factloom review {name}`, then run `factloom evaluate judged {name}`.")


def judged(
    sample: Annotated[Path, typer.Argument(metavar="SAMPLE", help="What `evaluate sample` wrote.")],
    out: OutOption = None,
    form: FormatOption = None,
) -> None:
    """Give a judged sample's precision at each depth, with a 95% interval."""
    spare([sample], out)
    depths = judged_precision(sample)
    print_rows((depth._asdict() for depth in depths), form, out)
    if waiting := sum(depth.drawn - depth.judged for depth in depths):
        say(f"Not judged yet: {counted(waiting, 'draw')}. Until all are, the judged ones may not be a fair sample.")
