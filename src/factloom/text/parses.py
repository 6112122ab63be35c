"""Tags, dependencies and entities from spaCy's small English model, and parts of facts from its tokens."""

from __future__ import annotations

import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from factloom.errors import ModelError, needs_extra
from factloom.program import OWN_PROCESS
from factloom.records import Field, Part, Passage, Span

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

MODEL = "en_core_web_sm"
_PIECE = 4_000  # characters parsed at once: the parser's memory grows with them
_BATCH = 32  # pieces
_SURROGATE = re.compile("[\ud800-\udfff]")
_CUTS = [re.compile(rf"(?s).*{end}") for end in (r"\n\s*", r"[.?!][\"'”’)]*\s+(?=[A-Z])", r"[.?!;]\s+", r"\s")]
_ENDLESS_WORD = re.compile(r"\S{200}")  # the tokenizer's time grows with the square of a word's length
_CLIPPED, _ENDING = ("ca", "wo", "sha", "ai"), re.compile("n['’]?t", re.IGNORECASE)
_LOCK = threading.RLock()  # a pipeline's vocabulary and caches are not made to be shared


def load_parser() -> Language:
    """The one pipeline of this process. An engine calls this when it is built, so that it fails early."""
    with _LOCK:
        return _pipeline()


@contextmanager
def _torch_hidden() -> Iterator[None]:
    """spaCy imports torch wherever it is installed, which doubles its start and its memory. This model needs none."""
    if hidden := OWN_PROCESS.is_set() and "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if hidden:
            del sys.modules["torch"]


@cache
def _pipeline() -> Language:
    with needs_extra("syntax", "Parsing sentences"), _torch_hidden():
        import spacy
    try:
        return spacy.load(MODEL, exclude=["senter"])
    except OSError as error:
        raise ModelError(f"spaCy's model {MODEL} is not installed. Run: python -m spacy download {MODEL}") from error


def parser_name() -> str:
    """The model and its version, for the name of an engine whose facts depend on it."""
    return f"{MODEL}-{load_parser().meta['version']}"


def parse(texts: Iterable[str], *, entities: bool = False, dependencies: bool = True) -> list[Doc]:
    """One document for each text, whatever its length; `token.idx` indexes the text.

    A text's parse does not depend on the others. Without `dependencies` there are tags and lemmas, but no sentences.
    """
    from_docs = type(load_parser().make_doc("")).from_docs
    cut = [list(_pieces(_SURROGATE.sub("\ufffd", text))) for text in texts]
    skipped = [name for name, wanted in (("ner", entities), ("parser", dependencies)) if not wanted]
    with _LOCK:
        pieces = (piece for own in cut for piece in own)
        parsed = iter(list(_pipeline().pipe(pieces, batch_size=_BATCH, disable=skipped)))
        groups = [list(islice(parsed, len(own))) for own in cut]
        return [group[0] if len(group) == 1 else from_docs(group, ensure_whitespace=False) for group in groups]


def _pieces(text: str) -> Iterator[str]:
    """The text in pieces that join up to it, cut at a line's or a sentence's end where there is one."""
    start = 0
    while True:
        window = text[start : start + _PIECE]
        if endless := _ENDLESS_WORD.search(window):
            size = endless.end()
        elif start + _PIECE < len(text):
            size = next((found.end() for cut in _CUTS if (found := cut.match(window, _PIECE // 2))), _PIECE)
        else:
            size = len(window)
        yield window[:size]
        if (start := start + size) >= len(text):
            return


def to_part(tokens: Iterable[Token], passage: Passage, field: Field | None = None, *, virtual: str = "") -> Part:
    """The tokens, in the order given, as a part of a fact, after the `virtual` word if there is one.

    They come from a parse of the passage's `field`, by default its text. Neighbours share a span, which keeps the
    source's spelling and spacing. The "ca" and "wo" that spaCy cuts from their "n't" are given as "can" and "won't".
    """
    field = field or passage.text_field
    text = passage.fields[field]
    stretches: list[list[int]] = []
    for token in tokens:
        if token.is_space:
            continue
        end = token.idx + len(token)
        if token.lower_ in _CLIPPED and (ending := _ENDING.match(text, end)):
            end = end + 1 if token.lower_ == "ca" else ending.end()
        if stretches and (token.idx < stretches[-1][1] <= end or _is_gap(text, stretches[-1][1], token.idx)):
            stretches[-1][1] = end
        else:
            stretches.append([token.idx, end])
    words = [text[start:end] for start, end in stretches]
    return Part(" ".join(filter(None, [virtual, *words])), tuple(Span(field, *stretch) for stretch in stretches))


def _is_gap(text: str, start: int, end: int) -> bool:
    return start == end or (start < end and text[start].isspace() and text[start:end].isspace())
