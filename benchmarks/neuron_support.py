"""Whether pairs support the tuples that bootstrapping gave them (the paper's section 4.1).

python benchmarks/neuron_support.py SHARED WORK        prints the instances of the sample that have no verdict yet

The verdicts, model-judged, are in neuron_support.tsv: a pair's id, a digest of the tuple, and 1 where the answer, read
with the question, asserts the tuple with its polarity and the tuple reads as a statement.
"""

import argparse
import hashlib
from pathlib import Path

from neuron_stages import DOMAINS, Domain

VERDICTS = Path(__file__).with_suffix(".tsv")
SIZE, SEED = 50, 0  # of each domain


def sample(domain: Domain) -> dict[tuple[str, str], str]:
    """Drawn by a seeded hash, so that a small change to the seed extractor leaves most of the sample as it was."""
    instances = {}
    for pair in domain.bootstrapped.pairs:
        passage = pair.reading.passage
        for triple, negated in pair.tuples.items():
            stated = f"{triple}{' | not' * negated}"
            digest = hashlib.sha256(f"{SEED} {passage.id} {stated}".encode()).hexdigest()[:10]
            instances[passage.id, digest] = f"{passage.question} // {passage.text}\n    {stated}"
    return dict(sorted(instances.items(), key=lambda item: item[0][1])[:SIZE])


def verdicts(domain: Domain) -> list[bool]:
    given = {(name, digest): mark == "1" for name, digest, mark in map(str.split, VERDICTS.read_text().splitlines())}
    return [given[key] for key in sample(domain) if key in given]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("work", type=Path)
    options, judged = parser.parse_args(), VERDICTS.read_text()
    for name in DOMAINS:
        for key, shown in sample(Domain(name, options.shared / "qa-facts", options.work)).items():
            if "\t".join(key) not in judged:
                print(*key, shown, sep="\t")


if __name__ == "__main__":
    main()
