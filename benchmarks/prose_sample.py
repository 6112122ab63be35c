"""Print a random sample of the default engine's facts, each with its text, to be judged.

python benchmarks/prose_sample.py SHARED [--facts 100] [--seed 0]

Half come from Wikipedia paragraphs and half from help pages' answers read as prose; the labels hold none of them.
"""

import argparse
import gzip
import json
import random
from pathlib import Path

import factloom

LABELS = Path(__file__).parents[1] / "labels"
TEXTS = 300
LONGEST = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--facts", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    ids = (line.split("\t")[0].split(":") for path in LABELS.glob("*.tsv") for line in path.read_text().splitlines())
    labelled = {own[len(own) > 1] for own in ids}
    chance = random.Random(options.seed)
    for name in ("data/wikipedia_sample/other_articles.jsonl.gz", "qa-facts/unlabelled.jsonl.gz"):
        with gzip.open(options.shared / name) as lines:
            rows = [row for row in map(json.loads, lines) if row.get("domain", "faq") == "faq"]
        texts = [row.get("text") or row["answer"] for row in rows if str(row["id"]) not in labelled]
        paragraphs = [own for text in texts for own in text.split("\n") if len(own) <= LONGEST]
        facts = list(factloom.extract(map(factloom.Passage, chance.sample(paragraphs, TEXTS))))
        for fact in chance.sample(facts, options.facts // 2):
            print(f"{fact}\n    {fact.passage.text}")


if __name__ == "__main__":
    main()
