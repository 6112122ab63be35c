"""Time the review server over HTTP, on a copy of a large knowledge base such as kb_scale.py makes.

python benchmarks/review_speed.py KB [--verdicts 500] [--reviewers 1]

Each reviewer asks for the next fact and grades it, with no pause. The ranker learns meanwhile, as it does in use.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np
from processes import FACTLOOM

from factloom import KnowledgeBase
from factloom.kb.records import GRADES


@contextmanager
def served(kb: Path) -> Iterator[httpx.Client]:
    """A client of `factloom review`, which runs on a free port of this machine."""
    with subprocess.Popen([*FACTLOOM, "review", kb, "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stderr.readline())[0]
            with httpx.Client(base_url=f"{url}api/", timeout=120, trust_env=False) as client:
                client.get("overview")  # answered once the server is up
                yield client
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", type=Path)
    parser.add_argument("--verdicts", type=int, default=500, help="in all")
    parser.add_argument("--reviewers", type=int, default=1)
    options = parser.parse_args()
    times: dict[str, list[float]] = defaultdict(list)

    def timed(name: str, method: str, path: str, **given: object) -> list[dict]:
        started = time.perf_counter()
        reply = client.request(method, path, **given).raise_for_status()
        times[name].append(1000 * (time.perf_counter() - started))
        return reply.json()

    def review(number: int) -> None:
        name, chance = f"reviewer {number}", random.Random(number)
        for turn in range(options.verdicts // options.reviewers):
            (fact,) = timed("next fact", "GET", "queue", params={"reviewer": name})
            votes = [{"fact": fact["id"], "grade": chance.choice(GRADES)}]
            timed("verdict", "POST", "verdicts", json={"reviewer": name, "votes": votes})
            if turn % 10 == 0:
                timed("facts to go", "GET", "queue/count", params={"reviewer": name})

    with tempfile.TemporaryDirectory(dir=options.kb.parent) as folder:
        copy = Path(shutil.copy(options.kb, folder))
        with copy.open("ab") as file:
            os.fsync(file.fileno())  # or the first verdict would wait for the whole copy
        with KnowledgeBase(copy) as kb:
            print(f"{kb.review.summary().waiting:,} facts wait.")
        with served(copy) as client:
            with ThreadPoolExecutor(options.reviewers) as pool:
                list(pool.map(review, range(options.reviewers)))
            for path in ("overview", "progress", "conflicts", "topics", "reviewers", "bulk"):
                timed(path, "GET", path)
    print("| request | times | median, ms | p95, ms |\n| --- | --- | --- | --- |")
    for name, own in times.items():
        print(f"| {name} | {len(own)} | {np.median(own):.0f} | {np.quantile(own, 0.95):.0f} |")


if __name__ == "__main__":
    main()
