"""One input as a reader sees it: its bytes, text or lines, and a way to report what is wrong with it."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO

from factloom.errors import InputError, RowError
from factloom.readers import limits
from factloom.readers.options import ReadOptions, Tally

ErrorHandler = Callable[[InputError], None]
NAME_THE_ENCODING = "Save the file as UTF-8, or name its encoding with --encoding."
HALF_A_CHARACTER = f"it holds half a character, or one in another encoding than the rest. {NAME_THE_ENCODING}"

_CHUNK_BYTES = 1 << 16  # larger ones fragment the heap, and memory creeps up over a long file
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the likeliest first; left free, the detector misreads short files
# Any bytes pass as Windows-1252. These would come out as "Ã©", "â€™" or "itÕs".
_UTF8 = re.compile(rb"[\xc2\xc3][\xa0-\xbf]|\xe2[\x80-\x84][\x80-\xbf]|\xf0\x9f")
_MAC_ROMAN = re.compile(rb"[a-z]\xd5[a-z]|[a-z]\x8e")
_NOT_CP1252 = {
    _UTF8: "it seems to mix UTF-8 with another encoding. Name one with --encoding: utf-8 skips only the other's rows.",
    _MAC_ROMAN: "it is not in UTF-8 or Windows-1252. Name its encoding with --encoding: mac_roman for Excel's Mac CSV.",
}
_LINE_END = re.compile("[\r\n]")


class Unreadable(Exception):
    """Raised where file and row are not known. The reader that knows them catches it, and reports it with them."""


@dataclass
class Source:
    """An open input. Its text can be gone through once."""

    name: str
    stream: IO[bytes]
    options: ReadOptions
    tally: Tally
    on_error: ErrorHandler | None = None
    path: Path | None = None
    topic_origin: str = "the file"

    def broken(self, row: int | str, problem: object) -> None:
        """Report a row that cannot be read. Reading goes on only if the caller handles such errors."""
        error = RowError(self.name, row, str(problem))
        if self.on_error is None:
            raise error
        self.tally.broken_rows += 1
        self.on_error(error)

    def refusal(self, problem: object, row: int | str | None = None) -> InputError:
        """The error that ends the reading of this input."""
        return InputError(f"{self.name}{'' if row is None else f', row {row}'}: {problem}")

    @contextmanager
    def at_row(self, row: int | str) -> Iterator[None]:
        """What is `Unreadable` inside the block ends the reading, with the file and the row named."""
        try:
            yield
        except Unreadable as problem:
            raise self.refusal(problem, row) from None

    @cached_property
    def head(self) -> str:
        """The start of the text. Looking at it uses nothing up."""
        return next(self._decoded, "").lstrip("\ufeff")

    def chunks(self) -> Iterator[str]:
        return chain([self.head], self._decoded)

    def lines(self) -> Iterator[str]:
        """The lines with their endings, which may be those of any system."""
        number, rest = 0, ""
        for chunk in self.chunks():
            end = _LINE_END.search(chunk)
            if len(rest) + (end.start() if end else len(chunk)) > limits.LINE_CHARACTERS:
                raise self.refusal(limits.past_limit("this line", limits.LINE_CHARACTERS, "characters"), number + 1)
            if end is None:
                rest += chunk
                continue
            lines = io.StringIO(rest + chunk, newline="").readlines()
            rest = lines.pop() if lines and not lines[-1].endswith("\n") else ""
            number += len(lines)
            yield from lines
        yield from io.StringIO(rest, newline="")

    def whole_text(self) -> str:
        text = ""
        for chunk in self.chunks():
            text += chunk
            if len(text) > limits.PAGE_CHARACTERS:
                raise self.refusal(limits.past_limit("this page", limits.PAGE_CHARACTERS, "characters"))
        return text

    @cached_property
    def _decoded(self) -> Iterator[str]:
        return self._decode()

    def _decode(self) -> Iterator[str]:
        """Bytes that do not decode become lone surrogates, so that only their own row is lost."""
        chunks = self._byte_chunks()
        for first in chunks:
            if self.options.encoding is None and first.isascii():  # says nothing yet about the encoding
                yield first.decode()
                continue
            encoding = self.options.encoding or self._encoding(first)
            decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
            doubts = _NOT_CP1252 if encoding == "cp1252" and not self.options.encoding else {}
            try:
                for chunk in chain([first], chunks):
                    for sign, problem in doubts.items():
                        if sign.search(chunk):
                            raise self.refusal(problem)
                    yield decoder.decode(chunk)
                yield decoder.decode(b"", final=True)
            except UnicodeError as error:
                raise self.refusal(f"the text cannot be decoded ({error}). {NAME_THE_ENCODING}") from None

    def _encoding(self, sample: bytes) -> str:
        from charset_normalizer import from_bytes

        if len(sample) > _CHUNK_BYTES and len(sample) % 2:
            sample = sample[:-1]  # half a unit of UTF-16
        matches = from_bytes(sample, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=10)
        if not matches:
            raise self.refusal(f"this is not text in UTF-8, UTF-16 or Windows-1252. {NAME_THE_ENCODING}")
        return min((match.encoding for match in matches), key=_ENCODINGS.index)

    def _byte_chunks(self) -> Iterator[bytes]:
        """Each ends on an ASCII byte where one is near, so that it holds whole characters."""
        while chunk := self.stream.read(_CHUNK_BYTES):
            tail = bytearray(chunk[-1:])
            with suppress(IndexError):
                while tail[-1] > 127 and len(tail) < _CHUNK_BYTES:
                    tail.append(self.stream.read(1)[0])
            yield chunk + tail[1:]
