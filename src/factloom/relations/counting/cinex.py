"""CINEX (Mirza, Razniewski, Darari and Weikum, 2018): known counts label the quantifiers in their subjects' texts, a
CRF learns to tag those that count a relation, and what it tags in a passage is consolidated into one count.

Departures: the CRF also sees the tree; a quantifier is labelled only if its noun agrees with the known counts more
often than by chance; sums are found by their coordination, not by a tag; and a count from an ordinal is hedged.
"""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from factloom.errors import InputError, needs_extra
from factloom.extractors.syntax.tree import Node
from factloom.records import Fact
from factloom.relations.candidates import Mention
from factloom.relations.counting.quantifiers import (
    ARTICLE,
    ORDINAL,
    ZERO,
    Quantifier,
    compounds,
    quantifiers,
    word_features,
)
from factloom.relations.reading.assertion import held, owner, to_fact, topic_of
from factloom.relations.reading.lexicon import COUNT, NAMES, NUMBER, PRONOUNS
from factloom.relations.reading.passages import Reading
from factloom.relations.reading.pronouns import name_key
from factloom.relations.schema import Relation, Schema
from factloom.relations.user_tables import Known

Weights = Mapping[str, float]  # how much each feature and transition favours the tag of a count
_TAGS = ("O", "COUNT")
_TRAINING = {
    "c1": 0.02,
    "c2": 0.3,
    "max_iterations": 100,
    "feature.possible_states": True,
    "feature.possible_transitions": True,
}
_AGREEING, _AGREEMENTS = 0.4, 2  # the least share and number of a noun's quantifiers that match a known count
_TAGGED = 0.15  # the probability from which a quantifier may give a count
Sentence = tuple[list[list[str]], list[Quantifier], int]  # its features, its subject's quantifiers, the known count


@dataclass(frozen=True)
class Counts:
    crfs: Mapping[str, Weights]  # by relation
    threshold: float = 0.3

    @property
    def relations(self) -> tuple[Relation, ...]:
        return tuple(Relation(name, object=COUNT, single=True) for name in self.crfs)

    def facts(self, reading: Reading) -> Iterator[Fact]:
        """For each subject, its surest exact count in the passage, or failing that its highest bound."""
        found: dict[tuple[str, str], list[Fact]] = defaultdict(list)
        for sentence in reading.sentences:
            if not (own := quantifiers(reading, sentence)):
                continue
            rows = word_features(reading, sentence, own)
            for name, weights in self.crfs.items():
                chances = marginals(rows, weights)
                # The "a" of "a son and two daughters" is unsure by itself, but counts in a sum that is tagged.
                likely = [one for one in own if chances[one.node.i] >= _TAGGED or weights.get(f"cue {one.cue}", 0) > 0]
                groups = [group for group in compounds(likely) if any(chances[one.node.i] >= _TAGGED for one in group)]
                for group in _without_parts(groups):
                    if fact := _fact(reading, name, group, max(chances[one.node.i] for one in group)):
                        found[fact.subject.text, name].append(fact)
        for facts in found.values():
            yield max(facts, key=self._rank)

    def _rank(self, fact: Fact) -> tuple[bool, bool, float]:
        sure = fact.confidence >= self.threshold
        return sure, not fact.qualifiers, int(fact.value or 0) if fact.hedged and sure else fact.confidence


def _without_parts(groups: list[list[Quantifier]]) -> list[list[Quantifier]]:
    """In "three children, one a son", what follows the total is a part of it."""
    totals = [sum(one.value for one in group) for group in groups]
    return [group for at, group in enumerate(groups) if not any(total >= totals[at] for total in totals[:at])]


def _fact(reading: Reading, relation: str, group: list[Quantifier], confidence: float) -> Fact | None:
    first, last = group[0], group[-1]
    stand = held(first.counted, [first.counted])
    if stand is None or (stand.denied and first.kind != ZERO):  # "does not have three" gives no count
        return None
    words = [word for one in group for word in (one.node, one.counted)]
    end = last.counted if 0 < last.counted.i - last.node.i <= 3 else last.node
    start, stop = first.node.tokens[0].idx, end.tokens[-1].idx + len(end.tokens[-1])
    number = Mention(start, stop, NUMBER, reading.passage.text[start:stop], str(sum(one.value for one in group)))
    stand = replace(stand, denied=False, hedged=stand.hedged or any(one.is_bound for one in group))
    trigger = [word for word in dict.fromkeys(words[1::2]) if word is not first.node]
    return to_fact(reading.passage, _subject(reading, first.counted), relation, number, stand, confidence, trigger)


def _subject(reading: Reading, counted: Node) -> Mention:
    """The clause's subject if it has a name. "They" and "the couple" are taken to hold the topic."""
    possessor = counted.child("poss")
    verb = next((word for word in (counted, *counted.ancestors()) if word.is_verb), None)
    named = reading.mention(possessor) if possessor else owner(reading, verb) if verb else None
    if named and named.type in NAMES and named.name.lower() not in PRONOUNS:
        return named
    if reading.passage.topic:
        return topic_of(reading.passage)
    start = counted.tokens[0].idx
    earlier = (
        one for one in reading.mentions if one.type == "person" and one.start < start and _is_subject(reading, one)
    )
    return next(
        reversed([one for one in earlier if one.name.lower() not in PRONOUNS]), named or topic_of(reading.passage)
    )


def _is_subject(reading: Reading, mention: Mention) -> bool:
    return (node := reading.node(mention)) is not None and node.dep.startswith("nsubj")


def marginals(rows: Sequence[Sequence[str]], weights: Weights) -> list[float]:
    """Each word's probability of being a count, by forward-backward. So a model is numbers, not CRFsuite's file."""
    steps = np.array([[weights.get(f"{old}>{new}", 0) for new in _TAGS] for old in _TAGS])
    states = np.array([[0, sum(weights.get(name, 0) for name in row)] for row in rows])
    forward, backward = states.astype(float), np.zeros(states.shape)
    for at in range(1, len(rows)):
        forward[at] += np.logaddexp.reduce(forward[at - 1][:, None] + steps, axis=0)
        backward[-at - 1] = np.logaddexp.reduce(steps + states[-at] + backward[-at], axis=1)
    both = forward + backward
    return [float(chance) for chance in np.exp(both[:, 1] - np.logaddexp.reduce(both, axis=1))]


def train_counts(readings: Iterable[Reading], known: Sequence[Known], schema: Schema) -> Counts:
    relations = schema.covering({one.relation for one in known})
    table: dict[str, dict[str, int]] = defaultdict(dict)
    for one in known:
        table[name_key(one.subject)][relations[one.relation].name] = int(float(one.object))
    sentences: dict[str, list[Sentence]] = {
        own.name: [] for own in sorted(relations.values(), key=lambda own: own.name)
    }
    for reading in readings:
        names = (reading.passage.topic or "", *(mention.name for mention in reading.mentions))
        for sentence in reading.sentences if any(name_key(name) in table for name in names) else ():
            found, by_subject = quantifiers(reading, sentence), defaultdict(list)
            for quantifier in found:
                by_subject[name_key(_subject(reading, quantifier.counted).name)].append(quantifier)
            for subject, own in by_subject.items():
                for relation, count in table.get(subject, {}).items():
                    sentences[relation].append((word_features(reading, sentence, found), own, count))
    return Counts({relation: _fit(relation, own) for relation, own in sentences.items()})


def _agreeing(found: Sequence[Quantifier], count: int) -> list[Quantifier]:
    sums = [one for group in compounds(found) if sum(own.value for own in group) == count for one in group]
    alone = (one for one in found if one.value == count or (one.kind == ORDINAL and one.value <= count))
    return [*sums, *(one for one in alone if one not in sums)]


def _cues(sentences: Sequence[Sentence]) -> set[str]:
    """The words that the relation's counts count. Articles and ordinals agree too easily to tell."""
    seen: Counter[str] = Counter()
    agreed: Counter[str] = Counter()
    for _, found, count in sentences:
        telling = [one for one in found if one.kind not in (ARTICLE, ORDINAL)]
        seen.update(one.cue for one in telling)
        agreed.update(one.cue for one in _agreeing(found, count) if one in telling)
    return {cue for cue, hits in agreed.items() if hits >= _AGREEMENTS and hits >= _AGREEING * seen[cue]}


def _fit(relation: str, sentences: Sequence[Sentence]) -> Weights:
    with needs_extra("syntax", "Training a CRF"):
        import pycrfsuite
    if not (cues := _cues(sentences)):
        raise InputError(
            f"The texts hardly ever state a known count of {relation!r}. Give more counts, and write each subject "
            "as the texts or their topics do."
        )
    trainer = pycrfsuite.Trainer(verbose=False, params=_TRAINING)
    for rows, found, count in sentences:
        counts = {one.node.i for one in _agreeing([one for one in found if one.cue in cues], count)}
        trainer.append(rows, [_TAGS[at in counts] for at in range(len(rows))])
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(path := str(Path(folder, "crf")))
        tagger = pycrfsuite.Tagger()
        with tagger.open(path):
            learnt = tagger.info()
    weights: dict[str, float] = defaultdict(float)
    for (name, tag), weight in learnt.state_features.items():
        weights[name] += weight if tag == _TAGS[1] else -weight
    return {**weights, **{f"{old}>{new}": weight for (old, new), weight in learnt.transitions.items()}}
