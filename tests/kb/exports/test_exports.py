"""Every export is read back by its format's own library."""

import csv
import json
import zipfile
from pathlib import Path

import networkx
import openpyxl
import pyarrow.parquet
import pytest
import rdflib
from selectolax.lexbor import LexborHTMLParser

from factloom import FactloomError
from factloom.kb.exports import WRITERS, tables

SCHEMA = rdflib.Namespace("urn:factloom:schema:")
ODD = '<script>alert("é")</script> & \\ ]]> 🙂'
FORMULA = '=HYPERLINK("x")'


def read_csv(path):
    with Path(path).open(encoding="utf-8", newline="") as stream:
        return [{key.partition(":")[0] or key: value for key, value in row.items()} for row in csv.DictReader(stream)]


def read_workbook(path):
    sheets = [list(sheet.values) for sheet in openpyxl.load_workbook(path)]
    return [dict(zip(header, row, strict=True)) for header, *rows in sheets for row in rows]


def read_turtle(path):
    graph = rdflib.Graph().parse(path)
    facts = graph.subjects(rdflib.RDF.type, rdflib.RDF.Statement)
    return [{key.removeprefix(SCHEMA): to.toPython() for key, to in graph.predicate_objects(one)} for one in facts]


READERS = {
    ".jsonl": lambda path: [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()],
    ".csv": read_csv,
    ".xlsx": read_workbook,
    ".parquet": lambda path: pyarrow.parquet.read_table(path).to_pylist(),
    ".ttl": read_turtle,
    ".graphml": lambda path: [data for *_, data in networkx.read_graphml(path).edges(data=True)],
    ".neo4j": lambda path: read_csv(f"{path}/relationships.csv"),
}


def everything(path):
    """All the text of an export."""
    if path.endswith((".xlsx", ".parquet", ".neo4j")):
        return repr(READERS[Path(path).suffix](path))
    return Path(path).read_text(encoding="utf-8")


@pytest.fixture
def filled(kb, tell):
    tell("@ | has | gym", "@ | has | gym | not", "@ | has | bar", "pets | are allowed | | not", question="Quokka?")
    tell("pool | opens at | 7 am | maybe | if: on Sundays | by: manual", f"{FORMULA} | shows | {ODD}")
    tell("door code | is | walrus", "@ | has | bar | by: Mr Walrus", "@ | has | lift", question="Walrus?", private=True)
    *_, wrong = tell("@ | has | unicorn")
    kb.reject(wrong.id)
    kb.accept(kb.search("lift")[0].id)
    return kb


def test_every_format_is_read_back():
    assert {*READERS, ".html"} == set(WRITERS)


@pytest.mark.parametrize("ending", READERS)
def test_denial_hedge_condition_and_dispute_survive(filled, ending):
    done = filled.export("out" + ending)
    rows = READERS[ending]("out" + ending)

    def marks(row):
        flags = [name for name in ("negated", "hedged", "disputed") if row[name] in (True, "true")]
        return [row["subject"].removeprefix("'"), row.get("object") or "", *flags, row.get("condition") or ""]

    assert (done.facts, done.withheld) == (7, 1)
    assert sorted(map(marks, rows)) == [
        [FORMULA, ODD, ""],
        ["Inn", "bar", ""],
        ["Inn", "gym", "disputed", ""],
        ["Inn", "gym", "negated", "disputed", ""],
        ["Inn", "lift", ""],
        ["pets", "", "negated", ""],
        ["pool", "7 am", "hedged", "on Sundays"],
    ]


@pytest.mark.parametrize("ending", WRITERS)
@pytest.mark.parametrize("with_text", [False, True])
def test_what_stays_out(filled, ending, with_text):
    filled.export("out" + ending, with_text=with_text)
    text = everything("out" + ending).lower()
    assert ("quokka" in text, "walrus" in text, "unicorn" in text) == (with_text, False, False)


@pytest.mark.parametrize("ending", READERS)
def test_no_facts_and_control_characters(kb, tell, ending):
    kb.export("out" + ending)
    assert READERS[ending]("out" + ending) == []
    tell("a\x01b\rc | 🙂 | d\u2028e\nf\uffff")
    kb.export("out" + ending, with_text=True)
    assert len(READERS[ending]("out" + ending)) == 1


def test_a_formula_stays_text(filled):
    for name in ("out.csv", "out.xlsx", "out.neo4j"):
        filled.export(name)
    files = ("out.csv", "out.neo4j/nodes.csv", "out.neo4j/relationships.csv")
    assert not [cell for file in files for row in read_csv(file) for cell in row.values() if cell.startswith("=")]
    with zipfile.ZipFile("out.xlsx") as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


def test_a_long_workbook_goes_on_in_further_sheets(filled, monkeypatch):
    monkeypatch.setattr(tables, "SHEET_ROWS", 3)
    filled.export("out.xlsx")
    assert [sheet.max_row for sheet in openpyxl.load_workbook("out.xlsx")] == [4, 4, 2]


def test_a_denial_has_its_own_edge_label(filled):
    for name in ("out.graphml", "out.neo4j", "out.ttl"):
        filled.export(name)
    links, nodes = read_csv("out.neo4j/relationships.csv"), [row["id"] for row in read_csv("out.neo4j/nodes.csv")]
    assert {row[":TYPE"] for row in links if row["object"] == "gym"} == {"HAS", "NOT_HAS"}
    assert sorted(nodes) == sorted({row[end] for row in links for end in (":START_ID", ":END_ID")})
    assert {row["label"] for row in READERS[".graphml"]("out.graphml") if row.get("object") == "gym"} == {
        "HAS",
        "NOT_HAS",
    }
    graph = rdflib.Graph().parse("out.ttl")
    asserted = {
        (p.rpartition(":")[2], str(graph.value(o, rdflib.RDFS.label))) for _, p, o in graph if ":relation:" in p
    }
    assert asserted == {("has", "bar"), ("has", "lift"), ("not_are_allowed", "None"), ("shows", ODD)}


def test_the_page(filled, tell):
    tell("@ | has | spa", topic="<b>Lodge")
    filled.export("out.html", with_text=True)
    page = LexborHTMLParser(Path("out.html").read_text(encoding="utf-8"))
    assert [(one.css_first("h2").text(), len(one.css("svg a"))) for one in page.css("section")] == [
        ("<b>Lodge", 1),
        ("Inn", 7),
    ]
    assert {one.text() for one in page.css(".words")} >= {
        "Inn does not have gym disputed",
        "pool opens at 7 am on Sundays according to manual maybe",
        f"{FORMULA} shows {ODD}",
    }
    assert (len(page.css("script")), page.css("[src], link")) == (1, [])
    assert "on Sundays" in [one.text() for one in page.css("mark")]


@pytest.mark.parametrize("ending", WRITERS)
def test_a_failed_export_leaves_the_old_file(filled, monkeypatch, ending):
    from factloom.kb import exports

    def failing(*arguments, facts=exports.exported_facts):
        yield next(facts(*arguments))
        raise OSError(28, "No space left on device")

    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and "kb.db" not in path.name}

    filled.export("out" + ending)
    before = files()
    monkeypatch.setattr(exports, "exported_facts", failing)
    with pytest.raises(FactloomError, match="No space"):
        filled.export("out" + ending)
    assert files() == before


def test_refusals(kb, write):
    kb.add(write("faq.csv", "@ | has | gym"))
    for out, message in [("out.pdf", r"\.graphml"), ("./faq.csv", "one of its sources"), ("no/out.csv", "folder")]:
        with pytest.raises(FactloomError, match=message):
            kb.export(out)
    with pytest.raises(FactloomError, match="Only accepted"):
        kb.export("out.csv", verdict="rejected")
