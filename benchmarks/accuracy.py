"""Score factloom and its peers on the labelled pairs in SHARED/qa-facts.

python benchmarks/accuracy.py SHARED [--peer-python PEER_PYTHON] [--engine NAME] [--model DIR]
"""

import argparse
import json
import subprocess
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import factloom
from factloom.evaluation import QA, Result

PEERS = Path(__file__).with_name("peers.py")
BINS = 10


def table(title: str, rows: dict[str, dict[str, float]]) -> None:
    columns = list(next(iter(rows.values())))
    print(f"\n| {title} | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    for name, row in rows.items():
        print(f"| {name} | {' | '.join(f'{value:.3f}' for value in row.values())} |")


def figures(qa: QA, result: Result, domain: str | None = None) -> dict[str, float]:
    own = result.groups()[domain].figures if domain else result.figures
    return own._asdict() | qa.details(result, domain)


def peer_result(qa: QA, python: str, peer: str) -> Result:
    with TemporaryDirectory() as folder:
        (printed := Path(folder, peer)).write_bytes(subprocess.check_output([python, PEERS, peer, qa.source]))
        return qa.score_file(printed)


def calibration_error(result: Result) -> float:
    """The mean gap, over equal bins, between confidence and the share of the two labellings that a fact matches."""
    gaps = Counter()
    for outcome in result.outcomes:
        before = 0
        for confidence, counts in outcome.steps:
            claimed = sum(fact.confidence for fact in outcome.facts if fact.confidence == confidence)
            gaps[min(int(confidence * BINS), BINS - 1)] += claimed - (counts.correct - before) / 2
            before = counts.correct
    return sum(map(abs, gaps.values())) / sum(len(outcome.facts) for outcome in result.outcomes)


def leaks(pairs: Path, facts: list[factloom.Fact]) -> list[str]:
    private = {pair["id"]: pair["private"] for pair in map(json.loads, pairs.read_text("utf-8").splitlines())}
    return [
        fact.passage.id
        for fact in facts
        if any(text.lower() in part.text.lower() for text in private[fact.passage.id] for part in fact.parts.values())
    ]


def report_cases(qa: QA, result: Result) -> None:
    failed, flipped = [], 0
    for item, outcome, counts in zip(qa.items, result.outcomes, result.counts, strict=True):
        points = qa.points(item, outcome.facts)
        flipped += points["flipped"]
        if counts.correct < counts.gold or points["kept"] < points["needed"] or counts.predicted > counts.gold + 1:
            failed.append(item.passage.id)
    print(f"\nHard cases passed: {len(qa.items) - len(failed)} of {len(qa.items)}, {flipped} flipped; failed: {failed}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds qa-facts/")
    parser.add_argument("--peer-python", help="the Python of an environment with the peers")
    parser.add_argument("--engine", default="default")
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    dev, chat, cases = (QA(options.shared / f"qa-facts/{name}.jsonl") for name in ("dev", "chat", "cases"))

    def extract(qa: QA, least: float | None = None) -> list[factloom.Fact]:
        passages = factloom.read(qa.source)
        return list(factloom.extract(passages, engine=options.engine, model=options.model, min_confidence=least))

    result, chat_facts, every = dev.score(extract(dev)), extract(chat), extract(dev, 0)
    rows = {f"factloom, {domain or 'all'}": figures(dev, result, domain) for domain in (None, *result.groups())}
    for peer in ("triplet-extract", "textacy") if options.peer_python else ():
        rows[f"{peer}, all"] = figures(dev, peer_result(dev, options.peer_python, peer))
    rows["factloom, guest chats"] = figures(chat, chat.score(chat_facts))
    table("system, pairs", rows)
    cuts = {
        str(least): figures(dev, dev.score(fact for fact in every if fact.confidence >= least))
        for least in (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
    }
    table("--min-confidence", cuts)
    errors = map(calibration_error, (result, dev.score(every)))
    print("\nCalibration error: {:.3f} at the default threshold, {:.3f} with none".format(*errors))
    leaked = leaks(Path(chat.source), chat_facts)
    print(f"\nFacts of guest chats that hold a private string: {leaked} of {len(chat_facts)}")
    report_cases(cases, cases.score(extract(cases)))


if __name__ == "__main__":
    main()
