"""Link prediction with TransE and HolE: filtered ranks of heads and tails, scored without torch.

python benchmarks/link_prediction.py SHARED/data/kinships [--split valid]
"""

import argparse
import time
from pathlib import Path

import numpy as np

from factloom.extractors.relevance.embeddings import METHODS, Embeddings, phrase_key
from factloom.training.embeddings import train_embeddings

Triple = tuple[str, ...]


def read(path: Path) -> list[Triple]:
    return [tuple(line.split("\t")) for line in path.read_text(encoding="utf-8").splitlines()]


def ranks(model: Embeddings, asked: list[Triple], known: set[Triple]) -> np.ndarray:
    """Each answer's rank among the entities, less the other true answers. Ties count against it."""
    entities = sorted({one for head, _, tail in known for one in (head, tail)})
    assert len(set(map(phrase_key, entities))) == len(entities), "two entities share a key"
    found = []
    for head, link, tail in asked:
        for rivals in ([(one, link, tail) for one in entities], [(head, link, one) for one in entities]):
            scores = model.log_relevance([(head, link, tail), *(rival for rival in rivals if rival not in known)])
            found.append((scores >= scores[0]).sum())
    return np.array(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds train.txt, valid.txt and test.txt")
    parser.add_argument("--split", default="test", choices=["valid", "test"])
    options = parser.parse_args()
    splits = {name: read(options.folder / f"{name}.txt") for name in ("train", "valid", "test")}
    print("| model | Hits@10 | Hits@1 | MRR | CPU seconds |\n| --- | --- | --- | --- | --- |")
    for method in METHODS:
        started = time.process_time()
        model = train_embeddings(splits["train"], method)
        seconds = time.process_time() - started
        found = ranks(model, splits[options.split], set().union(*splits.values()))
        figures = (np.mean(found <= 10), np.mean(found == 1), np.mean(1 / found))
        print(f"| {method} | {' | '.join(f'{one:.3f}' for one in figures)} | {seconds:.0f} |", flush=True)


if __name__ == "__main__":
    main()
