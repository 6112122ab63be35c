"""A saved web page: its schema.org questions, and the questions or prose that it shows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from factloom.readers.names import plain_name
from factloom.readers.objects.json_text import parse_value
from factloom.readers.objects.schema_org import schema_org_pairs
from factloom.readers.options import Tally
from factloom.readers.pages.blocks import html_text, page_blocks, parse_html
from factloom.readers.pages.faq import page_passages
from factloom.readers.source import Source, Unreadable
from factloom.records import Passage


def read(source: Source) -> Iterator[Passage]:
    page = parse_html(source.whole_text())
    numbers = map(str, count(1))
    pairs: dict[tuple[str | None, str], Passage] = {}  # plug-ins often write the same questions twice
    damaged = []
    for script in page.css('script[type*="ld+json" i]'):
        text = script.text().strip().removeprefix("<!--").removesuffix("-->").strip().rstrip(";")
        try:
            for pair in schema_org_pairs(parse_value(text), source.name, numbers.__next__):
                pairs.setdefault((pair.question, pair.text), pair)
        except Unreadable as problem:
            damaged += [problem] * ("Question" in text)
    for pair in () if pairs else schema_org_pairs(_microdata(page), source.name, numbers.__next__):
        if pair.text:  # or the answer is shown, but not marked
            pairs.setdefault((pair.question, pair.text), pair)
    shown = list(page_passages(replace(source, tally=Tally()) if pairs else source, page_blocks(page)))
    if pairs:
        shown = [replace(passage, id=next(numbers)) for passage in _missing(source, shown, list(pairs.values()))]
    if damaged and not any(passage.question for passage in shown):
        source.broken("of JSON-LD", damaged[0])
    if not (pairs or shown or damaged):
        raise source.refusal("this page shows no text. If scripts build it, save it from a browser as a complete page.")
    yield from pairs.values()
    yield from shown


def _microdata(page: LexborHTMLParser) -> list[dict[str, Any]]:
    """The questions of the page's `itemprop` attributes, in the shape that JSON-LD gives them."""
    items: dict[int, dict[str, Any]] = {}
    for node in page.css("[itemtype$='/Question'] [itemprop]"):
        owner = node.parent
        while owner and {"itemscope", "itemtype", "itemprop"}.isdisjoint(owner.attributes):
            owner = owner.parent
        item = items.setdefault(owner.mem_id if owner else 0, {})
        for name in (node.attrs.get("itemprop") or "").split():
            if name in ("acceptedAnswer", "suggestedAnswer"):
                item.setdefault(name, []).append(items.setdefault(node.mem_id, {}))
            elif name in ("name", "text") and name not in item:
                item[name] = node.attrs.get("content") or html_text(node.html or "")
    return [items[node.mem_id] for node in page.css("[itemtype$='/Question']") if node.mem_id in items]


def _missing(source: Source, shown: list[Passage], listed: list[Passage]) -> list[Passage]:
    """Sites often list only some of an FAQ in their data. The rest is shown under the same heading as those."""
    known = {plain_name(text) for pair in listed for text in pair.fields.values() if len(text.split()) > 2}
    known |= {plain_name((pair.question or "").partition("\n")[0]) for pair in listed}
    pairs = [(pair, not known.isdisjoint(map(plain_name, pair.fields.values()))) for pair in shown if pair.question]
    sections = {pair.section for pair, is_listed in pairs if is_listed}
    others = [pair for pair, is_listed in pairs if not is_listed]
    if outside := sum(pair.section not in sections for pair in others):
        source.tally.left_out["questions outside the page's schema.org FAQ"] += outside
    return [pair for pair in others if pair.section in sections]
