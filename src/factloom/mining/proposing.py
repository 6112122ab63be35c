"""Write the miners' results into a knowledge base, to be reviewed there."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations

from factloom.kb.knowledge_base import KnowledgeBase
from factloom.kb.proposals import COMMONSENSE, Kind, Proposal
from factloom.kb.widening import widens
from factloom.mining.commonsense.quasimodo import Belief
from factloom.mining.negatives import Negative
from factloom.mining.synonyms.resolver import Synonym
from factloom.mining.taxonomy.patty import Taxonomy
from factloom.records import Fact

_SYNSET_WORDINGS = 5  # the best supported, which are each proposed under the others


def propose(
    kb: KnowledgeBase, found: Taxonomy | Iterable[Synonym | Negative | Belief], *, replacing: Iterable[Kind] = ()
) -> int:
    """Store what a miner gave, and say how much of it is new.

    Beliefs become unreviewed facts. All else becomes `kb.proposals`, where it takes the place of the unreviewed ones
    of the kinds in `replacing`.
    """
    if isinstance(found, Taxonomy):
        return kb.proposals.store(_subsumptions(found), replacing=replacing)
    results = list(found)
    new = kb.proposals.store((_proposal(one) for one in results if not isinstance(one, Belief)), replacing=replacing)
    if facts := [fact for one in results if isinstance(one, Belief) for fact in one.facts]:
        new += kb.store(map(_filed, facts), source=COMMONSENSE, model=COMMONSENSE).facts_added
    return new


def _filed(fact: Fact) -> Fact:
    """Its evidence is the question alone."""
    return replace(fact, passage=replace(fact.passage, text="", topic=fact.passage.topic or COMMONSENSE))


def _proposal(one: Synonym | Negative) -> Proposal:
    words: tuple[Kind, str, str]
    words = (one.kind, one.variant, one.name) if isinstance(one, Synonym) else ("negative", one.topic, one.question)
    return Proposal(*words, confidence=one.confidence, reason=one.reason, evidence=one.evidence)


def _subsumptions(taxonomy: Taxonomy) -> Iterator[Proposal]:
    """Only those that would change a search: "is the eldest son of" is found by "son of" as it is."""
    for one in taxonomy.subsumptions:
        specific, general = taxonomy.synsets[one.specific], taxonomy.synsets[one.general]
        if widens(general.words[0], specific.words[0]):
            reason = f"{one.shared} pairs of {specific.patterns[0]} are also pairs of {general.patterns[0]}."
            words = specific.words[0], general.words[0]
            yield Proposal("subsumption", *words, confidence=one.confidence, reason=reason, evidence=one.evidence)
    for synset in taxonomy.synsets:
        for first, second in permutations(synset.words[:_SYNSET_WORDINGS], 2):
            if widens(second, first):
                reason = f"They stand between much the same pairs, {synset.support} in all."
                yield Proposal(
                    "subsumption", first, second, confidence=synset.cohesion, reason=reason, evidence=synset.evidence
                )
