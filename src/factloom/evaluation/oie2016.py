"""OIE2016 (Stanovsky and Dagan, 2016): a tuple is right or wrong as a whole, by the gold words that it covers.

`lexical` is the scorer of Stanovsky et al. (2018), which papers cite, with its fault kept: a sentence with n gold
tuples and no prediction counts as n * n misses. `original` is the scorer of 2016, with factloom's plurals in place of
WordNet's. `head` asks only that the relation hold the gold predicate's head word.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from factloom.evaluation.benchmark import Benchmark, Item, Matcher, sentence_items
from factloom.evaluation.files import tabbed_rows
from factloom.evaluation.results import Counts, Matching
from factloom.evaluation.tuples import Triple, as_tuple
from factloom.readers.source import Source
from factloom.records import Fact
from factloom.text.lemmas import singular


class Proposition(NamedTuple):
    head: str
    triple: Triple

    def __str__(self) -> str:
        return str(self.triple)


def coverage(gold: Triple, predicted: Triple) -> float:
    """Pairs of equal words for each gold word, so that repeats multiply and length costs nothing."""
    words, said = _words(gold), Counter(_words(predicted))
    return sum(said[word] for word in words) / len(words)


def _words(triple: Triple) -> list[str]:
    """As in the official scorers, a doubled space or an empty argument is an empty word."""
    return " ".join(triple if triple.object else triple[:2]).split(" ")


def covers(gold: Triple, predicted: Triple) -> bool:
    return coverage(gold, predicted) > 0.5


def _original(gold: Proposition, predicted: Triple) -> bool:
    ours, theirs = ({singular(word) for word in triple.relation.split()} for triple in (predicted, gold.triple))
    return coverage(gold.triple, predicted) > 0.25 and not ours.isdisjoint(theirs)


_RULES: dict[str, Callable[[Proposition, Triple], bool]] = {
    "lexical": lambda gold, predicted: covers(gold.triple, predicted),
    "original": _original,
    "head": lambda gold, predicted: gold.head.lower() in predicted.relation.lower().split(),
}


def first_come(
    fits: Sequence[Iterable[int]], facts: Sequence[Fact], *, reuse: bool = False, gold: int | None = None
) -> Matcher:
    """Each gold tuple takes the first of the facts that fit it, once for all thresholds."""
    taken: list[int | None] = []
    for fitting in fits:
        taken.append(next((index for index in fitting if reuse or index not in taken), None))
    uses = Counter(taken)

    def at(threshold: float) -> Matching:
        kept = {index for index, fact in enumerate(facts) if fact.confidence >= threshold}
        correct = sum(uses[index] for index in kept)
        counts = Counts(correct, correct + len(kept - uses.keys()), correct, gold or len(fits))
        credits = [float(index in uses) if index in kept else None for index in range(len(facts))]
        return Matching(counts, credits, [float(index in kept) for index in taken])

    return at


class OIE2016(Benchmark[Proposition]):
    title = "OIE2016"
    matches = tuple(_RULES)

    def _read_gold(self, source: Source) -> list[Item[Proposition]]:
        rows = [cells for _, cells in tabbed_rows(source, "sentence", "relation")]
        # Of the two forms of gold, one has the head word before the whole relation.
        headed = 2 * sum(len(row) > 2 and row[1] in row[2].split() for row in rows) > len(rows)
        propositions = []
        for sentence, *cells in rows:
            relation, *arguments = cells[headed:] or cells
            triple = Triple.of(relation, arguments)
            propositions.append((sentence, Proposition(cells[0].strip().rpartition(" ")[2], triple)))
        return sentence_items(propositions, source.name)

    def matcher(self, item: Item[Proposition], facts: Sequence[Fact]) -> Matcher:
        triples, fits = list(enumerate(map(as_tuple, facts))), _RULES[self.match]
        if self.match == "head":
            triples.sort(key=lambda pair: -facts[pair[0]].confidence)
        fitting = [[index for index, triple in triples if fits(gold, triple)] for gold in item.gold]
        squared = len(item.gold) ** 2 if self.match == "lexical" and not facts else None
        return first_come(fitting, facts, reuse=self.match == "original", gold=squared)
