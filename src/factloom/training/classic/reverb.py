"""ReVerb's lexical constraint and confidence."""

from collections import defaultdict

from factloom.evaluation.carb import CaRB
from factloom.extractors.reverb import method, normal_form
from factloom.extractors.syntax.folder import Card, Table
from factloom.training.classic.confidence import fit_confidence
from factloom.training.classic.corpus import Sentences


def train_reverb(corpus: Sentences, labels: CaRB | None, least_pairs: int) -> Card:
    """Keep the relations seen with at least so many pairs of arguments. With no labels the shipped confidence stays."""
    unconstrained = method(None)
    pairs = defaultdict(set)
    for sentence in corpus:
        for found in unconstrained(sentence):
            if found.signals["long relation"]:
                pairs[normal_form(found.relation)].add((found.subject[-1].lemma, found.object[-1].lemma))
    relations: Table = {relation: len(seen) for relation, seen in pairs.items() if len(seen) >= least_pairs}
    weights = fit_confidence(method(relations), labels) if labels else Card.read("reverb", None).table("confidence")
    return Card("reverb", {"relations": relations, "confidence": weights})
