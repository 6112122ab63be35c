import re
import subprocess
import sys
from pathlib import Path

import pytest

import factloom
from factloom import pipeline, plugins

DOCS = (Path(__file__).parents[2] / "docs" / "integrations.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```python\n(# factloom_extras\.py\n.*?)```", DOCS, re.DOTALL)[1]
BROKEN = """
from dataclasses import replace
from types import SimpleNamespace
from factloom import Fact, Part, Span

def engine(find):
    return lambda model: SimpleNamespace(name="odd", extract=lambda passages, least: find(passages))

def fact(passage, **changes):
    return replace(Fact(Part("a"), Part("b"), passage=passage), **changes)

number = 7
nameless = lambda model: object()
crashing = engine(lambda passages: 1 / 0)
short = engine(lambda passages: [])
wordy = engine(lambda passages: [["a is b"]])
astray = engine(lambda passages: [[fact(passages[0], object=Part("c", (Span("question", 0, 1),)))]])
cocky = engine(lambda passages: [[fact(passages[0], confidence=90)]])
strings = lambda source: ["text"]

def dump(facts, path, with_text):
    path.write_text(repr([one.fact.passage for fact in facts for one in fact.evidence]))

def halfway(facts, path, with_text):
    path.write_text("half")
    raise KeyError("column")
"""
ENGINES = {
    "absent": "ModuleNotFoundError",
    "number": "is not a function",
    "nameless": "AttributeError",
    "crashing": "ZeroDivisionError",
    "short": "for each passage",
    "wordy": "for each passage",
    "astray": "a span lies outside",
    "cocky": "between 0 and 1",
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay a package out as pip would."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def package(name, code, **groups):
        Path(f"{name}.py").write_text(code)
        (about := Path(f"{name}-1.0.dist-info")).mkdir()
        (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        sections = ("\n".join([f"[factloom.{group}]", *lines]) for group, lines in groups.items())
        (about / "entry_points.txt").write_text("\n".join(sections))
        sys.modules.pop(name, None)
        plugins._entries.cache_clear()

    yield package
    plugins._entries.cache_clear()
    pipeline._loaded.cache_clear()


@pytest.fixture
def extras(install):
    install(
        "factloom_extras",
        EXAMPLE,
        readers=[f"{name} = factloom_extras:read_ini" for name in ("ini", "pdf", "csv")],
        engines=["colons = factloom_extras:Colons"],
        exporters=["md = factloom_extras:write_list"],
    )


@pytest.fixture
def broken(install):
    engines = [f"{name} = odd{'_absent' * (name == 'absent')}:{name}" for name in ENGINES]
    install(
        "odd", BROKEN, engines=engines, readers=["odd = odd:strings"], exporters=["d = odd:dump", "h = odd:halfway"]
    )


def test_the_documented_reader_engine_and_exporter_work_together(extras):
    Path("in").mkdir()
    Path("in/cam.INI").write_text("[specs]\nHow big is it? = weight: 90 g\n")
    with factloom.KnowledgeBase("kb.db") as kb:
        kb.add("in", engine="colons", topic="Cam")
        kb.export("out.md")
        [fact] = kb.facts()
    assert Path("out.md").read_text() == "- Cam: weight is 90 g\n"
    assert (fact.evidence[0].model, fact.evidence[0].fact.passage.id) == ("colons-1", "1")
    assert factloom.extract("Why?", "weight: 90 g", engine="colons", min_confidence=0.95) == []


def test_a_reader_takes_refused_endings_but_factlooms_own_only_when_it_is_named(extras):
    for name, start in (("a.pdf", "%PDF-"), ("a.csv", "question,answer\n")):
        Path(name).write_text(f"{start}\nWhy? = So, yes\n")
    with pytest.raises(factloom.FactloomError, match=r"a\.pdf: The reader 'pdf' of the package factloom_extras"):
        list(factloom.read("a.pdf"))
    assert [one.text.strip() for one in factloom.read("a.csv")] == ["yes"]
    Path("a.txt").write_text("[a]\nWhy? = Mail kim@example.com\n")
    [passage] = factloom.read("a.txt", input_format="ini", private=True)
    assert (passage.source, passage.question) == ("a.txt", "Why?") and "kim@" not in passage.text


def test_an_unknown_name_lists_the_plugins_too(extras, kb):
    for attempt, name in [
        (lambda: factloom.extract("Why?", engine="nope"), "colons"),
        (lambda: factloom.read("kb.db", input_format="nope"), "ini"),
        (lambda: kb.export("out.nope"), r"\.md"),
    ]:
        with pytest.raises(factloom.FactloomError, match=f", {name}"):
            attempt()


@pytest.mark.parametrize("name", ENGINES)
def test_a_broken_engine_is_named_with_its_package(name, broken):
    with pytest.raises(
        factloom.FactloomError, match=f"engine '{name}' of the package odd 1.0 failed .*{ENGINES[name]}"
    ):
        factloom.extract("It is open.", engine=name)


def test_a_broken_reader_costs_only_its_own_files(broken):
    Path("in").mkdir()
    for name in ("a.odd", "b.txt"):
        Path("in", name).write_text("It is open.")
    errors = []
    assert [one.text for one in factloom.read("in", on_error=errors.append)] == ["It is open."]
    assert ["a.odd: The reader 'odd'" in str(error) for error in errors] == [True]


def test_a_broken_exporter_leaves_the_old_file(broken, kb):
    Path("out.h").write_text("old")
    with pytest.raises(factloom.FactloomError, match=r"exporter 'h' .*KeyError"):
        kb.export("out.h")
    assert Path("out.h").read_text() == "old"


@pytest.mark.parametrize("with_text", [True, False])
def test_an_exporter_is_given_nothing_that_is_withheld(with_text, broken, kb, leaks):
    assert kb.export("out.d", with_text=with_text).facts == 6
    written = Path("out.d").read_text()
    assert not leaks(written) and ("Well?" in written) == ("opens at" in written) == with_text


def test_two_packages_with_one_name_are_refused(extras, install):
    install("rival", EXAMPLE, engines=["colons = rival:Colons"])
    with pytest.raises(factloom.FactloomError, match=r"factloom_extras 1\.0 and rival 1\.0 each add"):
        factloom.extract("Why?", engine="colons")


def test_a_run_that_uses_no_plugin_looks_for_none(tmp_path):
    (tmp_path / "faq.csv").write_text("question,answer\nIs there a pool?,Yes\n")
    script = """
from factloom import plugins
from factloom.cli import app
for command in ("add kb.db faq.csv", "export kb.db out.csv"):
    app(command.split(), standalone_mode=False)
assert plugins._entries.cache_info().misses == 0
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=tmp_path)
