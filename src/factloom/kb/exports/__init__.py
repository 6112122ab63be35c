"""Write facts to a file. Each format is a function `write(facts, path, with_text)`, imported when it is asked for."""

import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from factloom.errors import InputError
from factloom.kb.database import Database
from factloom.kb.exports.published import check_exportable, redacted
from factloom.kb.queries import Filter, count_withheld, exported_facts
from factloom.kb.records import Exported, StoredFact
from factloom.plugins import Plugin, find_plugin, plugin_names
from factloom.writing import replacing

Writer = Callable[[Iterator[StoredFact], Path, bool], None]

WRITERS = {
    ".jsonl": "tables:write_json_lines",
    ".csv": "tables:write_csv",
    ".xlsx": "tables:write_workbook",
    ".parquet": "tables:write_parquet",
    ".ttl": "turtle:write_turtle",
    ".graphml": "graphs:write_graphml",
    ".neo4j": "graphs:write_neo4j",
    ".html": "page:write_page",
}


def export(database: Database, out: Path, wanted: Filter, *, with_text: bool) -> Exported:
    ending = out.suffix.lower()
    write, count = _writer(out, ending), 0
    check_exportable(wanted)

    def counted(facts: Iterator[StoredFact]) -> Iterator[StoredFact]:
        nonlocal count
        for fact in facts:
            count += 1
            yield fact

    with database.snapshot() as db:
        _protect(out, database, db)
        facts = counted(exported_facts(db, wanted))
        if ending == ".neo4j":  # a folder, whose writer replaces its files
            write(facts, out, with_text)
        else:
            with replacing(out) as draft:
                write(facts, draft, with_text)
        return Exported(count, count_withheld(db, wanted))


def _writer(out: Path, ending: str) -> Writer:
    if ending in WRITERS:
        own: Writer = resolve_name(f"{__name__}.{WRITERS[ending]}")
        return own
    if plugin := find_plugin("exporter", ending[1:]):
        return partial(_write_with, plugin)
    endings = dict.fromkeys([*WRITERS, *(f".{name}" for name in plugin_names("exporter"))])
    raise InputError(f"{out}: the ending chooses the format. Use one of: {', '.join(endings)}.")


def _write_with(plugin: Plugin, facts: Iterator[StoredFact], path: Path, with_text: bool) -> None:
    """Another package's exporter is given nothing that it should not write."""
    write = plugin.load()
    path.touch()  # a folder that cannot be written is not the plug-in's fault
    with plugin.blamed():
        write((redacted(fact, with_text=with_text) for fact in facts), path, with_text)


def _protect(out: Path, database: Database, db: sqlite3.Connection) -> None:
    if out.is_file():
        files = db.execute("SELECT path FROM sources UNION SELECT file FROM passages WHERE file IS NOT NULL")
        for file in (database.location, *(Path(row[0]) for row in files if row[0])):
            if file.is_file() and out.samefile(file):
                raise InputError(f"{out} is this knowledge base or one of its sources. Choose another name.")
