"""`factloom mine synonyms`, `taxonomy` and `negatives`."""

import json
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from factloom.cli.mine.run import AddToOption, EncoderOption, Run, SaveOption
from factloom.cli.options import RunOptions, with_run_options
from factloom.cli.output import FormatOption, OutOption, Record, check_ending, print_records
from factloom.cli.terminal import counted
from factloom.writing import replacing

if TYPE_CHECKING:
    from factloom.kb.proposals import Kind
    from factloom.mining import Taxonomy


@with_run_options
def synonyms(
    run: RunOptions,
    out: OutOption = None,
    form: FormatOption = None,
    kind: Annotated[Literal["entity", "relation"] | None, typer.Option(help="Only this kind.")] = None,
    threshold: Annotated[float, typer.Option(metavar="P", min=0, max=1, help="The least probability.")] = 0.5,
    semantic: Annotated[bool, typer.Option("--semantic", help="Compare meanings too. Downloads a model once.")] = False,
    encoder: EncoderOption = None,
    save: SaveOption = False,
    add_to: AddToOption = None,
) -> None:
    """Find phrases that name one entity or one relation, in a knowledge base, files of facts or texts."""
    from factloom import mining

    check_ending(out, form)
    job = Run(run, out, save, add_to)
    found = mining.synonyms(job.collection, kind=kind, threshold=threshold, semantic=semantic, encoder=encoder)
    columns = [field.name for field in fields(mining.Synonym)]
    print_records((one.to_dict() for one in found), form, out=out, columns=columns, table_row=_briefly)
    kinds: list[Kind] = [kind] if kind else ["entity", "relation"]
    job.finish(f"{counted(len(found), 'synonym')} found.", found, *kinds)


@with_run_options
def taxonomy(
    run: RunOptions,
    out: OutOption = None,
    form: FormatOption = None,
    min_support: Annotated[int, typer.Option(metavar="N", min=2, help="The fewest pairs of entities.")] = 3,
    threshold: Annotated[float, typer.Option(metavar="P", min=0, max=1, help="The least inclusion.")] = 0.2,
    save: SaveOption = False,
    add_to: AddToOption = None,
) -> None:
    """Arrange the patterns between entities in a taxonomy. An OUT in .html is a page, and one in .json the whole."""
    from factloom import mining

    check_ending(out, form)
    job = Run(run, out, save, add_to)
    found = mining.taxonomy(job.collection, min_support=min_support, threshold=threshold)
    ending = out.suffix.lower() if out and not form else ""
    if out and ending in (".html", ".htm"):
        mining.write_page(found, out)
    elif out and ending == ".json":
        with replacing(out) as draft:
            draft.write_text(json.dumps(found.to_dict()) + "\n", encoding="utf-8")
    else:
        columns = ["id", "patterns", "support", "implies", "evidence"]
        print_records(_synsets(found), form, out=out, columns=columns, table_row=_briefly)
    summary = f"{counted(len(found.synsets), 'synset')} and {counted(len(found.subsumptions), 'subsumption')} found."
    advice = f" A pattern must stand between {min_support} different pairs of entities." * (not found.synsets)
    job.finish(summary + advice, found, "subsumption")


def _synsets(found: "Taxonomy") -> list[Record]:
    implied: list[list[str]] = [[] for _ in found.synsets]
    for one in found.subsumptions:
        implied[one.specific].append(found.synsets[one.general].patterns[0])
    return [
        {"id": one.id, "patterns": one.patterns, "support": one.support, "implies": above, "evidence": one.evidence}
        for one, above in zip(found.synsets, implied, strict=True)
    ]


@with_run_options
def negatives(
    run: RunOptions,
    out: OutOption = None,
    form: FormatOption = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="At most this many for each topic.")] = 5,
    peers: Annotated[int, typer.Option(metavar="N", min=0, help="Compare with so many topics; 0 is all.")] = 20,
    threshold: Annotated[float, typer.Option(metavar="P", min=0, max=1, help="The least share of the peers.")] = 0.1,
    by: Annotated[Literal["topic", "subject"], typer.Option(help="What is compared with its peers.")] = "topic",
    save: SaveOption = False,
    add_to: AddToOption = None,
) -> None:
    """List what each topic's peers have and it is silent on: the questions still to answer. --topic picks one."""
    from factloom import mining

    check_ending(out, form)
    job = Run(run, out, save, add_to)
    everyone = replace(job.collection, options=replace(job.collection.options, topic=None))
    found = mining.negatives(everyone, top=top, peers=peers or None, threshold=threshold, by=by, only=run.topic)
    columns = ["inferred", *(field.name for field in fields(mining.Negative) if field.repr)]
    print_records((one.to_dict() for one in found), form, out=out, columns=columns, table_row=_asking)
    job.finish(f"{counted(len(found), 'negative')} inferred. None of them is a stated denial.", found, "negative")


def _asking(record: Record) -> Record:
    peers = f"{record['peers_with']} of {record['peers']}"
    return {
        "topic": record["topic"],
        "unanswered": record["question"],
        "peers": peers,
        "such as": record["evidence"][0],
    }


def _briefly(record: Record) -> Record:
    shown = {**record, "cluster": None, "evidence": record["evidence"][:2]}
    return {name: "; ".join(value) if isinstance(value, list | tuple) else value for name, value in shown.items()}
