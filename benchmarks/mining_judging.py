"""Look up the model-judged verdicts on a sample. A line of the file is a digest and one digit, 0 or 1, per question."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from pathlib import Path

from factloom.evaluation.intervals import wilson

VERDICTS = Path(__file__).with_name("mining_verdicts.tsv")


def key(item: str) -> str:
    return blake2b(item.encode(), digest_size=4).hexdigest()


def tally(name: str, sample: Mapping[str, Sequence[str]], show: bool, questions: Sequence[str] = ("right",)) -> None:
    """`sample` gives each item with its evidence."""
    verdicts = dict(line.split("\t") for line in VERDICTS.read_text().splitlines())
    if show:
        for number, (item, evidence) in enumerate(sample.items()):
            print(number, key(item), item, *(f"| {one.partition(' [')[0]}" for one in evidence))
    judged = [verdicts[key(item)] for item in sample if key(item) in verdicts]
    for at, question in enumerate(questions):
        right = sum(one[at] == "1" for one in judged)
        low, high = wilson(right, len(judged))
        print(f"{name}: {right} {question} of {len(judged)} judged ({low:.0%} to {high:.0%}); {len(sample)} drawn")
