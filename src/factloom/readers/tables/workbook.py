"""Excel workbooks: every visible sheet, each cell as Excel shows it.

openpyxl is used because it gives a cell's number format, without which 15% reads as 0.15 and $25 as 25.
"""

import datetime as dt
import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any

import openpyxl
from defusedxml import DefusedXmlException
from openpyxl.utils import range_boundaries

from factloom.readers import limits
from factloom.readers.cells import cell_text
from factloom.readers.internal import INTERNAL_TITLE
from factloom.readers.source import Source, Unreadable
from factloom.readers.tables.rows import Row, read_rows
from factloom.readers.unpacking import checked_archive
from factloom.records import Passage

_ENTITIES = "it declares XML entities, which are never expanded. Save it again from Excel."
_EXCEL_ROWS = 1_048_576
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_ROW_START = re.compile(rb"<(?:\w+:)?(?:row|si)[ >]")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F])_")
_NOT_SHOWN = re.compile(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]')  # colours, padding and quoting
_DIGITS = re.compile(r"[#0][#0,]*(?:\.([#0]+))?")


def read(source: Source) -> Iterator[Passage]:
    merged = _scan(source)
    with _faults_named():
        workbook = openpyxl.load_workbook(source.stream, read_only=True, data_only=True, keep_links=False)
    unclear: list[str] = []
    tables = 0
    with closing(workbook):
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible":
                source.tally.left_out["hidden sheets"] += 1
                continue
            if INTERNAL_TITLE.fullmatch(sheet.title.strip()) and not source.options.include_internal:
                source.tally.left_out["internal sheets"] += 1
                continue
            rows = _rows(sheet, merged.get(sheet._worksheet_path, {}))
            try:
                first = tables == 0
                for count, passage in enumerate(read_rows(source, rows, sheet.title, ragged=True)):
                    tables += count == 0
                    yield passage if first else replace(passage, id=f"{sheet.title}!{passage.id}")
            except _Damaged:
                raise
            except Unreadable as problem:
                unclear.append(f"in sheet {sheet.title!r}, {problem}")
                if len(workbook.worksheets) > 1:
                    source.tally.left_out[f"sheet {sheet.title!r}: {problem}".rstrip(".")] += 1
    if unclear and not tables:
        raise source.refusal(unclear[0])


class _Damaged(Unreadable):
    """A fault of the file, not of one sheet's columns."""


@contextmanager
def _faults_named() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of the parts that openpyxl does not support
            yield
    except Exception as error:  # openpyxl raises whatever its parsing trips over
        if isinstance(error, DefusedXmlException) or isinstance(error.__cause__, DefusedXmlException):
            raise _Damaged(_ENTITIES) from None
        raise _Damaged(f"this workbook is damaged ({error!s:.100}). Save it again from Excel.") from None


def _scan(source: Source) -> dict[str, dict[int, list[tuple[int, int]]]]:
    """Refuse what openpyxl could not hold. Give each sheet's merged cells: by first row, column and last row."""
    archive = checked_archive(source.stream)
    merged: dict[str, dict[int, list[tuple[int, int]]]] = {}
    for name in (name for name in archive.namelist() if name.endswith((".xml", ".rels"))):
        tail, size, tags = b"", 0, 0
        with archive.open(name) as part:
            while chunk := part.read(1 << 18):
                if b"<!ENTITY" in (text := tail + chunk):
                    raise _Damaged(_ENTITIES)
                size, tags = (0, 0) if _ROW_START.search(chunk) else (size + len(chunk), tags + chunk.count(b"<"))
                if size > 4 * limits.LINE_CHARACTERS or tags > 2 * limits.MARKUP_SIGNS:
                    raise _Damaged(limits.past_limit(f"a row or part of {name}", limits.LINE_CHARACTERS, "characters"))
                for found in _MERGED.finditer(text) if b"mergeCell" in text else ():
                    column, first, _, last = range_boundaries(found[1].decode())
                    merged.setdefault(name, {}).setdefault(first, []).append((column - 1, last))
                tail = chunk[-64:]
    return merged


def _rows(sheet: Any, merged: dict[int, list[tuple[int, int]]]) -> Iterator[Row]:
    """A cell merged over several rows, such as a topic, counts for each."""
    sheet.reset_dimensions()  # some programs write wrong ones
    rows = sheet.iter_rows()
    carried: dict[int, tuple[str, int]] = {}
    for number in range(1, _EXCEL_ROWS + 1):
        with _faults_named():
            if (row := next(rows, None)) is None:
                return
            cells = [_shown(cell) for cell in row]
        if any(cells):
            cells += [""] * (max(carried, default=0) + 1 - len(cells))
            for column, (text, last) in carried.items():
                cells[column] = text if number <= last else cells[column]
            carried.update(
                {column: (cells[column], last) for column, last in merged.get(number, ()) if column < len(cells)}
            )
            yield number, cells


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, str):
        return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), value).replace("\r\n", "\n")
    form = cell.number_format or ""
    if isinstance(value, dt.time) and "AM/PM" in form.upper():
        return f"{cell_text(value.replace(hour=value.hour % 12 or 12)).lstrip('0')} {'AM' if value.hour < 12 else 'PM'}"
    if isinstance(value, dt.time) and form.lower().startswith("h:"):
        return cell_text(value).removeprefix("0")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, form)
    return cell_text(value)


def _number(value: float, form: str) -> str:
    """With its sign, unit and decimals, where the format is a plain one."""
    form = _NOT_SHOWN.sub(lambda hidden: hidden[1] or "", form.split(";")[0])
    digits = _DIGITS.search(form)
    if not digits or re.search(r"[#0?]|E\+", form[digits.end() :]) or digits[0].endswith(","):
        return cell_text(value)
    whole, _, decimals = digits[0].partition(".")
    amount = abs(value) * (100 if "%" in form else 1) * (1 + 1e-12)  # Excel rounds halves up
    text = f"{amount:{',' if ',' in whole else ''}.{len(decimals)}f}".zfill(whole.count("0"))
    if decimals.endswith("#"):
        text = text.rstrip("0").rstrip(".")
    return f"{'-' * (value < 0)}{form[: digits.start()]}{text}{form[digits.end() :]}".strip()
