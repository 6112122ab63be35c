"""Draw merges and conflicts from real pairs for someone to judge, and score search on freshly worded questions.

    python benchmarks/kb_quality.py SHARED FOLDER merges|conflicts|misses|search [--part tune|test]

The pairs are whole topics of unlabelled.jsonl.gz, dealt into two parts that share none: rules and weights are tuned on
one and reported on the other. FOLDER keeps the extracted facts; empty it to try another model.

kb_questions.tsv holds model-written questions, each worded from the answer of a pair drawn at random.
"""

import argparse
import csv
import gzip
import json
import random
import re
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

from factloom import KnowledgeBase, Passage, extract
from factloom.kb.records import Evidence

# The most pairs to take from each collection, for tuning and for testing. Products have many answers to one question.
SHARES = {
    "amazon_video_games": (2000, 4500),
    "amazon_pqa_headsets": (400, 1000),
    "epqa_written": (150, 300),
    "dstc11_chat": (150, 400),
    "more_faq": (150, 400),
}
QUESTIONS = Path(__file__).with_name("kb_questions.tsv")
PLAIN_ANSWER = re.compile(r"\s*(yes|no)\s*(?:[.,!]|$)", re.IGNORECASE)
DRAWN = {"merges": 200, "conflicts": 100}


def questions(part: str) -> list[dict[str, str]]:
    with QUESTIONS.open(encoding="utf-8", newline="") as stream:
        return [row for row in csv.DictReader(stream, delimiter="\t") if row["part"] == part]


def chosen_pairs(shared: Path, part: str) -> list[dict]:
    collections = defaultdict(lambda: defaultdict(list))
    with gzip.open(shared / "qa-facts/unlabelled.jsonl.gz", "rt", encoding="utf-8") as lines:
        for pair in map(json.loads, lines):
            if topic := pair.get("topic") or pair.get("group"):
                collections[pair["id"].rpartition("-")[0]][topic].append(pair | {"topic": topic})
    asked = {row["pair"] for row in questions(part)}
    chosen = [pair for pairs in collections["dstc9_faq"].values() if asked & {p["id"] for p in pairs} for pair in pairs]
    for name, rooms in SHARES.items():
        topics, room = list(collections[name].values()), rooms[part == "test"]
        random.Random(0).shuffle(topics)
        for pairs in topics[part == "test" :: 2]:
            if len(pairs) <= room:
                chosen, room = chosen + pairs, room - len(pairs)
    return chosen


def build(shared: Path, folder: Path, part: str) -> KnowledgeBase:
    facts = folder / f"{part}.jsonl"
    if not facts.exists():
        pairs = chosen_pairs(shared, part)
        print(f"Extracting from {len(pairs):,} pairs")
        passages = (Passage(p["answer"], question=p["question"], topic=p["topic"], id=p["id"]) for p in pairs)
        lines = [json.dumps(fact.to_dict(with_text=True)) + "\n" for fact in extract(passages, workers=1)]
        facts.write_text("".join(lines), encoding="utf-8")
    kb = KnowledgeBase(folder / f"{part}.db")
    kb.load(facts)
    return kb


def shown(evidence: Evidence) -> str:
    passage = evidence.fact.passage
    return f"   {evidence.fact}".replace(passage.topic, "@") + f"   << {passage.question[:130]} >> {passage.text[:170]}"


def draw_merges(kb: KnowledgeBase) -> None:
    """A merge is two passages' wordings of one stored fact."""
    merged = [fact for fact in kb.facts() if len({one.fact.passage.id for one in fact.evidence}) > 1]
    chance = random.Random(0)
    print(f"{len(merged):,} merged facts")
    for number, fact in enumerate(chance.sample(merged, min(DRAWN["merges"], len(merged))), 1):
        by_passage = {one.fact.passage.id: one for one in fact.evidence}
        print(number, *map(shown, chance.sample(list(by_passage.values()), 2)), sep="\n")


def draw_conflicts(kb: KnowledgeBase) -> None:
    conflicts = sorted(kb.conflicts(), key=lambda conflict: min(side.id for side in conflict.sides))
    print(f"{len(conflicts):,} conflicts")
    for number, conflict in enumerate(random.Random(0).sample(conflicts, min(DRAWN["conflicts"], len(conflicts))), 1):
        print(f"{number} {conflict.kind}", *(shown(side.evidence[0]) for side in conflict.sides), sep="\n")


def count_misses(kb: KnowledgeBase) -> None:
    """Two plain answers to one question should share a fact if they agree, and a conflict if they do not."""
    questions = defaultdict(lambda: defaultdict(set))
    for fact in kb.facts():
        for found in (one.fact for one in fact.evidence):
            said = PLAIN_ANSWER.match(found.passage.text)
            if said and any(span.field == "question" for span in found.relation.spans + found.object.spans):
                questions[fact.topic, found.passage.question][found.passage.id, said[1].lower()].add(fact.id)
    conflicts, counts = [{side.id for side in one.sides} for one in kb.conflicts()], Counter()
    for answers in questions.values():
        for ((_, one), mine), ((_, other), theirs) in combinations(answers.items(), 2):
            opposed = any(sides & (mine - theirs) and sides & (theirs - mine) for sides in conflicts)
            counts[one == other, bool(mine & theirs) if one == other else opposed] += 1
    for agree, name in ((True, "agreeing pairs merge"), (False, "opposed pairs conflict")):
        print(f"{counts[agree, True]} of {counts[agree, True] + counts[agree, False]} {name}")


def score_search(kb: KnowledgeBase, pairs: list[dict], part: str, show: bool) -> None:
    """A hit is a fact from the pair that the question was worded from. A judge may accept others, and refuse these."""
    topics, rows = {pair["id"]: pair["topic"] for pair in pairs}, questions(part)
    extracted = {one.fact.passage.id for fact in kb.facts() for one in fact.evidence}
    print(f"{len(rows)} questions; {sum(row['pair'] in extracted for row in rows)} of their pairs gave a fact")
    for semantic in (False, True):
        hits = 0
        for row in rows:
            found = kb.search(row["question"], topic=topics[row["pair"]], limit=3, semantic=semantic)
            right = [any(one.fact.passage.id == row["pair"] for one in fact.evidence) for fact in found]
            hits += any(right)
            if show:
                facts = " ; ".join("*" * hit + fact.sentence for hit, fact in zip(right, found, strict=True))
                print(f"  {row['question']} -> {facts}".replace(topics[row["pair"]], "@"))
        print(f"{'semantic' if semantic else 'default'}: {hits} hits in the top three ({hits / len(rows):.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds qa-facts/")
    parser.add_argument("folder", type=Path)
    parser.add_argument("task", choices=["merges", "conflicts", "misses", "search"])
    parser.add_argument("--part", choices=["tune", "test"], default="test")
    parser.add_argument("--show", action="store_true", help="print each search's results, with * before a hit")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with build(options.shared, options.folder, options.part) as kb:
        if options.task == "search":
            score_search(kb, chosen_pairs(options.shared, options.part), options.part, options.show)
        else:
            {"merges": draw_merges, "conflicts": draw_conflicts, "misses": count_misses}[options.task](kb)


if __name__ == "__main__":
    main()
