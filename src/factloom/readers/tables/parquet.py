"""Parquet, a few rows at a time."""

from collections.abc import Iterator
from typing import Any

from factloom.errors import needs_extra
from factloom.readers import limits
from factloom.readers.objects.shapes import Numbered, read_objects
from factloom.readers.source import Source, Unreadable
from factloom.records import Passage

with needs_extra("parquet", "Reading Parquet"):
    import pyarrow
    import pyarrow.parquet

_BATCH_ROWS = 64


def read(source: Source) -> Iterator[Passage]:
    try:
        file = pyarrow.parquet.ParquetFile(source.stream, buffer_size=1 << 20, pre_buffer=False)
        sizes = (file.metadata.row_group(at).total_byte_size for at in range(file.num_row_groups))
        if max(sizes, default=0) > limits.UNPACKED_BYTES:
            fix = "Write it with a smaller row_group_size."
            raise Unreadable(limits.past_limit("the unpacked size of a row group", limits.UNPACKED_BYTES, "bytes", fix))
        yield from read_objects(source, _rows(file))
    except (pyarrow.ArrowException, ValueError, OverflowError) as error:
        raise source.refusal(f"it cannot be read as Parquet ({error}). Copy or export it again.") from None


def _rows(file: Any) -> Iterator[Numbered]:
    number = 0
    for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
        yield from enumerate(batch.to_pylist(), number + 1)
        number += batch.num_rows
