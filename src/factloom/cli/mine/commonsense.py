"""`factloom mine commonsense`: questions in, facts out."""

from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

import typer

from factloom.cli.fact_rows import COLUMNS, table_row
from factloom.cli.mine.run import AddToOption, EncoderOption, Run, SaveOption
from factloom.cli.options import RunOptions, SeedOption, panel
from factloom.cli.output import FormatOption, OutOption, Record, check_ending, print_records
from factloom.cli.terminal import counted

_SCORES = ["plausibility", "typicality", "salience", "support"]
_PAIRS_SHOWN = 6
_ADVICE = ' Questions such as "why do cats purr" give them: one a line, or in the column that --question-column names.'
_corroborating, _asking = panel("Corroborating"), panel("Autocomplete")


def commonsense(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE", help="A question a line, FAQs, facts or a knowledge base.")
    ] = None,
    out: OutOption = None,
    form: FormatOption = None,
    show: Annotated[Literal["facts", "groups", "statistics"], typer.Option(help="What to print.")] = "facts",
    order: Annotated[
        Literal["plausibility", "typicality", "salience"], typer.Option(help="What comes first.")
    ] = "plausibility",
    min_confidence: Annotated[float, typer.Option(metavar="P", min=0, max=1, help="The least plausibility.")] = 0,
    with_text: Annotated[bool, typer.Option("--with-text", help="Add the questions that the spans index.")] = False,
    topic: Annotated[str | None, typer.Option(metavar="NAME", help="The topic of questions that have none.")] = None,
    question_column: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="A table's column of questions.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The files' encoding, if unusual.")] = None,
    seed: SeedOption = 0,
    save: SaveOption = False,
    add_to: AddToOption = None,
    corpus: Annotated[list[Path] | None, _corroborating("Text, captions or tags. Repeat it.", "PATH")] = None,
    labels: Annotated[Path | None, _corroborating("Train on these labelled triples.", "FILE")] = None,
    semantic: Annotated[bool, _corroborating("Ask two models, downloaded once.", None, "--semantic")] = False,
    encoder: EncoderOption = None,
    language_model: Annotated[Path | None, _corroborating("As --semantic, with this model.", "DIR")] = None,
    autocomplete: Annotated[str | None, _asking("A service's address, with {query}.", "URL")] = None,
    subject: Annotated[list[str] | None, _asking("What to ask about. Repeat it.", "WORDS")] = None,
    rate: Annotated[float, _asking("The most requests a second.", "N")] = 1,
    max_requests: Annotated[int, _asking("The most requests in all.", "N", min=0)] = 500,
    cache: Annotated[Path | None, _asking("Where its answers are kept.", "DIR")] = None,
) -> None:
    """Find what why- and how-questions take for granted: "why can't penguins fly" says that they cannot."""
    from factloom import mining

    if bool(autocomplete) != bool(subject) or not (files or autocomplete):
        raise typer.BadParameter("give FILE, or --autocomplete URL together with --subject WORDS.")
    check_ending(out, form)
    reading = RunOptions(files or [], topic=topic, encoding=encoding, question_column=question_column)
    job = Run(reading, out, save, add_to, labels, *corpus or [])
    service = (
        mining.Autocomplete(autocomplete, rate=rate, most_requests=max_requests, cache=cache) if autocomplete else None
    )
    asked = (replace(one, topic=topic) for one in service.questions(subject or [])) if service else ()
    found = mining.commonsense(
        replace(job.collection, inputs=chain(files or [], asked)),
        corpora=corpus or [],
        labels=labels,
        order=order,
        min_confidence=min_confidence,
        semantic=semantic,
        encoder=encoder,
        language_model=language_model,
    )
    summary = f"{counted(len(found), 'fact')} found." + _ADVICE * (not found)
    if show == "groups":
        groups = [one.to_dict() for one in mining.groups(found, seed=seed)]
        summary += f" {counted(len(groups), 'group')}, of predicates that are said of the same pairs."
        print_records(groups, form, out=out, columns=["predicates", "pairs", "facts"], table_row=_group_row)
    elif show == "statistics":
        print_records([asdict(mining.statistics(one.normal for one in found))], form, out=out)
    else:
        columns = [*COLUMNS, *["question"] * with_text, "normalised", *_SCORES]
        print_records(
            (one.to_dict(with_text=with_text) for one in found), form, out=out, columns=columns, table_row=_belief_row
        )
    if service:
        summary += f" {counted(service.requests, 'request')} sent."
        summary += f" Prefixes left to ask: {service.unasked:,}; run it again to go on." * bool(service.unasked)
    job.finish(summary, found)


def _belief_row(record: Record) -> Record:
    return {
        **table_row(record, False),
        **{name: f"{record[name]:.2f}" for name in _SCORES[1:3]},
        "support": record["support"],
    }


def _group_row(record: Record) -> Record:
    pairs = ", ".join("-".join(pair) for pair in record["pairs"][:_PAIRS_SHOWN])
    return {"predicates": ", ".join(record["predicates"][:_PAIRS_SHOWN]), "pairs": pairs, "facts": record["facts"]}
