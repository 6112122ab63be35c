"""Join a file of word positions with the texts that it labels, and print labels that `factloom train` reads.

    python labels/join.py POSITIONS.tsv SHARED > labels.jsonl

labels/README.md gives the format.
"""

import gzip
import json
import sys
from functools import cache
from pathlib import Path

from factloom.extractors.tagger.reading import Reading
from factloom.records import PARTS, Passage
from factloom.training.alignment import NOTATION

VIRTUAL = {position: name for name, position in NOTATION.items()}
PAIRS = "qa-facts/unlabelled.jsonl.gz"
PROSE = {
    "answer": PAIRS,
    "biographies": "data/wikipedia_sample/biographies.jsonl.gz",
    "other_articles": "data/wikipedia_sample/other_articles.jsonl.gz",
    "ewt": "data/propbank_ewt/train.jsonl.gz",
    "oie2016": "data/openie/oie2016/sentences/train.txt",
    "imojie": "data/openie/imojie/imojie_sample_4586.tsv",
    "lsoie_wiki": "data/openie/lsoie/lsoie_wiki_test.tsv",
    "lsoie_sci": "data/openie/lsoie/lsoie_sci_test.tsv",
}


@cache
def records(path: Path) -> dict[str, dict]:
    """By id or, in a table, by line number."""
    if path.suffix != ".gz":
        return {str(at): {"text": line.split("\t")[0]} for at, line in enumerate(path.read_text().split("\n"), 1)}
    with gzip.open(path) as lines:
        return {str(record["id"]): record for record in map(json.loads, lines)}


def find(shared: Path, label_id: str) -> dict:
    if ":" not in label_id:
        return records(shared / PAIRS)[label_id]
    source, key, *ends = label_id.split(":")
    record = records(shared / PROSE[source])[key]
    text = record.get("text") or record["answer"]
    return {"id": label_id, "text": text[slice(*map(int, ends))] if ends else text, "full_facts": []}


def spell(reading: Reading, ranges: str) -> str:
    ends = [[int(end) for end in stretch.split("-")] for stretch in ranges.split()]
    positions = [position for own in ends for position in range(own[0], own[-1] + 1)]
    return " ".join(VIRTUAL.get(position) or reading.words[position].text for position in positions)


def main(positions_path: str, shared: str) -> None:
    for line in Path(positions_path).read_text().splitlines():
        label_id, words, *labels = line.split("\t")
        row = {**find(Path(shared), label_id), "facts": []}
        reading = Reading.of(Passage(row.get("text") or row["answer"], question=row.get("question")))
        if len(reading.words) != int(words):
            sys.exit(f"{label_id} had {words} words when it was labelled and has {len(reading.words)} now.")
        for label in labels:
            *parts, flags = label.split("|")
            fact = {name: spell(reading, ranges) for name, ranges in zip(PARTS, parts, strict=True)}
            row["full_facts" if "f" in flags else "facts"].append(
                fact | {"negated": "n" in flags, "hedged": "m" in flags}
            )
        print(json.dumps(row))


if __name__ == "__main__":
    main(*sys.argv[1:])
