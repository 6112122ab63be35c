"""The tables that a user brings: seeds, known facts, counts, entities and demonyms, as CSV, TSV or JSON Lines."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from factloom.errors import InputError
from factloom.readers.cells import cell_text
from factloom.readers.data_files import is_json, json_rows, named_rows, reading, unbroken
from factloom.readers.files import PathName
from factloom.readers.names import plain_name
from factloom.readers.source import Source, Unreadable
from factloom.readers.tables.delimited import table_rows

_NAMES = {
    "subject": ("subject", "topic", "entity", "head", "name"),
    "relation": ("relation", "predicate", "property", "label"),
    "object": ("object", "value", "tail", "count"),
    "text": ("text", "sentence"),
    "id": ("id", "uri", "url", "key"),
    "name": ("name", "label", "title", "entity"),
    "aliases": ("aliases", "alias", "synonyms", "alsoknownas"),
    "description": ("description",),
}
Row = tuple[int, dict[str, str]]  # its number, and its cells by the names of their columns


@dataclass(frozen=True, slots=True)
class Known:
    """A fact that the user has."""

    subject: str
    relation: str
    object: str


def rows_of(source: Source, key: str) -> Iterator[Row]:
    """The rows under the header, which is the first row that has a column for `key`."""
    if is_json(source):
        for number, record in json_rows(source):
            lists = {name: "|".join(map(cell_text, own)) for name, own in record.items() if isinstance(own, list)}
            yield number, {name: cell_text(own).strip() for name, own in (record | lists).items()}
    else:
        needs = f"it has no column named {key}. Add a header that names the columns."
        for number, row in unbroken(source, named_rows(source, lambda cells: column(cells, key), needs)):
            yield number, {name: text.strip() for name, text in row.items()}


def column(names: Sequence[str] | Mapping[str, str], meaning: str) -> str | None:
    plain = {plain_name(name): name for name in names}
    return next((plain[name] for name in _NAMES[meaning] if name in plain), None)


def cell(row: Mapping[str, str], meaning: str) -> str:
    return row.get(column(row, meaning) or "", "")


def read_known(path: PathName, *, counts: bool = False) -> list[Known]:
    """Rows of subject, relation and object; or a subject and a column for each relation, with `;` between values."""
    found = []
    with reading(path) as source:
        for number, row in rows_of(source, "subject"):
            if not (subject := cell(row, "subject")):
                raise source.refusal("it has no subject. Fill it in, or delete the row.", number)
            if column(row, "relation"):
                own = [Known(subject, cell(row, "relation"), cell(row, "object"))]
                if not own[0].relation or not own[0].object:
                    raise source.refusal(
                        "it lacks its relation or its object. Fill them in, or delete the row.", number
                    )
            elif plain_name(column(row, "object") or "") == "object":
                raise Unreadable(
                    "it has no column named relation. Add one, or name the objects' column as the relation."
                )
            else:
                cells = ((name, text) for name, text in row.items() if name != column(row, "subject"))
                own = [
                    Known(subject, name, part.strip())
                    for name, text in cells
                    for part in text.split(";")
                    if part.strip()
                ]
            if counts and (problem := _not_counts(own)):
                raise source.refusal(problem, number)
            found += own
        if not found:
            raise Unreadable("it has no facts. Give rows with a subject, a relation and an object.")
    return found


def known_of(rows: Iterable[Sequence[object]], *, counts: bool = False) -> list[Known]:
    found = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, tuple | list) or len(row) != 3 or not all(cell_text(one).strip() for one in row):
            raise InputError(f"Item {number} is no fact: {row!r:.80}. Give a subject, a relation and an object.")
        found.append(Known(*(cell_text(one).strip() for one in row)))
    if problem := (counts and _not_counts(found)) or (not found and "it has no facts. Give some."):
        raise InputError(f"The table: {problem}")
    return found


def _not_counts(facts: Iterable[Known]) -> str | None:
    wrong = next((one.object for one in facts if not re.fullmatch(r"[0-9]{1,9}(\.0)?", one.object)), None)
    return wrong and f"the count {wrong!r:.40} is no whole number. Write one, as 0 or 3."


def read_demonyms(path: PathName) -> dict[str, str]:
    """Rows of a demonym and its country, with or without a header. The first row for a demonym counts."""
    found: dict[str, str] = {}
    with reading(path) as source:
        for number, row in table_rows(source):
            if isinstance(row, Unreadable):
                raise source.refusal(row, number)
            if not any(cells := [own.strip() for own in row]):
                continue
            if len(cells) < 2 or not all(cells[:2]):
                raise source.refusal("it needs a demonym and a country, as in: Dutch,Netherlands", number)
            if plain_name(cells[0]) != "demonym":
                found.setdefault(cells[0], cells[1])
    return found
