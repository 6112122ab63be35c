"""One row a fact: JSON Lines, CSV, XLSX and Parquet."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import Any

from factloom.batching import batched
from factloom.errors import needs_extra
from factloom.kb.records import COLUMN_TYPES, COLUMNS, StoredFact, citation
from factloom.writing import as_cell

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_CELL_CHARACTERS = 32_767
_CUT = " [cut: too long for a cell]"
_WIDTHS = {"topic": 24, "sentence": 60, "subject": 24, "relation": 20, "object": 30, "condition": 24}
_ROW_GROUP = 10_000
_LINE_BREAKS = str.maketrans({character: f"\\u{ord(character):04x}" for character in "\x85\u2028\u2029"})


def flat(fact: StoredFact, with_text: bool) -> dict[str, Any]:
    """The fact with its evidence as one string of JSON."""
    record = fact.to_dict(with_text=with_text)
    return record | {"evidence": json.dumps(record["evidence"], ensure_ascii=False)}


def csv_cells(values: Iterable[object]) -> list[object]:
    return [as_cell(v) if isinstance(v, str) else str(v).lower() if isinstance(v, bool) else v for v in values]


def write_json_lines(facts: Iterable[StoredFact], path: Path, with_text: bool) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        for fact in facts:
            line = json.dumps(fact.to_dict(with_text=with_text), ensure_ascii=False)
            stream.write((line if line.isascii() else line.translate(_LINE_BREAKS)) + "\n")


def write_csv(facts: Iterable[StoredFact], path: Path, with_text: bool) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(COLUMNS)
        writer.writerows(csv_cells(flat(fact, with_text).values()) for fact in facts)


def write_workbook(facts: Iterator[StoredFact], path: Path, with_text: bool) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    with path.open("wb") as stream:
        _write_sheet(book.create_sheet("Facts"), facts, with_text)
        for first in facts:
            _write_sheet(book.create_sheet(f"Facts {len(book.worksheets) + 1}"), chain([first], facts), with_text)
        book.save(stream)


def _write_sheet(sheet: Any, facts: Iterator[StoredFact], with_text: bool) -> None:
    from openpyxl.utils import get_column_letter

    sheet.freeze_panes = "A2"
    for at, name in enumerate(COLUMNS, 1):
        sheet.column_dimensions[get_column_letter(at)].width = _WIDTHS.get(name, 12)
    with closing(sheet):
        sheet.append(COLUMNS)
        for fact in islice(facts, SHEET_ROWS):
            record = fact.to_dict(with_text=with_text)
            record["evidence"] = "; ".join(dict.fromkeys(map(citation, record["evidence"])))
            sheet.append([_sheet_cell(sheet, value) for value in record.values()])


def _sheet_cell(sheet: Any, value: object) -> object:
    if not isinstance(value, str):
        return value
    text = NOT_XML.sub("\ufffd", value)
    text = text if len(text) <= _CELL_CHARACTERS else text[: _CELL_CHARACTERS - len(_CUT)] + _CUT
    if not text.startswith(("=", "#")):  # openpyxl takes these for formulas and errors
        return text
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, text)
    cell.data_type, cell.quotePrefix = "s", True
    return cell


def write_parquet(facts: Iterator[StoredFact], path: Path, with_text: bool) -> None:
    with needs_extra("parquet", "Writing Parquet"):
        import pyarrow
        import pyarrow.parquet

    kinds = {bool: pyarrow.bool_(), int: pyarrow.int64(), float: pyarrow.float64()}
    schema = pyarrow.schema([(name, kinds.get(COLUMN_TYPES[name], pyarrow.string())) for name in COLUMNS])
    with path.open("wb") as stream, pyarrow.parquet.ParquetWriter(stream, schema) as writer:
        for rows in batched((flat(fact, with_text) for fact in facts), _ROW_GROUP):
            writer.write_table(pyarrow.Table.from_pylist(rows, schema))
