"""Time whole processes, factloom's beside its peers', on text that nothing was tuned to. Needs Linux.

python benchmarks/speed.py SHARED --peer-python PEER_PYTHON [--pairs 2500] [--repeats 3] [--prose]
"""

import argparse
import gzip
import random
import statistics
import sys
import tempfile
from pathlib import Path

from processes import FACTLOOM, measure

PEERS = Path(__file__).with_name("peers.py")
API = "import sys, factloom; sum(1 for _ in factloom.extract(factloom.read(sys.argv[1], lines={}), workers=1))"


def contenders(file: str, peer_python: str | None, prose: bool) -> dict[str, tuple[list[str], int]]:
    runs = {}
    for peer in ("triplet-extract", "textacy") if peer_python else ():
        runs[peer] = [peer_python, str(PEERS), peer, file], 1
    for choice in ("--style minimal", "--style full") if prose else ("--engine default", "--engine fast"):
        for cores in (1, 2):
            options = f"{choice} --workers {cores}"
            command = [*FACTLOOM, "extract", file, *options.split(), *["--lines"] * prose]
            runs[f"factloom extract {options}"] = command, cores
    runs["factloom.extract(..., workers=1)"] = [sys.executable, "-c", API.format(prose), file], 1
    return runs


def pairs(shared: Path) -> list[bytes]:
    with gzip.open(shared / "qa-facts/reserved.jsonl.gz") as packed:
        return packed.readlines()


def sentences(shared: Path) -> list[bytes]:
    return [line + b"\n" for line in (shared / "data/openie/carb/test.txt").read_bytes().splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds qa-facts/")
    parser.add_argument("--peer-python", help="the Python of an environment with the peers")
    parser.add_argument("--pairs", type=int, default=2500)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="", help="time only the rows whose name holds this")
    parser.add_argument("--prose", action="store_true", help="time sentences in place of pairs")
    options = parser.parse_args()
    lines = sentences(options.shared) if options.prose else pairs(options.shared)
    random.Random(0).shuffle(lines)
    with tempfile.NamedTemporaryFile(suffix=".txt" if options.prose else ".jsonl") as file:
        file.writelines(lines[number % len(lines)] for number in range(options.pairs))
        file.flush()
        every = contenders(file.name, options.peer_python, options.prose)
        runs = {name: run for name, run in every.items() if options.only in name}
        rounds = [[measure(*run, cores=cores) for run, cores in runs.values()] for _ in range(options.repeats)]
    print("| program | seconds | passages a second | peak MB |\n| --- | --- | --- | --- |")
    for name, own in zip(runs, zip(*rounds, strict=True), strict=True):
        seconds = statistics.median(used.seconds for used in own)
        peak = max(used.peak_megabytes for used in own)
        print(f"| {name} | {seconds:.2f} | {options.pairs / seconds:.0f} | {peak:.0f} |")


if __name__ == "__main__":
    main()
