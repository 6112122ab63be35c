"""The slow stages of `neuron.py`. Each leaves its result in the work folder, and is skipped once that is there."""

import gzip
import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

from factloom import Fact, Passage
from factloom.evaluation.files import fact_of
from factloom.extractors.neuron.grammar import Hypothesis
from factloom.extractors.neuron.model import Model
from factloom.extractors.neuron.search import Search
from factloom.extractors.relevance.embeddings import Embeddings
from factloom.pipeline import Pipeline
from factloom.training.labels import read_labels
from factloom.training.neuron.bootstrapping import Bootstrapped, bootstrap
from factloom.training.neuron.instances import Splits, from_labels, split
from factloom.training.neuron.run import Recipe, train, train_ranker

DOMAINS = ("hotel", "product")
DEV, TEST = 0.05, 0.15
STEPS = 1_200  # on bootstrapped instances


def cached(path: Path, make: Callable[[Path], object]) -> Path:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        started, draft = time.process_time(), path.with_name(f"{path.name}.part")
        make(draft)
        draft.rename(path)
        print(f"{path.name}: {time.process_time() - started:.0f} CPU seconds", file=sys.stderr)
    return path


def rows(path: Path) -> Iterator[dict]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        yield from map(json.loads, lines)


def extracted(path: Path, passages: Sequence[Passage], engine: str, model: Path | None = None) -> list[Fact]:
    def make(draft: Path) -> None:
        found = Pipeline(engine, model, workers=1).run(passages)
        draft.write_text("".join(json.dumps(fact.to_dict()) + "\n" for _, facts in found for fact in facts))

    by_id = {passage.id: passage for passage in passages}
    return [fact_of(row, by_id[row["id"]]) for row in rows(cached(path, make))]


def trained(folder: Path, splits: Callable[[], Splits], recipe: Recipe) -> Path:
    return cached(folder, lambda draft: train(*splits()[:2], draft, recipe))


def labelled(data: Path) -> Splits:
    return split(from_labels(read_labels(data / "train.jsonl", sys.exit)), DEV)


@dataclass(frozen=True)
class Domain:
    name: str
    data: Path
    work: Path

    @cached_property
    def passages(self) -> list[Passage]:
        every = (row for name in ("train.jsonl", "unlabelled.jsonl.gz") for row in rows(self.data / name))
        own = (row for row in every if row["domain"] == self.name)
        return [Passage(row["answer"], question=row["question"], topic=row.get("topic"), id=row["id"]) for row in own]

    @cached_property
    def found(self) -> dict[Passage, list[Fact]]:
        """What the seed extractor gives."""
        found = {passage: [] for passage in self.passages}
        for fact in extracted(self.work / f"{self.name}-seeds.jsonl", self.passages, "minie"):
            found[fact.passage].append(fact)
        return found

    @cached_property
    def bootstrapped(self) -> Bootstrapped:
        return bootstrap(self.found.items())

    @cached_property
    def splits(self) -> Splits:
        return split(self.bootstrapped.pairs, DEV, TEST)

    def model(self, method: str) -> Path:
        recipe = Recipe(method=method, steps=STEPS, relevance=None)  # both rankers are trained apart
        return trained(self.work / f"{self.name}-{method}", lambda: self.splits, recipe)

    def ranker(self, method: str) -> Embeddings:
        def make(draft: Path) -> None:
            draft.write_bytes(train_ranker(self.splits.train, method).to_bytes())

        return Embeddings.from_bytes(cached(self.work / f"{self.name}-{method}.npz", make).read_bytes())

    def beams(self, method: str, search: Search, most: int | None = None) -> list[list[Hypothesis]]:
        """For the test pairs, or for a random sample of them."""
        folder = self.model(method)

        def make(draft: Path) -> None:
            passages = [pair.reading.passage for pair in self.sample(most)]
            draft.write_text(json.dumps(Model.load(folder).top(passages, search)))

        name = f"{folder.name}-{'hard' if search.tag_mask else 'plain'}-{search.beam}.json"
        beams = json.loads(cached(self.work / name, make).read_text())
        return [[Hypothesis(tuple(tokens), *rest) for tokens, *rest in beam] for beam in beams]

    def sample(self, most: int | None) -> list:
        test = self.splits.test
        return Random(0).sample(test, min(most, len(test))) if most else test


def own_seeds(domains: Iterable[Domain]) -> Splits:
    """Every tuple of the seed extractor, however rare, on the pairs where it was found."""
    found = (own for domain in domains for own in domain.found.items())
    return split(bootstrap(found, least=1, retrieve=False).pairs, DEV / 5)
