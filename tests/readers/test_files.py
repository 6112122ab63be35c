import io
import subprocess
import sys
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from saved_forms import FORMS, delimited, json_lines, save

import factloom
from factloom.errors import InputError, RowError

BROKEN = 'question,answer\nIs it red?,Yes\nIs it big?,"No\nIs it new?,Yes\n'


def test_a_broken_row_raises_unless_it_is_handled(tmp_path):
    path = save(tmp_path / "faq.csv", BROKEN)
    with pytest.raises(RowError, match=r"faq.csv, row 3: a quote is left open"):
        list(factloom.read(path))
    errors, tally = [], factloom.Tally()
    assert [passage.id for passage in factloom.read(path, on_error=errors.append, tally=tally)] == ["1", "3"]
    assert (len(errors), tally.pairs, tally.broken_rows) == (1, 2, 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({}, "no such file"), ({"encoding": "hex"}, "no encoding"), ({"input_format": "pdf"}, "Choose from")],
)
def test_a_mistake_in_the_call_raises_at_once(options, cause):
    with pytest.raises(InputError, match=cause):
        factloom.read("missing.csv", **options)


def test_a_folder_is_read_in_order_and_a_bad_file_costs_only_itself(tmp_path, faq):
    for name in ("b/page.md", "a/table.csv", ".git/table.csv", "a/~$table.csv"):
        save(tmp_path / name, FORMS[name.split("/")[1].lstrip("~$")](faq))
    save(tmp_path / "a/package.json", '{"name": "site"}')
    save(tmp_path / "logo.png", b"\x89PNG")
    errors, tally = [], factloom.Tally()
    passages = list(factloom.read([tmp_path, tmp_path / "a/table.csv"], on_error=errors.append, tally=tally))
    assert [passage.source for passage in passages] == [str(tmp_path / "a/table.csv")] * 3 + [
        str(tmp_path / "b/page.md")
    ] * 3
    assert "package.json" in str(*errors)
    assert (tally.broken_files, tally.left_out) == (1, {"files of other kinds": 1})


def test_the_topic_is_the_rows_and_else_the_options(reading):
    passages = reading("faq.csv", "Hotel,Q,A\nHarbour Inn,Pool?,Yes\n,Gym?,No\n", topic="Any Inn")
    assert [passage.topic for passage in passages] == ["Harbour Inn", "Any Inn"]
    assert reading.tally.topics == {"column 'Hotel'": 1, "--topic": 1}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_the_first_accent_may_come_late(reading, encoding):
    pairs = [("Is it open?", "Yes. " * 40)] * 3000 + [("Is there a café?", "Yes, it’s €5.")]
    assert reading.pairs("late.csv", FORMS["table.csv"](pairs).encode(encoding)) == pairs


def test_another_encoding_can_be_named(reading):
    content = "question,answer\nWhere?,Łódź\n".encode("cp1250")
    assert reading.pairs("faq.csv", content, encoding="cp1250") == [("Where?", "Łódź")]
    assert "--encoding" in reading.refusal("faq.csv", content, encoding="utf-8")


TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0<"), max_size=30)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(
    pairs=st.lists(st.tuples(TEXTS.map("Why{}?".format), TEXTS), min_size=1, max_size=5),
    separator=st.sampled_from(",;\t|"),
)
def test_text_stays_exactly_as_it_stands_so_that_spans_index_it(reading, pairs, separator):
    assert reading.pairs("any.csv", delimited([("question", "answer"), *pairs], separator)) == pairs
    assert reading.pairs("any.jsonl", json_lines({"question": q, "answer": a} for q, a in pairs)) == pairs


@pytest.mark.parametrize("name", ["table.csv", "lines.jsonl"])
def test_memory_does_not_grow_with_the_rows(tmp_path, name):
    def peak(rows):
        path = save(tmp_path / name, FORMS[name]([("Is it open?", "Yes. " * 200)] * rows))
        tracemalloc.start()
        assert sum(1 for _ in factloom.read(path)) == rows
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(6000) < peak(1000) + 1_000_000  # the further rows hold five times that


def test_importing_the_package_and_its_command_loads_nothing_heavy():
    heavy = {"numpy", "onnxruntime", "tokenizers", "openpyxl", "pyarrow", "selectolax", "distributed", "torch"}
    code = "import sys, factloom, factloom.cli; print(*sys.modules)"
    assert not heavy.intersection(subprocess.check_output([sys.executable, "-c", code], text=True).split())


@pytest.mark.parametrize(
    ("rows", "encoding", "read"),
    [
        ("Café?,It’s open.\n".encode() + b"Price?,\xa35\n", "utf-8", ["It’s open."]),
        ("Café?,It’s open.\n".encode("mac_roman"), "mac_roman", ["It’s open."]),
    ],
)
def test_bytes_that_would_be_garbled_as_cp1252_are_refused_with_the_cure(reading, rows, encoding, read):
    assert encoding in reading.refusal("faq.csv", b"question,answer\n" + rows)
    assert [one.text for one in reading("faq.csv", b"question,answer\n" + rows, encoding=encoding)] == read


def test_a_word_document_is_named_as_one(reading):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    assert "Word document" in reading.refusal("faq.docx", packed.getvalue())
