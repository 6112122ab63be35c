"""The model-judged verdicts in labels/relations/: a line is a key, a tab, and 1 or 0."""

from collections.abc import Collection, Mapping
from pathlib import Path

from factloom.evaluation.intervals import wilson

LABELS = Path(__file__).parent.parent / "labels" / "relations"


def read_labels(name: str) -> dict[str, str]:
    path = LABELS / f"{name}.tsv"
    return dict(line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()) if path.exists() else {}


def read_verdicts(name: str) -> dict[str, bool]:
    return {key: verdict == "1" for key, verdict in read_labels(name).items()}


def share(right: int, judged: int) -> str:
    low, high = wilson(right, judged) if judged else (0, 1)
    return f"{right} of {judged} right (95% interval {low:.2f} to {high:.2f})"


def precision(sample: Collection[str], verdicts: Mapping[str, bool]) -> str:
    judged = [verdicts[key] for key in sample if key in verdicts]
    return share(sum(judged), len(judged)) + f"; {len(sample) - len(judged)} not judged" * (len(judged) < len(sample))
