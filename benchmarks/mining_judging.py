"""Draw samples, and score their model-judged verdicts.

A line of the file of verdicts has a sample's name, an item's digest, and a 0 or 1 for each question. An item that the
miner no longer gives drops out, so that the rest is still a random sample. After a large change, judge a new one.
"""

import random
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from pathlib import Path

from factloom.evaluation.intervals import wilson

VERDICTS = Path(__file__).with_name("mining_verdicts.tsv")


def key(item: str) -> str:
    return blake2b(item.encode(), digest_size=4).hexdigest()


def tally(
    name: str, items: Mapping[str, Sequence[str]], draw: random.Random | None, questions: Sequence[str] = ("right",)
) -> None:
    """`items` gives each with its evidence. With `draw`, print a sample of 100 to judge."""
    for item in draw.sample(sorted(items), min(100, len(items))) if draw else ():
        print(name, key(item), item, *(one.partition(" [")[0] for one in items[item]), sep="\t")
    given = set(map(key, items))
    lines = (line.split("\t") for line in VERDICTS.read_text().splitlines())
    judged = [verdict for sample, digest, verdict in lines if sample == name and digest in given]
    for at, question in enumerate(questions):
        right = sum(one[at] == "1" for one in judged)
        low, high = wilson(right, len(judged))
        print(f"{name}: {right} {question} of {len(judged)} judged ({low:.0%} to {high:.0%}), from {len(items):,}")
