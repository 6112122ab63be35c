"""A fact as an edge between two nodes of its topic. Every graph format draws on this."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

from factloom.kb.claims import digest
from factloom.kb.records import Statement, StoredFact
from factloom.kb.topics import topic_key
from factloom.text.terms import joined, terms

_NOT_A_WORD = re.compile(r"[\W_]+")


class Node(NamedTuple):
    id: str
    name: str
    kind: str  # Topic or Thing
    topic: str


class Edge(NamedTuple):
    start: Node
    end: Node  # a fact with no object leads back to its subject
    label: str
    fact: StoredFact
    new_nodes: list[Node]  # those that no earlier edge has


def topic_node(topic: str) -> Node:
    return Node(f"t{digest(topic_key(topic)) % (1 << 64):016x}", topic, "Topic", topic)


def thing_node(topic: str, name: str) -> Node:
    """Nodes are not shared among topics: one hotel's gym is not another's."""
    return Node(f"n{digest(topic_key(topic), joined(terms(name)) or name) % (1 << 64):016x}", name, "Thing", topic)


def label_of(fact: Statement) -> str:
    """Graph stores merge edges by label, so a denial has its own: `NOT_WORKS_WITH`."""
    label = _NOT_A_WORD.sub("_", fact.relation).strip("_").upper() or "RELATED_TO"
    return f"NOT_{label}" if fact.negated else f"IS_{label}" if label.startswith("NOT_") else label


def edges(facts: Iterable[StoredFact]) -> Iterator[Edge]:
    with closing(sqlite3.connect("")) as seen:  # a temporary file, so that memory stays flat
        seen.execute("CREATE TABLE nodes (id TEXT PRIMARY KEY) WITHOUT ROWID")
        for fact in facts:
            topic = topic_node(fact.topic)
            start = topic if fact.about_topic else thing_node(fact.topic, fact.subject)
            end = thing_node(fact.topic, fact.object) if fact.object else start
            add = "INSERT OR IGNORE INTO nodes VALUES (?)"
            new = [node for node in (topic, start, end) if seen.execute(add, [node.id]).rowcount]
            yield Edge(start, end, label_of(fact), fact, new)
