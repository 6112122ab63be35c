"""schema.org's FAQPage and QAPage, as JSON-LD."""

import html
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from factloom.readers.cells import cell_text, iso_date, label_of, without_html
from factloom.records import Passage

_ANSWERS = {"acceptedAnswer": "accepted", "suggestedAnswer": None}
_MARKS = frozenset({"@context", "@type", "@graph", "mainEntity", *_ANSWERS})


def is_schema_org(value: Mapping[str, Any]) -> bool:
    return not _MARKS.isdisjoint(value)


def schema_org_pairs(tree: object, source: str, next_id: Callable[[], str]) -> Iterator[Passage]:
    """A pair for each answer of each question, wherever in the tree it lies."""
    nodes = list(_nodes(tree))
    named = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and "text" in node}
    for node in nodes:
        answers: dict[str, tuple[Mapping[str, Any], str | None]] = {}  # by text: one may be listed under both keys
        for key, role in _ANSWERS.items():
            for answer in _listed(node.get(key)):
                full: Mapping[str, Any] = answer if isinstance(answer, dict) else {"text": answer}
                full = full if "text" in full else named.get(str(full.get("@id")), full)
                answers.setdefault(_text(full.get("text")), (full, role))
        if not answers or not (question := join_question(_text(node.get("name")), _text(node.get("text")))):
            continue
        number = next_id()
        for at, (text, (answer, role)) in enumerate(answers.items(), 1):
            yield Passage(
                text,
                question=question,
                source=source,
                id=number if len(answers) == 1 else f"{number}.{at}",
                date=iso_date(label_of(answer.get("dateCreated") or answer.get("datePublished"))),
                author=next(map(label_of, _listed(answer.get("author"))), None),
                role=role if "suggestedAnswer" in node or "answerCount" in node else None,
            )


def join_question(title: str, body: str) -> str:
    """A question's title and body as one text. The title may be the body, cut short."""
    if not body or body in title:
        return title
    return body if body.startswith(title.rstrip(".… ")) else f"{title}\n{body}"


def _nodes(tree: object) -> Iterator[Mapping[str, Any]]:
    if isinstance(tree, dict):
        yield tree
    for inner in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        if isinstance(inner, dict | list):
            yield from _nodes(inner)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _text(value: object) -> str:
    """Sites write HTML here, some with its tags escaped, and entities where there is no tag."""
    pieces = (piece.get("@value") if isinstance(piece, dict) else piece for piece in _listed(value))
    text = "\n".join(cell_text(piece) for piece in pieces if not isinstance(piece, dict | list))
    plain = without_html(text)
    return (plain if plain != text else without_html(html.unescape(text))).strip()
