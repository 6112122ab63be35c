"""Write facts to a file. Each format is a function `write(facts, path, with_text)`, imported when it is asked for."""

import sqlite3
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from factloom.errors import InputError
from factloom.kb.database import Database
from factloom.kb.queries import Filter, count_withheld, exported_facts
from factloom.kb.records import Exported, StoredFact
from factloom.writing import replacing

WRITERS = {
    ".jsonl": "tables.write_json_lines",
    ".csv": "tables.write_csv",
    ".xlsx": "tables.write_workbook",
    ".parquet": "tables.write_parquet",
    ".ttl": "turtle.write_turtle",
    ".graphml": "graphs.write_graphml",
    ".neo4j": "graphs.write_neo4j",
    ".html": "page.write_page",
}


def export(database: Database, out: Path, wanted: Filter, *, with_text: bool) -> Exported:
    ending = out.suffix.lower()
    if ending not in WRITERS:
        raise InputError(f"{out}: the ending chooses the format. Use one of: {', '.join(WRITERS)}.")
    if wanted.verdict not in (None, "accepted", "unreviewed"):
        raise InputError("Only accepted and unreviewed facts are exported. `factloom search --verdict` lists others.")
    module, function = WRITERS[ending].split(".")
    write, count = getattr(import_module(f"{__name__}.{module}"), function), 0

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


def _protect(out: Path, database: Database, db: sqlite3.Connection) -> None:
    if out.is_file():
        files = db.execute("SELECT path FROM sources UNION SELECT file FROM passages WHERE file IS NOT NULL")
        for file in (database.location, *(Path(row[0]) for row in files if row[0])):
            if file.is_file() and out.samefile(file):
                raise InputError(f"{out} is this knowledge base or one of its sources. Choose another name.")
