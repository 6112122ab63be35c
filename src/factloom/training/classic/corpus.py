"""Plain text, parsed once, no further than it is read, and kept compact to be read again."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from factloom.batching import batched
from factloom.errors import InputError
from factloom.extractors.syntax.tree import Node, statements
from factloom.text.parses import load_parser, parse

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BATCH = 64  # texts

Sentences = Iterable[list[Node]]


class Corpus:
    def __init__(self, texts: Iterable[str]) -> None:
        self._vocabulary = load_parser().vocab
        from spacy.tokens import DocBin  # after the line above, which says how to install spaCy

        self._parses = DocBin()
        self._unparsed = batched(filter(str.strip, texts), _BATCH)
        if not self._parse_more():
            raise InputError("There is no text to learn from. Name files of English prose.")

    def __iter__(self) -> Iterator[list[Node]]:
        for doc in self._parses.get_docs(self._vocabulary):
            yield from statements(doc)
        while docs := self._parse_more():
            yield from (sentence for doc in docs for sentence in statements(doc))

    def _parse_more(self) -> "list[Doc]":
        docs = parse(next(self._unparsed, ()), entities=True)
        for doc in docs:
            self._parses.add(doc)
        return docs
