"""Quote the words that a fact came from. A stretch is a half-open pair of offsets."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

Stretch = tuple[int, int]
Quote = Mapping[str, tuple[str, Sequence[Stretch]]]  # each field of a passage: its text, and the stretches in it

_CONTEXT = 300  # characters on either side of the stretches
_NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or a notebook would set the words between two prices as a formula
_CELL = '<td style="text-align: left; vertical-align: top; white-space: pre-wrap">'


def excerpt(text: str, stretches: Sequence[Stretch]) -> tuple[str, list[Stretch]]:
    """The stretches with some text around them, and where they lie in that. An ellipsis marks each cut."""
    start = max(0, min((start for start, _ in stretches), default=0) - _CONTEXT)
    end = max((end for _, end in stretches), default=0) + _CONTEXT
    before, after = "…" * (start > 0), "…" * (end < len(text))
    shift = len(before) - start
    return before + text[start:end] + after, [(first + shift, last + shift) for first, last in stretches]


def highlighted(text: str, stretches: Sequence[Stretch]) -> str:
    """The text as HTML, with the stretches marked."""
    pieces, at = [], 0
    for start, end in sorted(stretches):
        if end > at:
            pieces += [escape(text[at:start]), f"<mark>{escape(text[max(at, start) : end])}</mark>"]
            at = end
    return "".join(pieces) + escape(text[at:])


def notebook_table(rows: Iterable[tuple[str, Sequence[Quote]]], *, more: bool = False) -> str:
    """HTML with each fact's line beside its passages. `more` says that the rows are only the first."""
    lines = [
        f"<tr>{_CELL}<b>{escape(line)}</b></td>{_CELL}{'<hr>'.join(map(_quoted, quotes))}</td></tr>"
        for line, quotes in rows
    ]
    note = "No facts." if not lines else f"The first {len(lines):,} facts." if more else ""
    return f'<div class="{_NO_MATHS}"><table>{"".join(lines)}</table>{note}</div>'


def _quoted(quote: Quote) -> str:
    fields = {name: highlighted(*excerpt(*field)) for name, field in quote.items()}
    return "<br>".join(f"<i>{html}</i>" if name == "question" else html for name, html in fields.items())
