"""The facts that a caller hands to an integration."""

from collections.abc import Iterable, Iterator

from factloom.errors import InputError
from factloom.kb.knowledge_base import KnowledgeBase
from factloom.kb.records import StoredFact
from factloom.records import Fact

Given = KnowledgeBase | Fact | StoredFact | Iterable[Fact | StoredFact]


def each_fact(given: Given) -> Iterator[Fact | StoredFact]:
    """A whole knowledge base gives what an export would hold. Other facts are taken as they come."""
    if isinstance(given, KnowledgeBase):
        given = given.published().facts()
    several = isinstance(given, Iterable) and not isinstance(given, str)
    for number, fact in enumerate(given if several else [given], 1):  # type: ignore[arg-type]
        if not isinstance(fact, Fact | StoredFact):
            raise InputError(f"Item {number} is not a fact: {fact!r:.80}. Give facts, or a KnowledgeBase.")
        yield fact
