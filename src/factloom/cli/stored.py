"""What the commands on a knowledge base share: their arguments, and the look of a stored fact in a table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from factloom.cli.output import Record
from factloom.kb.records import Grade, Standing, citation

if TYPE_CHECKING:
    from factloom.kb.knowledge_base import KnowledgeBase

_PLACES_SHOWN = 2

KnowledgeBaseArgument = Annotated[Path, typer.Argument(metavar="KB", help="The knowledge base's file.")]
FactsArgument = Annotated[list[int], typer.Argument(metavar="ID", help="Ids, as `factloom search` shows them.")]
TopicOption = Annotated[str | None, typer.Option(metavar="NAME", help="Only this topic.")]
VerdictOption = Annotated[Standing | None, typer.Option(help="Only facts with this verdict.")]
GradeOption = Annotated[Grade | None, typer.Option(help="Only facts with this grade.")]
ConfidenceOption = Annotated[
    float | None, typer.Option(metavar="P", min=0, max=1, help="Only facts at least this sure.")
]
TextOption = Annotated[bool, typer.Option("--with-text", help="Add the passages to the evidence.")]
ReviewerOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Whose verdict it is.", show_default="your login name")
]


def opened(path: Path, *, create: bool = False) -> "KnowledgeBase":
    from factloom.kb.knowledge_base import KnowledgeBase

    return KnowledgeBase(path, create=create)


def table_row(fact: Record) -> Record:
    marks = [name for name in ("disputed", "private", "retired") if fact[name]]
    marks += [fact["verdict"]] * (fact["verdict"] != "unreviewed")
    marks += [fact["grade"]] * (fact["grade"] in ("irrelevant", "concrete", "overruled"))
    evidence = [one for one in fact["evidence"] if fact["retired"] or not one["retired"]]
    places = list(dict.fromkeys(map(citation, evidence)))
    more = f"; {len(places) - _PLACES_SHOWN:,} more" * (len(places) > _PLACES_SHOWN)
    return {
        "id": fact["id"],
        "topic": fact["topic"],
        "fact": fact["sentence"],
        "marks": ", ".join(marks),
        "support": fact["support"],
        "latest": (fact["latest"] or "")[:10],
        "confidence": f"{fact['confidence']:.2f}",
        "evidence": "; ".join(places[:_PLACES_SHOWN]) + more,
    }
