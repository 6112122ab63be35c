"""`factloom relevance`: train or choose the ranker."""

from typing import Annotated, Literal

import typer

from factloom.api import learn_relevance
from factloom.cli.options import SeedOption
from factloom.cli.stored import KnowledgeBaseArgument, opened
from factloom.cli.terminal import counted, say


def relevance(
    kb: KnowledgeBaseArgument,
    ranker: Annotated[
        Literal["light", "transe", "hole", "confidence"] | None,
        typer.Option(help="Use this one from now on.", show_default="the one in use; at first, light"),
    ] = None,
    seed: SeedOption = 0,
) -> None:
    """Learn from the verdicts which facts are wanted, and put the review queue in that order."""
    with opened(kb) as base:
        scored, name = learn_relevance(base, ranker, seed=seed), base.review.settings().ranker
        if name == "confidence":
            say("The queue is in the order of confidence alone.")
        elif not scored and base.review.ranker() is None:
            say(f"The ranker is {name}, but there are no verdicts to learn from yet. Give some with `factloom review`.")
        else:
            say(f"The ranker is {name}. It has put {counted(scored, 'waiting fact')} in order.")
