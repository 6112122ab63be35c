"""CINEX on the Wikipedia biographies: the number of a person's children.

    python benchmarks/relations_cinex.py DATA [--show training|development|test]

The articles that have a word for a child are shuffled. The first are for training: labels/relations/children.tsv gives
each one's count, where its text tells. From each of the others one sentence with such a word is drawn, and
labels/relations/children-sentences.tsv gives the count that it states for the article's subject, or "-" for none.
The naive baseline takes the first number before a word for a child. The authors' own picks, in data/cinex, are on other
articles; ours are compared with them on the sentences that they chose.
"""

import argparse
import csv
import random
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from relations_verdicts import read_labels, share
from relations_wikipedia import biographies

from factloom import Passage, relations
from factloom.relations.reading.values import find_values

CHILD = re.compile(r"\b(?:child|children|childless|sons?|daughters?|twins|triplets)\b")
SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{2}\.)\s+(?=[A-Z])")
TRAINING, DEVELOPMENT, TEST = 420, 120, 380
SEED = 0


def splits(data: Path) -> tuple[dict[str, list[Passage]], dict[str, list[Passage]]]:
    """Each article's paragraphs, and for each split its sentences with a word for a child."""
    articles = defaultdict(list)
    for passage in biographies(data):
        articles[passage.id.partition(":")[0]].append(passage)
    sentences = {
        key: [
            replace(one, text=text, id=f"{one.id}:{at}")
            for one in own
            for at, text in enumerate(SENTENCE_END.split(one.text))
            if CHILD.search(text)
        ]
        for key, own in articles.items()
    }
    shuffler = random.Random(SEED)
    keys = [key for key, own in sentences.items() if own]
    shuffler.shuffle(keys)
    drawn = [shuffler.choice(sentences[key]) for key in keys[TRAINING : TRAINING + DEVELOPMENT + TEST]]
    training = [one for key in keys[:TRAINING] for one in sentences[key]]
    return articles, {"training": training, "development": drawn[:DEVELOPMENT], "test": drawn[DEVELOPMENT:]}


def naive(passage: Passage) -> str:
    numbers = sorted((one for one in find_values(passage.text) if one.type == "number"), key=lambda one: one.start)
    return next((one.value for one in numbers if CHILD.match(passage.text[one.end :].lstrip())), "-")


def report(name: str, system: Callable[[Passage], str], sentences: list[Passage], gold: dict[str, str]) -> None:
    """On the sentences up to the hundredth that states a count."""
    stating = [at for at, one in enumerate(sentences) if gold[one.id] != "-"][:100]
    pairs = [(gold[one.id], system(one)) for one in sentences[: stating[-1] + 1]]
    silent = [said for meant, said in pairs if meant == "-"]
    exact = share(sum(meant == said != "-" for meant, said in pairs), len(stating))
    wrong = sum("-" != meant != said != "-" for meant, said in pairs)
    print(
        f"{name}: {exact}, {wrong} wrong; a count in {sum(said != '-' for said in silent)} of {len(silent)} with none"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", choices=["training", "development", "test"], help="print a split, to label it")
    parser.add_argument("--split", choices=["development", "test"], default="test")
    options = parser.parse_args()
    articles, sentences = splits(options.data)
    if options.show:
        print(*(f"{one.id}\t{one.topic}\t{one.text}" for one in sentences[options.show]), sep="\n")
        return
    counts = read_labels("children")
    known = [(articles[key][0].topic, "children", count) for key, count in counts.items()]
    model = relations.train_counts([one for key in counts for one in articles[key]], known)

    def cinex(passage: Passage) -> str:
        facts = relations.extract(passage, model=model)
        return next((fact.value for fact in facts if fact.about_topic and not fact.qualifiers), "-")

    print(f"trained on {len(counts)} biographies")
    for name, system in (("naive", naive), ("CINEX", cinex)):
        report(name, system, sentences[options.split], read_labels("children-sentences"))
    with (options.data / "cinex" / "P40_hasChild.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    texts = (re.sub(r"[\[\]]", "", row["Text evidence"]).replace("-LRB-", "(").replace("-RRB-", ")") for row in rows)
    ours = [
        cinex(Passage(text, topic=row["Entity label"].replace("_", " "))) for text, row in zip(texts, rows, strict=True)
    ]
    print(
        "the authors' sentences, theirs:",
        share(sum(row["Predicted count"] == row["Object count"] for row in rows), len(rows)),
    )
    print(
        "the authors' sentences, ours:",
        share(sum(said == row["Object count"] for said, row in zip(ours, rows, strict=True)), len(rows)),
    )


if __name__ == "__main__":
    main()
