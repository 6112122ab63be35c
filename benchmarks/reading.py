"""Measure reading's share of a run in every format, and with --rows the memory that a long file takes.

    python benchmarks/reading.py SHARED [--pairs 2500] [--rows 1000000]

Times are CPU seconds of fresh processes. Reading includes importing the format's libraries. A run is that format's
reading plus the rest of `factloom extract --workers 1`, which is the same for all formats and is measured once.
"""

import argparse
import gzip
import json
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

from processes import FACTLOOM, measure
from saved_forms import FORMS, delimited, json_lines, save

# numpy comes first because a run has loaded it already, and openpyxl and pyarrow import it.
READ = """
import re, sys, time, pathlib, numpy, factloom
started = time.process_time()
count = sum(1 for _ in factloom.read(sys.argv[1]))
status = pathlib.Path("/proc/self/status")
peak = int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]) / 1024 if status.exists() else float("nan")
print(count, time.process_time() - started, peak)
"""


def read_alone(path):
    """The passages, CPU seconds and peak megabytes (on Linux) of reading the file."""
    done = subprocess.run([sys.executable, "-c", READ, path], check=True, stdout=subprocess.PIPE, text=True)
    return map(float, done.stdout.split())


def shares(pairs, folder):
    paths = [save(folder / name, form(pairs)) for name, form in FORMS.items()]
    readings = {path.name: tuple(read_alone(path)) for path in paths}
    rest = measure(*FACTLOOM, "extract", paths[0], "--workers", 1).cpu_seconds - readings[paths[0].name][1]
    print(f"The rest of a run takes {rest:.1f} s.\n")
    print("| file | passages | reading, s | share of the run |\n|---|---|---|---|")
    for name, (count, seconds, _) in readings.items():
        print(f"| {name} | {count:,.0f} | {seconds:.2f} | {seconds / (seconds + rest):.1%} |")


def memory(pairs, rows, folder):
    print("\n| file | rows | reading, s | peak memory, MB |\n|---|---|---|---|")
    blocks = {
        "long.csv": ("question,answer\r\n", delimited(pairs)),
        "long.jsonl": ("", json_lines({"question": q, "answer": a} for q, a in pairs)),
    }
    for name, (header, block) in blocks.items():
        for length in (rows // 100, rows):
            with (folder / name).open("w", encoding="utf-8", newline="") as file:
                file.writelines([header, *[block] * max(1, length // len(pairs))])
            count, seconds, peak = read_alone(folder / name)
            print(f"| {name} | {count:,.0f} | {seconds:.1f} | {peak:.0f} |")
        (folder / name).unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds qa-facts/reserved.jsonl.gz")
    parser.add_argument("--pairs", type=int, default=2500)
    parser.add_argument("--rows", type=int, help="measure memory on files of this many rows, instead of the shares")
    options = parser.parse_args()
    with gzip.open(options.shared / "qa-facts/reserved.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = map(json.loads, islice(file, options.pairs))
        # On one line, with no control characters and with a question mark, so that every format can hold them.
        texts = [
            ["".join(filter(str.isprintable, " ".join(row[key].split()))) for key in ("question", "answer")]
            for row in rows
        ]
    pairs = [(question.rstrip("? ") + "?", answer) for question, answer in texts]
    with tempfile.TemporaryDirectory() as folder:
        if options.rows:
            memory(pairs, options.rows, Path(folder))
        else:
            shares(pairs, Path(folder))


if __name__ == "__main__":
    main()
