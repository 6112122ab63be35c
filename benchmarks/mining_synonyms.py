"""Score entity clusters on ReVerb45K and relation clusters on COMBO; or fit the weights for names, on other data.

python benchmarks/mining_synonyms.py DATA [--semantic] [--fit]
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import cycle
from pathlib import Path
from statistics import harmonic_mean, mean

from mining_data import lines_of, text_of

from factloom.kb.aliases import entity_key, relation_key
from factloom.mining.collection import Triple
from factloom.mining.synonyms.entities import Entities
from factloom.mining.synonyms.meanings import Meanings
from factloom.mining.synonyms.resolver import THRESHOLD, WEIGHTS, Comparison, synonyms
from factloom.text.parses import parse
from factloom.training.logistic import named_weights

Mentions = Sequence[tuple[str, str]]  # a phrase and its gold cluster
# Re-DocRED gives each fact once, so that an entity's names never share one, and the sets are read in lower case.
NOT_FITTED = {"shared properties": 2.0, "share of properties": 2.0, "drops a word that counts": -6.0}


def f1s(found: Sequence[Hashable], gold: Sequence[Hashable]) -> list[float]:
    """Macro, micro and pairwise F1 over mentions, as Galárraga et al. and CESI define them."""

    def precisions(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> tuple[float, float, float]:
        clusters: defaultdict[Hashable, Counter[Hashable]] = defaultdict(Counter)
        for one, other in zip(ours, theirs, strict=True):
            clusters[one][other] += 1
        hits = sum(count * (count - 1) for own in clusters.values() for count in own.values())
        pairs = sum(own.total() * (own.total() - 1) for own in clusters.values())
        pure = mean(len(own) == 1 for own in clusters.values())
        return pure, sum(max(own.values()) for own in clusters.values()) / len(ours), hits / max(pairs, 1)

    return [harmonic_mean(pair) for pair in zip(precisions(found, gold), precisions(gold, found), strict=True)]


def report(name: str, mentions: Mentions, cluster: Callable[[str], Hashable]) -> None:
    scores = f1s([cluster(phrase) for phrase, _ in mentions], [gold for _, gold in mentions])
    print(f"{name:44} macro {scores[0]:.3f}  micro {scores[1]:.3f}  pairwise {scores[2]:.3f}  mean {mean(scores):.3f}")


def resolve(name: str, triples: list[Triple], mentions: Mentions, kind: str, semantic: bool, threshold: float) -> None:
    key = entity_key if kind == "entity" else relation_key
    found = synonyms(triples, kind=kind, semantic=semantic, threshold=threshold)
    names = {key(one.variant): key(one.cluster) for one in found}
    report(f"{name}, Resolver at {threshold}", mentions, lambda phrase: names.get(key(phrase), key(phrase)))
    golds = defaultdict(set)
    for phrase, gold in mentions:
        golds[key(phrase)].add(gold)
    right = [bool(a & b) for one in found if (a := golds[key(one.variant)]) and (b := golds[key(one.name)])]
    print(f"{'':44} {sum(right)} of the {len(right)} links between phrases with gold are right")


def reverb45k(data: Path) -> list[Triple]:
    lines = lines_of(data / "reverb45k/triples.txt.gz")[1:]
    return [Triple(*line.split("\t")) for line in lines]


def small_reverb_sets(data: Path) -> tuple[list[Triple], Mentions]:
    files = (data / f"reverb_{name}/{split}.jsonl.gz" for name in ("base", "ambiguous") for split in ("valid", "test"))
    rows = {row["_id"]: row for file in files for row in map(json.loads, lines_of(file))}.values()
    triples = [Triple(*map(str.lower, row["triple"])) for row in rows]
    return triples, [(row["triple"][0].lower(), row["true_link"]["subject"]) for row in rows]


def redocred(data: Path) -> tuple[list[Triple], Mentions]:
    """Its facts, under each entity's names in turn. An entity is known across documents by its longest name."""
    triples, mentions = [], []
    for split in ("dev", "test"):
        for document in json.loads(text_of(data / f"redocred/{split}_revised.json.gz")):
            names = [sorted({one["name"].lower() for one in entity}, key=len) for entity in document["vertexSet"]]
            mentions += [(name, entity_key(own[-1])) for own in names for name in own]
            turns = [cycle(own) for own in names]
            for one in document["labels"]:
                triples.append(Triple(next(turns[one["h"]]), one["r"], next(turns[one["t"]]), topic=document["title"]))
    return triples, mentions


def examples(triples: list[Triple], mentions: Mentions, meanings: Meanings | None) -> list[tuple[dict, bool]]:
    golds = defaultdict(set)
    for phrase, gold in mentions:
        golds[entity_key(phrase)].add(gold)
    side = Entities(triples)
    gold = [golds[entity_key(phrase.text)] if phrase.spellings else set() for phrase in side.phrases]
    comparison = Comparison(side, meanings)
    pairs = [(first, second) for first, second in sorted(comparison.candidates()) if gold[first] and gold[second]]
    found = ((comparison.signals(first, second)[1], bool(gold[first] & gold[second])) for first, second in pairs)
    return [(signals | dict.fromkeys(NOT_FITTED, 0), label) for signals, label in found if signals]


def fit(data: Path) -> None:
    """On the Base and Ambiguous sets and on Re-DocRED, which weigh the same. ReVerb45K has no part in it."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    sets = {"Base and Ambiguous": small_reverb_sets(data), "Re-DocRED": redocred(data)}
    weights = json.loads(WEIGHTS.read_text())
    for model, meanings in (("names", None), ("names, semantic", Meanings.load(None))):
        found = [examples(*own, meanings) for own in sets.values()]
        signals, labels, shares = zip(*((*one, 2000 / len(own)) for own in found for one in own), strict=True)
        table = DictVectorizer()
        fitted = LogisticRegression(max_iter=2000).fit(table.fit_transform(signals), labels, shares)
        named = named_weights(fitted, table.feature_names_)
        weights[model] = {name: round(weight, 2) for name, weight in named.items()} | NOT_FITTED
        print(f"{model}: pairs and synonyms", [(len(own), sum(label for _, label in own)) for own in found])
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")
    for name, (triples, mentions) in sets.items():
        for threshold in (0.3, 0.5, 0.7):
            resolve(name, triples, mentions, "entity", False, threshold)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--semantic", action="store_true")
    parser.add_argument("--fit", action="store_true")
    given = parser.parse_args()
    if given.fit:
        return fit(given.data)
    lines = [line.split("\t") for line in (given.data / "reverb45k/gold_npclust.txt").read_text().splitlines()]
    heads = [(mention.rpartition("|")[0], line[0]) for line in lines for mention in line[2:]]
    report("ReVerb45K, same phrase", heads, str)
    resolve("ReVerb45K", reverb45k(given.data), heads, "entity", given.semantic, THRESHOLD)

    rows = json.loads(text_of(given.data / "combo/revised.val.json.gz"))
    triples = [Triple(*(" ".join(row[part]["name"]) for part in "hrt")) for row in rows]
    mentions = [(triple.relation, row["r"]["label"]) for triple, row in zip(triples, rows, strict=True)]
    phrases = list({phrase for phrase, _ in mentions})
    docs = parse(phrases, dependencies=False)
    lemmas = {phrase: " ".join(token.lemma_ for token in doc) for phrase, doc in zip(phrases, docs, strict=True)}
    report("COMBO, same lemmas", mentions, lemmas.get)
    for threshold in (THRESHOLD, 0.1):
        resolve("COMBO", triples, mentions, "relation", given.semantic, threshold)
    return None


if __name__ == "__main__":
    main()
