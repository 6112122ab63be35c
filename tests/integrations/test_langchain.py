import asyncio
import json

import pytest
from langchain_core.documents import Document
from langchain_neo4j import Neo4jGraph

import factloom
from factloom.integrations.langchain import FactGraphTransformer, graph_documents


class Recorded(Neo4jGraph):
    """The library's own code, up to the queries that it would send to a server."""

    def __init__(self):
        self.sent = []

    def _check_driver_state(self):
        pass

    def query(self, query, params=None, **_):
        self.sent += params["data"]


def links(documents, **options):
    """As Neo4j merges them: one for each start, type and end."""
    graph = Recorded()
    graph.add_graph_documents(documents, **options)
    assert all(isinstance(value, str | int | float) for row in graph.sent for value in row["properties"].values())
    return {(row["source"], row["type"], row["target"]): row["properties"] for row in graph.sent if "source" in row}


def test_a_knowledge_base_gives_one_link_for_each_exported_fact(kb, exported, leaks):
    documents = graph_documents(kb, with_text=True)
    found = links(documents)
    assert set(found) == {
        ("Inn", "HAS__DISPUTED", "Gym (Inn)"),
        ("Inn", "NOT_HAS__DISPUTED", "Gym (Inn)"),
        ("Inn", "HAS", "Sauna (Inn)"),
        ("Pets (Inn)", "NOT_ARE_ALLOWED__DISPUTED", "Pets (Inn)"),
        ("Pool (Inn)", "OPENS_AT__IN_JULY", "7 am (Inn)"),
        ("Pool (Inn)", "OPENS_AT__ON_SUNDAYS__MAYBE__ACCORDING_TO_THE_PORTER", "7 am (Inn)"),
    }
    assert {link["sentence"] for link in found.values()} == exported and not leaks(repr(documents))
    [evidence] = json.loads(found["Inn", "HAS__DISPUTED", "Gym (Inn)"]["evidence"])
    assert (evidence["source"], evidence["answer"]) == ("faq.csv", "@ | has | gym")
    assert "Well?" not in repr(graph_documents(kb))
    assert list(links(graph_documents(kb, verdict="accepted"))) == [("Inn", "HAS", "Sauna (Inn)")]


@pytest.mark.parametrize(
    "document",
    [
        Document("No.", metadata={"question": "Is it waterproof?"}),
        Document("question: Is it waterproof?\nanswer: No."),  # as CSVLoader writes a row
        Document("## Is it waterproof?\n\nNo."),
        Document("Is it waterproof?\nNo."),
    ],
)
def test_a_denied_question_stays_denied_however_the_document_holds_it(document):
    transformer = FactGraphTransformer(topic="Trail Cam")
    empty, graph = transformer.convert_to_graph_documents([Document(""), document])
    [(link, properties)] = links([empty, graph], include_source=True).items()
    assert link == ("Trail cam", "NOT_IS", "Waterproof (Trail Cam)")
    assert (properties["negated"], properties["answer"], graph.source) == (True, "No.", document)


def test_documents_of_conversations_give_nothing(notation):
    chat = "Customer: Well?\nAgent: @ | has | vault\nCustomer: And?\nAgent: @ | has | safe"
    documents = [Document(chat), Document("@ | has | vault", metadata={"private": True}), Document("@ | has | gym")]
    graphs = asyncio.run(FactGraphTransformer(engine=notation).aconvert_to_graph_documents(documents))
    assert [len(graph.relationships) for graph in graphs] == [0, 0, 1]


def test_extracted_facts_keep_their_topics_apart_and_their_conversations_out(kb, notation):
    passages = [
        factloom.Passage("gym | opens at` | 7 am | if: `a'}]", topic=topic, private=topic == "C") for topic in "ABC"
    ]
    documents = graph_documents(factloom.extract(passages, engine=notation), with_text=True)
    assert list(links(documents, include_source=True)) == [(f"Gym ({t})", "OPENS_AT__A", f"7 am ({t})") for t in "AB"]
    with pytest.raises(factloom.FactloomError, match="give their KnowledgeBase"):
        graph_documents(kb.facts())
