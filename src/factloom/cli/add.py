"""`factloom add` and `factloom load`: fill a knowledge base."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from factloom.cli.job import Job, reading_notes
from factloom.cli.options import RunOptions, with_run_options
from factloom.cli.stored import KnowledgeBaseArgument, ReviewerOption, opened
from factloom.cli.terminal import Skips, counted, exit_if_skipped, say
from factloom.readers.files import NO_TOPIC
from factloom.readers.options import Tally

if TYPE_CHECKING:
    from factloom.kb.records import Change

_SOURCES_SHOWN = 10

SourceOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Treat the input as the source of this name, whatever its path.")
]
ReplaceOption = Annotated[bool, typer.Option("--replace", help="Retire all stored rows that the source no longer has.")]
AppendOption = Annotated[bool, typer.Option("--append", help="Keep the stored rows that the source no longer has.")]


@with_run_options
def add(
    kb: KnowledgeBaseArgument,
    run: RunOptions,
    source: SourceOption = None,
    replace: ReplaceOption = False,
    append: AppendOption = False,
) -> None:
    """Extract facts from what is new in the files, and merge them into a knowledge base."""
    _check_policy(replace, append)
    options = asdict(run)
    with Job(run) as job, opened(kb, create=True) as base:
        options |= {"on_error": job.report, "tally": job.tally, "runner": job.results}
        changes = base.add(options.pop("files"), source=source, replace=replace, append=append, **options)
    if all(change.unchanged for change in changes) and not job.tally.broken_files:
        say("\n".join(summary(changes)))
        return
    job.finish(*_name_topics(job.tally, changes), *summary(changes))


def load(
    kb: KnowledgeBaseArgument,
    file: Annotated[str, typer.Argument(metavar="FILE", help="CSV or JSON Lines with subject, relation and object.")],
    topic: Annotated[str | None, typer.Option(metavar="NAME", help="The topic of rows that name none.")] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Accept the facts that have no verdict yet.")] = False,
    reviewer: ReviewerOption = None,
    source: SourceOption = None,
    replace: ReplaceOption = False,
    append: AppendOption = False,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="If not UTF-8, UTF-16 or cp1252.")] = None,
) -> None:
    """Store the facts that you already have, with no extraction."""
    _check_policy(replace, append)
    tally = Tally()
    with opened(kb, create=True) as base:
        change = base.load(
            file, topic=topic, source=source, replace=replace, append=append, accept=accept, reviewer=reviewer,
            encoding=encoding, on_error=Skips(), tally=tally,
        )  # fmt: skip
    warnings = _name_topics(tally, [change])
    skipped = [f"{counted(tally.broken_rows, 'row')} skipped."] * bool(tally.broken_rows)
    say("\n".join([*reading_notes(tally), *warnings, *skipped, *summary([change])]))
    exit_if_skipped(tally.broken_rows)


def _check_policy(replace: bool, append: bool) -> None:
    if replace and append:
        raise typer.BadParameter("give --replace or --append, not both.")


def _name_topics(tally: Tally, changes: "Sequence[Change]") -> list[str]:
    """Put the files' names in the tally, where rows took their topic from them. Gives a warning if others had one."""
    if not (count := tally.topics.pop(NO_TOPIC, 0)):
        return []
    names, mixed = {change.named_topic for change in changes if change.named_topic}, bool(tally.topics)
    tally.topics[f"the file's name, {names.pop()!r}" if len(names) == 1 else "the files' names"] = count
    return [
        f"Warning: {counted(count, 'row')} with no topic, whose facts merge and conflict as if about one thing. "
        "If they are not, fill in their topics and add them again."
    ] * mixed


def summary(changes: "Sequence[Change]") -> Iterator[str]:
    def total(name: str) -> int:
        return sum(getattr(change, name) for change in changes)

    same = [change.source for change in changes if change.unchanged]
    if same:
        yield f"Unchanged: {', '.join(same) if len(same) <= _SOURCES_SHOWN else counted(len(same), 'source')}."
    if len(same) < len(changes):
        yield (
            f"Stored: {counted(total('rows_added'), 'row')} added, {total('rows_known'):,} already known; "
            f"{counted(total('facts_added'), 'new fact')}."
        )
    if total("rows_retired"):
        yield (
            f"Retired: {counted(total('rows_retired'), 'edited or deleted row')}, "
            f"{counted(total('facts_retired'), 'fact')}. See `factloom search --retired` and `factloom restore`."
        )
    if total("to_recheck"):
        facts = counted(total("to_recheck"), "accepted fact")
        yield f"Back to review: {facts} with no evidence left. See `factloom search --verdict recheck`."
    if total("rows_held"):
        rows = counted(total("rows_held"), "missing row")
        yield f"Not retired: {rows}, until the broken rows are mended or you give --replace."
