"""Propositions that a sentence makes with no verb: by apposition, a title, a possessive or an example."""

from collections.abc import Iterator

from factloom.extractors.syntax.lexicon import NOT
from factloom.extractors.syntax.phrases import phrase, readings
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.tree import Node, Words, trimmed

_NOUNS = ("NOUN", "PROPN")
_NOT_RENAMED = ("DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "CARDINAL")


def appositions(sentence: list[Node]) -> Iterator[Proposition]:
    """The phrase "Bell, a maker of lamps" gives (Bell, is, a maker of lamps). A name is the subject."""
    for word in sentence:
        noun = word.head
        if word.dep != "appos" or noun is None or not _renames(word, noun):
            continue
        first, second = _before(noun, word), phrase(word)
        if word.pos == "PROPN" and noun.pos != "PROPN":
            first, second = second, first
        if first and second:
            signal = "apposition" if word.pos != noun.pos else "apposition of like nouns"
            for own in readings(second, choices=False):
                yield Proposition(first, (), (Piece("complement", own),), word, "is", {signal: 1})


def _renames(word: Node, noun: Node) -> bool:
    if word.pos not in _NOUNS or noun.pos not in _NOUNS or word.entity in _NOT_RENAMED or noun.entity in _NOT_RENAMED:
        return False
    denied = not NOT.union(["no"]).isdisjoint([word.first.lower, word.first.beside(-1), noun.first.lower])
    listed = word.pos == noun.pos and (word.child("conj", "appos") or noun.dep in ("conj", "appos"))
    return not (denied or listed or (word.entity == "GPE" and noun.pos == "PROPN"))


def _before(noun: Node, word: Node) -> Words:
    return trimmed(own for own in phrase(noun, without=word) if own.i < word.first.i)


def titles(sentence: list[Node]) -> Iterator[Proposition]:
    """The phrase "the painter Frida Kahlo" gives (Frida Kahlo, is, painter). It needs entities."""
    for word in sentence:
        if word.entity != "PERSON" or word.dep == "compound" or word.pos != "PROPN":
            continue
        left = [own for own in phrase(word) if own.i <= word.i]
        name = tuple(own for own in left if own is word or (own.entity == "PERSON" and own.dep == "compound"))
        title = trimmed(own for own in left if own.i < name[0].i)
        if title and title[-1].pos in _NOUNS and title[-1].lower.rstrip(".") not in ("mr", "mrs", "ms", "miss", "st"):
            yield Proposition(name, (), (Piece("complement", title),), title[-1], "is", {"title": 1})


def possessives(sentence: list[Node]) -> Iterator[Proposition]:
    """The phrase "Bell's products" gives (Bell, has, products)."""
    for word in sentence:
        noun = word.head
        if word.dep == "poss" and noun and noun.pos == "NOUN" and word.pos in _NOUNS and word.entity != "DATE":
            owner = phrase(word, without=word.child("case"))
            owned = trimmed(own for own in phrase(noun, without=word) if word.i < own.i <= noun.i)
            if owner and owned and owner[0].lower != "no":
                yield Proposition(owner, (), (Piece("object", owned),), word, "has", {"possessive": 1})


def examples(sentence: list[Node]) -> Iterator[Proposition]:
    """The phrase "metals such as tin" gives (tin, is, metals)."""
    for word in sentence:
        kind, first = word.head, word.child("pobj")
        if (word.beside(-1), word.lower) == ("such", "as") and kind and first and kind.pos == "NOUN":
            named = tuple(own for own in _before(kind, word) if own.dep != "det")
            for own in readings(phrase(first), choices=True) if named and phrase(first) else []:
                yield Proposition(own, (), (Piece("complement", named),), word, "is", {"example": 1})
