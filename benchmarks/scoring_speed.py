"""Time `factloom evaluate`, start-up included, on each stored output of CaRB and BenchIE.

python benchmarks/scoring_speed.py SHARED/data/openie
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

BENCHMARKS = {
    "carb": ("carb/gold/test.tsv", ["oie2016/system_outputs/*.txt", "carb/system_outputs/extra/*.txt"]),
    "benchie": ("benchie/benchie_gold_annotations_en.txt", ["benchie/system_outputs/*.txt"]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds carb/, oie2016/ and benchie/")
    data = parser.parse_args().data
    print("| benchmark | output | seconds | CPU seconds |\n| --- | --- | --- | --- |")
    for name, (gold, patterns) in BENCHMARKS.items():
        for output in sorted(path for pattern in patterns for path in data.glob(pattern)):
            wall, cpu = time.perf_counter(), sum(os.times()[2:4])
            command = [sys.executable, "-m", "factloom", "evaluate", name, data / gold, output]
            subprocess.run(command, check=True, capture_output=True)
            print(f"| {name} | {output.name} | {time.perf_counter() - wall:.2f} | {sum(os.times()[2:4]) - cpu:.2f} |")


if __name__ == "__main__":
    main()
