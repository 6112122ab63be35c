"""SemEval-2010 task 8: train on its 8,000 sentences, and score on its 2,717.

    python benchmarks/relations_semeval.py DATA features|bert [--model DIR]

The score is the official one: macro F1 over the nine relations, without Other, where the wrong direction is wrong.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from factloom import relations
from factloom.evaluation.results import Counts
from factloom.relations.candidates import INVERSE, Example
from factloom.relations.learning.labelled import read_labelled
from factloom.relations.learning.targets import decided


def macro_f1(examples: Sequence[Example], given: Sequence[str]) -> float:
    gold = [min(example.labels, default="") for example in examples]
    right = Counter(meant.removeprefix(INVERSE) for meant, said in zip(gold, given, strict=True) if meant == said)
    meant, said = (Counter(label.removeprefix(INVERSE) for label in labels if label) for labels in (gold, given))
    return round(mean(Counts(right[name], said[name], right[name], meant[name]).figures.f1 for name in meant), 3)


def naive(training: Sequence[Example], test: Sequence[Example]) -> list[str]:
    """The commonest training label for the same words between the mentions, or else Other."""

    def middle(example: Example) -> str:
        one = example.candidate
        return one.passage.text[one.subject.end : one.object.start].lower()

    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for example in training:
        seen[middle(example)][min(example.labels, default="")] += 1
    return [max(seen[middle(one)], key=seen[middle(one)].__getitem__, default="") for one in test]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("method", choices=["features", "bert"])
    parser.add_argument("--model", type=Path, help="where the model is kept between runs")
    options = parser.parse_args()
    folder = options.data / "semeval2010_task8"
    training, test = folder / "TRAIN_FILE.TXT.gz", read_labelled([folder / "TEST_FILE_FULL.TXT"]).pairs
    print("naive", macro_f1(test, naive(read_labelled([training]).pairs, test)))
    if options.model and options.model.exists():
        model = relations.load_model(options.model)
    else:
        model = relations.train(training, method=options.method)
        if options.model:
            relations.save_model(model, options.model)
    scores = model.classifier.scores([example.candidate for example in test])
    chosen = decided(scores, model.threshold, exclusive=True)
    given = [model.classifier.labels[row.argmax()] if row.any() else "" for row in chosen]
    print(options.method, macro_f1(test, given), f"at {model.threshold}; held-out micro F1 {model.checked}")


if __name__ == "__main__":
    main()
