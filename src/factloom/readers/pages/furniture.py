"""Clear a parsed page of what surrounds its content, and tag the questions that only its markup names."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from factloom.readers.cells import is_question
from factloom.readers.names import find_columns
from factloom.readers.options import ReadOptions
from factloom.readers.source import Unreadable

_AROUND_THE_PAGE = (
    "nav, footer, dialog, body > header, [role=navigation], [role=contentinfo], [role=dialog], #footer, .footer, "
    ".site-footer, div[id*=cookie-banner], div[class*=cookie-banner], div[id*=cookie-notice], #onetrust-consent-sdk, "
    "[class*=material-icons], [class*=material-symbols], i[aria-hidden=true], span[aria-hidden=true]"
)
_OF_SIDEBARS = "a, h1, h2, h3, h4"  # an `aside` with none of these is a remark within the text
_BACK_TO_TOP = re.compile(r"\W*(?:(?:back|return|go) to (?:the )?)?top(?: of (?:the )?page)?\W*", re.IGNORECASE)
_NAMED_QUESTIONS = ".q, .faq-q, .faq-question"
_PARAGRAPHS = "p, li, div, h1, h2, h3, h4, h5, h6"
_LONGEST_QUESTION = 300  # characters
ASKS = "data-factloom-asks"  # the attribute that tags a question


def clear(page: LexborHTMLParser) -> None:
    """Take out menus, footers, banners, icons and links to the top."""
    sidebars = [node for node in page.css("aside") if node.css_first(_OF_SIDEBARS)]
    links = [node for node in page.css("a[href^='#']") if _BACK_TO_TOP.fullmatch(node.text())]
    for node in reversed([*page.css(_AROUND_THE_PAGE), *sidebars, *links]):
        node.decompose(recursive=False)


def tag_questions(page: LexborHTMLParser) -> None:
    """A class or a table's header may say that "Check-in time" is a question."""
    for node in page.css(_NAMED_QUESTIONS):
        text = node.text().strip()
        if not len("Q:") < len(text) <= _LONGEST_QUESTION or "?" in text[:-3]:
            continue
        if sum(bool(inner.text(deep=False).strip()) for inner in node.css(_PARAGRAPHS)) < 2:  # or it holds the answer
            node.attrs[ASKS] = "1"
    for table in page.css("table"):
        _tag_rows([[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in _rows(table)])


def _rows(table: LexborNode) -> list[LexborNode]:
    return [row for group in table.iter() for row in group.iter() if row.tag == "tr"]


def _tag_rows(rows: list[list[LexborNode]]) -> None:
    """Under a header that names a question and an answer, only those two cells of a row are kept."""
    try:
        columns = find_columns(tuple(cell.text().strip() for cell in rows[0]) if rows else (), ReadOptions())
    except Unreadable:
        return
    if columns.question is None or columns.answer is None or columns.answer < columns.question:
        return
    rows = [row for row in rows if len(row) == len(rows[0])]
    if not any(is_question(row[columns.question].text()) for row in rows[1:]):  # a "Title" may head anything
        return
    for number, row in enumerate(rows):
        for at, cell in enumerate(row):
            if not number or at not in (columns.question, columns.answer):
                cell.decompose(recursive=False)
            elif at == columns.question:
                cell.attrs[ASKS] = "1"
