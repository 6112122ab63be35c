"""Show users' text on a terminal without letting it act on the terminal."""

import re
import sys

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, with each control character written out as JSON would write it."""
    return _CONTROLS.sub(lambda match: " " if match[0] in "\t\r\n" else f"\\u{ord(match[0]):04x}", text)


def say(message: object) -> None:
    """Tell the user something, on standard error."""
    print("\n".join(map(printable, str(message).split("\n"))), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    """`1 fact`, `2,500 facts`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
