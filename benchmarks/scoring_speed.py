"""Time `factloom evaluate`, start-up included, on each stored output of CaRB and BenchIE.

python benchmarks/scoring_speed.py SHARED/data/openie
"""

import argparse
from pathlib import Path

from processes import FACTLOOM, measure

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
            used = measure(*FACTLOOM, "evaluate", name, data / gold, output)
            print(f"| {name} | {output.name} | {used.seconds:.2f} | {used.cpu_seconds:.2f} |")


if __name__ == "__main__":
    main()
