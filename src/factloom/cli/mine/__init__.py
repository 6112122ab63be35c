"""`factloom mine`: synonyms, a taxonomy, commonsense and negatives, and the review of what they propose."""

import typer

from factloom.cli.groups import lazy_group

_COMMANDS = {
    "Mining": {
        **{name: f"mine.miners:{name}" for name in ("synonyms", "taxonomy", "negatives")},
        "commonsense": "mine.commonsense:commonsense",
    },
    "Reviewing": {name: f"mine.proposals:{name}" for name in ("proposals", "accept", "reject", "undo")},
}

app = typer.Typer(
    cls=lazy_group(_COMMANDS),
    no_args_is_help=True,
    help="Mine a collection for synonyms, a taxonomy of relations, commonsense, and what it leaves unsaid.",
)
