"""RDF in Turtle, written as a stream. rdflib would hold the whole graph in memory.

Each fact is an `rdf:Statement` that carries its qualifiers. It is also asserted as a plain triple, but only where it
has none that a triple would lose: a condition, a hedge, an attribution or a dispute.
"""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from factloom.kb.exports.edges import Edge, edges, topic_node
from factloom.kb.exports.tables import flat
from factloom.kb.records import StoredFact

_PREFIXES = """@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix fl: <urn:factloom:schema:> .
@prefix node: <urn:factloom:node:> .
@prefix fact: <urn:factloom:fact:> .

"""
_IN_THE_TRIPLE = ("id", "topic")


def write_turtle(facts: Iterable[StoredFact], path: Path, with_text: bool) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.write(_PREFIXES)
        for edge in edges(facts):
            stream.writelines(_lines(edge, with_text))


def _lines(edge: Edge, with_text: bool) -> Iterator[str]:
    fact, topic = edge.fact, topic_node(edge.fact.topic).id
    for node in edge.new_nodes:
        owner = f" ; fl:topic node:{topic}" * (node.id != topic)
        yield f"node:{node.id} a fl:{node.kind} ; rdfs:label {_literal(node.name)}{owner} .\n"
    start, end = f"node:{edge.start.id}", f"node:{edge.end.id}" if fact.object else "true"
    relation = f"<urn:factloom:relation:{quote(edge.label.lower())}>"
    if not (fact.condition or fact.hedged or fact.attribution or fact.disputed):
        yield f"{start} {relation} {end} .\n"
    yield f"fact:{topic}-{fact.id} a rdf:Statement ;\n"
    yield f"    rdf:subject {start} ; rdf:predicate {relation} ; rdf:object {end} ;\n"
    values = flat(fact, with_text).items()
    yield from (
        f"    fl:{name} {_literal(v)} ;\n" for name, v in values if v not in (None, "") and name not in _IN_THE_TRIPLE
    )
    yield f"    fl:id {fact.id} ; fl:topic node:{topic} .\n\n"


def _literal(value: object) -> str:
    """JSON's strings, numbers and truth values are also Turtle's."""
    return json.dumps(value, ensure_ascii=False)
