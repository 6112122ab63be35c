"""Go through a stream a few items at a time: so few that their parses fit in memory."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

_BATCH = 256
_Item = TypeVar("_Item")


def batches(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    stream = iter(items)
    while batch := list(islice(stream, _BATCH)):
        yield batch
