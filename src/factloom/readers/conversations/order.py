"""Put a conversation's messages in order of time, however its dates are written."""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from factloom.readers.cells import iso_date

Item = TypeVar("Item")

_LOCAL = re.compile(
    r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d),? *(?:(\d\d?):(\d\d)(?::(\d\d))? ?(?:([ap])m)?)?", re.IGNORECASE
)


def in_order(messages: Sequence[Item], times: Sequence[str]) -> list[Item]:
    """The messages by time, or as they stand where one has none.

    01/02/2024 may put the day or the month first. The reading that makes the conversation shorter is taken.
    """
    readings = ([_moment(time, day_first=day_first) for time in times] for day_first in (False, True))
    whole = [known for reading in readings if len(known := list(filter(None, reading))) == len(times)]
    if not whole:
        return list(messages)
    moments = min(whole, key=lambda reading: max(reading) - min(reading))
    places = range(len(messages))
    newest_first = moments[0] > moments[-1] and moments == sorted(moments, reverse=True)  # so are those that tie
    return [messages[at] for at in sorted(places[::-1] if newest_first else places, key=moments.__getitem__)]


def _moment(time: str, *, day_first: bool) -> dt.datetime | None:
    if local := _LOCAL.fullmatch(time):
        month, day, year, hour, minute, second = (int(number or 0) for number in local.groups()[:6])
        month, day = (day, month) if day_first else (month, day)
        hour = hour % 12 + 12 * (local[7].lower() == "p") if local[7] else hour
        with suppress(ValueError):
            return dt.datetime(year + 2000 * (year < 100), month, day, hour, minute, second, tzinfo=dt.UTC)
    if iso := iso_date(time):
        moment = dt.datetime.fromisoformat(iso)
        return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)
    return None
