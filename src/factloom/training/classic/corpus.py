"""Plain text, parsed once and kept compact, to be read several times."""

from collections.abc import Iterable, Iterator
from itertools import islice

from factloom.errors import InputError
from factloom.extractors.syntax.tree import Node, statements
from factloom.text.parses import load_parser, parse

_BATCH = 64  # texts

Sentences = Iterable[list[Node]]


class Corpus:
    def __init__(self, texts: Iterable[str]) -> None:
        self._vocabulary = load_parser().vocab
        from spacy.tokens import DocBin  # after the line above, which says how to install spaCy

        self._parses = DocBin()
        stream = (text for text in texts if text.strip())
        while batch := list(islice(stream, _BATCH)):
            for doc in parse(batch, entities=True):
                self._parses.add(doc)
        if not len(self._parses):
            raise InputError("There is no text to learn from. Name files of English prose.")

    def __iter__(self) -> Iterator[list[Node]]:
        for doc in self._parses.get_docs(self._vocabulary):
            yield from statements(doc)
