"""Read gold and predictions."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from factloom.evaluation.tuples import Triple
from factloom.readers.source import Source, Unreadable
from factloom.records import PARTS, Fact, Part, Passage, Span

_QUOTED = re.compile(r'"(?=\S)((?:[^"]|"")*+)"')
_HEADINGS = ("sentence", "sentences", "sent", "text", "id", "sent_id")
_OTHER_FORM = re.compile(r"\[|source,id,")
_FACT_KEYS = "Each line needs `subject` and `relation`, as `factloom extract` writes them."


def tabbed_rows(source: Source, *columns: str) -> Iterator[tuple[int, list[str]]]:
    """Each line's cells, as the benchmarks write them. It has at least these `columns`. A header is passed over."""
    rows = ((number, line.strip()) for number, line in enumerate(source.lines(), 1) if line.strip())
    for place, (number, line) in enumerate(rows):
        cells = list(map(_unquoted, line.split("\t")))
        if len(cells) < len(columns):
            if _OTHER_FORM.match(line):
                raise Unreadable("this is CSV or a JSON array. Give JSON Lines (--format jsonl), or cells with tabs.")
            raise source.refusal(f"it has too few cells. Write {', '.join(columns)}, ... with tabs between.", number)
        if place or cells[0].lower() not in _HEADINGS:
            yield number, cells


def _unquoted(cell: str) -> str:
    """The benchmarks quote nothing, but a spreadsheet that saves their files quotes cells with a comma or a quote."""
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted and ("," in quoted[1] or '"' in quoted[1]) else cell


def plain_fact(passage: Passage, relation: str, arguments: list[str], confidence: float = 1.0) -> Fact:
    """A tuple of another system."""
    return Fact(*map(Part, Triple.of(relation, arguments)), passage=passage, confidence=confidence)


def number_of(value: object, name: str = "confidence") -> float:
    try:
        if math.isfinite(number := float(str(value).replace(",", "."))):
            return number
    except ValueError:
        pass
    raise Unreadable(f"its {name} is {value!r:.40}. Write a number, and check the order of the columns.")


def text_of(record: Mapping[str, Any], key: str) -> str:
    value = record.get(key)
    if isinstance(value, list | dict):
        raise Unreadable(f"its {key} is not text. Give a string.")
    return "" if value is None else str(value)


def fact_of(record: object, passage: Passage) -> Fact:
    """The fact that `Fact.to_dict` wrote. Spans are kept where they fit the passage."""
    if not isinstance(record, dict) or not {"subject", "relation"} <= record.keys():
        raise Unreadable(f"it lacks a part of a fact. {_FACT_KEYS}")
    parts: dict[str, Any] = {name: Part(text_of(record, name), _spans(record, name, passage)) for name in PARTS}
    for name in ("about_topic", "negated", "hedged"):
        if record.get(name) not in (True, False, None):
            raise Unreadable(f"its {name} is {record[name]!r:.40}. Write true or false, without quotes.")
        parts[name] = bool(record.get(name))
    confidence = record.get("confidence")
    return Fact(**parts, passage=passage, confidence=1.0 if confidence is None else number_of(confidence))


def _spans(record: Mapping[str, Any], part: str, passage: Passage) -> tuple[Span, ...]:
    try:
        spans = tuple(Span(span["field"], int(span["start"]), int(span["end"])) for span in record["spans"][part])
        return spans if all(0 <= span.start < span.end <= len(passage.fields[span.field]) for span in spans) else ()
    except (LookupError, TypeError, ValueError, OverflowError):
        return ()
