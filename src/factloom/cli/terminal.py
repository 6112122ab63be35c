"""Show users' text on a terminal without letting it act on the terminal."""

import os
import re
import sys

import typer

_SKIPPED = 3  # the exit status
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str, keep: str = "") -> str:
    """The text with breaks as spaces and other control characters as JSON writes them, but for those in `keep`."""

    def shown(match: re.Match[str]) -> str:
        sign = match[0]
        return sign if sign in keep else " " if sign in "\t\r\n" else f"\\u{ord(sign):04x}"

    return _CONTROLS.sub(shown, text)


def say(message: object) -> None:
    """Tell the user something, on standard error."""
    print(printable(str(message), keep="\n"), file=sys.stderr)


def silence_output() -> None:
    """Give up a standard output that has failed, or flushing it at exit would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def counted(number: int, noun: str) -> str:
    """`1 fact`, `2,500 facts`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def exit_if_skipped(count: int) -> None:
    """End a run that has finished, with a status that tells a script of the broken rows."""
    if count:
        raise typer.Exit(_SKIPPED)


class Skips:
    """Call it with each broken row or file. It names the first few, and counts them all."""

    _SHOWN = 20

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: Exception) -> None:
        self.count += 1
        if self.count <= self._SHOWN:
            say(f"Skipped {error}")
        elif self.count == self._SHOWN + 1:
            say("More are broken. They are counted in the summary.")
