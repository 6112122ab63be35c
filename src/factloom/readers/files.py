"""Read files, folders and standard input as passages."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import TypedDict, Unpack

from factloom.errors import InputError, RowError
from factloom.readers import formats, limits
from factloom.readers.masking import masked
from factloom.readers.memory import FRAME_NAME, Frame, FrameSource, frame_passages, is_frame
from factloom.readers.options import ReadOptions, Tally
from factloom.readers.source import HALF_A_CHARACTER, ErrorHandler, Source, Unreadable
from factloom.readers.unpacking import DAMAGE, unpacked
from factloom.records import Passage

STANDARD_INPUT = "-"
NO_TOPIC = "none"
_UNDECODED = re.compile("[\ud800-\udfff]")
_HIDDEN = (".", "~$", "__MACOSX")  # Excel keeps a "~$" file beside each open workbook

PathName = str | os.PathLike[str]


class Keywords(TypedDict, total=False):
    """The fields of `ReadOptions`."""

    topic: str | None
    input_format: str | None
    encoding: str | None
    question_column: str | None
    answer_column: str | None
    topic_column: str | None
    lines: bool
    private: bool
    include_internal: bool


def read(
    path: PathName | Iterable[PathName] | Frame,
    *,
    on_error: ErrorHandler | None = None,
    tally: Tally | None = None,
    **options: Unpack[Keywords],
) -> Iterator[Passage]:
    """The passages of a file, a folder, `-` (standard input), several of these, or a data frame, as a stream.

    A broken row raises `RowError`. With `on_error` the error goes there instead, as does that of an unreadable file in
    a folder, and reading goes on. Pass a `Tally` to have it filled with counts. A missing file raises at once.
    """
    chosen, tally = ReadOptions(**options), tally or Tally()
    if is_frame(path):
        source = FrameSource(FRAME_NAME, BytesIO(), chosen, tally, on_error)
        return _checked(frame_passages(path, source), source)
    names = [os.fspath(one) for one in ([path] if isinstance(path, str | os.PathLike) else path)]
    formats.check_name(chosen.input_format)
    return _read_inputs(list(find_inputs(names, tally)), set(names), chosen, tally, on_error)


def find_inputs(names: Iterable[str], tally: Tally) -> Iterator[str]:
    """The inputs behind the names, each once: a folder gives its files in order of name."""
    seen = set()
    for name in names:
        if name != STANDARD_INPUT and not (name and os.access(name, os.F_OK)):
            raise InputError(f"{name}: there is no such file or folder. Check the name, and the folder you are in.")
        found = list(_walk(Path(name), tally)) if name != STANDARD_INPUT and Path(name).is_dir() else [name]
        if not found:
            raise InputError(f"{name}: this folder has no file that ends in {', '.join(formats.ENDINGS)}.")
        for one in found:
            if (real := os.path.realpath(one)) not in seen:
                seen.add(real)
                yield one


def _walk(folder: Path, tally: Tally) -> Iterator[str]:
    from factloom.readers.conversations.slack import is_export

    if is_export(folder):  # read as one, or its private channels would be read too
        yield str(folder)
        return
    try:
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith(_HIDDEN))
    except OSError as error:
        raise InputError(f"{folder}: this folder cannot be opened ({error.strerror}).") from None
    for entry in entries:
        if entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry, tally)
        elif entry.is_file() and formats.has_reader(entry.name):
            yield str(entry)
        else:
            tally.left_out["files of other kinds"] += 1


def _read_inputs(
    inputs: list[str], named: set[str], options: ReadOptions, tally: Tally, on_error: ErrorHandler | None
) -> Iterator[Passage]:
    for name in inputs:
        try:
            yield from _read_input(name, options, tally, on_error)
        except InputError as error:
            if name in named or on_error is None or isinstance(error, RowError):
                raise
            tally.broken_files += 1
            on_error(error)


def _read_input(name: str, options: ReadOptions, tally: Tally, on_error: ErrorHandler | None) -> Iterator[Passage]:
    with opened(name, options, tally, on_error) as (source, magic):
        yield from _checked(formats.read_source(source, magic), source)


def _checked(passages: Iterable[Passage], source: Source) -> Iterator[Passage]:
    for passage in passages:
        if problem := _problem(passage):
            source.broken(f"with id {passage.id!r:.40}", problem)
        else:
            yield _finished(passage, source)


@contextmanager
def opened(
    name: str, options: ReadOptions, tally: Tally, on_error: ErrorHandler | None
) -> Iterator[tuple[Source, bytes]]:
    """An input, unpacked, with its first bytes. What goes wrong inside the block is reported with its name."""
    path = None if name == STANDARD_INPUT else Path(name)
    shown = name.encode(errors="replace").decode()  # a file's name need not be valid text
    try:
        with ExitStack() as stack:
            file = stack.enter_context((Path(os.devnull) if path.is_dir() else path).open("rb")) if path else None
            stream = unpacked(file or sys.stdin.buffer, tally)
            source = Source(shown, stream, options, tally, on_error, path)
            tally.files += 1
            yield source, stream.peek(8)
    except Unreadable as error:
        raise InputError(f"{shown}: {error}") from None
    except DAMAGE as error:
        raise InputError(f"{shown}: the file is damaged or cut short ({error}). Copy or export it again.") from None
    except OSError as error:
        raise InputError(f"{shown}: the file cannot be read ({error.strerror or error}).") from None


def _problem(passage: Passage) -> str | None:
    texts = (passage.text, passage.question, passage.topic, passage.id, passage.section, passage.author, passage.role)
    for text in filter(None, texts):
        if len(text) > limits.CELL_CHARACTERS:
            return limits.past_limit("a text", limits.CELL_CHARACTERS, "characters")
        if not text.isascii() and _UNDECODED.search(text):
            return HALF_A_CHARACTER
    return None


def _finished(passage: Passage, source: Source) -> Passage:
    """The passage with the options applied, and counted."""
    options, tally = source.options, source.tally
    if passage.private or options.private:
        passage = masked(passage)
    if passage.question is None:
        tally.texts += 1
    else:
        tally.pairs += 1
    tally.topics[source.topic_origin if passage.topic else "--topic" if options.topic else NO_TOPIC] += 1
    return replace(passage, topic=options.topic) if options.topic and not passage.topic else passage
