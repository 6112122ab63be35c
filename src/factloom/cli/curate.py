"""`factloom accept`, `reject`, `edit`, `undo`, `verdicts`, `restore` and `remove`: change what is stored."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from factloom.cli.output import FormatOption, print_records
from factloom.cli.stored import FactsArgument, KnowledgeBaseArgument, ReviewerOption, opened
from factloom.cli.terminal import counted, say

FactArgument = Annotated[int, typer.Argument(metavar="ID", help="A fact's id, as `factloom search` shows it.")]
WordsOption = Annotated[str | None, typer.Option(metavar="WORDS", help="The part's new words.")]


def accept(
    kb: KnowledgeBaseArgument,
    ids: FactsArgument,
    concrete: Annotated[bool, typer.Option("--concrete", help="Grade them as relevant and concrete.")] = False,
    reviewer: ReviewerOption = None,
) -> None:
    """Mark facts as right. Only then is a fact from a conversation exported."""
    with opened(kb) as base:
        base.accept(*ids, reviewer=reviewer, concrete=concrete)
    say(f"{counted(len(set(ids)), 'fact')} accepted.")


def reject(
    kb: KnowledgeBaseArgument,
    ids: FactsArgument,
    irrelevant: Annotated[bool, typer.Option("--irrelevant", help="They are true, but not wanted.")] = False,
    overruled: Annotated[bool, typer.Option("--overruled", help="They are out of date, or lose a conflict.")] = False,
    reviewer: ReviewerOption = None,
) -> None:
    """Mark facts as misread, or as an option says, which keeps them out of searches, conflicts and exports."""
    with opened(kb) as base:
        base.reject(*ids, reviewer=reviewer, irrelevant=irrelevant, overruled=overruled)
    say(f"{counted(len(set(ids)), 'fact')} rejected.")


def edit(
    kb: KnowledgeBaseArgument,
    fact: FactArgument,
    subject: WordsOption = None,
    relation: WordsOption = None,
    object: WordsOption = None,
    condition: WordsOption = None,
    attribution: WordsOption = None,
    negated: Annotated[
        bool | None, typer.Option("--negated/--affirmed", help="Whether the fact is denied.", show_default=False)
    ] = None,
    hedged: Annotated[
        bool | None, typer.Option("--hedged/--certain", help="Whether the speaker is unsure.", show_default=False)
    ] = None,
    reviewer: ReviewerOption = None,
) -> None:
    """Correct a fact, and accept the correction."""
    given = {"subject": subject, "relation": relation, "object": object, "condition": condition}
    changes: dict[str, Any] = {**given, "attribution": attribution, "negated": negated, "hedged": hedged}
    with opened(kb) as base:
        new = base.edit(fact, reviewer=reviewer, **{name: to for name, to in changes.items() if to is not None})
    say(f"Accepted as fact {new.id}: {new}")


def undo(kb: KnowledgeBaseArgument, fact: FactArgument, reviewer: ReviewerOption = None) -> None:
    """Take back a fact's last verdict."""
    with opened(kb) as base:
        old = base.undo(fact, reviewer=reviewer)
    say(f"Fact {old.id} is now {old.verdict}: {old}")


def verdicts(
    kb: KnowledgeBaseArgument,
    fact: Annotated[int | None, typer.Argument(metavar="ID", help="Only this fact's.")] = None,
    form: FormatOption = None,
) -> None:
    """Print the log of verdicts."""
    from factloom.kb.wording import sentence

    with opened(kb) as base:
        entries = ({**asdict(one), "statement": sentence(one.statement)} for one in base.verdicts(fact))
        print_records(
            entries, form, table_row=lambda entry: {**entry, "at": entry["at"][:19], "undone": entry["undone"] or None}
        )


def restore(
    kb: KnowledgeBaseArgument,
    ids: Annotated[list[int] | None, typer.Argument(metavar="ID", help="As `search --retired` shows them.")] = None,
    source: Annotated[str | None, typer.Option(metavar="NAME", help="All that this source lost last.")] = None,
) -> None:
    """Bring back facts that were retired when their rows were edited or deleted."""
    if not ids and source is None:
        raise typer.BadParameter("give the facts' ids, or --source.")
    with opened(kb) as base:
        say(f"{counted(base.restore(*ids or [], source=source), 'fact')} restored.")


def remove(
    kb: KnowledgeBaseArgument,
    source: Annotated[str | None, typer.Option(metavar="NAME", help="A source's name, or its file's path.")] = None,
    topic: Annotated[
        str | None, typer.Option(metavar="NAME", help="A topic; with --source, only its rows there.")
    ] = None,
) -> None:
    """Erase a source or a topic with its text, facts and verdicts. This cannot be undone."""
    if source is None and topic is None:
        raise typer.BadParameter("give --source NAME or --topic NAME.")
    with opened(kb) as base:
        removal = base.remove(source=source, topic=topic)
    say(f"{counted(removal.rows, 'row')} and {counted(removal.facts, 'fact')} erased.")
