"""The words of a phrase, and its readings where it holds a coordination."""

from collections.abc import Iterator

from factloom.extractors.syntax.lexicon import (
    COLLECTIVE_WORDS,
    NOT,
    OBJECTS,
    PREPOSITIONAL_OBJECTS,
    PREPOSITIONS,
)
from factloom.extractors.syntax.tree import Node, Words, in_order, top, trimmed

_TOWARDS_LISTS = OBJECTS | PREPOSITIONS | PREPOSITIONAL_OBJECTS | {"xcomp"}
_ADDING = frozenset({"and", "&", "but", "as", "plus", "nor", "yet"})


def is_aside(word: Node) -> bool:
    """Whether a modifier is set off by punctuation, so that the phrase means the same without it."""
    if word.dep not in ("relcl", "acl", "appos", "parataxis", "advcl"):
        return False
    if word.dep == "appos" and word.head and word.head.entity == word.entity and word.entity in ("GPE", "DATE"):
        return False  # Dearborn, Michigan
    first = word.first
    return first.is_punctuation or first.beside(-1) in (",", "(", "-lrb-", "--", "—", "–", ":", ";")


def phrase(head: Node, without: Node | None = None) -> Words:
    """The phrase under `head`, less its asides and the branch `without`."""
    words = head.subtree(lambda word: word is without or (is_aside(word) and word.dep != "advcl"))
    if len(words) > 1 and words[-1].lower in NOT and not (words[-2].is_verb or words[-2].lower == "if"):
        words = words[:-1]  # it denies what follows
    kept = set(words)
    return trimmed(word for word in words if not _is_stranded(word, kept))


def _is_stranded(word: Node, kept: set[Node]) -> bool:
    """Whether it is punctuation that stood around words which are gone."""
    around = word.sentence[max(word.i - 1, 0) : word.i + 2]
    return word.is_punctuation and word.tag not in ("``", "''") and not kept.issuperset(around)


def without_clauses(words: Words) -> Words:
    """The phrase less the relative clauses and participles on its nouns."""
    gone = {own for word in words if word.dep in ("relcl", "acl") and word.head in words for own in word.subtree()}
    return trimmed(word for word in words if word not in gone)


def conjuncts(head: Node) -> list[Node]:
    found = [head]
    for word in found:
        found += [child for child in word.having({"conj"}) if child.is_verb == head.is_verb]
    return list(in_order(found))


def coordinator(word: Node) -> str:
    """The conjunction that ties a conjunct to those before it; in "a, b or c" it is "or" for b too."""
    marks = [mark for one in conjuncts(word.first_conjunct) for mark in one.having({"cc"})]
    before = [mark for mark in marks if word.head and word.head.i < mark.i < word.i]
    return next((mark.lower for mark in before or [mark for mark in marks if mark.i > word.i]), "")


def readings(words: Words, *, choices: bool) -> list[Words]:
    """The phrase once for each item of its list. A list with "or" is split only if it gives `choices`."""
    for head in _list_places(top(words), words):
        items = [item for item in conjuncts(head) if item in words]
        if len(items) > 1 and _distributes(items, choices):
            return [own for item in items if (own := _reading(words, items, item))]
    return [words]


def _list_places(head: Node, words: Words) -> Iterator[Node]:
    if head.lemma not in COLLECTIVE_WORDS and head.dep not in ("advcl", "ccomp"):
        yield head
        for child in head.having(_TOWARDS_LISTS):
            if child in words:
                yield from _list_places(child, words)


def _distributes(items: list[Node], choices: bool) -> bool:
    marks = [mark for item in items for mark in item.having({"cc"})]
    named = any(mark.entity for mark in marks)  # Johnson and Johnson; five and a half
    adding = all(mark.lower in _ADDING or (choices and mark.lower == "or") for mark in marks)
    return bool(marks) and adding and not named


def _reading(words: Words, items: list[Node], item: Node) -> Words:
    whole = set(items[0].subtree())
    others = {*items, *item.having({"cc", "preconj"})}
    own = set(trimmed(item.subtree(others.__contains__)))
    if item.is_verb and not item.child("aux"):
        own.update(items[0].having({"aux"}))
    if item.dep == "conj" and item.first is item and item.pos == items[0].pos == "NOUN":
        own.update(word for owner in items[0].having({"poss"}) for word in owner.subtree())
    return trimmed(word for word in words if word in own or word not in whole)
