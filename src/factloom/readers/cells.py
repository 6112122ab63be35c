"""Turn the values of a row or of a JSON object into a passage."""

import datetime as dt
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from factloom.readers.names import Columns
from factloom.readers.source import Unreadable
from factloom.records import Passage

_TAGS = "p|br|div|span|a|b|i|u|em|strong|ul|ol|li|h[1-6]|table|tr|td|font|code|pre|img|blockquote|sup|sub|html|body"
# A closing tag, a break or a tag with an attribute: "use the <b> key" is no HTML.
_HTML = re.compile(
    rf"</(?:{_TAGS})>|<(?:br|hr) ?/?>|<(?:{_TAGS})\s+[\w-]+=[\"']|\A\s*<(?:p|li|ul|ol|div)>", re.IGNORECASE
)
_QUESTION_WORDS = "what|when|where|which|who|why|how|is|are|was|do|does|did|can|could|will|would|should|may|has|have"
_QUESTION_START = re.compile(rf"\W*(?:{_QUESTION_WORDS})\b\S*\s+\S", re.IGNORECASE)
_DATE_FORMATS = ("%b %d, %Y", "%B %d, %Y", "%d %B %Y", "%d %b %Y", "%Y/%m/%d", "%a %b %d %H:%M:%S %z %Y")
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")


def passage_of(values: Sequence[object], columns: Columns, source: str, number: str) -> Passage:
    """The passage in one row. `number` is its id unless it has its own."""

    def label(at: int | None) -> str | None:
        return label_of(values[at]) if at is not None and at < len(values) else None

    def text(at: int | None, meaning: str) -> str:
        if at is None or at >= len(values):
            raise Unreadable(f"it has no cell for the {meaning}. Check its separators, and put line breaks in quotes.")
        if isinstance(values[at], dict | list | bytes):
            raise Unreadable(f"its {meaning} is not text. Give a string.")
        return cell_text(values[at])

    question = None if columns.question is None else without_html(text(columns.question, "question"))
    answer = text(columns.answer, "answer")
    return Passage(
        _without_markdown(answer) if columns.markdown else without_html(answer),
        question=question,
        topic=label(columns.topic),
        source=source,
        id=label(columns.id) or number,
        section=label(columns.section),
        date=iso_date(label(columns.date)),
        author=label(columns.author),
        role=label(columns.role),
        private=columns.private,
    )


def cell_text(value: object) -> str:
    """A value as a person would write it. Text stays exactly as it is."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return "Yes" if value else "No"
        case float():
            return format(Decimal(f"{value:.15g}"), "f") if math.isfinite(value) else ""
        case dt.datetime():
            return f"{value.date()} {cell_text(value.time())}".removesuffix(" 00:00")
        case dt.time():
            return value.isoformat("seconds" if value.second else "minutes")
        case dt.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    return str(value)


def label_of(value: object) -> str | None:
    """An id, topic or name: short text with no space around it, or nothing."""
    if isinstance(value, dict):
        value = value.get("name", value.get("id"))
    return None if isinstance(value, dict | list | bytes) else cell_text(value).strip() or None


def without_html(text: str) -> str:
    if "<" not in text or not _HTML.search(text):
        return text
    from factloom.readers.pages.blocks import html_text

    return html_text(text)


def _without_markdown(text: str) -> str:
    from factloom.readers.pages.markdown import markdown_text

    return markdown_text(text.replace("\\n", "\n"))


def is_question(text: str) -> bool:
    """Whether a text looks like a question, with or without its mark."""
    text = text.strip()
    return "?" in text[-3:] or "? " in text or (not text.endswith((".", "!")) and bool(_QUESTION_START.match(text)))


@lru_cache(maxsize=4096)
def iso_date(text: str | None) -> str | None:
    """A date in ISO 8601, or nothing where it is unclear: 01/02/2024 is not guessed at."""
    if not text or len(text) > 40:
        return None
    if epoch := _EPOCH.fullmatch(text):
        return dt.datetime.fromtimestamp(int(epoch[1]), dt.UTC).isoformat()
    with suppress(ValueError):
        return dt.date.fromisoformat(text).isoformat()
    with suppress(ValueError):
        return dt.datetime.fromisoformat(text).isoformat()
    for form in _DATE_FORMATS:
        with suppress(ValueError):
            return dt.datetime.strptime(text, form).isoformat().removesuffix("T00:00:00")
    return None
