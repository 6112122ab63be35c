"""Go through a stream a few items at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Python 3.11 lacks `itertools.batched`."""
    stream = iter(items)
    while batch := list(islice(stream, size)):
        yield batch
