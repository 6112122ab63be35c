import json
import os
import shlex

import pytest
from typer.testing import CliRunner

from factloom.cli import app

FIRST_NAMES = ["Anna", "Peter", "Laura", "David", "Susan", "Robert", "Helen", "Thomas"]
SURNAMES = ["Miller", "Turner", "Fisher", "Cooper", "Parker"]


@pytest.fixture(scope="session")
def people():
    return [f"{first} {last}" for last in SURNAMES for first in FIRST_NAMES]


@pytest.fixture(scope="session")
def firms():
    return [f"{name} Corporation" for name in ("Acme", "Globex", "Initech", "Umbra", "Vandel", "Stark", "Wonka")]


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write lines to a file of the working folder, and give its name."""
    monkeypatch.chdir(tmp_path)

    def write_lines(name, *lines):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return name

    return write_lines


@pytest.fixture
def run(write, monkeypatch):
    """Run `factloom relations`. The result's `rows` are its lines of JSON."""
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def invoke(line, status=0):
        result = CliRunner().invoke(app, ["relations", *shlex.split(line)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        result.rows = [json.loads(own) for own in result.stdout.splitlines() if own.startswith("{")]
        return result

    return invoke
