import gzip
import io
import re
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from saved_forms import FORMS, save

import factloom

REAL_FILES = Path(__file__).parents[3] / "shared" / "files"
PACKED = (".gz", ".xlsx", ".parquet", ".zip")
TEXT_FORMS = [name for name in FORMS if not name.endswith(PACKED)]
SAVED_AS = {
    "cp1252": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: text.encode("utf-16"),
    "bom and crlf": lambda text: re.sub(r"\r?\n", "\r\n", text).encode("utf-8-sig"),
    "old mac": lambda text: re.sub(r"\r?\n", "\r", text).encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no last newline": lambda text: text.rstrip().encode(),
}


def saved_bytes(name, pairs):
    content = FORMS[name](pairs)
    return content.encode() if isinstance(content, str) else content


@pytest.mark.parametrize("name", FORMS)
def test_every_format_gives_the_same_pairs_under_different_ids(reading, faq, name):
    assert reading.pairs(name, FORMS[name](faq)) == faq
    assert len({passage.id for passage in reading(name, FORMS[name](faq))}) == len(faq)


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", TEXT_FORMS)
def test_the_way_of_saving_changes_nothing(reading, faq, name, way):
    assert reading.pairs(name, SAVED_AS[way](FORMS[name](faq))) == faq


@pytest.mark.parametrize("name", FORMS)
def test_standard_input_is_told_by_its_content(monkeypatch, faq, name):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(saved_bytes(name, faq))))
    assert [(passage.question, passage.text) for passage in factloom.read("-")] == faq


def test_every_format_gives_the_same_facts(tmp_path, faq):
    def facts(name):
        found = factloom.extract(factloom.read(save(tmp_path / name, FORMS[name](faq))), workers=1)
        return tuple((str(fact), fact.confidence, *fact.parts.values()) for fact in found)

    (only,) = set(map(facts, FORMS))
    assert only


@pytest.mark.skipif(not REAL_FILES.is_dir(), reason="the real files lie in ../shared, which is not here")
def test_real_files_read_to_their_stated_counts():
    stated = re.findall(r"^\| (\S+) \| (\d+) \|", (REAL_FILES / "SOURCES.md").read_text(), re.MULTILINE)
    assert stated
    assert {name: len(list(factloom.read(REAL_FILES / name))) for name, _ in stated} == {
        name: int(count) for name, count in stated
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("old.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as .xlsx"),
        ("faq.csv", "\n", "it is empty"),
        ("faq.json", "[" + "9" * 5000 + "]", "overflow"),
        ("faq.json", '[\n{"q": "Why?",\n"a" "So."}]', "row 3: it is not valid JSON"),
        ("faq.pdf", b"%PDF-1.7", "PDF"),
        ("faq.csv", "question,answer\n".encode("utf-16-le"), "--encoding"),
        ("faq.csv.gz", gzip.compress(b"question,answer\nWhy?,Because.\n")[:-12], "cut short"),
        ("feed.xml", "<rss/>", "Posts.xml"),
    ],
)
def test_what_cannot_be_read_names_the_cause(reading, name, content, cause):
    assert cause in reading.refusal(name, content)


@pytest.mark.parametrize(("offset", "cause"), [(6, "damaged"), (8, "password"), (10, "unusual method")])
def test_a_zip_file_that_python_does_not_support_names_the_cause(reading, faq, offset, cause):
    data = bytearray(FORMS["table.xlsx"](faq))
    data[data.index(b"PK\x01\x02") + offset] = 0xC0
    assert cause in reading.refusal("faq.xlsx", data)


SPLINTERS = [
    b'"',
    b"\n",
    b"\0",
    b"\xff",
    b"{",
    b"]",
    b"<",
    b",",
    b"null",
    b"[]",
    b"{}",
    b"1e999",
    b"\\ud83d",
    b"-1",
    b"",
]


@pytest.mark.parametrize("name", FORMS)
@settings(derandomize=True, max_examples=20, deadline=None, database=None)
@given(
    edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SPLINTERS)), min_size=1, max_size=3)
)
def test_a_damaged_file_gives_sound_passages_or_a_message(reading, faq, name, edits):
    data = saved_bytes(name, faq)
    for place, length, splinter in edits:
        at = int(place * len(data))
        data = data[:at] + splinter + data[at + length :]
    with suppress(factloom.FactloomError):
        for passage in reading(name, data):
            assert (passage.text + (passage.question or "") + passage.id).encode()
