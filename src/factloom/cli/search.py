"""`factloom search`, `conflicts`, `topics`, `sources` and `export`: read a knowledge base."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from factloom.cli import stored
from factloom.cli.output import Format, FormatOption, Record, print_records
from factloom.cli.stored import KnowledgeBaseArgument, opened, table_row
from factloom.cli.terminal import counted, say
from factloom.kb.records import COLUMNS

_FOUND = 10
_OPTION = re.compile(r"--[a-z][\w-]*(?:=.*)?|-[a-z]")
_PROGRESS_SECONDS = 10


def _limit(default: str) -> Any:
    return typer.Option(metavar="N", min=1, max=sys.maxsize, help="At most this many.", show_default=default)


def search(
    kb: KnowledgeBaseArgument,
    text: Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="Words or a question.")] = None,
    topic: stored.TopicOption = None,
    verdict: stored.VerdictOption = None,
    grade: stored.GradeOption = None,
    min_confidence: stored.ConfidenceOption = None,
    retired: Annotated[bool, typer.Option("--retired", help="Only facts whose rows were edited or deleted.")] = False,
    limit: Annotated[int | None, _limit(f"{_FOUND}; all with no TEXT")] = None,
    semantic: Annotated[bool, typer.Option("--semantic", help="Match by meaning. Downloads a model once.")] = False,
    encoder: Annotated[Path | None, typer.Option(metavar="DIR", help="Match by meaning, with this model.")] = None,
    form: FormatOption = None,
    with_text: stored.TextOption = False,
) -> None:
    """Find facts by words or by a whole question. With no TEXT, list every fact."""
    # A query may begin with a dash, so unknown options arrive here as text.
    if "--" not in sys.argv and (unknown := next(filter(_OPTION.fullmatch, text or []), None)):
        raise typer.BadParameter(f"there is no option {unknown}. To search for it, put -- before it.")
    query = " ".join(text or []).strip()
    filters: dict[str, Any] = {"topic": topic, "verdict": verdict, "grade": grade}
    filters |= {"min_confidence": min_confidence, "retired": retired}
    with opened(kb) as base:
        if query:
            meaning: dict[str, Any] = {"semantic": semantic, "encoder": encoder, "on_progress": _embedding_notice()}
            facts = iter(base.search(query, limit=limit or _FOUND, **meaning, **filters))
        else:
            facts = islice(base.facts(**filters), limit)
        first = list(islice(facts, 1))
        records = (fact.to_dict(with_text=with_text) for part in (first, facts) for fact in part)
        print_records(records, form, columns=COLUMNS, table_row=table_row)
    if not first:
        say(
            "No facts found." + " --semantic also finds other words for it." * bool(query and not (semantic or encoder))
        )


def conflicts(
    kb: KnowledgeBaseArgument,
    topic: stored.TopicOption = None,
    min_confidence: stored.ConfidenceOption = None,
    limit: Annotated[int | None, _limit("all")] = None,
    form: FormatOption = None,
    with_text: stored.TextOption = False,
) -> None:
    """Show the facts that contradict each other, with each side's support, latest date and evidence."""
    form = form or (Format.TABLE if sys.stdout.isatty() else Format.JSONL)
    count = 0

    def records() -> Iterator[Record]:
        nonlocal count
        for conflict in islice(base.conflicts(topic=topic, min_confidence=min_confidence), limit):
            count += 1
            record = conflict.to_dict(with_text=with_text)
            sides = ({"conflict": count, "kind": conflict.kind, **side} for side in record["sides"])
            yield from [record] if form is Format.JSONL else sides

    with opened(kb) as base:
        print_records(
            records(),
            form,
            columns=["conflict", "kind", *COLUMNS],
            table_row=lambda side: {"conflict": side["conflict"], **table_row({**side, "disputed": False})},
        )
    shown = f"{'The surest ' * (count == limit)}{counted(count, 'conflict')}."
    say(shown + " To settle one, give the losing side's id to `factloom reject --overruled`." * bool(count))


def topics(kb: KnowledgeBaseArgument, form: FormatOption = None) -> None:
    """List the topics, with their numbers of facts."""
    with opened(kb) as base:
        print_records(({"topic": name, "facts": count} for name, count in base.topics().items()), form)


def sources(kb: KnowledgeBaseArgument, form: FormatOption = None) -> None:
    """List the sources, with their numbers of rows."""
    with opened(kb) as base:
        print_records(map(asdict, base.sources()), form, table_row=lambda row: {**row, "added": row["added"][:10]})


def export(
    kb: KnowledgeBaseArgument,
    out: Annotated[
        Path,
        typer.Argument(metavar="OUT", help="Ends in .jsonl, .csv, .xlsx, .parquet, .ttl, .graphml, .neo4j or .html."),
    ],
    topic: stored.TopicOption = None,
    verdict: stored.VerdictOption = None,
    min_confidence: stored.ConfidenceOption = None,
    with_text: stored.TextOption = False,
) -> None:
    """Write the facts as a table, a graph or a web page. The ending of OUT chooses the format."""
    with opened(kb) as base:
        done = base.export(out, with_text=with_text, topic=topic, verdict=verdict, min_confidence=min_confidence)
    say(f"{counted(done.facts, 'fact')} written to {out}.")
    if done.withheld:
        say(f"Withheld until someone accepts them: {counted(done.withheld, 'fact')} from conversations.")


def _embedding_notice() -> Callable[[int], None]:
    due = time.monotonic() + _PROGRESS_SECONDS / 5

    def notice(left: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            say(f"Embedding, once: {counted(left, 'fact')} to go.")
            due = time.monotonic() + _PROGRESS_SECONDS

    return notice
