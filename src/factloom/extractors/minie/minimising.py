"""Drop the words that a mode takes to be needless, and set quantities apart."""

from dataclasses import replace
from enum import IntEnum
from itertools import groupby

from factloom.extractors.syntax import lexicon
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.tree import Node, Words, trimmed

_QUANTITIES = frozenset({"CARDINAL", "MONEY", "PERCENT", "QUANTITY"})
_DENYING = lexicon.NOT | {"no", "neither", "none", "without"}
_KEPT = _DENYING | lexicon.LIMITING_ADVERBS | lexicon.NON_SUBSECTIVE_ADJECTIVES | {"except"}


class Mode(IntEnum):
    COMPLETE = 0  # drops nothing
    SAFE = 1  # articles, adverbs of doubt and of discourse, adjectives on a person's name
    DICTIONARY = 2  # also other adjectives and adverbs, unless a corpus often has them with their noun
    AGGRESSIVE = 3  # also possessives, numbers, and phrases and clauses on a noun


def minimised(proposition: Proposition, mode: Mode, collocations: frozenset[str]) -> Proposition:
    said = set(proposition.words)
    # Less under a denial says more: "no red cars" is not "no cars".
    if any(word.lower in _DENYING for word in proposition.predicate.sentence):
        mode = min(mode, Mode.SAFE)

    def shorter(words: Words) -> Words:
        gone: set[Node] = set()
        for word in words:
            if word.head in words and _is_needless(word, mode, collocations):
                branch = said.intersection(word.subtree())
                inside = branch <= set(words)  # the relation's last preposition reaches into the object
                if inside and _KEPT.isdisjoint(own.lower for own in branch):
                    gone |= branch
        return trimmed(word for word in words if word not in gone) or words

    pieces = tuple(piece for role, words in proposition.pieces for piece in _with_quantities(role, shorter(words)))
    return replace(
        proposition, subject=shorter(proposition.subject), relation=shorter(proposition.relation), pieces=pieces
    )


def collocation(word: Node) -> str:
    """An adjective with its noun, as the dictionary lists them; empty for any other word."""
    return f"{word.lower} {word.head.lemma}" if word.dep == "amod" and word.head and word.head.pos == "NOUN" else ""


def _is_needless(word: Node, mode: Mode, collocations: frozenset[str]) -> bool:
    if mode is Mode.COMPLETE or word.head is None:
        return False
    if word.dep == "det":
        inside_name = word.entity and word.i and word.sentence[word.i - 1].entity == word.entity
        return word.lower in lexicon.ARTICLES and not inside_name and word.beside(1) not in ("few", "little")
    if word.dep == "advmod" and word.lower in lexicon.HEDGING_ADVERBS | lexicon.DISCOURSE_ADVERBS:
        return word.head.is_verb
    if word.dep == "amod" and word.head.entity == "PERSON":
        return not word.entity
    if mode is Mode.SAFE or (word.entity and word.entity == word.head.entity and word.entity not in _QUANTITIES):
        return False
    if word.dep in ("amod", "advmod") and word.head.pos != "NUM":
        return mode is Mode.AGGRESSIVE or collocation(word) not in collocations
    on_noun = word.head.pos in ("NOUN", "PROPN") and word.dep in ("poss", "nummod", "prep", "relcl", "acl", "appos")
    return mode is Mode.AGGRESSIVE and on_noun and word.head.entity not in _QUANTITIES


def _with_quantities(role: str, words: Words) -> list[Piece]:
    runs = groupby(words, lambda word: word.entity in _QUANTITIES)
    return [Piece("quantity" if counted else role, tuple(run)) for counted, run in runs]
