"""How often the classic engines lose a denial or make a false one, on sentences that hold a negating word.

    python benchmarks/denials.py SHARED [--seed N]

It draws 100 facts for each family of engines, from answers and from Wikipedia in equal parts. It prints those that
denials.tsv does not judge yet, then the counts. The verdicts there are model-judged:

    lost    affirmed, though the sentence denies it
    false   denied, though the sentence affirms it or denies something else
    wide    rightly denied, but without words that narrow the denial: "no dogs", from "no dogs over 20 kg"
    unsaid  the sentence only supposes, asks or orders it
    ok      none of these, though it may be badly cut
"""

import argparse
import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from random import Random

import factloom
from factloom.evaluation import wilson

FAMILIES = {"parse": ("reverb", "textrunner", "ollie", "clausie", "minie"), "roles": ("srl", "openie5", "rnnoie")}
SOURCES = {"qa-facts/unlabelled.jsonl.gz": "answer", "data/wikipedia_sample/other_articles.jsonl.gz": "text"}
VERDICTS = Path(__file__).with_suffix(".tsv")
FACTS, SENTENCES = 100, 50  # for each family; for each engine and source
NEGATING = re.compile(r"\b(?:no|not|never|neither|nor|none|nothing|nobody|nowhere|cannot)\b|n['’]t\b", re.IGNORECASE)
BREAK = re.compile(r"(?<=[.?!])\s+(?=[A-Z])|\n")


def sentences(path: Path, key: str) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        every = (own.strip() for row in file for own in BREAK.split(json.loads(row)[key]))
        return list(dict.fromkeys(own for own in every if len(own) <= 200 and NEGATING.search(own)))


def facts(engines: tuple[str, ...], pools: list[list[str]], random: Random) -> Iterator[tuple[str, factloom.Fact]]:
    for engine in engines:
        passages = [factloom.Passage(text) for pool in pools for text in random.sample(pool, SENTENCES)]
        yield from ((engine, fact) for fact in factloom.extract(passages, engine=engine, workers=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--seed", type=int, default=3, help="the rules were mended on 1 and 2")
    options = parser.parse_args()
    pools = [sentences(options.shared / name, key) for name, key in SOURCES.items()]
    verdicts = dict(line.split("\t") for line in VERDICTS.read_text(encoding="utf-8").splitlines())
    for family, engines in FAMILIES.items():
        random, counts = Random(f"{options.seed} {family}"), Counter[str]()
        for engine, fact in random.sample(list(facts(engines, pools, random)), FACTS):
            key = sha256(f"{engine} {fact.passage.text} {fact}".encode()).hexdigest()[:8]
            counts[verdicts.get(key, "not judged")] += 1
            if key not in verdicts:
                print(f"{key} {engine}: {fact.passage.text}\n    {fact}")
        low, high = wilson(counts["lost"] + counts["false"], FACTS - counts["not judged"])
        print(f"{family}: {dict(counts)}; lost or false, 95% interval: {low:.1%} to {high:.1%}")


if __name__ == "__main__":
    main()
