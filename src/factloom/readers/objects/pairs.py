"""The pairs of an object whose question and answer keys are known."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from factloom.readers.cells import cell_text, passage_of
from factloom.readers.names import Columns, find_columns, plain_name
from factloom.readers.options import ReadOptions
from factloom.readers.source import Unreadable
from factloom.records import Passage

LISTED_PAIR = Columns(question=0, answer=1)
_NO_CHOICES = ReadOptions()  # the options name the outer object's keys


def transposed(value: Mapping[str, Any], columns: Columns) -> list[dict[str, Any]]:
    """The rows of an object that holds a table by column, as pandas and Hugging Face write one; else none."""
    if columns.question is None or columns.answer is None:
        return []
    answers = list(value.values())[columns.answer]
    if not isinstance(answers, dict | list) or len(answers) < (2 if isinstance(answers, list) else 1):
        return []
    cells = [_by_row(cell) for cell in value.values()]
    rows = cells[columns.question].keys()
    if rows != cells[columns.answer].keys() or not rows:
        return []
    by_column = {name: cell for name, cell in zip(value, cells, strict=True) if cell.keys() == rows}
    table = [{**value, **{name: cell[row] for name, cell in by_column.items()}} for row in rows]
    if columns.id is not None and cells[columns.id].keys() != rows:  # one id for them all
        name = list(value)[columns.id]
        return [{**row, name: f"{cell_text(row[name])}.{at}"} for at, row in enumerate(table, 1)]
    return table


def _by_row(cell: object) -> dict[Any, Any]:
    if isinstance(cell, dict) and all(str(key).isdecimal() for key in cell):
        return cell
    return dict(enumerate(cell)) if isinstance(cell, list) else {}


def object_pairs(value: Mapping[str, Any], columns: Columns, source: str, number: str) -> Iterator[Passage]:
    """One pair, or one for each answer. Of several wordings of a question the first is taken."""
    assert columns.answer is not None
    cells = list(value.values())
    answers = cells[columns.answer]
    if columns.question is not None:
        asked = cells[columns.question]
        asked = asked[0] if isinstance(asked, list) and asked else asked
        if plain_name(str(list(value)[columns.question])) == "instruction":
            yield from _alpaca_history(value.get("history"), source, number)
            asked = f"{cell_text(asked)}\n{cell_text(value['input'])}" if value.get("input") else asked
        cells[columns.question] = asked
    for at, answer in enumerate(answers if isinstance(answers, list) else [answers], 1):
        own = _answer(answer) if isinstance(answer, dict) else None
        cells[columns.answer] = "" if own else answer
        passage = passage_of(cells, columns, source, number)
        if own:
            passage = replace(passage, text=own.text, author=own.author, date=own.date or passage.date, role=own.role)
        yield replace(passage, id=f"{passage.id}.{at}") if isinstance(answers, list) else passage


def _answer(answer: Mapping[str, Any]) -> Passage:
    columns = replace(find_columns(tuple(map(str, answer)), _NO_CHOICES), question=None)
    if columns.answer is None:
        raise Unreadable('one of its answers has no text. Put it under the key "text".')
    return passage_of(list(answer.values()), columns, "", "")


def _alpaca_history(history: object, source: str, number: str) -> Iterator[Passage]:
    for at, pair in enumerate(history if isinstance(history, list) else (), 1):
        if isinstance(pair, list):
            yield passage_of(pair, LISTED_PAIR, source, f"{number}-{at}")
