"""The tables of NeurON's paper on the pairs in SHARED/qa-facts, and the same models' scores on dev.jsonl.

python benchmarks/neuron.py SHARED WORK

WORK keeps every stage's result, so a stopped run resumes; empty it after a change to the code. The t-SNE picture goes
to WORK/neuron-words.png.
"""

import argparse
from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path

from neuron_stages import DOMAINS, STEPS, Domain, extracted, labelled, own_seeds, trained
from neuron_support import verdicts
from scipy.stats import binomtest

from factloom.evaluation import QA, bootstrap, paired_test, wilson
from factloom.evaluation.pooling import relative_coverage
from factloom.extractors.neuron.model import Model, reranked
from factloom.extractors.neuron.search import WIDEST, Search
from factloom.training.neuron import analysis
from factloom.training.neuron.run import Recipe

NAMES = {"bilstm-crf": "BiLSTM-CRF", "neuralopenie": "NeuralOpenIE", "neuron": "NeurON"}
PLAIN, HARD, TRANSE, HOLE = SETTINGS = ("plain", "hard", "hard, TransE", "hard, HolE")
WIDELY_SEARCHED = 100  # pairs
# The paper's tables 3 and 4 (P, R, RC), in the order of SETTINGS, and its section 4.5.
PAPER = {
    ("hotel", "bilstm-crf"): ["0.02–0.15"],
    ("hotel", "neuralopenie"): ["0.769, 0.580", "0.776, 0.585", "0.796, 0.600", ""],
    ("hotel", "neuron"): ["0.791, 0.597, 0.224", "0.792, 0.597, 0.204", "0.807, 0.608, 0.245", "0.807"],
    ("product", "bilstm-crf"): ["0.02–0.15"],
    ("product", "neuralopenie"): ["0.557, 0.594", "0.563, 0.601", "0.571, 0.610", ""],
    ("product", "neuron"): ["0.610, 0.652, 0.139", "0.631, 0.674, 0.164", "0.624, 0.666, 0.149", ""],
}
CLAIMS = {
    "two encoders beat one, plain": (("neuron", PLAIN), ("neuralopenie", PLAIN)),
    "two encoders beat one, hard": (("neuron", HARD), ("neuralopenie", HARD)),
    **{
        f"{what} {NAMES[method]}": ((method, better), (method, worse))
        for what, better, worse in [
            ("hard constraints help", HARD, PLAIN),
            ("TransE helps", TRANSE, HARD),
            ("HolE helps", HOLE, HARD),
        ]
        for method in ("neuralopenie", "neuron")
    },
    "NeurON beats BiLSTM-CRF": (("neuron", PLAIN), ("bilstm-crf", PLAIN)),
}


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |")


def share(part: int, whole: int) -> str:
    return "{:.3f} ({:.3f}–{:.3f})".format(part / max(whole, 1), *wilson(part, whole))


def first_tuples(domain: Domain) -> dict[tuple[str, str], list]:
    """Each system's one tuple for each test pair: None where its best sequence is none."""
    found = {("bilstm-crf", PLAIN): domain.beams("bilstm-crf", Search())}
    for method in ("neuralopenie", "neuron"):
        found[method, PLAIN] = domain.beams(method, Search(vocabulary_mask=False, tag_mask=False))
        found[method, HARD] = beams = domain.beams(method, Search())
        for setting, ranker in ((TRANSE, domain.ranker("transe")), (HOLE, domain.ranker("hole"))):
            found[method, setting] = [reranked(beam, ranker) for beam in beams]
    return {system: [beam[0].triple if beam else None for beam in beams] for system, beams in found.items()}


def right_ones(domain: Domain, tuples: list) -> set:
    return {
        (at, own) for at, (own, pair) in enumerate(zip(tuples, domain.splits.test, strict=True)) if own in pair.tuples
    }


def results(domain: Domain, right: dict) -> None:
    pool, rows = set().union(*right.values()), []
    for (method, setting), own in right.items():
        coverage = ""
        if method == "neuron":
            baseline = right["neuralopenie", setting]
            coverage = "{:.3f} ({:.3f}–{:.3f})".format(
                relative_coverage(own, baseline), *wilson(len(own - baseline), len(own | baseline))
            )
        measured = share(len(own), len(domain.splits.test)), share(len(own), len(pool)), coverage
        rows.append([f"{NAMES[method]}, {setting}", *measured, PAPER[domain.name, method][SETTINGS.index(setting)]])
    table([f"{domain.name}s, {len(domain.splits.test):,} test pairs", "P", "R", "RC", "the paper's"], rows)


def difference(domain: Domain, first: set, second: set) -> str:
    """In precision, with McNemar's exact test on the pairs that only one of the two gets right."""
    ours, theirs = ({at for at, _ in own} for own in (first, second))
    won, lost = len(ours - theirs), len(theirs - ours)
    p_value = binomtest(won, won + lost).pvalue if won + lost else 1
    return f"{(won - lost) / len(domain.splits.test):+.3f} ({'p < 0.001' if p_value < 0.001 else f'p = {p_value:.3f}'})"


def description(domain: Domain, tuples: dict, right: dict) -> dict[str, object]:
    made, test, best = domain.bootstrapped, domain.splits.test, right["neuron", HARD]
    seeded = {pair.reading.passage: found for pair, found in zip(made.pairs, made.found, strict=True)}
    words, judged = analysis.vocabularies(domain.passages), verdicts(domain)
    wide = zip(
        domain.beams("neuron", Search(beam=WIDEST), WIDELY_SEARCHED), domain.sample(WIDELY_SEARCHED), strict=True
    )
    reached = [any(one.triple in pair.tuples for one in beam) for beam, pair in wide]
    given = sum(own in seeded[test[at].reading.passage] for at, own in best)
    taught = {triple for pair in domain.splits.train for triple in pair.tuples}
    instances = analysis.origins((pair.reading, own) for pair in made.pairs for own in pair.tuples)
    correct = analysis.origins((test[at].reading, own) for at, own in best)
    return {
        "pairs": f"{len(domain.passages):,}",
        "seeds": f"{made.seeds:,}",
        "pairs with an instance": f"{len(made.pairs):,}",
        "instances: train, dev, test": ", ".join(f"{sum(len(p.tuples) for p in own):,}" for own in domain.splits),
        **{f"instances from {kind}": f"{part:.1%}" for kind, part in instances.items()},
        "instances that their pair supports": f"{sum(judged)} of {len(judged)}",
        "NeurON's right tuples that MinIE gives too": f"{given / len(best):.1%}",
        "those that also stand in the training split": f"{sum(own in taught for _, own in best) / len(best):.1%}",
        **{f"those from {kind}": f"{part:.1%}" for kind, part in correct.items()},
        f"a right tuple in its top {WIDEST}": f"{sum(reached)} of {len(reached)}",
        "BiLSTM-CRF's taggings that are a tuple": f"{sum(map(bool, tuples['bilstm-crf', PLAIN])) / len(test):.1%}",
        "distinct words: questions, answers": f"{words.question:,}, {words.answer:,}",
        "their Jaccard coefficient": f"{words.jaccard:.2f}",
    }


def on_labels(data: Path, work: Path, domains: dict[str, Domain]) -> None:
    """A bootstrapped model reads its own domain's pairs; that of the products reads the FAQ pages too."""
    qa, splits = QA(data / "dev.jsonl"), cache(partial(labelled, data))
    found = {"default engine": extracted(work / "dev-default.jsonl", qa.passages, "default")}
    found["MinIE, the seed extractor"] = extracted(work / "dev-minie.jsonl", qa.passages, "minie")
    for method, name in reversed(NAMES.items()):
        folder = trained(work / f"labelled-{method}", splits, Recipe(method=method, steps=STEPS, relevance=None))
        found[f"{name}, labels"] = extracted(work / f"dev-{folder.name}.jsonl", qa.passages, "neuron", folder)
    for method, name in reversed(NAMES.items()):
        found[f"{name}, bootstrapped"] = facts = []
        for domain in domains.values():
            own = [item.passage for item in qa.items if (item.group == "hotel") == (domain.name == "hotel")]
            folder = domain.model(method)
            facts += extracted(work / f"dev-{folder.name}.jsonl", own, "neuron", folder)
    folder = trained(work / "own-neuron", partial(own_seeds, domains.values()), Recipe(steps=STEPS, relevance=None))
    found["NeurON, --min-count 1 --no-retrieve"] = extracted(work / "dev-own.jsonl", qa.passages, "neuron", folder)
    scored, rows = {system: qa.score(facts, system) for system, facts in found.items()}, []
    for system, result in scored.items():
        (precision, recall, f1), (low, high) = result.figures, bootstrap(result)["f1"]
        groups = [result.groups()[group].figures.f1 for group in ("hotel", "product", "faq")]
        cells = [f"{value:.3f}" for value in (precision, recall, *groups, qa.details(result)["flipped"])]
        rows.append([system, *cells[:2], f"{f1:.3f} ({low:.3f}–{high:.3f})", *cells[2:]])
    table(["dev.jsonl", "precision", "recall", "F1", "hotels", "products", "FAQ pages", "flipped"], rows)
    test = paired_test(scored["NeurON, labels"], scored["NeuralOpenIE, labels"])
    print(f"\nNeurON's F1 less NeuralOpenIE's, on labels: {test.difference:+.3f} (p = {test.p_value:.3f})")
    cuts = {least: qa.score(f for f in found["NeurON, labels"] if f.confidence >= least) for least in (0.2, 0.5, 0.8)}
    rows = [[least, *(f"{value:.3f}" for value in result.figures[:2])] for least, result in cuts.items()]
    table(["NeurON, labels: --min-confidence", "precision", "recall"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds qa-facts/")
    parser.add_argument("work", type=Path, help="a folder for the models and their output")
    options = parser.parse_args()
    domains = {name: Domain(name, options.shared / "qa-facts", options.work) for name in DOMAINS}
    claims, descriptions = [], []
    for domain in domains.values():
        tuples = first_tuples(domain)
        right = {system: right_ones(domain, own) for system, own in tuples.items()}
        results(domain, right)
        claims.append([difference(domain, right[first], right[second]) for first, second in CLAIMS.values()])
        descriptions.append(description(domain, tuples, right))
    table(["claim: gain in P", "hotels", "products"], zip(CLAIMS, *claims, strict=True))
    table(["", "hotels", "products"], [[key, *(own[key] for own in descriptions)] for key in descriptions[0]])
    vectors = analysis.word_vectors(Model.load(domains["hotel"].model("neuron")), domains["hotel"].passages)
    analysis.draw_vectors(vectors, options.work / "neuron-words.png")
    print(
        "\nCosine of a hotel word's two vectors: from {:.2f} to {:.2f}".format(
            *sorted(vectors.cosines)[:: len(vectors.words) - 1]
        )
    )
    on_labels(options.shared / "qa-facts", options.work, domains)


if __name__ == "__main__":
    main()
