"""`factloom evaluate labels`: score a classifier on a finite population."""

from typing import Annotated, Literal

import typer

from factloom.cli.evaluate.output import ReportOption, print_rows, spare, told_apart
from factloom.cli.options import SeedOption
from factloom.cli.output import FormatOption, OutOption
from factloom.evaluation import LabelTables, label_baseline, read_labels, score_labels, write_report


def labels(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="The whole population, with the columns id and label.")],
    predicted: Annotated[
        list[str] | None,
        typer.Argument(metavar="PREDICTED", help="Other labellings; for ROC with score or score:LABEL."),
    ] = None,
    negative: Annotated[
        str | None, typer.Option(help='The label for "none of these". It stays out of the averages.', metavar="LABEL")
    ] = None,
    baseline: Annotated[
        list[str] | None, typer.Option(help="Add a row; may be repeated: random, frequent.", metavar="NAME")
    ] = None,
    show: Annotated[
        Literal["scores", "labels", "confusion", "roc"],
        typer.Option(help="What to print: scores; labels (each one's rates and AUC); confusion; roc.", metavar="TABLE"),
    ] = "scores",
    seed: SeedOption = 0,
    report: ReportOption = None,
    out: OutOption = None,
    form: FormatOption = None,
) -> None:
    """Score labels for a fixed list of things, or the agreement of two labellings."""
    if not predicted and not baseline:
        raise typer.BadParameter("Name a file of predictions, or a --baseline.")
    spare([gold, *(predicted or ())], report, out)
    truth, negative = read_labels(gold).labels, negative and negative.lower()
    results = told_apart([score_labels(truth, path, negative) for path in predicted or ()], predicted or [])
    tables = LabelTables(results + [label_baseline(truth, name, negative, seed=seed) for name in baseline or ()])
    print_rows(getattr(tables, show)(), form, out)
    if report:
        write_report(tables, report)
