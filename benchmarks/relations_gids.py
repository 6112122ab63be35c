"""Distant supervision on GIDS: train on its dev split, and rank the (pair, relation) of its test split.

    python benchmarks/relations_gids.py DATA [--curve OUT.csv]

A pair's score is that of its best snippet. The area is under the curve of precision and recall, as average precision.
The naive baseline counts trigger words in the snippet.
"""

import argparse
import csv
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score, precision_recall_curve

from factloom import Passage
from factloom.readers.data_files import reading
from factloom.relations.candidates import Candidate, Mention, parsed
from factloom.relations.learning.distant import ROUNDS, Bag, train_distant

TRIGGERS = {
    "degree": "degree|bachelor|master|doctor",
    "institution": "graduated|studied|attended|educated",
    "place_of_birth": "born",
    "place_of_death": "died|death",
}


def read_bags(path: Path) -> list[Bag]:
    candidates, labels = defaultdict(list), defaultdict(set)
    with reading(path) as source:
        for first, second, subject, other, relation, text in (line.strip().split("\t") for line in source.lines()):
            candidates[first, second].append(_closest(text.removesuffix("###END###").strip(), subject, other))
            labels[first, second].update([relation.rpartition("/")[2]] * (relation != "NA"))
    every = iter(parsed([one for own in candidates.values() for one in own]))
    return [Bag([next(every) for _ in own], frozenset(labels[pair])) for pair, own in candidates.items()]


def _closest(text: str, subject: str, other: str) -> Candidate:
    """The two mentions that lie closest. A name that the snippet lacks is put at its start."""
    places = [[found.span() for found in re.finditer(re.escape(name), text)] or [(0, 1)] for name in (subject, other)]
    spans = min(
        ((a, b) for a in places[0] for b in places[1]), key=lambda pair: abs(pair[0][0] - pair[1][0]) or len(text)
    )
    text = text.replace("_", " ")
    return Candidate(
        Passage(text), 0, len(text), *(Mention(start, end, "name", text[start:end]) for start, end in spans)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--curve", type=Path, help="write the whole curves here")
    options = parser.parse_args()
    training, test = (read_bags(options.data / "gids" / name) for name in ("dev.tsv", "test.tsv.gz"))
    candidates, starts = (
        [one for bag in test for one in bag.candidates],
        np.cumsum([0, *(len(bag.candidates) for bag in test)]),
    )
    truth = np.array([[label in bag.labels for label in TRIGGERS] for bag in test]).ravel()
    texts = [one.passage.text.lower() for one in candidates]
    systems = {"trigger words": np.array([[len(re.findall(own, text)) for own in TRIGGERS.values()] for text in texts])}
    for name, rounds in (("every sentence", 0), ("multi-instance", ROUNDS)):
        classifier = train_distant(training, rounds=rounds).classifier
        assert classifier.labels == tuple(TRIGGERS)
        systems[name] = classifier.scores(candidates)
    print(f"{len(training)} training pairs, {len(test)} test pairs; chance {truth.mean():.3f}")
    rows = [("system", "recall", "precision")]
    for name, scores in systems.items():
        ranked = np.maximum.reduceat(scores, starts[:-1]).ravel()
        precision, recall, _ = precision_recall_curve(truth, ranked)
        at = {level: round(float(precision[recall >= level].max()), 3) for level in (0.2, 0.4, 0.6, 0.8, 0.9)}
        print(name, f"area {average_precision_score(truth, ranked):.3f}, precision at recall {at}")
        rows += [(name, *point) for point in zip(recall.round(4), precision.round(4), strict=True)]
    if options.curve:
        with options.curve.open("w", newline="") as file:
            csv.writer(file).writerows(rows)


if __name__ == "__main__":
    main()
