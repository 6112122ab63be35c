"""Facts as a data frame of pandas, polars or Arrow."""

import json
from importlib import import_module
from typing import Any, Literal, get_args

import narwhals

from factloom.errors import InputError, MissingExtraError
from factloom.integrations.given import Given, each_fact
from factloom.kb.exports.tables import flat
from factloom.kb.knowledge_base import KnowledgeBase
from factloom.kb.records import COLUMN_TYPES, STATEMENT_FIELDS, Statement
from factloom.kb.wording import in_english, sentence
from factloom.records import Fact

Library = Literal["pandas", "polars", "pyarrow"]

_EXTRACTED: dict[str, type] = {
    **dict.fromkeys(["source", "id", "topic", "sentence"], str),
    **{name: COLUMN_TYPES[name] for name in STATEMENT_FIELDS},
    **{"confidence": float, "value": str, "private": bool, "spans": str, "arguments": str},
}
_TEXTS: dict[str, type] = dict.fromkeys(["question", "answer", "text"], str)
_DTYPES = {bool: narwhals.Boolean(), int: narwhals.Int64(), float: narwhals.Float64(), str: narwhals.String()}


def to_frame(
    facts: Given,
    library: Library = "pandas",
    *,
    with_text: bool = False,
) -> Any:
    """One row a fact. A whole knowledge base gives what an export would hold; other facts are taken as they come."""
    if library not in get_args(Library):
        raise InputError(f"There is no library named {library!r}. Choose from: {', '.join(get_args(Library))}.")
    try:
        module = import_module(library)
    except ModuleNotFoundError:
        others = " or ".join(repr(name) for name in get_args(Library) if name != library)
        raise MissingExtraError(
            f"{library} is not installed. Run `pip install {library}`, or ask for {others}."
        ) from None
    rows = [
        fact_row(fact, with_text=with_text) if isinstance(fact, Fact) else flat(fact, with_text)
        for fact in each_fact(facts)
    ]
    stored = isinstance(facts, KnowledgeBase) or any("evidence" in row for row in rows[:1])
    if any(("evidence" in row) != stored for row in rows):
        raise InputError("Extracted and stored facts have different columns. Make a frame of each kind.")
    kinds = COLUMN_TYPES if stored else _EXTRACTED | (_TEXTS if with_text else {})
    columns = {name: [row.get(name) for row in rows] for name in kinds}
    if library == "pandas":  # before its version 3, narwhals' cast writes a missing text as "None"
        frame = module.DataFrame(columns)
        return frame.astype({name: "string" if kind is str else kind for name, kind in kinds.items()})
    return narwhals.from_dict(columns, {name: _DTYPES[kinds[name]] for name in kinds}, backend=library).to_native()


def fact_row(fact: Fact, *, with_text: bool = False) -> dict[str, Any]:
    """A line of `factloom extract` with its sentence, and with what is nested as strings of JSON."""
    record = fact.to_dict(with_text=with_text)
    nested = {name: json.dumps(record[name], ensure_ascii=False) for name in ("spans", "arguments") if name in record}
    return record | nested | {"sentence": sentence(in_english(Statement.of(fact))), "private": fact.passage.private}
