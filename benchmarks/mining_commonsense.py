"""Quasimodo's studies: corroboration, statistics, precision, recall and multiple-choice answering.

python benchmarks/mining_commonsense.py DATA --corroboration [--fit]
python benchmarks/mining_commonsense.py DATA [--cache FILE] [--seed N] [--show]

The corpora are the Wikipedia sample and Flickr8k's captions. `--fit` writes the shipped weights.
"""

import argparse
import json
import random
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import numpy as np
from mining_data import lines_of
from mining_judging import tally

from factloom.evaluation.intervals import wilson
from factloom.mining import Answerer, commonsense, recall, statistics
from factloom.mining.commonsense.corroboration import (
    WEIGHTS,
    Classifier,
    model_name,
    read_corpora,
    read_labels,
    signals,
)
from factloom.mining.commonsense.normalising import Normal, normal_subject
from factloom.mining.commonsense.readings import Readers
from factloom.text.stems import WORD, stem

CORPORA = ("wikipedia_sample", "flickr8k_captions/Flickr8k.token.txt.gz")
MIXED_ROWS = 2375  # every later row is true


def corroboration(data: Path, fit: bool) -> None:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import GroupKFold

    tuples, labels = zip(*islice(read_labels(data / "quasimodo/labelled_triples.tsv"), MIXED_ROWS), strict=True)
    truth, corpora = np.array(labels), read_corpora([data / name for name in CORPORA], tuples)
    read, weights = list(Readers.load(None, None).signals(tuples)), {}
    folds = list(GroupKFold(10).split(truth, truth, [one.subject for one in tuples]))
    for semantic, with_corpora in ((False, False), (False, True), (True, False), (True, True)):
        found = [
            signals(one, corpora * with_corpora) | (more if semantic else {})
            for one, more in zip(tuples, read, strict=True)
        ]
        table, scores = DictVectorizer(), np.zeros(len(truth))
        rows = table.fit_transform(found)
        for train, test in folds:
            classifier = Classifier.fitted(rows[train], table.feature_names_, truth[train])
            scores[test] = [classifier.plausibility(found[at]) for at in test]
        draws = np.random.default_rng(0).integers(len(truth), size=(300, len(truth)))
        low, high = np.quantile([roc_auc_score(truth[draw], scores[draw]) for draw in draws], [0.025, 0.975])
        name = model_name(with_corpora, semantic)
        print(f"{name:26} AUC {roc_auc_score(truth, scores):.3f} ({low:.3f} to {high:.3f})", flush=True)
        weights[name] = Classifier.fitted(rows, table.feature_names_, truth).weights
    if fit:
        WEIGHTS.write_text(json.dumps(weights, separators=(",", ":")) + "\n")


def mined(data: Path, cache: Path | None) -> dict[Normal, float]:
    if cache and cache.exists():
        return {Normal(*one): plausibility for one, plausibility in json.loads(cache.read_text())}
    beliefs = commonsense(data / "qa/why_questions.txt.gz", corpora=[data / name for name in CORPORA])
    if cache:
        cache.write_text(json.dumps([(one.normal, one.plausibility) for one in beliefs]))
    return {one.normal: one.plausibility for one in beliefs}


def answering(data: Path, bases: dict[str, dict[Normal, float]]) -> None:
    """A tie among k choices counts as 1/k, so that no luck enters."""
    rows = [json.loads(line) for line in lines_of(data / "commonsenseqa/dev.jsonl")]
    lines = map(str.split, lines_of(data / "glove_twitter25_subset/vectors.txt.gz"))
    vectors = {word: np.array(values, dtype=float) for word, *values in lines}

    def meaning(text: str) -> np.ndarray:
        total = sum(
            (vectors[word] for word in WORD.findall(text.lower()) if stem(word) and word in vectors), np.zeros(25)
        )
        return total / (np.linalg.norm(total) or 1)

    scorers = {
        "random": lambda _, choices: [0] * len(choices),
        "word vectors": lambda question, choices: [meaning(question) @ meaning(choice) for choice in choices],
        **{name: Answerer(base).scores for name, base in bases.items()},
    }
    for name, scorer in scorers.items():
        right = 0.0
        for row in rows:
            choices = row["question"]["choices"]
            scores = scorer(row["question"]["stem"], [choice["text"] for choice in choices])
            best = [choice["label"] for choice, score in zip(choices, scores, strict=True) if score == max(scores)]
            right += (row["answerKey"] in best) / len(best)
        low, high = wilson(round(right), len(rows))
        print(f"CommonsenseQA, {name:14} {right / len(rows):.1%} ({low:.1%} to {high:.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    for flag in ("--corroboration", "--fit", "--show"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    data = given.data
    if given.corroboration:
        return corroboration(data, given.fit)
    rows = (line.rstrip("\n").split("\t") for line in lines_of(data / "conceptnet100k/train.txt.gz"))
    # Its relations' names are no words of a statement.
    conceptnet = [Normal(normal_subject(head), relation, tail) for relation, head, tail, *_ in rows]
    ours = mined(data, given.cache)
    bases = {"mined": ours, "ConceptNet": {one._replace(predicate=""): 1.0 for one in conceptnet}}
    lists = {name: (data / f"quasimodo/{name}_50.txt").read_text().split() for name in ("animals", "occupations")}
    crowd = [line.split("\t") for line in (data / "quasimodo/recall_crowd_statements.tsv").read_text().splitlines()]
    statements = [(subject, text) for subject, *texts in crowd for text in texts if text.strip()]
    for name, tuples in (("mined", list(ours)), ("ConceptNet", conceptnet)):
        for about, subjects in {"all": None, **lists}.items():
            print(name, about, asdict(statistics(tuples, subjects)))
        print(
            name,
            "strict and relaxed recall: {:.1%} {:.1%}".format(*recall(bases[name], statements)),
            f"of {len(statements)}",
        )
    answering(data, bases)
    common, draw = {normal_subject(one) for own in lists.values() for one in own}, random.Random(given.seed)
    for name, pool in (
        ("common subjects", [one for one in ours if one.subject in common]),
        ("all subjects", list(ours)),
    ):
        items = {str(one): () for one in sorted(pool)}
        tally(name, items, draw if given.show else None, ("meaningful", "correct", "important"))
    return None


if __name__ == "__main__":
    main()
