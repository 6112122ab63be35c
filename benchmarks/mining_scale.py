"""CPU seconds and peak memory of each miner's command, on generated facts in a CSV file.

python benchmarks/mining_scale.py [MINER...] [--facts N]

Names, things, relations and topics follow Zipf's law. Half the facts relate names, some of which are written short or
with a legal form; the other half are about their topics. One fact in five repeats an earlier pair in other words.
"""

import argparse
import csv
import tempfile
from pathlib import Path

import numpy as np
from processes import FACTLOOM, measure

from factloom.text.lemmas import VERBS, third_person

COMMANDS = {
    "synonyms": ["synonyms"],
    "taxonomy": ["taxonomy"],
    "negatives": ["negatives"],
    "commonsense": ["commonsense", "--corpus", "corpus.txt"],
    "groups": ["commonsense", "--show", "groups"],
}
SYLLABLES = [first + second for first in "bdfgklmnprtvz" for second in "aeiou"]


def word(number: int) -> str:
    return "".join(SYLLABLES[number // len(SYLLABLES) ** place % len(SYLLABLES)] for place in range(3))


def generate(folder: Path, facts: int) -> None:
    draw = np.random.default_rng(0)

    def skewed(kinds: int) -> list[int]:
        chances = 1 / (np.arange(kinds) + 10)
        return draw.choice(kinds, facts, p=chances / chances.sum()).tolist()

    def name(number: int, form: float) -> str:
        first, last = word(number * 7 % 2000).title(), word(2000 + number * 13 % (facts // 8 + 1)).title()
        return last if form < 0.08 else f"{first} {last} Inc." if form < 0.1 else f"{first} {last}"

    verbs = sorted(set(VERBS.values()))
    bare = [f"{third_person(verb)} {end}".strip() for end in ("", "in", "with", "for", "from") for verb in verbs]
    nouns = [f"is the {word(number)} of" for number in range(facts // 50)]
    relations = [*bare, *(f"also {own}" for own in bare), *nouns]
    columns = skewed(facts // 3), skewed(facts // 3), skewed(len(relations)), skewed(facts // 50), skewed(facts // 40)
    pairs: list[tuple[str, str]] = []
    with (folder / "facts.csv").open("w", newline="") as out, (folder / "corpus.txt").open("w") as corpus:
        table = csv.writer(out)
        table.writerow(["topic", "subject", "relation", "object", "negated"])
        for row, (one, other, said, thing, topic, chance) in enumerate(
            zip(*columns, draw.random((facts, 4)), strict=True)
        ):
            if row % 2:
                cells = "@", relations[said % 40], f"{word(thing)} {word(thing % 50)}"
            else:
                new = name(one, chance[0]), name(other, chance[1])
                pairs.append(pairs[int(chance[3] * len(pairs))] if pairs and chance[2] < 0.4 else new)
                cells = pairs[-1][0], relations[said], pairs[-1][1]
            table.writerow([f"Place {word(topic)}", *cells, chance[0] > 0.9])
            if row % 5 == 0:
                corpus.write(" ".join(cells) + ".\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("miners", nargs="*", default=list(COMMANDS))
    parser.add_argument("--facts", type=int, default=1_000_000)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        generate(Path(folder), given.facts)
        for miner in given.miners:
            used = measure(*FACTLOOM, "mine", *COMMANDS[miner], "facts.csv", "-o", "out.jsonl", folder=Path(folder))
            with Path(folder, "out.jsonl").open() as out:
                results = sum(1 for _ in out)
            print(
                f"{miner}: {used.cpu_seconds:.0f} CPU s, {used.peak_megabytes:.0f} MB, {results:,} results", flush=True
            )


if __name__ == "__main__":
    main()
