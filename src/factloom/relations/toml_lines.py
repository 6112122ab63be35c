"""Where each key and list item of a TOML text stands, which `tomllib` does not tell."""

import re
import tomllib
from collections.abc import Iterator

Place = tuple[str | int, ...]  # keys and list positions, from the top

_TOKEN = re.compile(
    r'''(?s)(?P<skipped>[ \t\r]+|\#[^\n]*)
      | """(?:\\.|[^\\])*?"{3,5} | \'\'\'.*?\'{3,5} | "(?:\\.|[^\\"])*" | '[^']*'
      | [\n\[\]{},=] | [^\s\[\]{},="'\#]+''',
    re.VERBOSE,
)


class Lines:
    """The text must be valid TOML."""

    def __init__(self, text: str) -> None:
        self._lines: dict[Place, int] = {}
        self._tokens = list(_tokens(text))[::-1]
        table: Place = ()
        lengths: dict[Place, int] = {}  # of the lists of tables
        while self._tokens:
            token, line = self._tokens[-1]
            if token == "\n":
                self._tokens.pop()
            elif token == "[":
                listed = self._tokens[-2][0] == "["
                del self._tokens[-1 - listed :]
                table = self._key("]")
                if listed:
                    lengths[table] = lengths.get(table, 0) + 1
                    table += (lengths[table] - 1,)
                    self._tokens.pop()
                self._note(table, line)
            else:
                self._value(table + self._key("="))

    def of(self, place: Place) -> int:
        """The line of the place, or else of the nearest one that holds it."""
        return next((self._lines[place[:end]] for end in range(len(place), 0, -1) if place[:end] in self._lines), 1)

    def _note(self, place: Place, line: int) -> None:
        for end in range(1, len(place) + 1):
            self._lines.setdefault(place[:end], line)

    def _key(self, closer: str) -> Place:
        written = ""
        while (token := self._tokens.pop()[0]) != closer:
            written += token
        nested, keys = tomllib.loads(f"{written} = 0"), []
        while nested:
            ((key, nested),) = nested.items()
            keys.append(key)
        return tuple(keys)

    def _value(self, place: Place) -> None:
        token, line = self._tokens.pop()
        self._note(place, line)
        if token not in ("[", "{"):
            while self._tokens and self._tokens[-1][0] not in ("\n", ",", "]", "}"):  # a date with its time
                self._tokens.pop()
            return
        count = 0
        while (following := self._tokens[-1][0]) not in ("]", "}"):
            if following in ("\n", ","):
                self._tokens.pop()
            else:
                self._value(place + (self._key("=") if token == "{" else (count,)))
                count += 1
        self._tokens.pop()


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for match in _TOKEN.finditer(text):
        if not match["skipped"]:
            yield match[0], line
        line += match[0].count("\n")
