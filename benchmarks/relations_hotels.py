"""A table of hotels by amenities, from the hotel FAQs of DSTC9, and a random sample of its filled cells to judge.

    python benchmarks/relations_hotels.py QA_FACTS [--show] [--development]

The patterns were written on the hotels with even numbers, and the sample is drawn from the others. The verdicts are in
labels/relations/hotels.tsv, and `--show` prints the cells that have none, each with the pairs that speak of it.
The naive baseline says "yes" wherever the amenity is named, and is compared on the sample's yes/no cells.
"""

import argparse
import gzip
import json
import random
from collections import defaultdict
from pathlib import Path

from relations_verdicts import precision, read_verdicts

from factloom import Passage, relations

SAMPLE, SEED = 200, 0


def hotel_pairs(folder: Path, *, development: bool) -> list[Passage]:
    with (folder / "train.jsonl").open() as labelled, gzip.open(folder / "unlabelled.jsonl.gz", "rt") as others:
        records = [json.loads(line) for lines in (labelled, others) for line in lines if "dstc9_faq" in line]
    return [
        Passage(own["answer"], question=own["question"], topic=own["topic"], id=own["id"])
        for own in sorted(records, key=lambda own: int(own["id"].rpartition("-")[2]))
        if own["category"] == "hotel" and (int(own["group"].rpartition("-")[2]) % 2 == 0) == development
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--development", action="store_true")
    options = parser.parse_args()
    pairs, schema = hotel_pairs(options.folder, development=options.development), relations.load_schema("hotels")
    facts = list(relations.extract(pairs, schema))
    rows = relations.to_table(facts, schema.relations, (pair.topic for pair in pairs))
    evidence = defaultdict(list)
    for fact in facts:
        evidence[fact.subject.text, fact.relation.text].append(fact.passage)
    cells = [(row["topic"], own.name, row[own.name]) for row in rows for own in schema.relations if row[own.name]]
    print(f"{len(pairs)} pairs, {len(rows)} hotels, {len(schema.relations)} columns, {len(cells)} filled cells")
    sample = {
        f"{evidence[cell[:2]][0].id} {cell[1]} = {cell[2]}": cell for cell in random.Random(SEED).sample(cells, SAMPLE)
    }
    verdicts = read_verdicts("hotels")
    for key, cell in sample.items() if options.show else ():
        if key not in verdicts:
            print(key, "<=", " // ".join(f"{pair.question} {pair.text}" for pair in evidence[cell[:2]]))
    print("patterns:", precision(sample, verdicts))
    flags = {key: cell[2] for key, cell in sample.items() if schema.relation(cell[1]).object == "yes/no"}
    agreeing = sum(verdicts.get(key, False) and value == "yes" for key, value in flags.items())
    print(f'naive "yes": right on {agreeing} of the {len(flags)} yes/no cells')


if __name__ == "__main__":
    main()
