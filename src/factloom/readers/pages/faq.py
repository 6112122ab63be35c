"""Find the questions among a page's blocks, and the answer under each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from factloom.readers.cells import is_question
from factloom.readers.pages.blocks import BOLD, END, LABEL, TEXT, Block
from factloom.readers.source import Source
from factloom.records import Passage

_BULLET = r"(?:[-*•]\s+)?"
QUESTION_MARK = re.compile(
    rf"{_BULLET}(?:\d{{1,4}}[.)]\s*)?"
    r"(?:(?:Q|Ques|Question)\s?\d{0,4}\s?(?:[:：.)]|[-–—](?=\s))\s*|Question\s?#?\d{0,4}\Z)",
    re.IGNORECASE,
)
ANSWER_MARK = re.compile(
    rf"(?:{_BULLET}(?:A|Ans|Answer)\s?\d{{0,4}}\s?[:：]|(?:A|Ans|Answer)\s?\d{{0,4}}\s?(?:[.)](?=\s|\Z)|[-–—](?=\s)))\s*"
    r"|Answer\s?\d{0,4}\Z",
    re.IGNORECASE,
)
RUN_IN_ANSWER = re.compile(r"\s(?:A|Ans|Answer)\d{0,4}\s?:\s*")
_NUMBERED = re.compile(r"\A(\d{1,4})[.)]\s+")
_POLL = re.compile(r"(?:was|did you find) this (?:\w+ )?(?:helpful|useful)\?.{0,40}", re.IGNORECASE)
_VOTE = re.compile(r"(?:\W*(?:yes|no))*\W*|\d+ out of \d+ found this helpful", re.IGNORECASE)
_DECORATION = re.compile(r"\s*(?:\{[#:]?[^{}]{0,100}\}|[¶#+−▼▾›🔗])\Z")
_LONGEST_QUESTION = 300  # characters, where nothing but its question mark sets it apart


@dataclass
class _Entry:
    """A question with its answer, or with no question a paragraph of prose."""

    question: str | None
    section: str | None
    level: int = TEXT
    lines: list[str] = field(default_factory=list)
    awaits_mark: bool = False  # the question may go on until "A:"


def page_passages(source: Source, blocks: Sequence[Block]) -> Iterator[Passage]:
    """The pairs of an FAQ. A page that is mostly prose gives that too, a paragraph a passage."""
    begun = list(_entries(list(_tidied(blocks))))  # an entry is filled after it is yielded
    entries = [entry for entry in begun if entry.lines]
    size = {True: 0, False: 0}
    for entry in entries:
        size[entry.question is None] += sum(map(len, [entry.question or "", *entry.lines]))
    if size[False] >= size[True]:
        if outside := sum(entry.question is None for entry in entries):
            source.tally.left_out["paragraphs outside any answer"] += outside
        entries = [entry for entry in entries if entry.question is not None]
    for number, entry in enumerate(entries, 1):
        text = "\n".join(entry.lines)
        yield Passage(text, question=entry.question, source=source.name, id=str(number), section=entry.section)


def _tidied(blocks: Sequence[Block]) -> Iterator[Block]:
    """Without anchors, polls and lists of contents, and with `Q: ... A: ...` in one paragraph taken apart."""
    in_poll = False
    for block in blocks:
        text = block.text
        if (in_poll := bool(_POLL.fullmatch(text) or (in_poll and _VOTE.fullmatch(text)))) and text:
            continue
        if block.level < TEXT and (decoration := _DECORATION.search(text, max(0, len(text) - 110))):
            text = text if text.endswith(("C#", "F#")) else text[: decoration.start()]
        if block.linked and block.level == TEXT and (is_question(text) or "top" in text.lower().split()):
            continue
        if QUESTION_MARK.match(text) and (mark := RUN_IN_ANSWER.search(text)):
            yield block._replace(text=text[: mark.start()])
            yield Block(TEXT, text[mark.start() + 1 :])
        else:
            yield block._replace(text=text)


def _entries(blocks: Sequence[Block]) -> Iterator[_Entry]:
    asks = _with_numbered(blocks, _questions(blocks))
    answer_marks = any(ANSWER_MARK.match(block.text) for block in blocks)
    headings: dict[int, str] = {}
    entry: _Entry | None = None
    for block, asking in zip(blocks, asks, strict=True):
        if block.level < LABEL:
            headings = {level: text for level, text in headings.items() if level < block.level}
        section = headings[max(headings)] if headings else None
        if asking or block.asks:
            mark = QUESTION_MARK.match(block.text)
            question = block.text[mark.end() :] if mark else _NUMBERED.sub("", block.text)
            entry = _Entry(question, section, block.level, awaits_mark=answer_marks)
            yield entry
        elif entry and (mark := ANSWER_MARK.match(block.text)) and (entry.awaits_mark or ":" in mark[0]):
            if entry.awaits_mark and (":" in mark[0] or not entry.lines):
                entry.question, entry.lines = " ".join(filter(None, [entry.question, *entry.lines])), []
            entry.lines += filter(None, [block.text[mark.end() :]])
            entry.awaits_mark = False
        elif block.level == END:
            entry = entry if entry and not entry.lines else None
        elif block.level < LABEL and not (entry and entry.level < block.level):
            entry, headings[block.level] = None, block.text
        elif block.level == LABEL and (not entry or entry.level >= LABEL):
            entry = None
        elif entry and not entry.question:  # its mark stood on a line of its own
            entry.question = block.text
        elif entry:
            entry.lines.append(block.text)
        elif not block.linked and (block.level == TEXT or block.text.endswith(".")):
            yield _Entry(None, section, lines=[block.text])


def _questions(blocks: Sequence[Block]) -> list[bool]:
    """Which blocks are questions. The clearest way in which the page sets them apart is taken to be its only one."""
    marked = [bool(QUESTION_MARK.match(block.text)) and not _is_quarter(block.text) for block in blocks]
    asking = [is_question(block.text) for block in blocks]
    titled = [block.asks or (asks and block.level < BOLD) for block, asks in zip(blocks, asking, strict=True)]
    bold = [block.level == BOLD and block.text.endswith("?") for block in blocks]
    plain = [block.level == TEXT and _is_plain_question(block.text) for block in blocks]
    if sum(marked) and sum(marked) >= sum(titled):
        before_mark = [bool(ANSWER_MARK.match(block.text)) for block in blocks[1:]] + [False]
        answered = [bool(ANSWER_MARK.match(block.text)) for block in blocks]
        unmarked = [
            asks and before_mark[at] and not answered[at] and any(answered[max(0, at - 1) : at])
            for at, asks in enumerate(asking)
        ]
        # Pages grow by several hands: a title that asks, over an answer with no mark, is a question as well.
        text_next = [block.level == TEXT and not mark for block, mark in zip(blocks[1:], marked[1:], strict=True)]
        others = [
            (titled[at] or bold[at]) and follows and not answered[at] and not any(marked[max(0, at - 1) : at])
            for at, follows in enumerate([*text_next, False])
        ]
        return [any(ways) for ways in zip(marked, unmarked, others, strict=True)]
    if sum(titled) and sum(titled) >= sum(bold) and (sum(titled) > 1 or sum(plain) < 2):
        return [any(ways) for ways in zip(marked, titled, _siblings(blocks, titled), strict=True)]
    return bold if any(bold) and 2 * sum(bold) >= sum(plain) else plain


def _with_numbered(blocks: Sequence[Block], asks: list[bool]) -> Iterator[bool]:
    """The next in a row of numbered questions is one too, though its question mark was forgotten."""
    last = None
    for block, asking in zip(blocks, asks, strict=True):
        numbered = _NUMBERED.match(block.text)
        follows = numbered and int(numbered[1]) - 1 == last and is_question(block.text[numbered.end() :])
        if asking or follows:
            last = int(numbered[1]) if numbered else None
        yield asking or bool(follows)


def _is_quarter(text: str) -> bool:
    return bool(re.match(r"Q[1-4]\s?[-–—:]", text)) and not is_question(QUESTION_MARK.sub("", text, count=1))


def _is_plain_question(text: str) -> bool:
    return text.endswith("?") and len(text) <= _LONGEST_QUESTION and not re.match(r"(?:Yes|No)\b[,.!]", text)


def _siblings(blocks: Sequence[Block], titled: list[bool]) -> list[bool]:
    """Headings such as "I lost my key" count as questions where most of their level ask, and text follows them."""
    share: dict[int, int] = {}
    for block, asks in zip(blocks, titled, strict=True):
        share[block.level] = share.get(block.level, 0) + (1 if asks else -1)
    found, next_title = [False] * len(blocks), 0
    for at in reversed(range(len(blocks))):
        if (level := blocks[at].level) < BOLD:
            heads_others = next_title > level  # a title above the questions
            found[at] = share[level] > 0 and not heads_others
            next_title = level if titled[at] else 0
    return found
