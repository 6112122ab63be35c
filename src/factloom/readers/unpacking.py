"""Open a file's bytes: count them for the progress bar, and unpack gzip and ZIP within the limits."""

import gzip
import io
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from factloom.readers import limits
from factloom.readers.options import Tally
from factloom.readers.source import Unreadable

DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile)
_GZIP = b"\x1f\x8b"
_TRIAL_BYTES = 1 << 16
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED, _PATCHED = 0x41, 0x20  # flags of a part
_WHAT = "its unpacked size"


class _Watched(io.RawIOBase):
    """A stream that tells how far it has been read."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile, watch: Callable[[int], None]) -> None:
        self._stream, self._watch = stream, watch

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        self._watch(len(data))
        return len(data)


def unpacked(stream: IO[bytes], tally: Tally) -> "io.BufferedReader[Any]":
    """The stream's content, gzipped or not, whatever the file is called."""
    before, size = tally.bytes_read, 0

    def count_packed(count: int) -> None:
        tally.bytes_read += count

    def count_unpacked(count: int) -> None:
        nonlocal size
        size += count
        _check_ratio(size, tally.bytes_read - before)

    packed = io.BufferedReader(_Watched(stream, count_packed), _TRIAL_BYTES)
    if not (start := packed.peek(2)).startswith(_GZIP):
        return packed
    # A trial on the first bytes refuses a bomb at once, before hours are spent on the rows in it.
    with gzip.GzipFile(fileobj=io.BytesIO(start)) as trial, suppress(*DAMAGE):
        while trial.read(1 << 16):
            _check_ratio(trial.tell(), len(start))
    return io.BufferedReader(_Watched(gzip.GzipFile(fileobj=packed), count_unpacked))


def _check_ratio(size: int, packed_size: int) -> None:
    if size > max(limits.UNPACKED_GRACE, packed_size * limits.UNPACKED_RATIO):
        fix = "If the file is sound, unpack it first."
        raise Unreadable(limits.past_limit(_WHAT, limits.UNPACKED_RATIO, "times its packed size", fix))


@contextmanager
def seekable(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """A nameless copy on disk, for the formats whose index lies at their end and that come by pipe or gzip."""
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def checked_archive(stream: IO[bytes]) -> zipfile.ZipFile:
    """The ZIP file, if its parts are within the limits. `zipfile` holds each part to the size that it declares."""
    try:
        archive = zipfile.ZipFile(stream)
    except (NotImplementedError, ValueError) as error:
        raise zipfile.BadZipFile(error) from None
    parts = archive.infolist()
    if any(part.flag_bits & _ENCRYPTED for part in parts):
        raise Unreadable("it is protected by a password. Save it without one.")
    if any(part.compress_type not in _METHODS or part.flag_bits & _PATCHED for part in parts):
        raise Unreadable("it is packed by an unusual method. Unpack it first.")
    _check_ratio(sum(part.file_size for part in parts), stream.seek(0, io.SEEK_END))
    if any(part.file_size > limits.UNPACKED_BYTES for part in parts):
        raise Unreadable(limits.past_limit(_WHAT, limits.UNPACKED_BYTES, "bytes", "Save it as CSV, or split it."))
    return archive
