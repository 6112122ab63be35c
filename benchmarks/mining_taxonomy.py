"""Build a taxonomy from the Wikipedia sample, the ReVerb sets and Re-DocRED, draw a sample, and score its verdicts.

python benchmarks/mining_taxonomy.py DATA [--cache FOLDER] [--seed N] [--show]

`--show` prints the sample to judge. Verdicts are in mining_verdicts.tsv, keyed by a digest of what was judged.
"""

import argparse
import json
import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from mining_data import lines_of, text_of
from mining_judging import tally
from mining_synonyms import reverb45k, small_reverb_sets

from factloom.kb.widening import widens
from factloom.mining.taxonomy.occurrences import Entity, Occurrence, Word, in_facts, in_prose
from factloom.mining.taxonomy.patty import arrange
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--show", action="store_true")
    given = parser.parse_args()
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


if __name__ == "__main__":
    main()
