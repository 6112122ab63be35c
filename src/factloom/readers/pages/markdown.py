"""Markdown, MDX and Bot Framework's .qna, by way of HTML."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt

from factloom.readers import limits
from factloom.readers.options import Tally
from factloom.readers.pages.blocks import html_text, page_blocks, parse_html
from factloom.readers.pages.faq import page_passages
from factloom.readers.source import Source, Unreadable
from factloom.records import Passage

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_NESTED = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")  # indented text is no code
_SIGNS = "\n*_[`<>|~&\\"
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)\n(?=[\w#-]+ ?[:=])(?![QA]\d*:)(?:.*\n){1,200}?\1\n")
# Kramdown's attributes, and the imports of MDX
_NOT_TEXT = re.compile(r"^(?:\{:.*\}|import .* from ['\"].*)[ \t]*$\n?", re.MULTILINE)
_COMMENT_STARTS = re.compile(r"\{/\*|\{%-? ?comment ?-?%\}|\{\{/\*")  # of MDX, Liquid and Hugo
_COMMENT_ENDS = re.compile(r"\*/\}\}?|\{%-? ?endcomment ?-?%\}")
# A line that opens or closes a box: MkDocs' `???` and `!!!`, Docusaurus' `:::`, Hugo's shortcodes, MDX's accordions
_BOX = re.compile(
    r"^[ \t]*(?:(?:\?\?\?\+?|!!!) \w|:::|\{\{[<%].*[>%]\}\}[ \t]*$|</?Accordion.*>[ \t]*$).*", re.MULTILINE
)
_INDENTING_BOX = re.compile(r"^[ \t]*(?:\?\?\?\+? |!!! |<Accordion)", re.MULTILINE)
_BOX_TITLE = re.compile(r"""["\[]([^"\[\]]+\?)["\]]|:::\s*\w+\s+(.+\?)\s*\Z""")
_MARKED_LINE = re.compile(
    r"^(?=[*_]{0,3}(?:Q|A|Question|Answer) ?\d{0,4}[*_]{0,3} ?:|\*\*[^*\n]+\?\*\*[ \t]*$)", re.M | re.I
)
_RULE = re.compile(r"^---+[ \t]*$", re.MULTILINE)
_TIGHT_HEADING = re.compile(r"^(#{2,6})(?=[^\s#].*\?[ \t]*$)", re.MULTILINE)
_QNA_QUESTION = re.compile(r"^#+ ?\? *(.*)$", re.MULTILINE)
_QNA_ANSWER = re.compile(r"^[ \t]*```\w*\n(.*?)^[ \t]*```", re.MULTILINE | re.DOTALL)


def read(source: Source) -> Iterator[Passage]:
    text = _FRONT_MATTER.sub("", source.whole_text().replace("\r\n", "\n").replace("\r", "\n"))
    if _QNA_QUESTION.search(text):
        yield from _qna(source, text)
        return
    if _COMMENT_STARTS.search(text):
        text = _COMMENT_ENDS.sub("-->", _COMMENT_STARTS.sub("<!--", text))
    parser = _NESTED if _INDENTING_BOX.search(text) else _PARSER
    text = _BOX.sub(_box_as_html, text)
    text = _TIGHT_HEADING.sub(r"\1 ", _NOT_TEXT.sub("", text))
    if _MARKED_LINE.search(text):  # each mark begins a paragraph, and a rule under an answer makes no heading of it
        text = _MARKED_LINE.sub("\n", _RULE.sub("\n***", text))
    yield from page_passages(source, page_blocks(parse_html(_rendered(text, parser))))
    yield from _withdrawn(source, text)


def _box_as_html(line: re.Match[str]) -> str:
    """A box whose title asks holds an answer. Any other, such as a note, is only part of the text around it."""
    if line[0].lstrip().startswith("<"):
        return f"\n{line[0].strip()}\n"
    title = _BOX_TITLE.search(line[0][:500])
    return f"\n<summary>{title[1] or title[2]}</summary>\n" if title else ""


def _withdrawn(source: Source, text: str) -> Iterator[Passage]:
    """Pairs that are commented out count as pairs, but with no answer: their author no longer stands by it."""
    comments = (piece.partition("-->") for piece in text.split("<!--")[1:])
    hidden = "\n\n".join(inside.strip("-") for inside, closed, _ in comments if closed and _MARKED_LINE.search(inside))
    for passage in page_passages(replace(source, tally=Tally()), page_blocks(parse_html(_rendered(hidden)))):
        if passage.question is not None:
            source.tally.left_out["answers that are commented out"] += 1
            yield replace(passage, text="", id=f"comment-{passage.id}")


def markdown_text(markdown: str) -> str:
    """The text of a fragment, without its marks and the targets of its links."""
    if not re.search(r"[*_\[`<#|~&\\]", markdown):
        return markdown
    return html_text(_rendered(markdown.replace("](javascript:)", "]()")))


def _rendered(markdown: str, parser: MarkdownIt = _PARSER) -> str:
    if sum(map(markdown.count, _SIGNS)) > limits.MARKUP_SIGNS:
        raise Unreadable(limits.past_limit("its Markdown", limits.MARKUP_SIGNS, "lines and marks"))
    html: str = parser.render(_without_comments(markdown))
    return html


def _without_comments(markdown: str) -> str:
    """CommonMark shows a comment that begins inside a paragraph and holds a blank line, or that has extra dashes."""
    first, *rest = markdown.split("<!--")
    pieces = (piece.partition("-->") for piece in rest)
    return first + "".join(after if closed else f"&lt;!--{before}" for before, closed, after in pieces)


def _qna(source: Source, text: str) -> Iterator[Passage]:
    """A heading that starts with `?`, then rewordings and filters, which are passed over, then a fenced answer."""
    _, *parts = _QNA_QUESTION.split(text)
    for number, (question, body) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
        if answer := _QNA_ANSWER.search(body):
            lines = "\n".join(line.strip() for line in answer[1].strip().splitlines())
            yield Passage(markdown_text(lines), question=question.strip(), source=source.name, id=str(number))
        else:
            source.broken(f"of question {number}", "it has no answer. Put one under it, between lines of ```.")
