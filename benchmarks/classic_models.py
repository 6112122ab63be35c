"""Make the shipped models of reverb, textrunner, ollie and minie-dictionary.

python benchmarks/classic_models.py DATA src/factloom/models
"""

import argparse
import gzip
import json
import re
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from factloom.evaluation import CaRB
from factloom.training.classic.corpus import Corpus
from factloom.training.classic.minie import train_minie
from factloom.training.classic.ollie import train_ollie
from factloom.training.classic.reverb import train_reverb
from factloom.training.classic.textrunner import train_textrunner

TRIPLE = re.compile(r"subject <is> (.*?) <and> relation <is> (.*?) <and> object <is> ?(.*)")


def paragraphs(data: Path, name: str) -> list[str]:
    with gzip.open(data / f"wikipedia_sample/{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [line for row in file for line in json.loads(row)["text"].split("\n")]


def labels(data: Path) -> CaRB:
    """A sample of IMoJIE's training set, which shares no sentence with CaRB or BenchIE, in CaRB's form."""
    rows = []
    for line in (data / "openie/imojie/imojie_sample_2147.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        sentence, triples = line.split("\t")
        found = filter(None, map(TRIPLE.match, triples.split(" <then> ")))
        rows += ["\t".join([sentence, triple[2], triple[1], triple[3]]) + "\n" for triple in found]
    with TemporaryDirectory() as folder:
        (path := Path(folder, "imojie.tsv")).write_text("".join(rows), encoding="utf-8")
        return CaRB(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("models", type=Path)
    parser.add_argument("--paragraphs", type=int, help="read only so many, for a trial")
    options = parser.parse_args()
    # Articles of every kind come first, since textrunner reads only the beginning.
    texts = chain(paragraphs(options.data, "other_articles"), paragraphs(options.data, "biographies"))
    corpus = Corpus(islice(texts, options.paragraphs))
    gold = labels(options.data)
    reverb = train_reverb(corpus, gold, least_pairs=3)
    reverb.write(options.models / "reverb")
    train_ollie(corpus, reverb, gold, least_count=3).write(options.models / "ollie")
    train_minie(corpus, least_count=10).write(options.models / "minie")
    train_textrunner(corpus, options.models / "textrunner")


if __name__ == "__main__":
    main()
