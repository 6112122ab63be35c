"""The visible text of HTML, as a flat list of headings and paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from factloom.readers import limits
from factloom.readers.pages.furniture import ASKS, clear, tag_questions
from factloom.readers.source import HALF_A_CHARACTER, Unreadable

LABEL = 7  # the level of a `summary`, `dt` or accordion's title: below every heading
BOLD = 8  # the level of a paragraph that is all bold
TEXT = 9
END = 10  # no text: the element that held the answer has closed

_LEVELS = {**{f"h{level}": level for level in range(1, 7)}, "summary": LABEL, "dt": LABEL, "button": LABEL}
_INLINE = "a abbr b bdi cite code em font i ins kbd label mark q samp small span strong sub sup time tt u var wbr"
_UNSEEN = "script style template noscript head svg iframe object select textarea pre del s strike -comment img input"
_INLINE_TAGS, _UNSEEN_TAGS = frozenset(_INLINE.split()), frozenset(_UNSEEN.split())
_OF_TOGGLES = frozenset({"data-toggle", "data-bs-toggle", "aria-expanded", "aria-controls", "onclick"})
_NEVER_DEEP = "area|base|br|col|hr|img|input|link|meta|source|wbr|p|li|dd|dt|td|th|tr|option|path|use"
_TAG = re.compile(rf"<(/?)(?!(?:{_NEVER_DEEP})\b)([a-z][^\s/<>]*)", re.IGNORECASE)
_LONG_TAG = re.compile(r"<[a-zA-Z][^<>]{2000,}+")
_QUOTED = re.compile("\"[^\"]*\"|'[^']*'")
_QUESTION_CLASS = re.compile(r"question(?!s)|faq[-_]*(?:q|title|header)\b|accordion[-_]*(?:title|header)", re.I)


class Block(NamedTuple):
    level: int  # 1 to 6 for headings
    text: str
    linked: bool = False  # all of it is a link, as in a list of contents
    asks: bool = False  # the markup says that it is a question


def parse_html(html: str) -> LexborHTMLParser:
    """The parser's time grows with the square of the nesting and of a tag's attributes, so those are checked first."""
    if (signs := html.count("<")) > 2 * limits.MARKUP_SIGNS:
        raise Unreadable(limits.past_limit("its HTML", limits.MARKUP_SIGNS, "elements"))
    if any(len(_QUOTED.sub("", tag).split()) > limits.ATTRIBUTES for tag in _LONG_TAG.findall(html)):
        raise Unreadable(limits.past_limit("one of its tags", limits.ATTRIBUTES, "attributes", "Remove it."))
    opened: dict[str, int] = {}
    depth = 0
    for closing, name in _TAG.findall(html.lower()) if signs > limits.PAGE_NESTING else ():
        step = -bool(opened.get(name)) if closing else 1
        opened[name] = opened.get(name, 0) + step
        if (depth := depth + step) > limits.PAGE_NESTING:
            raise Unreadable(limits.past_limit("its nesting", limits.PAGE_NESTING, "levels", "Close its open tags."))
    try:
        return LexborHTMLParser(html.encode())
    except UnicodeError:
        raise Unreadable(HALF_A_CHARACTER) from None


def html_text(html: str) -> str:
    """The text of a fragment, a line for each paragraph or item. Code blocks and struck-out words are left out."""
    return "\n".join(block.text for block in _blocks(parse_html(html)) if block.text)


def page_blocks(page: LexborHTMLParser) -> list[Block]:
    """The blocks of a whole page, without its menus and footer."""
    clear(page)
    tag_questions(page)
    return _blocks(page)


def _blocks(page: LexborHTMLParser) -> list[Block]:
    builder = _Builder()
    for node, entering in _walk(page.body):
        builder.visit(node, entering)
    builder.flush()
    return builder.blocks


def _walk(root: LexborNode | None) -> Iterator[tuple[LexborNode, bool]]:
    stack = [(root, True)] if root else []
    while stack:
        node, entering = stack.pop()
        if entering and node.tag in _UNSEEN_TAGS:
            continue
        yield node, entering
        if entering and node.tag != "-text":
            stack.append((node, False))
            stack.extend((child, True) for child in reversed(list(node.iter(include_text=True))))


def _leads_away(link: LexborNode) -> bool:
    """Whether this is a true link. An accordion's title is often a link that only opens it."""
    attributes = link.attributes
    target = attributes.get("href") or "#"
    return target != "#" and not target.startswith("javascript:") and _OF_TOGGLES.isdisjoint(attributes)


@dataclass
class _Builder:
    blocks: list[Block] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    levels: list[int] = field(default_factory=lambda: [TEXT])
    starts: list[int] = field(default_factory=list)  # for each open element, how many blocks came before it
    last_title: int = -1
    bold: int = 0
    link: int = 0
    plain: bool = False  # some of the pieces are not bold
    unlinked: bool = False

    def visit(self, node: LexborNode, entering: bool) -> None:
        tag, step = node.tag or "", 1 if entering else -1
        if tag == "-text":
            self._add(node.text_content or "")
        elif ASKS in node.attrs:
            self._tagged_question(node, tag, entering)
        elif tag in ("td", "th") and not entering:
            self._end_cell()
        elif tag in _INLINE_TAGS or tag in ("td", "th"):
            self.bold += step * (tag in ("b", "strong"))
            self.link += step * (tag == "a" and _leads_away(node))
            self.pieces.append("^" * (tag == "sup" and entering and "".join(self.pieces[-1:])[-1:].isdigit()))
        elif entering:
            self._open(node, tag)
        else:
            self._close(tag)

    def _tagged_question(self, node: LexborNode, tag: str, entering: bool) -> None:
        if entering:
            self._open(node, tag)
            self.levels[-1] = min(self.levels[-1], LABEL)
        else:
            self.flush()
            self.levels.pop()
            start = self.starts.pop()
            self.blocks[start:] = [block._replace(asks=len(block.text) > 2) for block in self.blocks[start:]]

    def _add(self, text: str) -> None:
        if text.strip():
            if not (self.bold or self.plain) and "".join(self.pieces).rstrip().endswith("?"):
                self.flush()  # a bold question, run into its answer
            self.plain |= not self.bold
            self.unlinked |= not self.link
        self.pieces.append(text)

    def _end_cell(self) -> None:
        if "".join(self.pieces[-3:]).rstrip().endswith("?"):
            self.levels.append(LABEL)
            self.flush()
            self.levels.pop()
        else:
            self.pieces.append(" ")

    def _open(self, node: LexborNode, tag: str) -> None:
        if tag == "br" and self.levels[-1] < BOLD:
            self.pieces.append(" ")
        else:
            self.flush()
        attributes = node.attributes
        self.starts.append(len(self.blocks))
        if tag.startswith("accordion") and (title := attributes.get("title")):
            self._append(Block(LABEL, title))
        asks = _QUESTION_CLASS.search(attributes.get("class") or "") and node.text().rstrip().endswith("?")
        self.levels.append(min(self.levels[-1], _LEVELS.get(tag, LABEL if asks else TEXT)))

    def _close(self, tag: str) -> None:
        if tag != "br":
            self.flush()
        self.levels.pop()
        start = self.starts.pop()
        if start <= self.last_title < len(self.blocks) - 1 and self.blocks[-1].level == TEXT and tag != "p":
            self.blocks.append(Block(END, ""))

    def flush(self) -> None:
        if text := " ".join("".join(self.pieces).split()):
            self._append(Block(min(self.levels[-1], TEXT if self.plain else BOLD), text, not self.unlinked))
        self.pieces.clear()
        self.plain = self.unlinked = False

    def _append(self, block: Block) -> None:
        if block.level < BOLD:
            self.last_title = len(self.blocks)
        self.blocks.append(block)
