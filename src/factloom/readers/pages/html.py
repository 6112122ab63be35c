"""A saved web page: its schema.org questions where it has them, else the questions or prose that it shows."""

from collections.abc import Iterator
from itertools import count

from factloom.readers.objects.json_text import parse_value
from factloom.readers.objects.schema_org import schema_org_pairs
from factloom.readers.pages.blocks import page_blocks, parse_html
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
    shown = [] if pairs else list(page_passages(source, page_blocks(page)))
    if damaged and not any(passage.question for passage in shown):
        source.broken("of JSON-LD", damaged[0])
    if not (pairs or shown or damaged):
        raise source.refusal("this page shows no text. If scripts build it, save it from a browser as a complete page.")
    yield from pairs.values()
    yield from shown
