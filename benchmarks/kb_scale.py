"""Time the knowledge base: `add` beside `extract`, and storing, search and export at 100,000 and a million facts.

    python benchmarks/kb_scale.py SHARED FOLDER

The large files are built in FOLDER on the first run, which takes minutes, and used again by later ones. They hold the
labelled pairs of train.jsonl over and over, dealt at random among topics of about 200 facts, so their words are as
common and as rare as real ones. The queries are the questions of dev.jsonl.
"""

import argparse
import gzip
import json
import os
import random
import shutil
import sqlite3
import statistics
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

from processes import FACTLOOM, measure

from factloom import Fact, KnowledgeBase, Part, Passage, Span

PAIRS_A_TOPIC = 100
PROBE_ROWS = 4000
QUERIES = 300


def read_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def labelled_fact(label: dict, passage: Passage) -> Fact:
    texts = {
        name: (label.get(name) or "").replace("[", "").replace("]", "") for name in ("subject", "relation", "object")
    }
    texts["condition"] = label.get("condition") or ""
    parts = {name: Part(text, (Span("answer", 0, len(text)),) * bool(text)) for name, text in texts.items()}
    own = label["subject"] == "@"
    parts |= {"subject": Part(passage.topic)} if own else {}
    return Fact(**parts, passage=passage, about_topic=own, negated=label["negated"], hedged=label["hedged"])


def store(kb: KnowledgeBase, pairs: list[dict], source: str, topics: list[int]) -> None:
    """Add one row for each entry of `topics`, with its labels standing in for the model."""
    numbers = random.Random(source).choices(range(len(pairs)), k=len(topics))
    rows = (
        Passage(pairs[n]["answer"], question=pairs[n]["question"], topic=f"T{topic}", id=f"r{n}")
        for n, topic in zip(numbers, topics, strict=True)
    )

    def label(passages, _count):
        return ((one, [labelled_fact(fact, one) for fact in pairs[int(one.id[1:])]["facts"]]) for one in passages)

    kb.add(rows, source=source, runner=label)


def count(path: Path, table: str) -> int:
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()[0]


def build(path: Path, pairs: list[dict], size: int) -> None:
    with KnowledgeBase(path) as kb:
        while count(path, "facts") < size:
            first = count(path, "topics")
            store(kb, pairs, f"part {first}", [first + row // PAIRS_A_TOPIC for row in range(10_000)])


def beside_extract(shared: Path, folder: Path, pairs: int, workers: list[int]) -> None:
    with gzip.open(shared / "qa-facts/reserved.jsonl.gz", "rt", encoding="utf-8") as lines:
        (folder / "pairs.jsonl").write_text("".join(islice(lines, pairs)), encoding="utf-8")
    for cores in workers:
        (folder / "pairs.db").unlink(missing_ok=True)
        extract = measure(*FACTLOOM, "extract", folder / "pairs.jsonl", "-o", folder / "pairs.out", "--workers", cores)
        add = measure(*FACTLOOM, "add", folder / "pairs.db", folder / "pairs.jsonl", "--workers", cores)
        print(
            f"{pairs:,} pairs, {cores} worker(s): extract {extract[0]:.1f} s, add {add[0]:.1f} s, "
            f"{add[0] / extract[0]:.2f}x (CPU {add[1] / extract[1]:.2f}x)"
        )


def time_storing(path: Path, pairs: list[dict]) -> None:
    """On a copy, with the rows scattered over all the topics that it has."""
    copy = Path(shutil.copy(path, path.with_name("probe.db")))
    with copy.open("ab") as file:
        os.fsync(file.fileno())  # or the first commit would wait for the whole copy
    topics = random.Random(0).choices(range(count(copy, "topics")), k=PROBE_ROWS // 10)
    with KnowledgeBase(copy) as kb:
        store(kb, pairs, "warm-up", topics[:10])
        wall, cpu = time.perf_counter(), time.process_time()
        store(kb, pairs, "probe", [topic for topic in topics for _ in range(10)])
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    copy.unlink()
    print(f"  storing: {wall / PROBE_ROWS * 1000:.2f} ms a row (CPU {cpu / PROBE_ROWS * 1000:.2f})")


def time_search(path: Path, questions: list[str]) -> None:
    with KnowledgeBase(path) as kb:
        topics = random.Random(0).choices(range(count(path, "topics")), k=len(questions))
        for name, filters in [("all topics", [None] * len(topics)), ("one topic", [f"T{one}" for one in topics])]:
            wall, cpu = [], []
            for question, topic in zip(questions, filters, strict=True):
                started = time.perf_counter(), time.process_time()
                kb.search(question, topic=topic)
                wall.append(1000 * (time.perf_counter() - started[0]))
                cpu.append(1000 * (time.process_time() - started[1]))
            p95, cpu_p95 = (statistics.quantiles(times, n=20)[-1] for times in (wall, cpu))
            print(f"  search, {name}: median {statistics.median(wall):.1f} ms, p95 {p95:.1f} ms (CPU {cpu_p95:.1f})")


def time_export(path: Path, ending: str) -> None:
    out = path.with_name(f"export.{ending}")
    wall, cpu, peak = measure(*FACTLOOM, "export", path, out)
    shutil.rmtree(out) if out.is_dir() else out.unlink()
    print(f"  export .{ending}: {wall:.0f} s (CPU {cpu:.0f}), peak {peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds qa-facts/")
    parser.add_argument("folder", type=Path, help="where the large files are kept")
    parser.add_argument("--sizes", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--workers", type=int, nargs="*", default=[1, 2], help="for add beside extract")
    parser.add_argument("--pairs", type=int, default=2000, help="for add beside extract")
    parser.add_argument("--exports", nargs="*", default=["jsonl"], help="endings")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    files = {size: options.folder / f"{size}.db" for size in options.sizes}
    pairs = read_lines(options.shared / "qa-facts/train.jsonl")
    questions = [pair["question"] for pair in read_lines(options.shared / "qa-facts/dev.jsonl")]
    beside_extract(options.shared, options.folder, options.pairs, options.workers)
    for size, path in files.items():
        build(path, pairs, size)
        print(f"{count(path, 'facts'):,} facts, {path.stat().st_size / 1e6:,.0f} MB")
        time_storing(path, pairs)
        time_search(path, random.Random(0).sample(questions, QUERIES))
        for ending in options.exports:
            time_export(path, ending)


if __name__ == "__main__":
    main()
