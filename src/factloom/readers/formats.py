"""Tell a file's format, by its first bytes, its ending or its look, and hand it to that format's reader."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path, PurePath

from factloom.errors import InputError
from factloom.plugins import Plugin, find_plugin, plugin_names
from factloom.readers.plugged import read_with
from factloom.readers.source import NAME_THE_ENCODING, Source
from factloom.readers.unpacking import checked_archive, seekable
from factloom.records import Passage

# Each of these modules has a function `read(source)`.
READERS = {
    "csv": "tables.delimited",
    "json": "objects.json_text",
    "html": "pages.html",
    "markdown": "pages.markdown",
    "text": "pages.plain_text",
    "xml": "stack_exchange",
}
ENDINGS = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson", ".jsonld"], "json"),
    **dict.fromkeys([".html", ".htm"], "html"),
    **dict.fromkeys([".md", ".mdx", ".markdown", ".qna"], "markdown"),
    ".xml": "xml",
    **dict.fromkeys([".txt", ".xlsx", ".xlsm", ".parquet", ".zip"], None),  # told by their content
}
_SQLITE = b"SQLite f"
_REFUSED = {
    b"\xd0\xcf\x11\xe0": "this is an old or password-protected Office file. Save it as .xlsx, with no password.",
    b"%PDF-": "this is a PDF file. Save its text as .txt.",
    b"{\\rtf": "this is rich text. Save it as plain text.",
    _SQLITE: "this is a database, not a file of questions and answers.",
    **dict.fromkeys([b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd"], "unpack it first: only gzip is read."),
}
_REFUSED_ZIPS = {
    "word/document.xml": "this is a Word document. Save it as plain text or as a web page.",
    "xl/workbook.bin": "this is a binary workbook. Save it as .xlsx.",
    "content.xml": "this is an OpenDocument file. Save it as .xlsx or as plain text.",
    "Index/Document.iwa": "this is a Numbers or Pages file. Export it as .xlsx or as plain text.",
}
_LOOKS = {
    "json": re.compile(r"""\A\s*(?:\{\s*(?:u?["']|\})|\[\s*(?:[{\[\]]|"[^"\n]*"\s*[,\]]))"""),
    "html": re.compile(
        r"\A\s*(?:<\?xml[^>]*>\s*)?<(?:!--|!doctype html|(?:html|head|body|h\d|div|p|dl|details|script)\b)", re.I
    ),
    "xml": re.compile(r"\A\s*<(?:\?xml|posts|!DOCTYPE)"),
}
_MARKDOWN = re.compile(r"^(?:#{1,6} \S|\*\*\S)", re.MULTILINE)


def check_name(name: str | None) -> None:
    if name is not None and name not in READERS and not find_plugin("reader", name):
        names = dict.fromkeys([*READERS, *plugin_names("reader")])
        raise InputError(f"There is no input format named {name!r}. Choose from: {', '.join(names)}.")


def ending(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix


def has_reader(name: str) -> bool:
    """Whether a file is taken by its ending, here or by another package."""
    return ending(name) in ENDINGS or ending(name)[1:] in plugin_names("reader")


def is_database(path: str | os.PathLike[str]) -> bool:
    """Whether it is an SQLite file, as a knowledge base is. Nothing is read from a pipe."""
    with suppress(OSError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return file.read(len(_SQLITE)) == _SQLITE
    return False


def written_format(text: str) -> str:
    """The format of a text that is no table, data or web page."""
    return "markdown" if _MARKDOWN.search(text) else "text"


def read_source(source: Source, magic: bytes) -> Iterator[Passage]:
    """The passages of an input that begins with the bytes `magic`."""
    if plugin := _plugin(source):
        return read_with(plugin, source)
    for start, problem in _REFUSED.items():
        if magic.startswith(start):
            raise source.refusal(problem)
    if source.path and source.path.is_dir():
        return _reader("conversations.slack", source)
    if magic.startswith((b"PK\x03\x04", b"PAR1")):
        return _read_indexed(source, zipped=magic.startswith(b"PK"))
    if source.head.count("\0") * 10 > len(source.head):
        raise source.refusal(f"this is not text, or it is UTF-16 with no byte order mark. {NAME_THE_ENCODING}")
    if not source.head.strip() and len(source.head) < 1000:
        raise source.refusal("it is empty. Check the export or command that made it.")
    return _reader(READERS[_text_format(source)], source)


def _plugin(source: Source) -> Plugin | None:
    """Another package's reader, named by --input-format or by an ending that is not one of factloom's own."""
    if source.path and source.path.is_dir():
        return None
    if chosen := source.options.input_format:
        return None if chosen in READERS else find_plugin("reader", chosen)
    own = ending(source.name)
    return find_plugin("reader", own[1:]) if own and own not in ENDINGS and not source.options.lines else None


def _text_format(source: Source) -> str:
    if chosen := source.options.input_format or (source.options.lines and "text"):
        return chosen
    if by_ending := ENDINGS.get(ending(source.name)):
        return by_ending
    for name, look in _LOOKS.items():
        if look.match(source.head):
            return name
    from factloom.readers.tables.delimited import looks_like_table

    if looks_like_table(source, sure=ending(source.name) == ".txt"):
        return "csv"
    return written_format(source.head)


def _read_indexed(source: Source, *, zipped: bool) -> Iterator[Passage]:
    with ExitStack() as stack:
        in_place = source.path and source.path.is_file() and ending(source.name) == source.path.suffix.lower()
        opened = source.path.open("rb") if source.path and in_place else seekable(source.stream)
        source.stream = stack.enter_context(opened)
        if not zipped:
            yield from _reader("tables.parquet", source)
        elif "xl/workbook.xml" in (parts := checked_archive(source.stream).namelist()):
            yield from _reader("tables.workbook", source)
        elif known := _REFUSED_ZIPS.keys() & parts:
            raise source.refusal(_REFUSED_ZIPS[min(known)])
        else:
            yield from _reader("conversations.slack", source)


def _reader(module: str, source: Source) -> Iterator[Passage]:
    passages: Iterator[Passage] = import_module(f"factloom.readers.{module}").read(source)
    return passages
