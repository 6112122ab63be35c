"""`factloom mine proposals`, `accept`, `reject` and `undo`: review what the miners have stored."""

from typing import Annotated, Literal

import typer

from factloom.cli.output import FormatOption, Record, print_records
from factloom.cli.stored import KnowledgeBaseArgument, ReviewerOption, opened
from factloom.cli.terminal import counted, say

IdsArgument = Annotated[list[int], typer.Argument(metavar="ID", help="As `factloom mine proposals` shows them.")]
_COLUMNS = ("id", "summary", "kind", "first", "second", "confidence", "reason", "evidence", "verdict", "reviewer", "at")


def proposals(
    kb: KnowledgeBaseArgument,
    kind: Annotated[
        Literal["entity", "relation", "subsumption", "negative"] | None, typer.Option(help="Only this kind.")
    ] = None,
    verdict: Annotated[
        Literal["unreviewed", "accepted", "rejected"] | None, typer.Option(help="Only those with this verdict.")
    ] = None,
    min_confidence: Annotated[
        float, typer.Option(metavar="P", min=0, max=1, help="Only those at least this sure.")
    ] = 0,
    form: FormatOption = None,
) -> None:
    """List the stored proposals, with their evidence."""
    with opened(kb) as base:
        found = base.proposals.find(kind=kind, verdict=verdict, min_confidence=min_confidence)
        print_records((one.to_dict() for one in found), form, columns=_COLUMNS, table_row=_table_row)


def _table_row(record: Record) -> Record:
    shown = {"id": record["id"], "proposal": record["summary"], "confidence": f"{record['confidence']:.2f}"}
    verdict = None if record["verdict"] == "unreviewed" else record["verdict"]
    return {**shown, "verdict": verdict, "evidence": "; ".join(record["evidence"][:2])}


def accept(kb: KnowledgeBaseArgument, ids: IdsArgument, reviewer: ReviewerOption = None) -> None:
    """Accept proposals. A synonym merges facts, a subsumption widens searches, and a negative is only marked."""
    with opened(kb) as base:
        say(f"{counted(len(base.proposals.accept(*ids, reviewer=reviewer)), 'proposal')} accepted.")


def reject(kb: KnowledgeBaseArgument, ids: IdsArgument, reviewer: ReviewerOption = None) -> None:
    """Reject proposals, which are then not made again."""
    with opened(kb) as base:
        say(f"{counted(len(base.proposals.reject(*ids, reviewer=reviewer)), 'proposal')} rejected.")


def undo(kb: KnowledgeBaseArgument, ids: IdsArgument) -> None:
    """Take back the verdicts on proposals. Facts that a synonym had merged part again."""
    with opened(kb) as base:
        say(f"{counted(len(base.proposals.undo(*ids)), 'verdict')} undone.")
