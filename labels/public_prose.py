"""Print the public training sets for open IE as labels that `factloom train` reads.

    python labels/public_prose.py DATA > labels.jsonl

DATA holds openie/ and propbank_ewt/. Their tuples are whole clauses, with no hedges or conditions marked, so they serve
for a first pass that teaches syntax; the project's own labels then teach the two styles.
"""

import gzip
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from factloom.extractors.tagger.reading import Reading
from factloom.readers.source import Unreadable
from factloom.records import PARTS, Passage
from factloom.text.content import NEGATIONS
from factloom.text.words import lower_words
from factloom.training.alignment import align

AUXILIARIES = (
    r"(?:am|is|are|was|were|be|been|being|has|have|had|can|could|may|might|must|should|will|would|not|n't|never)"
)
Clause = tuple[str, str, list[str]]  # subject, relation and further arguments


def imojie(data: Path) -> Iterator[tuple[str, Clause]]:
    for path in sorted((data / "openie/imojie").glob("*.tsv")):
        for line in path.read_text().splitlines():
            text, _, tuples = line.partition("\t")
            for own in tuples.split(" <then> "):
                if found := re.fullmatch("subject <is> (.+) <and> relation <is> (.+) <and> object <is>(.*)", own):
                    yield text, (found[1], found[2], [found[3]])


def lsoie(data: Path) -> Iterator[tuple[str, Clause]]:
    for path in sorted((data / "openie/lsoie").glob("*.tsv")):
        for text, verb, *arguments in (line.split("\t") for line in path.read_text().splitlines()):
            if arguments and (found := re.search(rf"\b(?:{AUXILIARIES} )*{re.escape(verb)}\b", text)):
                yield text, (arguments[0], found[0], arguments[1:])


def propbank(data: Path) -> Iterator[tuple[str, Clause]]:
    with gzip.open(data / "propbank_ewt/train.jsonl.gz") as lines:
        for row in map(json.loads, lines):
            words, text = row["tokens"], " ".join(row["tokens"])
            for frame in row["frames"]:
                verb = start = frame["predicate"]
                if not row["xpos"][verb].startswith("V") or row["deprels"][verb].startswith("aux"):
                    continue
                while start and re.fullmatch(AUXILIARIES, words[start - 1].lower()):
                    start -= 1
                spans = [
                    (a, b) for role, a, b in frame["args"] if re.fullmatch(r"ARG(\d|M-(TMP|LOC|MNR|PRP|CAU))", role)
                ]
                core = [(a, b) for role, a, b in frame["args"] if re.fullmatch(r"ARG\d", role) and b <= start]
                if core:
                    others = [" ".join(words[a:b]) for a, b in spans if (a, b) != core[0]]
                    yield text, (" ".join(words[slice(*core[0])]), " ".join(words[start : verb + 1]), others)


def fact(reading: Reading, clause: Clause) -> dict[str, object]:
    subject, relation, arguments = clause
    verb = [word for word in lower_words(relation) if word not in NEGATIONS]
    in_order = sorted(arguments, key=reading.passage.text.find)
    label = dict(zip(PARTS, [subject, " ".join(verb) or "[is]", " ".join(in_order)], strict=False))
    align(reading, label)
    return {**label, "negated": len(verb) < len(lower_words(relation))}


def main(data: str) -> None:
    done = set()
    for source in (imojie, lsoie, propbank):
        clauses: dict[str, list[Clause]] = defaultdict(list)
        for text, clause in source(Path(data)):
            if text not in done and clause not in clauses[text]:
                clauses[text].append(clause)
        done.update(clauses)
        for text, own in clauses.items():
            try:
                facts = [fact(Reading.of(Passage(text)), clause) for clause in own]
            except Unreadable:  # a tuple that rewords its sentence
                continue
            print(json.dumps({"text": text, "facts": facts, "full_facts": facts}))


if __name__ == "__main__":
    main(*sys.argv[1:])
