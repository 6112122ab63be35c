"""`factloom extract`: files in, facts out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from factloom.api import ranking_by
from factloom.cli.fact_rows import COLUMNS, TEXTS, table_row
from factloom.cli.job import Job
from factloom.cli.options import RunOptions, with_run_options
from factloom.cli.output import FormatOption, OutOption, Record, check_ending, print_records, protect_inputs
from factloom.records import Fact


@with_run_options
def extract(
    run: RunOptions,
    out: OutOption = None,
    form: FormatOption = None,
    with_text: Annotated[bool, typer.Option("--with-text", help="Add the texts that the spans index.")] = False,
    kb: Annotated[
        Path | None,
        typer.Option("--kb", metavar="KB", help="Rank each pair's facts by this knowledge base's verdicts."),
    ] = None,
    top: Annotated[int | None, typer.Option(metavar="N", min=1, help="Keep each pair's best N facts.")] = None,
) -> None:
    """Extract facts from FAQs, product Q&A, support conversations or prose."""
    check_ending(out, form)
    rank = ranking_by(kb) if kb else None

    def ranked(facts: list[Fact]) -> list[Record]:
        if rank:
            return [
                fact.to_dict(with_text=with_text) | {"relevance": float(f"{relevance:.4g}"), "score": round(score, 4)}
                for fact, relevance, score in rank(facts)
            ]
        best = sorted(facts, key=lambda fact: -fact.confidence) if top else facts
        return [fact.to_dict(with_text=with_text) for fact in best]

    with Job(run, progress=out is not None or not sys.stdout.isatty()) as job:
        if out:
            protect_inputs(out, [*job.inputs, *([kb] if kb else [])])
        records = (record for _, facts in job.results() for record in ranked(facts)[:top])
        several = len(job.inputs) > 1
        columns = COLUMNS + TEXTS * with_text + ["relevance", "score"] * bool(kb)
        print_records(records, form, out=out, columns=columns, table_row=lambda record: table_row(record, several))
    job.finish()
