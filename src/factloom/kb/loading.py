"""Read the facts that a user already has, from CSV or JSON Lines. What `extract` and `export` write is read too."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from factloom.kb.evidence import unpack_parts
from factloom.kb.staging import Incoming
from factloom.kb.topics import topic_key
from factloom.readers import limits
from factloom.readers.cells import iso_date, label_of
from factloom.readers.data_files import named_rows
from factloom.readers.files import NO_TOPIC, opened
from factloom.readers.internal import TRUTH
from factloom.readers.names import plain_name
from factloom.readers.objects.json_text import json_lines
from factloom.readers.options import ReadOptions, Tally
from factloom.readers.source import NAME_THE_ENCODING, ErrorHandler, Source, Unreadable
from factloom.records import PARTS, Fact, Passage

_ALIASES = {
    **dict.fromkeys(["predicate", "verb"], "relation"),
    **dict.fromkeys(["product", "sku", "asin", "hotel", "property"], "topic"),
    "value": "object",
    "latest": "date",
}
_FLAGS = TRUTH | {"": False}
_DENIAL = re.compile(
    r"(?:(?:does|do)(?: not|n['’]t) (?=\w)|(?P<verb>is|are|was|were|can|will)(?: ?not|n?['’]t)\b)(?! ?only\b)",
    re.IGNORECASE,
)
_WITHDRAWN = ("rejected", "edited", "recheck")
_COLUMNS = "Facts need the columns subject and relation, and may have object, topic, negated, hedged and condition."


def read_facts(name: str, options: ReadOptions, tally: Tally, on_error: ErrorHandler | None) -> Iterator[Incoming]:
    with opened(name, options, tally, on_error) as (source, _):
        if not source.head.strip():
            raise Unreadable("it is empty. Check the export or command that made it.")
        if "\0" in source.head or source.head.lstrip().startswith("["):
            raise Unreadable("facts are loaded from CSV, or from JSON Lines with one object a line. Save it as one.")
        as_json = source.head.lstrip().startswith("{")
        records = json_lines(source) if as_json else named_rows(source, _is_header, _COLUMNS)
        for number, record in records:
            try:
                row = _named(record)
                if row.get("verdict") in _WITHDRAWN or _flag(row, "retired"):
                    tally.left_out["rejected or retired facts"] += 1
                    continue
                incoming = _incoming(row, source, number)
            except Unreadable as problem:
                source.broken(number, problem)
                continue
            tally.topics["the file" if row.get("topic") else "--topic" if options.topic else NO_TOPIC] += 1
            yield incoming


def given_facts(rows: Iterable[Incoming], _: int) -> Iterator[list[Fact]]:
    for passage, given in rows:
        record = json.loads(given or "")
        spans = record.pop("spans")
        yield [Fact(**record | unpack_parts(record, spans), passage=passage)]


def _is_header(cells: Iterable[str]) -> bool:
    return {"subject", "relation"} <= _named(dict.fromkeys(cells)).keys()


def _named(record: object) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise record if isinstance(record, Unreadable) else Unreadable(f"it is not an object. {_COLUMNS}")
    row = {plain_name(str(name)): value for name, value in record.items()}
    return {_ALIASES[name]: value for name, value in row.items() if name in _ALIASES} | row


def _incoming(row: Mapping[str, Any], source: Source, number: int) -> Incoming:
    labels = {name: _text(row, name) or None for name in ("topic", "id", "author", "date")}
    passage = Passage(
        _text(row, "answer", exact=True) or _text(row, "text", exact=True),
        question=_text(row, "question", exact=True) or None,
        topic=labels["topic"] or source.options.topic,
        source=source.name,
        id=labels["id"] or str(number),
        date=iso_date(labels["date"]),
        author=labels["author"],
        private=_flag(row, "private"),
    )
    fact: dict[str, Any] = {name: _text(row, name) for name in PARTS}
    if not fact["subject"] or not fact["relation"]:
        raise Unreadable(f"it has no {'relation' if fact['subject'] else 'subject'}. {_COLUMNS}")
    is_topic = topic_key(fact["subject"]) in (topic_key(passage.topic or ""), "it", "@")
    fact["subject"] = (passage.topic or "it") if fact["subject"] == "@" else fact["subject"]
    fact |= {name: _flag(row, name) for name in ("negated", "hedged")}
    if not _text(row, "negated") and (denied := _DENIAL.match(fact["relation"])):
        fact |= {"relation": (denied["verb"] or "") + fact["relation"][denied.end() :], "negated": True}
    fact |= {"about_topic": is_topic or _flag(row, "abouttopic"), "confidence": _confidence(row)}
    if (value := _text(row, "value")) and value != fact["object"]:  # by itself, a value is the object
        fact["value"] = value
    fact["spans"] = _spans(row.get("spans"), passage)
    return Incoming(passage, json.dumps(fact))


def _text(row: Mapping[str, Any], name: str, *, exact: bool = False) -> str:
    value = row.get(name)
    if isinstance(value, list | dict):
        raise Unreadable(f"its {name} is not text. Give a string.")
    text = value if exact and isinstance(value, str) else label_of(value) or ""
    if len(text) > limits.CELL_CHARACTERS:
        raise Unreadable(limits.past_limit(f"its {name}", limits.CELL_CHARACTERS, "characters"))
    if text.encode(errors="replace").decode() != text:
        raise Unreadable(f"its {name} holds half a character, or one in another encoding. {NAME_THE_ENCODING}")
    return text


def _flag(row: Mapping[str, Any], name: str) -> bool:
    if (flag := _FLAGS.get(_text(row, name).lower())) is None:
        raise Unreadable(f"its {name} is {row[name]!r:.40}. Write true or false.")
    return flag


def _confidence(row: Mapping[str, Any]) -> float:
    try:
        if 0 <= (confidence := float(_text(row, "confidence") or 1)) <= 1:
            return confidence
    except ValueError:
        pass
    raise Unreadable(f"its confidence is {row['confidence']!r:.40}. Write a number from 0 to 1.")


def _spans(given: Any, passage: Passage) -> dict[str, list[tuple[str, int, int]]]:
    """Spans are kept only if they come with the text that they index."""
    try:
        parts = json.loads(given) if isinstance(given, str) else given
        spans = {part: [(one["field"], int(one["start"]), int(one["end"])) for one in parts[part]] for part in parts}
        inside = all(0 <= start < end <= len(passage.fields[f]) for part in spans.values() for f, start, end in part)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        return {}
    return spans if inside else {}
