"""Tell what is meant for staff only, or is not yet published, by the flags beside it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from factloom.readers.cells import label_of
from factloom.readers.names import plain_name
from factloom.readers.source import Source

# With the words that Excel writes for TRUE and FALSE in other languages.
_TRUE = "true yes y t 1 1.0 x ✓ ✔ ja oui sí si sim wahr vrai verdadero verdadeiro vero waar sant prawda истина"
_FALSE = "false no n f 0 0.0 nein non nee não falsch faux falso onwaar falskt fałsz ложь"
TRUTH = {**dict.fromkeys(_TRUE.split(), True), **dict.fromkeys(_FALSE.split(), False)}

INTERNAL_TITLE = re.compile(
    r"(?:internal|private|staff)(?:[ _-](?:notes?|comments?|only|use(?: only)?))?|whisper", re.I
)
_OPEN = re.compile(r"public\Z|\Apublished\Z")
_CLOSED = frozenset({"private", "internal", "note", "internalnote", "privatenote", "internalonly", "draft"})
_STATES = frozenset({"status", "state", "poststatus", "audience"})
_UNPUBLISHED = frozenset({"draft", "unpublished"})
_MAY_SAY_NOTE = re.compile(r"type\Z|visibility|kind|channel|role\Z|direction|speaker")
_NOTE = re.compile(r"internal|private|note|whisper")
_ROW_FLAGS = frozenset({"public", "published", "visibility", "private", "internal", "internalonly", "draft", *_STATES})


def is_internal(name: str, value: str) -> bool:
    """Whether a column or key with this value marks its message or row as not for customers."""
    name, value = _flag_name(name), value.strip().lower()[:40]
    if _OPEN.search(name):
        return TRUTH.get(value) is False or bool(_NOTE.search(value))
    if name in _CLOSED:
        return TRUTH.get(value, value == name)
    if name in _STATES:
        return value in _UNPUBLISHED or bool(INTERNAL_TITLE.fullmatch(value))
    return bool(_MAY_SAY_NOTE.search(name) and _NOTE.search(value))


def withheld(source: Source, names: tuple[str, ...], cells: Sequence[object]) -> bool:
    """Whether a row that is read as a pair is flagged as not for customers. If so, it is counted as left out."""
    flags = (is_internal(names[at], label_of(cells[at]) or "") for at in _flag_columns(names) if at < len(cells))
    if source.options.include_internal or not any(flags):
        return False
    source.tally.left_out["internal or unpublished rows"] += 1
    return True


@lru_cache(maxsize=64)
def _flag_columns(names: tuple[str, ...]) -> list[int]:
    """Fewer than for a message: in an FAQ, a "room type" of "private" hides nothing."""
    return [at for at, name in enumerate(names) if _flag_name(name) in _ROW_FLAGS]


def _flag_name(name: str) -> str:
    return plain_name(name).removeprefix("is")
