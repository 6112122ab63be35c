"""LangChain's graph documents, for `Neo4jGraph.add_graph_documents`."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from os import PathLike
from pathlib import Path

from factloom.errors import InputError, needs_extra
from factloom.extractors.registry import DEFAULT_ENGINE, MINIMAL
from factloom.integrations.given import each_fact
from factloom.integrations.graph import Link, document_links, entities_of, link_of
from factloom.kb.knowledge_base import KnowledgeBase
from factloom.pipeline import Pipeline
from factloom.records import Fact, Passage

with needs_extra("langchain", "Making graph documents"):
    from langchain_core.documents import Document
    from langchain_neo4j.graphs.graph_document import GraphDocument, Node, Relationship


class FactGraphTransformer:
    """Stands in for `LLMGraphTransformer`. The options are those of `factloom.extract`."""

    def __init__(
        self,
        *,
        topic: str | None = None,
        engine: str = DEFAULT_ENGINE,
        model: str | PathLike[str] | None = None,
        style: str = MINIMAL,
        min_confidence: float | None = None,
        workers: int | None = None,
    ) -> None:
        self._topic = topic
        self._pipeline = Pipeline(engine, None if model is None else Path(model), min_confidence, workers, style=style)

    def convert_to_graph_documents(self, documents: Sequence[Document], config: object = None) -> list[GraphDocument]:
        """One for each document. `config` is for language models, and is not used."""
        found = document_links(((one.page_content, one.metadata) for one in documents), self._pipeline, self._topic)
        return [_graph(links, document) for links, document in zip(found, documents, strict=True)]

    async def aconvert_to_graph_documents(
        self, documents: Sequence[Document], config: object = None
    ) -> list[GraphDocument]:
        return await asyncio.to_thread(self.convert_to_graph_documents, documents)


def graph_documents(
    facts: KnowledgeBase | Iterable[Fact],
    *,
    with_text: bool = False,
    topic: str | None = None,
    verdict: str | None = None,
    min_confidence: float | None = None,
) -> list[GraphDocument]:
    """One for each topic of a knowledge base, with what an export would hold, or for each passage of extracted facts.

    The keywords are those of `KnowledgeBase.export`. Extracted facts of conversations are left out.
    """
    if isinstance(facts, KnowledgeBase):
        stored = facts.published(topic=topic, verdict=verdict, min_confidence=min_confidence).facts()
        topics = groupby(stored, attrgetter("topic"))
        return [_graph([link_of(fact, with_text=with_text) for fact in own], None) for _, own in topics]
    if (topic, verdict, min_confidence) != (None, None, None):
        raise InputError("topic, verdict and min_confidence narrow a KnowledgeBase. Leave them out for other facts.")
    return [
        _graph([link_of(fact, with_text=with_text) for fact in own], _document(passage) if with_text else None)
        for passage, own in groupby(_extracted(facts), attrgetter("passage"))
        if not passage.private
    ]


def _extracted(facts: Iterable[Fact]) -> Iterator[Fact]:
    for number, fact in enumerate(each_fact(facts), 1):
        if not isinstance(fact, Fact):
            raise InputError(f"Item {number} is not an extracted fact. For stored facts, give their KnowledgeBase.")
        yield fact


def _document(passage: Passage) -> Document:
    """Its metadata has no `id`, by which Neo4j would merge the rows of different files."""
    return Document("\n".join(passage.fields.values()), metadata={"source": passage.source, "row": passage.id})


def _graph(links: list[Link], source: Document | None) -> GraphDocument:
    nodes = {key: Node(id=key, type=one.kind, properties=one.properties) for key, one in entities_of(links).items()}
    relationships = [
        Relationship(source=nodes[start.id], target=nodes[end.id], type=label, properties=properties)
        for start, label, end, properties in links
    ]
    return GraphDocument(nodes=list(nodes.values()), relationships=relationships, source=source)
