"""Stream the objects of a JSON document, of JSON Lines, or of a file of Python literals such as Amazon's Q&A."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from itertools import islice

from factloom.readers import limits
from factloom.readers.objects.shapes import Numbered, read_objects
from factloom.readers.source import Source, Unreadable
from factloom.records import Passage

_LITERAL = re.compile(r"\s*\{\s*u?'")
_STRING = re.compile(r""""[^"\\]*+(?:\\.[^"\\]*+)*+"?|'[^'\\]*+(?:\\.[^'\\]*+)*+'?""")
_BRACKET = re.compile(r"[\[\]{}()]")
_OBJECT_LINE = re.compile(r"^\{.*\}[ \t\r]*$", re.MULTILINE)


def read(source: Source) -> Iterator[Passage]:
    if _one_a_line(source):
        return read_objects(source, json_lines(source))
    from factloom.readers.objects.json_stream import stream_objects

    return read_objects(source, stream_objects(source))


def _one_a_line(source: Source) -> bool:
    """Endings mislead both ways, so the look decides. The first line may be the broken one."""
    head = source.head.strip()
    if _LITERAL.match(head):
        return True
    lines = [line.strip() for line in islice(filter(str.strip, head.splitlines()), 3)]
    if lines and lines[0] in ("{", "["):
        return False
    named = ".jsonl" in source.name.lower() or ".ndjson" in source.name.lower()
    if head.startswith("["):
        return len(lines) > 1 and lines[0].endswith("]") and lines[1].startswith(("[", "{"))
    return named or (len(lines) > 1 and lines[1].startswith("{") and bool(_OBJECT_LINE.search(head)))


def json_lines(source: Source) -> Iterator[Numbered]:
    for number, line in enumerate(source.lines(), 1):
        if line.strip(" \t\r\n\x1a"):
            try:
                yield number, parse_value(line.lstrip("\ufeff"))
            except Unreadable as problem:
                yield number, problem


def parse_value(text: str) -> object:
    """The value of some JSON or of a Python literal, which is never run."""
    if text.count("[") + text.count("{") > limits.NESTING:
        _check_nesting(text)
    if _LITERAL.match(text):
        return _literal(text)
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"it is not valid JSON ({error.msg.removesuffix(' at')} at character {error.pos + 1}). "
            "Mend or remove it: each line holds one whole object."
        ) from None
    except (ValueError, RecursionError):
        raise Unreadable("it holds a number too long or a nesting too deep to read. Mend or remove it.") from None


def _check_nesting(text: str) -> None:
    depth = 0
    for count, bracket in enumerate(_BRACKET.finditer(_STRING.sub("", text))):
        depth += 1 if bracket[0] in "[{(" else -1
        if depth > limits.NESTING:
            raise Unreadable(limits.TOO_DEEP)
        if count > 2 * limits.MARKUP_SIGNS:
            raise Unreadable(limits.past_limit("it", limits.MARKUP_SIGNS, "lists and objects"))


def _literal(text: str) -> object:
    if len(text) > limits.MARKUP_SIGNS and len(_STRING.sub("", text)) > limits.MARKUP_SIGNS:
        raise Unreadable(
            limits.past_limit("this Python literal", limits.MARKUP_SIGNS, "characters outside its strings")
        )
    try:
        with warnings.catch_warnings(action="ignore"):  # of unknown escapes
            return ast.literal_eval(text.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise Unreadable("it is neither JSON nor a plain Python literal. Mend or remove it.") from None
