"""What holds for every command: its help, its page, the names of its options, and completion."""

import re
from collections import defaultdict
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from factloom.cli import app

ROOT = Path(__file__).parents[2]
# An option's value has one name everywhere, but for these.
TWO_MEANINGS = {"--output": "OUT DIR", "--encoder": "DIR NAME", "--relation": "NAME WORDS", "--size": "N SHARE"}


def below(command, path):
    yield path, command
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from below(command.get_command(None, name), f"{path} {name}")


@pytest.fixture(scope="module")
def commands():
    return dict(below(get_command(app), "factloom"))


def test_every_command_and_option_has_help(commands):
    silent = [path for path, command in commands.items() if not command.help]
    silent += [f"{path} {one.name}" for path, command in commands.items() for one in command.params if not one.help]
    assert silent == []
    for path in commands:
        result = CliRunner().invoke(app, [*path.split()[1:], "--help"])
        assert result.exit_code == 0 and "Usage:" in result.output, path


def test_every_command_is_on_a_page(commands):
    manual = " ".join(" ".join(page.read_text(encoding="utf-8").split()) for page in (ROOT / "docs").glob("*.md"))
    names = [path.removeprefix("factloom ") for path in commands if path != "factloom"]
    assert [name for name in names if not re.search(rf"(factloom |`(?=\S+ )){name}(?![\w-])", manual)] == []


def test_the_pages_commands_name_only_real_options(commands):
    pages = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    unknown = []
    for line in re.findall(r"^    (factloom [^#|\n]*)", pages.replace("\\\n", ""), re.MULTILINE):
        path = max((path for path in commands if f"{line} ".startswith(f"{path} ")), key=len)
        command = commands["factloom train tagger" if path == "factloom train" else path]
        known = {name for one in command.params for name in (*one.opts, *one.secondary_opts)}
        unknown += [(path, name) for name in re.findall(r"(?<=[ \[])--[a-z-]+", line) if name not in known]
    assert unknown == []


def test_an_options_value_has_one_name(commands):
    values = defaultdict(set)
    for option in (one for command in commands.values() for one in command.params if one.metavar):
        if option.param_type_name == "option":
            values[option.opts[0]].add(option.metavar)
    several = {name: own - set(TWO_MEANINGS.get(name, "").split()) for name, own in values.items() if len(own) > 1}
    assert {name: own for name, own in several.items() if own} == {}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ex", "extract export"),
        ("evaluate ca", "carb"),
        ("extract faq.csv --engine cl", "clausie"),
        ("evaluate carb gold.tsv --match one", "one-to-one"),
        ("search kb.db --grade o", "overruled"),
        ("reviewers set kb.db --red", "--redundancy"),
        ("train --ep", "--epochs"),
    ],
)
def test_bash_completes(typed, offered):
    words = {"COMP_WORDS": f"factloom {typed}", "COMP_CWORD": str(len(typed.split()))}
    result = CliRunner().invoke(app, env={"_FACTLOOM_COMPLETE": "complete_bash", **words}, prog_name="factloom")
    assert result.stdout.split() == offered.split()
