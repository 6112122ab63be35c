"""How the commands that print extracted facts lay them out."""

from factloom.cli.output import Record
from factloom.records import Fact, Part, Passage, qualifier_marks

COLUMNS = list(Fact(Part(), Part(), passage=Passage("", private=True)).to_dict())
TEXTS = ["question", "answer", "text"]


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
