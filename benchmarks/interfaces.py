"""Time the Python API and the HTTP API, once started, on a small input and on one ten times as large.

python benchmarks/interfaces.py SHARED FOLDER [--size 200]

A call that is quick is made 20 times, and its median counts.
"""

import argparse
import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from itertools import count, cycle
from pathlib import Path

from command_inputs import write_inputs
from review_speed import served

import factloom

Timing = tuple[str, float]
PAIRS_A_REQUEST = 200


def timed(name: str, call: Callable[[], object], times: int = 20) -> Timing:
    taken = []
    for _ in range(times):
        started = time.perf_counter()
        call()
        taken.append(time.perf_counter() - started)
    return name, statistics.median(taken)


def in_python(folder: Path) -> Iterator[Timing]:
    file = folder / "pairs.jsonl"
    pairs = list(factloom.read(file))
    factloom.extract(pairs[0])
    each, facts, ids = cycle(pairs), [], count(1)
    yield timed("`read`, the file", lambda: list(factloom.read(file)), 3)
    yield timed("`extract`, one pair", lambda: factloom.extract(next(each)), 100)
    yield timed("`extract`, all pairs", lambda: facts.extend(factloom.extract(pairs)), 1)
    yield timed("`to_frame`", lambda: factloom.to_frame(facts), 3)
    with factloom.KnowledgeBase(folder / "python.db") as kb:
        yield timed("`kb.add`", lambda: kb.add(file), 1)
        yield timed("`kb.search`", lambda: kb.search(next(each).question))
        yield timed("`kb.facts`, all", lambda: list(kb.facts()), 3)
        yield timed("`kb.conflicts`", lambda: list(kb.conflicts()), 3)
        yield timed("`kb.accept`", lambda: kb.accept(next(ids)))
        yield timed("`kb.reject`", lambda: kb.reject(next(ids)))
        yield timed("`kb.export`, fact sheet", lambda: kb.export(folder / "python.html"), 3)
        yield timed("`learn_relevance`", lambda: factloom.learn_relevance(kb), 3)


def over_http(folder: Path) -> Iterator[Timing]:
    file = folder / "pairs.jsonl"
    pairs = [{"question": own.question, "answer": own.text} for own in factloom.read(file)]
    each, ids = cycle(pairs), count(1)
    with served(folder / "http.db") as client:

        def get(path: str, **params: object) -> dict:
            return client.get(path, params=params).raise_for_status().json()

        def post(path: str, **body: object) -> None:
            client.post(path, json=body).raise_for_status()

        def extract_all() -> None:
            for start in range(0, len(pairs), PAIRS_A_REQUEST):
                post("extract", pairs=pairs[start : start + PAIRS_A_REQUEST])

        def upload() -> None:
            sent = client.post("uploads", params={"name": file.name}, content=file.read_bytes())
            number = sent.raise_for_status().json()["id"]
            while (state := get(f"uploads/{number}")["state"]) != "done":
                assert state != "failed"
                time.sleep(0.05)

        def vote() -> None:
            post("verdicts", reviewer="me", votes=[{"fact": next(ids), "grade": "relevant"}])

        yield timed("`POST /api/extract`, one pair", lambda: post("extract", pairs=[next(each)]), 100)
        yield timed("`POST /api/extract`, all pairs", extract_all, 1)
        yield timed("`POST /api/uploads`, until done", upload, 1)
        yield timed("`GET /api/search`", lambda: get("search", text=next(each)["question"]))
        yield timed("`GET /api/queue`", lambda: get("queue", reviewer="me"))
        for path in ("conflicts", "topics", "progress"):
            yield timed(f"`GET /api/{path}`", lambda path=path: get(path))
        yield timed("`GET /api/export`, CSV", lambda: client.get("export?format=csv").raise_for_status(), 3)
        yield timed("`POST /api/verdicts`", vote)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds qa-facts/ and data/")
    parser.add_argument("folder", type=Path, help="where the inputs and results go")
    parser.add_argument("--size", type=int, default=200, help="of the small input")
    options = parser.parse_args()
    columns = []
    for size in (options.size, 10 * options.size):
        folder = options.folder / f"interfaces-{size}"
        shutil.rmtree(folder, ignore_errors=True)
        write_inputs(options.shared, folder, size)
        columns.append([*in_python(folder), *over_http(folder)])
    print("| call | milliseconds: small | large | growth |\n| --- | --- | --- | --- |")
    for (name, small), (_, large) in zip(*columns, strict=True):
        print(f"| {name} | {1000 * small:,.1f} | {1000 * large:,.1f} | {large / small:.1f} |")


if __name__ == "__main__":
    main()
