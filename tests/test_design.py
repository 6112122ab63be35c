"""What docs/architecture.md says of the code, beyond the layers, which import-linter checks."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src/factloom"


def test_no_module_imports_anothers_private_name():
    found = [
        f"{path.relative_to(PACKAGE)}: {node.module}.{alias.name}"
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.name.startswith("_")
    ]
    assert found == []


def test_the_page_names_every_layer_and_only_files_that_exist():
    named = set(re.findall(r"`([\w/]+(?:/|\.py))`", (ROOT / "docs/architecture.md").read_text(encoding="utf-8")))
    assert [name for name in named if not (PACKAGE / name).exists() and not (ROOT / name).exists()] == []
    layers = {path.name + "/" * path.is_dir() for path in PACKAGE.iterdir() if path.suffix in ("", ".py")}
    assert {name for name in layers if name[0].isalpha()} - named == set()
