"""Files of a given size for every command, as `commands.py` and `interfaces.py` time them."""

import csv
import gzip
import json
import random
from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from pathlib import Path

from mining_data import lines_of, text_of


def write_inputs(shared: Path, folder: Path, size: int) -> None:
    """Each file holds `size` pairs, passages, sentences or tuples, or all that its data set has."""
    data = shared / "data"
    folder.mkdir(parents=True, exist_ok=True)
    people = [own for own in json.loads(text_of(data / "google_re/dob.json.gz")) if own["sub"][0] != "/"][:size]
    texts = [" ".join(own["evidences"][0]["snippet"].split()[:30]) for own in people]
    conll = text_of(data / "openie/oie2016/conll/propbank.train.oie.conll")
    benchie = text_of(data / "openie/benchie/benchie_gold_annotations_en.txt")
    files = {
        "pairs.jsonl": _whole_topics(shared / "qa-facts/reserved.jsonl.gz")[:size],
        "prose.txt": texts,
        "questions.txt": lines_of(data / "qa/why_questions.txt.gz")[-size:],
        "labels.jsonl": random.Random(0).sample(lines_of(shared / "qa-facts/train.jsonl"), size),
        "semeval.txt": lines_of(data / "semeval2010_task8/TRAIN_FILE.TXT.gz")[: 4 * size],
        "frames.jsonl": lines_of(data / "propbank_ewt/train.jsonl.gz")[:size],
        "tuples.conll": [f"{block}\n" for block in conll.split("\n\n")[:size]],
        "carb.tsv": lines_of(data / "openie/carb/gold/test.tsv")[:size],
        "oie2016.tsv": lines_of(data / "openie/oie2016/benchmark/test.oie")[:size],
        "benchie.txt": [f"sent_id:{block}" for block in islice(benchie.split("sent_id:"), 1, 1 + size // 10)],
    }
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    known = [(own["sub"], "birth date", own["obj"]) for own in people]
    counts = [random.Random(number).randint(2, 5) for number in range(len(people))]
    words = {2: "two", 3: "three", 4: "four", 5: "five"}
    families = [(own["sub"], text, count) for own, text, count in zip(people, texts, counts, strict=True)]
    triple = ("subject", "relation", "object")
    _write_table(folder / "known.csv", triple, known)
    _write_table(folder / "seeds.csv", triple, known[:20])
    _write_table(folder / "counts.csv", triple, [(name, "children", count) for name, _, count in families])
    rows = [(name, f"{name} has {words[count]} children. {text}") for name, text, count in families]
    _write_table(folder / "families.csv", ("topic", "text"), rows)
    _write_table(folder / "classes.csv", ("id", "label"), enumerate(counts))


def _whole_topics(file: Path) -> list[str]:
    """Pairs in a random order of topics, so that a part of them still has repeats and conflicts."""
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        pairs = sorted((json.loads(line).get("topic") or "", line.rstrip("\n")) for line in lines)
    topics = [[line for _, line in islice(own, 20)] for _, own in groupby(pairs, lambda pair: pair[0])]
    random.Random(0).shuffle(topics)
    return [line for topic in topics for line in topic]


def _write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
