import pytest
from llama_index.core import Document, PropertyGraphIndex
from llama_index.core.graph_stores import SimplePropertyGraphStore
from llama_index.core.indices.property_graph import ImplicitPathExtractor, LLMSynonymRetriever
from llama_index.core.llms import MockLLM
from llama_index.core.schema import TextNode

import factloom
from factloom.integrations.llama_index import FactPathExtractor


def indexed(nodes, *extractors, **options):
    return PropertyGraphIndex(nodes, llm=MockLLM(), kg_extractors=list(extractors), embed_kg_nodes=False, **options)


def retrieved(store, keyword):
    """What the library's retriever shows a model. MockLLM repeats its prompt, which here is the keyword."""
    retriever = LLMSynonymRetriever(store, llm=MockLLM(), synonym_prompt="{query_str}", include_text=False)
    return {found.text for found in retriever.retrieve(keyword)}


@pytest.mark.parametrize("use_async", [True, False])
def test_a_retriever_shows_each_fact_with_all_that_qualifies_it(use_async, notation, tmp_path):
    answers = ['@ | has | 50" TV | if: in suites', '@ | has | 50" TV | not | maybe | by: Sam', "nothing"]
    nodes = [TextNode(text=text, metadata={"topic": "Harbour Inn", "question": "Well?"}) for text in answers]
    nodes.append(TextNode(text="@ | has | vault", metadata={"topic": "Harbour Inn", "private": True}))
    index = indexed(nodes, ImplicitPathExtractor(), FactPathExtractor(engine=notation), use_async=use_async)
    index.property_graph_store.persist(str(tmp_path / "graph.json"))
    store = SimplePropertyGraphStore.from_persist_path(str(tmp_path / "graph.json"))
    assert retrieved(store, "harbour inn") == {
        "Harbour inn -> HAS__IN_SUITES -> 50  tv (Harbour Inn)",
        "Harbour inn -> NOT_HAS__MAYBE__ACCORDING_TO_SAM -> 50  tv (Harbour Inn)",
    }
    links = {link.properties["triplet_source_id"]: link.properties for link in store.graph.get_all_relations()}
    assert links[nodes[0].id_]["sentence"] == 'Harbour Inn has 50" TV (in suites)'


def test_a_chunk_of_an_faq_is_read_as_pairs():
    faq = Document(text="Q: Is it waterproof?\nA: No.\n\nQ: Does it have a flash?\nA: Yes.")
    store = indexed([faq], FactPathExtractor(topic="Cam")).property_graph_store
    assert retrieved(store, "cam") == {"Cam -> NOT_IS -> Waterproof (Cam)", "Cam -> HAS -> Flash (Cam)"}


def test_a_wrong_engine_fails_when_the_extractor_is_made():
    with pytest.raises(factloom.FactloomError, match="no engine named 'nope'"):
        FactPathExtractor(engine="nope")
