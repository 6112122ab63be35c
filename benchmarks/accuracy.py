"""Score factloom and its peers with the independent scorer, SHARED/tools/qa_facts.py.

python benchmarks/accuracy.py SHARED [--peer-python PEER_PYTHON] [--engine NAME] [--model DIR]
"""

import argparse
import json
import runpy
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from types import SimpleNamespace

import factloom

PEERS = Path(__file__).with_name("peers.py")
BINS = 10


def table(title: str, rows: dict[str, dict[str, float]]) -> None:
    columns = list(next(iter(rows.values())))
    print(f"\n| {title} | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    for name, row in rows.items():
        print(f"| {name} | {' | '.join(f'{value:.3f}' for value in row.values())} |")


def by_pair(facts: list[dict]) -> dict[str, list[dict]]:
    grouped = defaultdict(list)
    for fact in facts:
        grouped[fact["id"]].append(fact)
    return grouped


def calibration_error(scorer: SimpleNamespace, pairs: list[dict], facts: list[dict]) -> float:
    """The mean gap, over equal bins, between confidence and the share of facts that match a label."""
    gaps, count, grouped = Counter(), 0, by_pair(facts)
    for pair in pairs:
        ranked = sorted(grouped[pair["id"]], key=lambda fact: -fact["confidence"])
        for gold in (pair["facts"], pair["facts_b"]):
            correct = [scorer.compare(ranked[:top], gold, pair)["correct"] for top in range(len(ranked) + 1)]
            for rank, fact in enumerate(ranked):
                right = correct[rank + 1] - correct[rank]
                gaps[min(int(fact["confidence"] * BINS), BINS - 1)] += fact["confidence"] - right
                count += 1
    return sum(map(abs, gaps.values())) / count


def leaks(pairs: list[dict], facts: list[dict]) -> list[str]:
    private = {pair["id"]: [text.lower() for text in pair["private"]] for pair in pairs}
    parts = ("subject", "relation", "object", "condition", "attribution")
    return [
        fact["id"]
        for fact in facts
        if any(text in (fact[part] or "").lower() for text in private[fact["id"]] for part in parts)
    ]


def report_cases(scorer: SimpleNamespace, pairs: list[dict], facts: list[dict]) -> None:
    grouped = by_pair(facts)
    counts = {pair["id"]: scorer.compare(grouped[pair["id"]], pair["facts"], pair) for pair in pairs}
    failed = [
        name
        for name, own in counts.items()
        if own["correct"] < own["gold"] or own["kept"] < own["needed"] or own["predicted"] > own["gold"] + 1
    ]
    flipped = sum(own["flipped"] for own in counts.values())
    print(f"\nHard cases passed: {len(pairs) - len(failed)} of {len(pairs)}, {flipped} flipped; failed: {failed}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds qa-facts/ and tools/")
    parser.add_argument("--peer-python", help="the Python of an environment with the peers")
    parser.add_argument("--engine", default="default")
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    scorer = SimpleNamespace(**runpy.run_path(str(options.shared / "tools/qa_facts.py")))
    files = {name: options.shared / f"qa-facts/{name}.jsonl" for name in ("dev", "chat", "cases")}
    pairs = {name: scorer.read_jsonl(path) for name, path in files.items()}

    def extract(name: str, least: float | None = None) -> list[dict]:
        facts = factloom.extract(
            factloom.read(files[name]), engine=options.engine, model=options.model, min_confidence=least
        )
        return [fact.to_dict() for fact in facts]

    dev, chat, every = extract("dev"), extract("chat"), extract("dev", 0)
    rows = {f"factloom, {domain}": row for domain, row in scorer.score(pairs["dev"], dev).items()}
    for peer in ("triplet-extract", "textacy") if options.peer_python else ():
        printed = subprocess.check_output([options.peer_python, PEERS, peer, files["dev"]])
        rows[f"{peer}, all"] = scorer.score(pairs["dev"], map(json.loads, printed.splitlines()))["all"]
    rows["factloom, guest chats"] = scorer.score(pairs["chat"], chat)["all"]
    table("system, pairs", rows)
    cuts = {
        str(least): scorer.score(pairs["dev"], [fact for fact in every if fact["confidence"] >= least])["all"]
        for least in (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
    }
    table("--min-confidence", cuts)
    errors = (calibration_error(scorer, pairs["dev"], facts) for facts in (dev, every))
    print("\nCalibration error: {:.3f} at the default threshold, {:.3f} with none".format(*errors))
    print(f"\nFacts of guest chats that hold a private string: {leaks(pairs['chat'], chat)} of {len(chat)}")
    report_cases(scorer, pairs["cases"], extract("cases"))


if __name__ == "__main__":
    main()
