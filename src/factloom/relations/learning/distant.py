"""Distant supervision (Mintz, Bills, Snow and Jurafsky, 2009): a table of known facts labels the sentences.

The sentences that mention one pair form a bag, of which at least one states the fact (Riedel, Yao and McCallum, 2010).
As in MultiR (Hoffmann and others, 2011), training takes turns between choosing those sentences and fitting to them,
here by logistic regression and not a perceptron.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from factloom.errors import InputError
from factloom.relations.candidates import Candidate, Example
from factloom.relations.learning.linear import Design, LinearClassifier, fit, probabilities
from factloom.relations.learning.model import Model, plausible, signatures_of
from factloom.relations.learning.supervised import FEATURES
from factloom.relations.learning.targets import Targets
from factloom.relations.reading.assertion import held
from factloom.relations.reading.lexicon import THING
from factloom.relations.reading.passages import Reading
from factloom.relations.reading.pronouns import name_key
from factloom.relations.reading.values import object_keys, table_key
from factloom.relations.schema import Schema
from factloom.relations.user_tables import Known

ROUNDS = 3
_STATES_IT = 0.5


@dataclass(frozen=True)
class Bag:
    """The candidates of one pair of entities, and the relations known to hold between them."""

    candidates: Sequence[Candidate]
    labels: frozenset[str]
    judged: frozenset[str] | None = None


def bags_of(readings: Iterable[Reading], known: Sequence[Known], schema: Schema) -> list[Bag]:
    """A pair that the table lacks counts against a relation only if the table gives its subject that relation."""
    relations = schema.covering({one.relation for one in known})
    table: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for one in known:
        table[name_key(one.subject)][relations[one.relation].name].add(table_key(one.object))
    by_name = {relation.name: relation for relation in relations.values()}
    things = any(THING in (relation.subject, relation.object) for relation in by_name.values())
    found: dict[tuple[str, str], list[Candidate]] = defaultdict(list)
    for reading in readings:
        if not things and not any(name_key(mention.name) in table for mention in reading.mentions):
            continue
        for candidate in reading.candidates(
            lambda *types: any(own.fits(*types) for own in by_name.values()), things=things
        ):
            if (subject := name_key(candidate.subject.name)) in table and _is_affirmed(reading, candidate):
                found[subject, candidate.object.value or name_key(candidate.object.name)].append(candidate)
    bags = []
    for (subject, _), candidates in found.items():
        keys, first = set().union(*(object_keys(one.object) for one in candidates)), candidates[0]
        fitting = frozenset(name for name in by_name if by_name[name].fits(first.subject.type, first.object.type))
        labels = frozenset(name for name, objects in table[subject].items() if not objects.isdisjoint(keys))
        bags.append(Bag(candidates, labels, frozenset(table[subject]) & (fitting | labels)))
    return bags


def _is_affirmed(reading: Reading, candidate: Candidate) -> bool:
    """A denial is read off the tree when facts are made, so the classifier must not learn it as "no relation"."""
    node = reading.node(candidate.object)
    stand = held(node, [node]) if node else None
    return stand is not None and not stand.denied


def train_distant(bags: Sequence[Bag], *, rounds: int = ROUNDS) -> Model:
    """With no `rounds`, every sentence of a bag is taken to state its facts."""
    owners, every = {}, []
    for number, bag in enumerate(bags):
        for candidate in bag.candidates:
            every.append(Example(candidate, bag.labels, bag.judged))
            owners[id(every[-1])] = number
    if not (signatures := signatures_of(every)):
        raise InputError(
            "No sentence mentions both the subject and the object of a known fact. "
            "Write the names as the texts do, or give more texts."
        )
    examples = plausible(every, signatures)
    if len({example.labels for example in examples}) < 2:
        raise InputError(
            "Every pair that was found has the same relation. Give more texts, or facts of another relation."
        )
    design, targets = Design.of([example.candidate for example in examples], None), Targets.of(examples)
    bag_of = np.array([owners[id(example)] for example in examples])
    weights = fit(design, targets, exclusive=False)
    for _ in range(rounds):
        scores = probabilities(design.times(weights), exclusive=False)
        best = np.zeros((len(bags), len(targets.labels)), np.float32)
        np.maximum.at(best, bag_of, scores)
        # The other sentences of a positive bag are left out: they may or may not state the fact.
        doubtful = targets.holds & (scores < np.minimum(best[bag_of], _STATES_IT))
        weights = fit(design, replace(targets, judged=targets.judged & ~doubtful), exclusive=False, start=weights)
    return Model(FEATURES, LinearClassifier(targets.labels, False, design.names, weights), signatures)
