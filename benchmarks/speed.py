"""Time whole processes, factloom's beside its peers', on pairs that nothing was tuned to. Needs Linux.

python benchmarks/speed.py SHARED --peer-python PEER_PYTHON [--pairs 2500] [--repeats 3]
"""

import argparse
import gzip
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from factloom.extractors.registry import ENGINES

PEERS = Path(__file__).with_name("peers.py")
API = "import sys, factloom; sum(1 for _ in factloom.extract(factloom.read(sys.argv[1]), workers=1))"


def measure(command: list[str], cores: int) -> tuple[float, float]:
    """Seconds and peak megabytes of one process, held to that many cores."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started = time.perf_counter()
    process = subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def contenders(file: str, peer_python: str | None) -> dict[str, tuple[list[str], int]]:
    runs = {}
    for peer in ("triplet-extract", "textacy") if peer_python else ():
        runs[peer] = [peer_python, str(PEERS), peer, file], 1
    for engine in ENGINES:
        for cores in (1, 2):
            command = [sys.executable, "-m", "factloom", "extract", file, "--engine", engine, "--workers", str(cores)]
            runs[f"factloom extract --engine {engine} --workers {cores}"] = command, cores
    runs["factloom.extract(..., workers=1)"] = [sys.executable, "-c", API, file], 1
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds qa-facts/")
    parser.add_argument("--peer-python", help="the Python of an environment with the peers")
    parser.add_argument("--pairs", type=int, default=2500)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="", help="time only the rows whose name holds this")
    options = parser.parse_args()
    with gzip.open(options.shared / "qa-facts/reserved.jsonl.gz") as packed:
        lines = packed.readlines()
    random.Random(0).shuffle(lines)
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as file:
        file.writelines(lines[number % len(lines)] for number in range(options.pairs))
        file.flush()
        runs = {name: run for name, run in contenders(file.name, options.peer_python).items() if options.only in name}
        rounds = [[measure(*run) for run in runs.values()] for _ in range(options.repeats)]
    print("| program | seconds | pairs a second | peak MB |\n| --- | --- | --- | --- |")
    for name, own in zip(runs, zip(*rounds, strict=True), strict=True):
        seconds = statistics.median(seconds for seconds, _ in own)
        print(f"| {name} | {seconds:.2f} | {options.pairs / seconds:.0f} | {max(peak for _, peak in own):.0f} |")


if __name__ == "__main__":
    main()
