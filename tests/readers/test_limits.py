import gzip
import io
import zipfile

import pytest
from saved_forms import FORMS, parquet, zipped

from factloom.readers import limits

CELL, LINE = "x" * (limits.CELL_CHARACTERS + 1), "x" * (limits.LINE_CHARACTERS + 1)
ENTITY = '<!DOCTYPE posts [<!ENTITY a "expanded">]>'


def with_sheet(change):
    archive = zipfile.ZipFile(io.BytesIO(FORMS["table.xlsx"]([("Why?", "Because.")])))
    return zipped(
        {name: change(archive.read(name)) if "sheet1" in name else archive.read(name) for name in archive.namelist()}
    )


PAST_A_LIMIT = {
    "cell.csv": lambda: f"question,answer\nWhy?,{CELL}\n",
    "line.csv": lambda: f"question,answer\nWhy?,{LINE}\n",
    "wide.csv": lambda: "question,answer\n" + "," * limits.COLUMNS + "x\n",
    "line.jsonl": lambda: f'{{"question": "{LINE}"}}\n',
    "value.json": lambda: f'[{{"question": "{LINE}"}}]',
    "deep.json": lambda: "[" * 5000,
    "deep.jsonl": lambda: '{"a": ' * 5000,
    "deep-literal.json": lambda: "{'a': " * 5000,
    "deep.xml": lambda: "<posts>" * 5000,
    "deep.html": lambda: "<div>" * 5000,
    "deep-cell.csv": lambda: "question,answer\nWhy?," + "<div>" * 5000,
    "tags.html": lambda: "<p>" * 1_000_000,
    "attributes.html": lambda: "<p " + "a=1 " * 5000 + ">",
    "marks.md": lambda: "*a* " * 200_000,
    "bomb.csv.gz": lambda: gzip.compress(b"question,answer\n") + gzip.compress((b" " * 99_999 + b"\n") * 10) * 100,
    "bomb.xlsx": lambda: with_sheet(lambda sheet: sheet + b" " * 10_000_000),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_states_it(reading, name):
    assert "past the limit of" in reading.refusal(name, PAST_A_LIMIT[name]())


def test_a_row_group_of_parquet_is_refused_before_it_is_unpacked(reading, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    assert "row_group_size" in reading.refusal("big.parquet", parquet([{"question": "Why?", "answer": "x" * 2000}]))


def test_a_text_at_the_limit_is_read_whole(reading):
    assert reading.pairs("long.csv", f"question,answer\nWhy?,{CELL[1:]}\n") == [("Why?", CELL[1:])]


def test_xml_entities_are_never_expanded(reading):
    assert "never expanded" in reading.refusal("Posts.xml", ENTITY + '<posts><row Title="&a;"/></posts>')
    assert "never expanded" in reading.refusal("faq.xlsx", with_sheet(lambda sheet: ENTITY.encode() + sheet))


def test_quotes_left_open_on_every_line_do_not_take_quadratic_time(reading):
    with pytest.raises(Exception, match="too many quotes are left open"):
        reading("quotes.csv", "question,answer\n" + 'a",b,"c\n' * 5000)
