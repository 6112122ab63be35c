"""Hide every stated denial, and count those that each topic's top five negatives recover.

python benchmarks/mining_negatives.py QA_FACTS [--category hotel|restaurant] [--cache FACTS.jsonl]

The facts are the default engine's, from the DSTC9 FAQs. Settings were chosen on the restaurants.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

from mining_data import lines_of

import factloom
from factloom.evaluation.intervals import wilson
from factloom.mining import Collection, negatives
from factloom.mining.collection import Triple
from factloom.mining.negatives import PEERS, aspect_of


def extract(folder: Path, category: str, cache: Path | None) -> list[Triple]:
    if cache and cache.exists():
        return list(Collection(cache).triples())
    lines = [
        *lines_of(folder / "train.jsonl"),
        *lines_of(folder / "dev.jsonl"),
        *lines_of(folder / "unlabelled.jsonl.gz"),
    ]
    pairs = [row for row in map(json.loads, lines) if row["id"].startswith("dstc9_faq") and row["category"] == category]
    facts = list(factloom.extract(pairs))
    if cache:
        cache.write_text("".join(json.dumps(fact.to_dict()) + "\n" for fact in facts))
    return list(Collection(facts).triples())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--category", default="hotel")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--peers", type=int, nargs="+", default=[PEERS])
    given = parser.parse_args()
    triples = extract(given.folder, given.category, given.cache)
    shown, hidden = [one for one in triples if not one.negated], defaultdict(set)
    for one in triples:
        if one.negated and aspect_of(one):
            hidden[one.topic].add(aspect_of(one))
    total, affirmed = sum(map(len, hidden.values())), set(map(aspect_of, shown))
    reachable = sum(aspect in affirmed for own in hidden.values() for aspect in own)
    print(f"{len({one.topic for one in triples})} topics, {total} denials, {reachable} of things that some topic has")
    for peers in (*given.peers, None):
        found = negatives(shown, peers=peers, threshold=0)
        recovered = sum(one.aspect in hidden[one.topic] for one in found)
        low, high = wilson(recovered, total)
        name = f"{peers} peers" if peers else "frequency"
        print(f"{name:10} {len(found)} recover {recovered}: {recovered / total:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
