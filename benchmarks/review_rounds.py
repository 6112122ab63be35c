"""Review in rounds, with a reviewer simulated from dev.jsonl's labels who wants the facts of one theme.

python benchmarks/review_rounds.py SHARED [--rankers confidence light]

A fact is useful if it matches a label (by the independent scorer, in either labelling) and that label is on the theme.
The rankers are told nothing but the verdicts.
"""

import argparse
import re
import runpy
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean

import factloom
from factloom import Fact, KnowledgeBase, Passage
from factloom.api import ranking_by

ROUNDS, VERDICTS = 5, 100
RANKERS = ("confidence", "transe", "hole", "light")
THEMES = {
    "compatibility": r"compatib|\b(work|works|working|use|used) (\w+ )?(with|on|for|in)\b|\b(fits?|connects?|pairs?)\b",
    "prices and fees": r"[$£€]|\b(price|cost|fee|pay|paid|surcharge|deposit|discount|refund|dollar|pound|rate)s?\b"
    r"|\b(free|complimentary|payments?|cheap|expensive)\b|\b(extra|additional|no) charge",
    "times and durations": r"\d ?[ap]\.?m\b|\d:\d\d|\b(hour|minute|day|night|week|month|year|time)s?\b"
    r"|\b(daily|noon|midnight|morning|evening|weekends?|24/7)\b",
}


class Reviewer:
    def __init__(self, shared: Path) -> None:
        scorer = runpy.run_path(str(shared / "tools/qa_facts.py"))
        self._compare = scorer["compare"]
        self.pairs = {pair["id"]: pair for pair in scorer["read_jsonl"](shared / "qa-facts/dev.jsonl")}

    def labels(self, pair_id: str, theme: str) -> list[dict]:
        pair = self.pairs[pair_id]
        said = ("subject", "relation", "object", "condition")
        return [
            label
            for label in pair["facts"] + pair["facts_b"]
            if re.search(theme, " ".join(label.get(part) or "" for part in said), re.IGNORECASE)
        ]

    def matches(self, fact: Fact, theme: str) -> bool:
        pair_id = fact.passage.id
        return bool(self._compare([fact.to_dict()], self.labels(pair_id, theme), self.pairs[pair_id])["correct"])

    def grade(self, wordings: list[Fact], theme: str) -> str:
        if any(self.matches(fact, theme) for fact in wordings):
            return "relevant"
        return "irrelevant" if any(self.matches(fact, "") for fact in wordings) else "wrong"


def fill(path: Path, found: dict[Passage, list[Fact]]) -> None:
    with KnowledgeBase(path) as kb:
        by_id = {passage.id: facts for passage, facts in found.items()}
        kb.add(found, runner=lambda passages, _: ((one, by_id[one.id]) for one in passages))


def grades_of(kb: KnowledgeBase, reviewer: Reviewer, theme: str) -> dict[int, str]:
    return {fact.id: reviewer.grade([one.fact for one in fact.evidence], theme) for fact in kb.facts()}


def learn(kb: KnowledgeBase, ranker: str) -> None:
    if ranker == "light" or kb.review.accepted_triples():
        factloom.learn_relevance(kb, ranker)


def review(kb: KnowledgeBase, grades: dict[int, str], ranker: str) -> Iterator[bool]:
    """Whether each fact is useful, in the order shown. After the last round the order stays as it is."""
    for number in range(1, ROUNDS + 1):
        shown = [fact.id for fact in kb.review.queue("simulated", limit=VERDICTS if number < ROUNDS else len(grades))]
        yield from (grades[fact] == "relevant" for fact in shown)
        if number < ROUNDS:
            kb.review.vote({fact: grades[fact] for fact in shown}, "simulated")
            learn(kb, ranker)


def wasted(useful: list[bool]) -> int:
    """The verdicts on other facts, up to half the useful ones."""
    places = [place for place, is_useful in enumerate(useful) if is_useful]
    half = (len(places) + 1) // 2
    return places[half - 1] + 1 - half


def top_figures(lists: list[list[bool]]) -> str:
    figures = (
        mean(one for own in lists for one in own[:5]),
        mean(any(own[:5]) for own in lists),
        mean(any(own[:1]) for own in lists),
    )
    return f"{len(lists)} | " + " | ".join(f"{figure:.3f}" for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds qa-facts/ and tools/")
    parser.add_argument("--rankers", nargs="+", default=RANKERS, choices=RANKERS)
    options = parser.parse_args()
    reviewer = Reviewer(options.shared)
    passages = list(factloom.read(options.shared / "qa-facts/dev.jsonl"))
    found, candidates = ({passage: [] for passage in passages} for _ in range(2))
    for into, least in ((found, None), (candidates, 0)):
        for fact in factloom.extract(passages, min_confidence=least, workers=1):
            into[fact.passage].append(fact)
    filed = {
        replace(one, topic=one.topic or reviewer.pairs[one.id].get("group", one.id)): found[one] for one in passages
    }

    with tempfile.TemporaryDirectory() as folder:
        whole, half, copy = (Path(folder, name) for name in ("whole.db", "half.db", "copy.db"))
        fill(whole, filed)
        fill(half, dict(list(filed.items())[::2]))
        print(f"| theme | useful of all | ranker | wasted | useful found, by rounds of {VERDICTS} |\n{'| --- ' * 5}|")
        held_out: dict[str, list[list[bool]]] = {ranker: [] for ranker in options.rankers}
        for name, theme in THEMES.items():
            with KnowledgeBase(whole) as kb, KnowledgeBase(half) as other:
                grades, half_grades = grades_of(kb, reviewer, theme), grades_of(other, reviewer, theme)
            for ranker in options.rankers:
                with KnowledgeBase(shutil.copy(whole, copy)) as kb:
                    useful = list(review(kb, grades, ranker))
                rounds = ", ".join(str(sum(useful[: VERDICTS * number])) for number in range(1, ROUNDS + 1))
                print(
                    f"| {name} | {sum(useful)} of {len(useful)} | {ranker} | {wasted(useful)} | {rounds} |", flush=True
                )
                with KnowledgeBase(shutil.copy(half, copy)) as kb:
                    kb.review.vote(half_grades, "simulated")
                    learn(kb, ranker)
                    rank = None if ranker == "confidence" else ranking_by(kb)
                for passage in (one for one in passages[1::2] if reviewer.labels(one.id, theme)):
                    own = sorted(candidates[passage], key=lambda fact: -fact.confidence)
                    own = [one.fact for one in rank(own)] if rank else own
                    held_out[ranker].append([reviewer.matches(fact, theme) for fact in own])

    print(f"\n| ranked by | pairs | precision@5 | pairs with a useful fact | with one first |\n{'| --- ' * 5}|")
    surest = (sorted(own, key=lambda fact: -fact.confidence) for own in candidates.values())
    print(
        f"| confidence, any theme | {top_figures([[reviewer.matches(fact, '') for fact in own] for own in surest])} |"
    )
    for ranker, lists in held_out.items():
        print(f"| {ranker} | {top_figures(lists)} |")


if __name__ == "__main__":
    main()
