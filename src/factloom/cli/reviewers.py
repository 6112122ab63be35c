"""`factloom reviewers`: redundancy, test questions and agreement."""

from dataclasses import asdict
from typing import Annotated

import typer

from factloom.cli.output import FormatOption, Record, print_records
from factloom.cli.stored import FactsArgument, KnowledgeBaseArgument, ReviewerOption, opened, table_row
from factloom.cli.terminal import counted, say
from factloom.kb.records import COLUMNS, Grade

app = typer.Typer(help="Have several people judge each fact, and measure them.", no_args_is_help=True)


@app.command("set")
def configure(
    kb: KnowledgeBaseArgument,
    redundancy: Annotated[int | None, typer.Option(metavar="N", min=1, help="The votes that settle a fact.")] = None,
    min_accuracy: Annotated[
        float | None,
        typer.Option(metavar="P", min=0, max=1, help="On test questions, for a reviewer's votes to count."),
    ] = None,
) -> None:
    """Choose how many reviewers judge each fact, and whom to trust. With no option, show the choices."""
    given = {"redundancy": redundancy, "min_accuracy": min_accuracy}
    with opened(kb) as base:
        changes = {name: value for name, value in given.items() if value is not None}
        chosen = base.review.configure(**changes) if changes else base.review.settings()
    say(
        f"A fact needs {counted(chosen.redundancy, 'vote')}, "
        f"from reviewers who get at least {chosen.min_accuracy:.0%} of the test questions right."
    )


@app.command("list")
def list_reviewers(kb: KnowledgeBaseArgument, form: FormatOption = None) -> None:
    """List the reviewers, with their accuracy on the test questions and their votes' weight."""
    with opened(kb) as base:
        print_records(map(asdict, base.review.reviewers()), form, table_row=_rounded)


@app.command()
def agreement(kb: KnowledgeBaseArgument, form: FormatOption = None) -> None:
    """Give Krippendorff's alpha, on accepting or rejecting and on the grades."""
    with opened(kb) as base:
        found = base.review.agreement()
    print_records([asdict(found)], form, table_row=_rounded)
    if not found.facts:
        say("No fact has been judged by two reviewers. See `factloom reviewers set --redundancy`.")


@app.command()
def votes(kb: KnowledgeBaseArgument, form: FormatOption = None) -> None:
    """List the facts that several have judged, with their votes, the outcome and its share of the weight."""
    with opened(kb) as base:
        records = (
            {name: getattr(poll.fact, name) for name in ("id", "topic", "sentence", "verdict", "grade")}
            | {"consensus": poll.consensus, "votes": poll.votes}
            for poll in base.review.polls()
        )
        print_records(records, form, table_row=_rounded)


@app.command()
def tests(kb: KnowledgeBaseArgument, form: FormatOption = None) -> None:
    """List the test questions."""
    with opened(kb) as base:
        print_records((fact.to_dict() for fact in base.review.tests()), form, columns=COLUMNS, table_row=table_row)


@app.command("add-tests")
def add_tests(
    kb: KnowledgeBaseArgument,
    ids: FactsArgument,
    grade: Annotated[Grade | None, typer.Option(help="The right answer.", show_default="each fact's own")] = None,
    reviewer: ReviewerOption = None,
) -> None:
    """Make facts test questions, which are slipped into every other reviewer's queue."""
    with opened(kb) as base:
        base.review.set_tests(*ids, grade=grade, reviewer=reviewer)
    say(f"{counted(len(set(ids)), 'test question')} set.")


@app.command("drop-tests")
def drop_tests(kb: KnowledgeBaseArgument, ids: FactsArgument) -> None:
    """Stop using facts as test questions. The answers to them no longer count."""
    with opened(kb) as base:
        say(f"{counted(base.review.drop_tests(*ids), 'test question')} dropped.")


def _rounded(record: Record) -> Record:
    return {name: f"{value:.2f}" if isinstance(value, float) else value for name, value in record.items()}
