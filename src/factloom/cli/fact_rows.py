"""How the commands that print extracted facts lay them out."""

from pathlib import Path

import typer

from factloom.cli.output import Record
from factloom.records import Fact, Part, Passage, qualifier_marks

COLUMNS = list(Fact(Part(), Part(), passage=Passage("", private=True)).to_dict())
TEXTS = ["question", "answer", "text"]
_NOT_WRITTEN = (".xlsx", ".xls", ".tsv", ".parquet", ".gz", ".db", ".sqlite")


def check_ending(out: Path | None, form: str | None) -> None:
    if out and not form and out.suffix.lower() in _NOT_WRITTEN:
        raise typer.BadParameter(f"facts are not written as {out.suffix}. Use .jsonl or .csv.", param_hint="-o")


def table_row(record: Record, with_source: bool) -> Record:
    marks = qualifier_marks(record["negated"], record["hedged"], record["condition"], record["attribution"])
    return {
        "source": record["source"] if with_source else None,
        **{name: record[name] for name in ("id", "subject", "relation", "object")},
        "qualifiers": "; ".join(marks),
        "confidence": f"{record['confidence']:.2f}",
        "relevance": f"{record['relevance']:.2f}" if "relevance" in record else None,
        **{name: record.get(name) for name in TEXTS},
    }
