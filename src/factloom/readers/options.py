"""What a user may say about how files are read, and what reading reports back."""

import codecs
from collections import Counter
from dataclasses import dataclass, field

from factloom.errors import InputError


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None is needed in the common case. A column is given by its name, or by its number from 1."""

    topic: str | None = None  # for the passages that name none
    input_format: str | None = None
    encoding: str | None = None
    question_column: str | None = None
    answer_column: str | None = None
    topic_column: str | None = None
    lines: bool = False  # one passage a line
    private: bool = False  # mask contact details, as in a conversation
    include_internal: bool = False  # read internal notes and private channels too

    def __post_init__(self) -> None:
        try:
            codecs.encode("", self.encoding or "utf-8").decode(self.encoding or "utf-8")
        except (LookupError, TypeError, AttributeError, UnicodeError):
            raise InputError(
                f"There is no encoding named {self.encoding!r}. Common ones are utf-8, utf-16, cp1252 and cp1250."
            ) from None


@dataclass
class Tally:
    """Running counts, kept up to date while files are read."""

    files: int = 0
    pairs: int = 0
    texts: int = 0  # passages with no question
    broken_rows: int = 0
    broken_files: int = 0  # in folders
    bytes_read: int = 0  # as they lie on disk
    topics: Counter[str] = field(default_factory=Counter)  # passages, by where their topic came from
    left_out: Counter[str] = field(default_factory=Counter)  # what was passed over on purpose, by kind
