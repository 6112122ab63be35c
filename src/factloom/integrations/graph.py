"""Facts as the links of a property graph, and documents as facts: what LangChain and LlamaIndex share.

Their stores keep one link for each start, label and end, and their retrievers show a model only those three. So all
that qualifies a fact stands in its label, and a node's name says whose gym it is.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from factloom.integrations.frames import fact_row
from factloom.kb.exports.edges import label_of
from factloom.kb.exports.tables import flat
from factloom.kb.records import Statement, StoredFact
from factloom.kb.wording import in_english
from factloom.pipeline import Pipeline
from factloom.readers.memory import text_passages
from factloom.records import Fact, Passage

_WORD = re.compile(r"[^\W_]+|[<>≤≥=+%$€£]|(?<![^\W_])-(?=\d)")  # signs that change a condition are spelled out


class Entity(NamedTuple):
    id: str
    kind: str  # Topic or Thing, as in the exports
    name: str
    topic: str | None

    @property
    def properties(self) -> dict[str, Any]:
        return _present({"text": self.name, "topic": self.topic})


class Link(NamedTuple):
    start: Entity
    label: str
    end: Entity  # a fact with no object leads back to its subject
    properties: dict[str, Any]


def link_of(fact: Fact | StoredFact, *, with_text: bool) -> Link:
    if isinstance(fact, Fact):
        statement, topic, row = in_english(Statement.of(fact)), fact.passage.topic, fact_row(fact)
        row = {**row, "id": None, "row": row["id"], **(fact.excerpts if with_text else {})}
    else:
        statement, topic, row = fact, fact.topic, flat(fact, with_text)
        row = {**row, "id": None, "fact": row["id"]}
    start = (
        _entity(topic, "Topic", None) if statement.about_topic and topic else _entity(statement.subject, "Thing", topic)
    )
    end = _entity(statement.object, "Thing", topic) if statement.object else start
    return Link(start, _label(statement, disputed=row.get("disputed", False)), end, _present(row))


def entities_of(links: Iterable[Link]) -> dict[str, Entity]:
    found: dict[str, Entity] = {}
    for link in links:
        for entity in (link.start, link.end):
            found.setdefault(entity.id, entity)
    return found


def document_links(
    documents: Iterable[tuple[str, Mapping[str, Any]]], pipeline: Pipeline, topic: str | None
) -> list[list[Link]]:
    """The links of each text with its metadata. A conversation gives none: nobody has accepted its facts."""
    passages = [list(_passages(text, metadata, topic)) for text, metadata in documents]
    results = iter(list(pipeline.run(passage for own in passages for passage in own)))
    return [[link_of(fact, with_text=True) for _ in own for fact in next(results)[1]] for own in passages]


def _passages(text: str, metadata: Mapping[str, Any], topic: str | None) -> Iterator[Passage]:
    if metadata.get("private"):
        return
    source = str(metadata.get("source") or metadata.get("file_name") or "document")
    topic = str(metadata.get("topic") or "") or topic
    if question := metadata.get("question"):
        found = [Passage(text, question=str(question), source=source)]
    else:
        found = text_passages(text, source)
    yield from (replace(passage, topic=topic or passage.topic) for passage in found if not passage.private)


def _entity(name: str, kind: str, topic: str | None) -> Entity:
    """Capitalised, since that is how LlamaIndex's retriever looks a keyword up."""
    shown = " ".join(name.split()).capitalize()
    return Entity(f"{shown} ({topic})" if topic else shown, kind, name, topic or (name if kind == "Topic" else None))


def _label(statement: Statement, *, disputed: bool) -> str:
    """`NOT_OPENS_AT__ON_SUNDAYS__MAYBE`. A fact that nothing qualifies has the label that it has in the exports."""
    by = statement.attribution and f"according to {statement.attribution}"
    notes = filter(None, [statement.condition, "maybe" * statement.hedged, by, "disputed" * disputed])
    return "__".join([label_of(statement), *map(_spelled, notes)])


def _spelled(note: str) -> str:
    words = (word if word.isalnum() else unicodedata.name(word).removesuffix(" SIGN") for word in _WORD.findall(note))
    return re.sub(r"\W", "_", "_".join(words)).upper()


def _present(properties: Mapping[str, Any]) -> dict[str, Any]:
    """Neo4j stores no null."""
    return {name: value for name, value in properties.items() if value is not None}
