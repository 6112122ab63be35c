"""A graph extractor for LlamaIndex's `PropertyGraphIndex`."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from factloom.errors import needs_extra
from factloom.extractors.registry import DEFAULT_ENGINE, MINIMAL
from factloom.integrations.graph import document_links, entities_of
from factloom.pipeline import Pipeline

with needs_extra("llama-index", "The graph extractor"):
    from llama_index.core.graph_stores.types import KG_NODES_KEY, KG_RELATIONS_KEY, EntityNode, Relation
    from llama_index.core.schema import BaseNode, MetadataMode, TransformComponent


class FactPathExtractor(TransformComponent):  # type: ignore[misc]
    """One of an index's `kg_extractors`. The options are those of `factloom.extract`."""

    topic: str | None = None
    engine: str = DEFAULT_ENGINE
    model: Path | None = None
    style: str = MINIMAL
    min_confidence: float | None = None
    workers: int | None = None

    def model_post_init(self, context: Any, /) -> None:
        self._pipeline()  # a wrong engine fails now, not halfway through an index

    @classmethod
    def class_name(cls) -> str:
        return "FactPathExtractor"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> Sequence[BaseNode]:
        documents = ((node.get_content(MetadataMode.NONE), node.metadata) for node in nodes)
        for node, links in zip(nodes, document_links(documents, self._pipeline(), self.topic), strict=True):
            entities = [
                EntityNode(name=one.id, label=one.kind, properties=one.properties)
                for one in entities_of(links).values()
            ]
            ids = {entity.name: entity.id for entity in entities}
            relations = [
                Relation(source_id=ids[start.id], target_id=ids[end.id], label=label, properties=properties)
                for start, label, end, properties in links
            ]
            for key, found in ((KG_NODES_KEY, entities), (KG_RELATIONS_KEY, relations)):
                node.metadata[key] = [*node.metadata.get(key, []), *found]  # after those of other extractors
        return nodes

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> Sequence[BaseNode]:
        return await asyncio.to_thread(self, nodes)

    def _pipeline(self) -> Pipeline:
        return Pipeline(self.engine, self.model, self.min_confidence, self.workers, style=self.style)
