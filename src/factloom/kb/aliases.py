"""Accepted synonyms: the name under which a variant's facts are filed and shown. Evidence keeps its own words."""

import sqlite3
from collections.abc import Iterable
from dataclasses import replace

from factloom.kb.records import Statement
from factloom.text.lemmas import VERBS
from factloom.text.terms import joined, terms

Aliases = dict[tuple[str, str], str]  # a kind and a variant's key give the name


def entity_key(text: str) -> str:
    return joined(terms(text))


def relation_key(text: str) -> str:
    """Its terms, with a plain first verb. A later one keeps its form: "is charged" is not "is charging"."""
    words = list(terms(text))
    if words and words[0] not in ("was", "were"):
        words[0] = VERBS.get(words[0], words[0])
    return " ".join(words)


KEYS = {"entity": entity_key, "relation": relation_key}
PART_KINDS = {"subject": "entity", "relation": "relation", "object": "entity"}


def renamed(db: sqlite3.Connection, statement: Statement) -> Statement:
    """The statement with each variant's name in its place. A topic keeps its name."""
    if not db.execute("SELECT 1 FROM aliases LIMIT 1").fetchone():
        return statement
    names = {}
    for part, kind in PART_KINDS.items():
        key = KEYS[kind](getattr(statement, part))
        found = db.execute("SELECT name FROM aliases WHERE kind = ? AND key = ?", [kind, key]).fetchone()
        if found and not (part == "subject" and statement.about_topic):
            names[part] = found[0]
    return replace(statement, **names)


def resolve(synonyms: Iterable[tuple[str, str, str]]) -> Aliases:
    """Of each kind, variant and name. A chain of synonyms ends in one name, and a circle is not closed."""
    parents: dict[tuple[str, str], tuple[str, str]] = {}
    spellings: Aliases = {}

    def root(phrase: tuple[str, str]) -> tuple[str, str]:
        while phrase in parents:
            phrase = parents[phrase]
        return phrase

    for kind, variant, name in synonyms:
        one, other = ((kind, KEYS[kind](text)) for text in (variant, name))
        spellings.setdefault(other, name)
        if root(one) != root(other):
            parents[root(one)] = root(other)
    return {phrase: spellings[root(phrase)] for phrase in parents}
