"""Go through a JSON document of any size in constant memory."""

from collections.abc import Iterator
from typing import Any

import ijson

from factloom.readers import limits
from factloom.readers.objects.shapes import Numbered
from factloom.readers.source import HALF_A_CHARACTER, Source

_SLICE_CHARACTERS = 2_000_000
_EVENT_CHARACTERS = 8  # what a bracket or number counts for


def stream_objects(source: Source) -> Iterator[Numbered]:
    """The items of a top-level list, or else the top-level object.

    An object that wraps a long list comes several times, each time with the next slice of the list.
    """
    open_values: list[Any] = []
    keys: list[str] = []
    number, size, in_list = 1, 0, False
    for event, value in _events(source):
        size += len(value) if isinstance(value, str) else _EVENT_CHARACTERS
        if size > limits.LINE_CHARACTERS:
            raise source.refusal(limits.past_limit("this object", limits.LINE_CHARACTERS, "characters"), number)
        if event == "map_key":
            keys[-1] = value
        elif event == "start_array" and not open_values and not in_list:
            in_list = True
        elif event == "end_array" and not open_values:
            in_list = False
        elif event in ("start_map", "start_array"):
            if len(open_values) >= limits.NESTING:
                raise source.refusal(limits.TOO_DEEP, number)
            open_values.append({} if event == "start_map" else [])
            keys.append("")
        else:
            if event in ("end_map", "end_array"):
                value = open_values.pop()
                keys.pop()
            if not open_values:
                yield number, value
                number, size = number + 1, 0
            elif isinstance(open_values[-1], dict):
                open_values[-1][keys[-1]] = value
            else:
                open_values[-1].append(value)
                if size > _SLICE_CHARACTERS and not in_list and event == "end_map" and _is_outer_list(open_values):
                    yield number, _take_slice(open_values, keys)
                    size = 0


def _is_outer_list(open_values: list[Any]) -> bool:
    return all(isinstance(value, dict) for value in open_values[:-1])


def _take_slice(open_values: list[Any], keys: list[str]) -> Any:
    """What has been read so far. Of it only the wrappers' plain values, such as a topic, are kept for the next."""
    value, open_values[-1] = open_values[-1], []
    for at in reversed(range(len(open_values) - 1)):
        wrapper = open_values[at]
        open_values[at] = {key: kept for key, kept in wrapper.items() if not isinstance(kept, dict | list)}
        value = {**wrapper, keys[at]: value}
    return value


def _events(source: Source) -> Iterator[tuple[str, Any]]:
    """The parser is fed a line at a time, so that a fault has a line number."""
    events = ijson.sendable_list()
    # Without `use_float`, a number of thousands of digits crashes the interpreter.
    parser = ijson.basic_parse_coro(events, multiple_values=True, use_float=True)
    line, silent = 1, 0
    try:
        for feed in (feed for chunk in source.chunks() for feed in chunk.encode().splitlines(keepends=True)):
            parser.send(feed)
            line, silent = line + feed.endswith(b"\n"), 0 if events else silent + len(feed)
            if silent > limits.LINE_CHARACTERS:
                raise source.refusal(limits.past_limit("a value", limits.LINE_CHARACTERS, "characters"), line)
            yield from events
            events.clear()
        parser.close()
    except UnicodeError:
        raise source.refusal(f"from line {line} on, {HALF_A_CHARACTER}") from None
    except ijson.JSONError as error:
        yield from events
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        fix = "Look there for a missing or stray comma, quote or bracket."
        raise source.refusal(f"it is not valid JSON ({cause.splitlines()[0].rstrip('.')}). {fix}", line) from None
    yield from events
