"""Plain text: an FAQ with or without `Q:` and `A:`, a chat's transcript, running prose, or one passage a line."""

import re
from collections.abc import Iterable, Iterator

from factloom.readers.conversations.transcripts import is_transcript, transcript_turns
from factloom.readers.conversations.turns import pair_turns
from factloom.readers.pages.blocks import TEXT, Block
from factloom.readers.pages.faq import ANSWER_MARK, QUESTION_MARK, RUN_IN_ANSWER, page_passages
from factloom.readers.source import Source
from factloom.records import Passage

_ITEM = re.compile(r"(?:[-*•–]|\d{1,3}[.)])\s")
_RULE = re.compile(r"[-=_*~]{3,}")
_RUN_IN = re.compile(r"((?:\d{1,4}[.)]\s+|[-*•]\s+)?[A-Z][^.:?!]{2,200}\?)\s+([A-Z\d$€£].*[^?])")
_WRAPPED_WIDTH = 50  # a shorter line was ended on purpose
_LONG_PARAGRAPH = 20_000  # characters, after which one is cut at the end of a sentence
_QUESTION_SHARE = 0.2  # of the lines, in an FAQ with no marks


def read(source: Source) -> Iterator[Passage]:
    if source.options.lines:
        lines = enumerate((line.rstrip("\r\n") for line in source.lines()), 1)
        return (Passage(line, source=source.name, id=str(number)) for number, line in lines if line.strip())
    head = [line.strip() for line in source.head.splitlines()]
    marked = any(map(QUESTION_MARK.match, head))
    if not marked and is_transcript(source.head):
        return pair_turns(source, "1", transcript_turns(source))
    if marked or _is_faq(head):
        return page_passages(source, list(_faq_blocks(list(_split_lines(source.whole_text().splitlines())))))
    paragraphs = enumerate(_paragraphs(source.lines()), 1)
    return (Passage(text, source=source.name, id=str(number)) for number, text in paragraphs)


def _is_faq(lines: list[str]) -> bool:
    paragraphs = [block.text for block in _faq_blocks(lines)]
    if 2 * sum(bool(_RUN_IN.fullmatch(line)) for line in lines) > max(2, len(paragraphs)):
        return True
    asking = [text.endswith("?") for text in paragraphs[:-1]]
    # One question makes no FAQ of an essay.
    return sum(asking) >= max(1 if asking[:1] == [True] or len(asking) < 3 else 2, _QUESTION_SHARE * len(paragraphs))


def _faq_blocks(lines: list[str]) -> Iterator[Block]:
    """A paragraph a block. A mark begins one, a question ends one, and a line that stands alone may be a heading."""
    block: list[str] = []
    for at, line in enumerate([*lines, ""]):
        rule = _RULE.fullmatch(line)
        marked = QUESTION_MARK.match(line) or ANSWER_MARK.match(line)
        asks = line.endswith("?") and not line[0].islower() and block and block[-1].endswith((".", "!"))
        if block and (not line or rule or marked or asks or block[-1].endswith("?") or not _runs_on(block[-1], line)):
            alone = len(block) == 1 and (at < 2 or not lines[at - 2]) and (not line or bool(rule))
            following = next(filter(None, lines[at + bool(rule) : at + 4]), "")
            before = next(filter(None, reversed(lines[max(0, at - 5) : at - 1])), "")
            heading = alone and _is_heading(block[0], before, following)
            yield Block(2 if heading else TEXT, " ".join(block))
            block = []
        if line and not rule:
            block.append(line)


def _split_lines(lines: Iterable[str]) -> Iterator[str]:
    """A question with its answer on one line makes two, unless that line is itself an answer or the rest of one."""
    before, begins = "", True
    for line in map(str.strip, lines):
        both = begins and not before.endswith("?") and not ANSWER_MARK.match(line) and _RUN_IN.fullmatch(line)
        yield from both.groups() if both else [line]
        before, begins = line or before, bool(both) or not line or line.endswith((".", "!"))


def _is_heading(line: str, before: str, following: str) -> bool:
    """A few words between an answer and the next question."""
    unanswered = QUESTION_MARK.match(before) and not RUN_IN_ANSWER.search(before)
    answers = before.endswith(("?", ":")) or unanswered or ANSWER_MARK.match(line) or _ITEM.match(line)
    leads = QUESTION_MARK.match(following) or following.endswith("?")
    named = len(line.split()) <= 5 and not line.endswith((".", "?", "!")) and not QUESTION_MARK.match(line)
    return bool(named and leads and not answers)


def _runs_on(line: str, following: str) -> bool:
    """Whether the break between two lines is only where the first was wrapped."""
    return not _ITEM.match(following) and (following[:1].islower() or len(line) >= _WRAPPED_WIDTH or line.endswith(","))


def _paragraphs(lines: Iterable[str]) -> Iterator[str]:
    """Blank lines part them. The breaks of wrapped lines become spaces, so that they end no sentence."""
    pieces: list[str] = []
    size = 0
    for raw in lines:
        line = raw.rstrip("\r\n")
        long = size > _LONG_PARAGRAPH and (pieces[-1].endswith((".", "?", "!")) or size > 2 * _LONG_PARAGRAPH)
        if pieces and (long or not line.strip()):
            yield "".join(pieces)
            pieces, size = [], 0
        if line.strip():
            pieces += [" " if _runs_on(pieces[-1], line.lstrip()) else "\n", line] if pieces else [line]
            size += len(line)
    if pieces:
        yield "".join(pieces)
