"""Build a taxonomy from the Wikipedia sample, the ReVerb sets and Re-DocRED, draw a sample, and score its verdicts.

python benchmarks/mining_taxonomy.py DATA [--cache FOLDER] [--seed N] [--show]
python benchmarks/mining_taxonomy.py --speed

`--show` prints the sample to judge. Verdicts are in mining_verdicts.tsv, keyed by a digest of what was judged.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
from mining_data import lines_of, text_of
from mining_judging import tally
from mining_synonyms import reverb45k, small_reverb_sets

from factloom.kb.widening import widens
from factloom.mining.taxonomy.occurrences import Entity, Occurrence, Word, in_facts, in_prose
from factloom.mining.taxonomy.patty import THRESHOLD, arrange
from factloom.mining.taxonomy.prefix_tree import all_pairs, by_prefix_tree
from factloom.records import Passage


def wikipedia(data: Path) -> Iterator[Passage]:
    for file in sorted((data / "wikipedia_sample").glob("*.gz")):
        for article in map(json.loads, lines_of(file)):
            for line in filter(str.strip, article["text"].split("\n")):
                yield Passage(line, topic=article["title"], source="wikipedia", id=str(article["id"]))


def redocred(data: Path) -> Iterator[Passage]:
    for split in ("dev", "test"):
        for number, document in enumerate(json.loads(text_of(data / f"redocred/{split}_revised.json.gz"))):
            text = " ".join(word for sentence in document["sents"] for word in sentence)
            yield Passage(text, topic=document["title"], source=f"redocred-{split}", id=str(number))


def cached(folder: Path | None, name: str, find: Callable[[], Iterable[Occurrence]]) -> list[Occurrence]:
    file = folder / f"{name}.json" if folder else None
    if file and file.exists():
        rows = json.loads(file.read_text())
        return [
            Occurrence(Entity(*a), tuple(Word(*w) for w in words), Entity(*b), tuple(at)) for a, words, b, at in rows
        ]
    found = list(find())
    if file:
        file.write_text(json.dumps(found))
    return found


def speed(patterns: int = 20_000) -> None:
    """Sizes and pairs are both Zipfian, and a third of the sets are drawn mostly from another."""
    draw, sets = np.random.default_rng(0), []
    for size in np.minimum(2 + draw.zipf(1.8, patterns), 5000):
        own = (200_000 ** draw.random(size) * 20).astype(int) // draw.integers(1, 21, size)
        parent = list(sets[draw.integers(len(sets))]) if sets and draw.random() < 1 / 3 else []
        sets.append({*parent[: size * 4 // 5], *own[len(parent[: size * 4 // 5]) :].tolist()})
    results, seconds = [], []
    for method in (by_prefix_tree, all_pairs):
        start = time.process_time()
        results.append(sorted(method(sets, THRESHOLD)))
        seconds.append(time.process_time() - start)
        print(f"{method.__name__:15} {len(results[-1]):,} inclusions in {seconds[-1]:.2f} CPU seconds")
    print(f"same: {results[0] == results[1]}; the tree takes 1/{seconds[1] / seconds[0]:.0f} of the time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--speed", action="store_true")
    given = parser.parse_args()
    if given.speed:
        return speed()
    data = given.data
    found = cached(given.cache, "wikipedia", lambda: in_prose(wikipedia(data)))
    found += cached(given.cache, "redocred", lambda: in_prose(redocred(data)))
    found += cached(given.cache, "reverb", lambda: in_facts(reverb45k(data) + small_reverb_sets(data)[0]))
    built = arrange(found)
    synsets, draw = built.synsets, random.Random(given.seed) if given.show else None
    patterns = {pattern: own.evidence[:2] for own in synsets for pattern in own.patterns}
    lemmas = {word.text: word.lemma for one in found for word in one.words}
    plain = [" ".join(lemmas.get(word, word) for word in own.words[0].split()) for own in synsets]
    edges = {
        f"{synsets[low].patterns[0]}  =>  {synsets[high].patterns[0]}": widens(plain[high], plain[low])
        for low, high in ((one.specific, one.general) for one in built.subsumptions)
    }
    print(
        f"{len(found):,} occurrences, {len(patterns):,} patterns, {len(synsets):,} synsets, {len(edges):,} subsumptions"
    )
    print(f"{sum(edges.values())} subsumptions are between different words")
    tally("patterns", patterns, draw)
    tally("subsumptions", dict.fromkeys(edges, ()), draw)
    tally("of different words", {edge: () for edge, differs in edges.items() if differs}, draw)
    return None


if __name__ == "__main__":
    main()
