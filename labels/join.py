"""Join a file of word positions with the pairs that it labels, and print labels that `factloom train` reads.

    python labels/join.py POSITIONS.tsv PAIRS.jsonl.gz > labels.jsonl

labels/README.md gives the format.
"""

import gzip
import json
import sys
from pathlib import Path

from factloom.extractors.tagger.reading import Reading
from factloom.records import PARTS, Passage
from factloom.training.alignment import NOTATION

VIRTUAL = {position: name for name, position in NOTATION.items()}


def spell(reading: Reading, ranges: str) -> str:
    ends = [[int(end) for end in stretch.split("-")] for stretch in ranges.split()]
    positions = [position for own in ends for position in range(own[0], own[-1] + 1)]
    return " ".join(VIRTUAL.get(position) or reading.words[position].text for position in positions)


def main(positions_path: str, pairs_path: str) -> None:
    with gzip.open(pairs_path) as lines:
        pairs = {pair["id"]: pair for pair in map(json.loads, lines)}
    for line in Path(positions_path).read_text().splitlines():
        pair_id, words, *labels = line.split("\t")
        pair = pairs[pair_id]
        reading = Reading.of(Passage(pair["answer"], question=pair["question"]))
        if len(reading.words) != int(words):
            sys.exit(f"{pair_id} had {words} words when it was labelled and has {len(reading.words)} now.")
        facts = []
        for label in labels:
            *parts, flags = label.split("|")
            fact = {name: spell(reading, ranges) for name, ranges in zip(PARTS, parts, strict=True)}
            facts.append({**fact, "negated": "n" in flags, "hedged": "m" in flags})
        print(json.dumps({**pair, "facts": facts}))


if __name__ == "__main__":
    main(*sys.argv[1:])
