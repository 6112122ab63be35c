"""KnowledgeNet: train on folds 1 to 3, and score the whole pipeline on fold 4.

    python benchmarks/relations_knowledgenet.py DATA

A passage is scored only on the properties that it was labelled for. By text, a fact is right if its subject and object
overlap those of a gold fact that no other has claimed. By link, each document's facts are sets of (property, subject's
id, object's id). The table of entities holds every entity of the four folds, under its one longest name.
"""

import argparse
import gzip
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from factloom import Fact
from factloom.evaluation.results import Counts
from factloom.extractors.syntax.stance import Stance
from factloom.relations.learning.labelled import Annotated, Labelled, read_labelled
from factloom.relations.learning.model import Model
from factloom.relations.learning.supervised import train_features, training_examples
from factloom.relations.linking import Entities, Entity
from factloom.relations.reading.assertion import to_fact
from factloom.relations.reading.lexicon import PRONOUNS
from factloom.relations.reading.passages import Reader, Reading

Passage = tuple[Annotated, dict]  # with its record, which holds the links


def load(data: Path) -> list[Passage]:
    path = data / "knowledgenet" / "train_passages.jsonl.gz"
    with gzip.open(path, "rt") as lines:
        passages = zip(read_labelled([path]).texts, map(json.loads, lines), strict=True)
        return sorted(passages, key=lambda own: (int(own[1]["doc"]), own[1]["start"]))


def entities_of(passages: Iterable[Passage]) -> Entities:
    names = defaultdict(set)
    for side in (fact[side] for _, record in passages for fact in record["facts"] for side in ("subject", "object")):
        if side["uri"] and side["text"].lower() not in PRONOUNS:
            names[side["uri"]].add(side["text"])
    return Entities(Entity(uri, max(sorted(own), key=len)) for uri, own in names.items())


def score(passages: list[Passage], found: dict[str, list[Fact]], entities: Entities) -> dict[str, float]:
    right = given = wanted = 0
    gold_links, links = set(), set()
    for annotated, record in passages:
        facts = [one for one in found.get(annotated.passage.id, []) if one.relation.text in record["properties"]]
        left = list(annotated.facts)
        for fact in sorted(facts, key=lambda fact: -fact.confidence):
            spans = (fact.subject.spans[0], fact.object.spans[0])
            for gold in left:
                sides = zip(spans, gold[1:], strict=True)
                if gold[0] == fact.relation.text and all(
                    span.start < end and start < span.end for span, (start, end) in sides
                ):
                    left.remove(gold)
                    right += 1
                    break
            if (linked := entities.link(fact)).subject and linked.object:
                links.add((record["doc"], fact.relation.text, linked.subject.id, linked.object.id))
        given, wanted = given + len(facts), wanted + len(annotated.facts)
        ids = ((record["doc"], own["property"], own["subject"]["uri"], own["object"]["uri"]) for own in record["facts"])
        gold_links.update(filter(all, ids))
    shared = len(links & gold_links)
    counts = {"text": Counts(right, given, right, wanted), "link": Counts(shared, len(links), shared, len(gold_links))}
    return {f"{kind} {name}": round(x, 3) for kind, own in counts.items() for name, x in own.figures._asdict().items()}


def predicted(model: Model, readings: Iterable[Reading], passages: list[Passage]) -> dict[str, list[Fact]]:
    """The gold counts each mention, so a fact that one sentence gives by a name and by a pronoun is kept twice."""
    judged = {annotated.passage.id: annotated.judged for annotated, _ in passages}
    found = {}
    for reading in readings:
        own = {label: types for label, types in model.signatures.items() if label in judged[reading.passage.id]}
        facts = replace(model, signatures=own).facts(reading)
        found[reading.passage.id] = [one for one in facts if one.confidence >= model.threshold and not one.negated]
    return found


def every_pair(model: Model, readings: Iterable[Reading]) -> dict[str, list[Fact]]:
    """The naive baseline: every pair of mentions whose types the property has had."""
    return {
        reading.passage.id: [
            to_fact(reading.passage, one.subject, label, one.object, Stance(), 1)
            for one in reading.candidates(lambda *_: True)
            for label, types in model.signatures.items()
            if (one.subject.type, one.object.type) in types
        ]
        for reading in readings
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    options = parser.parse_args()
    passages = load(options.data)
    test = [own for own in passages if own[1]["fold"] == 4]
    training = Labelled(texts=[annotated for annotated, record in passages if record["fold"] < 4])
    examples, signatures = training_examples(training, Reader)
    readings, entities = list(Reader().read(annotated.passage for annotated, _ in test)), entities_of(passages)
    linear = train_features(examples, signatures, embeddings=False, encoder=None, seed=0)
    print("every pair", score(test, every_pair(linear, readings), entities))
    print("features", score(test, predicted(linear, readings, test), entities))


if __name__ == "__main__":
    main()
