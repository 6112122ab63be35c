"""What a method finds in a sentence, before its denial, hedge, condition and attribution are read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from factloom.extractors.syntax.tree import Node, Words


class Piece(NamedTuple):
    role: str
    words: Words


@dataclass(frozen=True, slots=True)
class Proposition:
    subject: Words
    relation: Words
    pieces: tuple[Piece, ...]  # of the object
    predicate: Node  # the word whose place in the tree says whether the sentence asserts this
    virtual: str = ""  # "is" or "has", before the relation
    signals: Mapping[str, float] = field(default_factory=dict)  # what bears on whether it is right

    @property
    def object(self) -> Words:
        return tuple(word for piece in self.pieces for word in piece.words)

    @property
    def words(self) -> Words:
        return (*self.subject, *self.relation, *self.object)
