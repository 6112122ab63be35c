"""Add the facts of a schema to a knowledge base, worded so that they read, merge and conflict as open facts do."""

from collections.abc import Iterable
from dataclasses import replace

from factloom.kb.knowledge_base import KnowledgeBase
from factloom.kb.records import FIXED, Change
from factloom.records import Fact, Part
from factloom.relations.reading.pronouns import is_unresolved
from factloom.relations.schema import spoken
from factloom.text.words import word_set

_VERBS = word_set(
    """is are was were has have had can must may accepts allows contains employs includes makes manages offers owns
    provides requires sells serves speaks teaches won wrote"""
)
_PREPOSITIONS = word_set("about as at by for from in into of on to with")


def add(kb: KnowledgeBase, facts: Iterable[Fact], *, source: str) -> Change:
    """The facts become all that the `source` of this name holds, so a second run retires what it no longer finds.

    A fact whose subject is a pronoun that names nobody is left out.
    """
    named = (_filed(_worded(fact)) for fact in facts if not is_unresolved(fact))
    return kb.store(named, source=source, model=FIXED, replace=True)


def _worded(fact: Fact) -> Fact:
    """A name that is a noun gets a verb: `Ann | has birth date | 1950`, `Inn | has | pool`. `works for` needs none."""
    name = spoken(fact.relation.text)
    words = name.split() or [""]
    if words[0] in _VERBS or (fact.object and (words[-1] in _PREPOSITIONS or words[0].endswith("ed"))):
        return replace(fact, relation=replace(fact.relation, text=name))
    if fact.object:
        return replace(fact, relation=replace(fact.relation, text=f"has {name}"))
    if words[-1] == "allowed":
        return replace(fact, relation=Part("allows"), object=replace(fact.relation, text=" ".join(words[:-1])))
    return replace(fact, relation=Part("has"), object=replace(fact.relation, text=name))


def _filed(fact: Fact) -> Fact:
    """In a text with no topic, each subject is one."""
    if fact.passage.topic or fact.about_topic:
        return fact
    return replace(fact, passage=replace(fact.passage, topic=fact.subject.text), about_topic=True)
