"""BenchIE (Gashteovski et al., 2022): a tuple is right only if it is one of the listed wordings of a gold fact.

`slot` compares slot by slot, `lexical` the three slots joined, and `minimal` allows no optional word. Wordings are
matched without being expanded, so that many optional words cost little. A tuple with no object counts as wrong,
where the official scorer stops.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from factloom.evaluation.benchmark import Benchmark, Item, Matcher
from factloom.evaluation.files import plain_fact, tabbed_rows
from factloom.evaluation.results import Counts, Matching
from factloom.evaluation.tuples import Triple, as_tuple, has_spans
from factloom.extractors.registry import MINIMAL
from factloom.readers.source import Source
from factloom.records import Fact, Passage

_SENTENCE = re.compile(r"sent_id:\s*(\S+)\s+(.+)")
_CLUSTER = re.compile(r"\d+\s*-->\s*Cluster")
_ARROW = " --> "
_BRACKETED = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")
_NO_BRACKETS = str.maketrans("", "", "[]")

Pattern = tuple[tuple[tuple[str, ...], bool], ...]  # runs of words, each optional or not


@dataclass(frozen=True)
class Cluster:
    """The wordings of one fact."""

    wordings: list[Triple] = field(default_factory=list)

    def __str__(self) -> str:
        return str(self.wordings[0]) if self.wordings else ""


class BenchIE(Benchmark[Cluster]):
    title = "BenchIE"
    matches = ("slot", "lexical", "minimal")
    style = MINIMAL
    ranked = has_curve = False

    def _read_gold(self, source: Source) -> list[Item[Cluster]]:
        sentences: list[tuple[Passage, list[Cluster]]] = []
        for number, line in enumerate(map(str.strip, source.lines()), 1):
            if opening := _SENTENCE.match(line):
                sentences.append((Passage(opening[2], source=source.name, id=opening[1]), []))
            elif sentences and _CLUSTER.match(line):
                sentences[-1][1].append(Cluster())
            elif sentences and sentences[-1][1] and _ARROW in line:
                sentences[-1][1][-1].wordings.append(Triple(*line.split(_ARROW)[:3]))
            elif line:
                expected = "`sent_id:1 SENTENCE`, `1--> Cluster 1:` or `subject --> relation --> object`"
                raise source.refusal(f"BenchIE's gold has the lines {expected}, in that order.", number)
        return [Item(passage, clusters) for passage, clusters in sentences]

    def _read_tabbed(self, source: Source) -> Iterator[Fact]:
        for _, (name, subject, relation, *rest) in tabbed_rows(source, "sentence's id", "subject", "relation"):
            yield plain_fact(self._by_id.get(name.strip(), Passage("")), relation, [subject, *rest])

    def matcher(self, item: Item[Cluster], facts: Sequence[Fact]) -> Matcher:
        triples = {index: as_tuple(fact) for index, fact in enumerate(facts)}
        hits = {
            index: next((at for at, cluster in enumerate(item.gold) if self._holds(cluster, triple)), None)
            for index, triple in triples.items()
            if not _is_implicit(facts[index], triple)
        }

        def at(threshold: float) -> Matching:
            credits: list[float | None] = [None] * len(facts)
            found = [0.0] * len(item.gold)
            for index, cluster in hits.items():
                if facts[index].confidence < threshold:
                    continue
                if cluster is None:
                    credits[index] = 0.0
                elif not found[cluster]:  # a second wording of a fact is neither right nor wrong
                    credits[index] = found[cluster] = 1.0
            return Matching(
                Counts(sum(found), len(facts) - credits.count(None), sum(found), len(found)), credits, found
            )

        return at

    def _holds(self, cluster: Cluster, triple: Triple) -> bool:
        slots, minimal = [tuple(slot.split()) for slot in triple], self.match == "minimal"
        if self.match == "lexical":
            return any(_fits(sum(map(_pattern, wording), ()), sum(slots, ())) for wording in cluster.wordings)
        return any(
            all(_fits(_pattern(slot, minimal), words) for slot, words in zip(wording, slots, strict=True))
            for wording in cluster.wordings
        )


def _is_implicit(fact: Fact, triple: Triple) -> bool:
    """BenchIE's stored outputs lack the tuples with a word that is not in the sentence. Engines lose theirs here."""
    if not has_spans(fact):
        return False
    words = set(re.findall(r"\w+", fact.passage.text))
    return not words.issuperset(re.findall(r"\w+", " ".join(triple)))


@lru_cache(maxsize=1 << 14)
def _pattern(slot: str, minimal: bool = False) -> Pattern:
    if minimal and "[" in slot:
        return ((tuple(_BRACKETED.sub("", slot).split()), False),)
    runs: list[tuple[tuple[str, ...], bool]] = []
    tokens, start = slot.split(), 0
    while start < len(tokens):
        token, end = tokens[start], start + 1
        if "[" in token:
            closing = next((at for at in range(start, len(tokens)) if "]" in tokens[at]), None)
            if closing is not None:
                end = closing + 1
                runs.append((tuple(" ".join(tokens[start:end]).translate(_NO_BRACKETS).split()), True))
        elif "]" not in token:
            runs.append(((token,), False))
        start = end
    return tuple(runs)


def _fits(pattern: Pattern, words: tuple[str, ...]) -> bool:
    reached = {0}
    for run, optional in pattern:
        further = {at + len(run) for at in reached if words[at : at + len(run)] == run}
        if not (reached := reached | further if optional else further):
            return False
    return len(words) in reached
