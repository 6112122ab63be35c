"""Time every command, start-up included, on a small input and on one ten times as large.

python benchmarks/commands.py SHARED FOLDER [--size 200] [--only TEXT]

The commands run in order, and later ones read what earlier ones left in FOLDER. `review` is timed by interfaces.py.
"""

import argparse
import shlex
import shutil
from pathlib import Path

from command_inputs import write_inputs
from processes import FACTLOOM, measure

COMMANDS = """
extract pairs.jsonl --with-text -o facts.jsonl
extract pairs.jsonl --engine fast
extract prose.txt --lines --with-text -o prose.jsonl
extract prose.txt --lines --engine minie
extract prose.txt --lines --engine srl
roles prose.txt --lines
add kb.db pairs.jsonl
add kb.db pairs.jsonl --append
load loaded.db facts.jsonl
search kb.db "does it fit"
search kb.db
conflicts kb.db
topics kb.db
sources kb.db
export kb.db sheet.html
export kb.db facts.csv
mcp kb.db
accept kb.db 1 2 3 4 5
reject kb.db 6 7 8 9 10
edit kb.db 11 --object "something else"
undo kb.db 1
verdicts kb.db
relevance kb.db
reviewers set kb.db --redundancy 2
reviewers add-tests kb.db 12 --grade wrong
reviewers tests kb.db
reviewers drop-tests kb.db 12
reviewers list kb.db
reviewers votes kb.db
reviewers agreement kb.db
mine synonyms kb.db --save
mine taxonomy prose.jsonl
mine negatives kb.db --save
mine commonsense questions.txt --add-to kb.db
mine proposals kb.db
mine accept kb.db 1
mine undo kb.db 1
mine reject kb.db 1
restore loaded.db --source facts.jsonl
remove loaded.db --source facts.jsonl
relations schema people
relations extract prose.txt --lines
relations bootstrap prose.txt --lines --seeds seeds.csv --schema people
relations map kb.db --relation "works with" --relation "is made of"
relations train semeval.txt -o models/relations
relations distant prose.txt --lines --facts known.csv --schema people -o models/distant
relations counts families.csv --counts counts.csv -o models/counts
evaluate carb carb.tsv {openie}/oie2016/system_outputs/clausie_test.txt
evaluate oie2016 oie2016.tsv {openie}/oie2016/system_outputs/clausie_test.txt
evaluate benchie benchie.txt {openie}/benchie/system_outputs/clausie_explicit.txt
evaluate qa labels.jsonl --engine fast --report report.html
evaluate labels classes.csv --baseline random
evaluate sample facts.jsonl sample.db
evaluate judged sample.db
train tagger labels.jsonl --epochs 1 -o models/tagger
train reverb prose.txt --lines -o models/reverb
train textrunner prose.txt --lines -o models/textrunner
train ollie prose.txt --lines -o models/ollie
train minie prose.txt --lines -o models/minie
train srl frames.jsonl --epochs 1 -o models/srl
train rnnoie tuples.conll --epochs 1 -o models/rnnoie
train neuron labels.jsonl --steps 50 -o models/neuron
""".strip().splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds qa-facts/ and data/")
    parser.add_argument("folder", type=Path, help="where the inputs and results go")
    parser.add_argument("--size", type=int, default=200, help="of the small input")
    parser.add_argument("--only", default="", help="after a whole run, time again the commands that hold this")
    options = parser.parse_args()
    folders = {size: options.folder.resolve() / str(size) for size in (options.size, 10 * options.size)}
    for size, folder in folders.items():
        if not options.only:
            shutil.rmtree(folder, ignore_errors=True)
        write_inputs(options.shared, folder, size)
    print("| command | seconds: small | large | growth | peak MB: small | large |\n" + "| --- " * 6 + "|")
    for command in (own for own in COMMANDS if options.only in own):
        words = [word.format(openie=options.shared.resolve() / "data/openie") for word in shlex.split(command)]
        small, large = (measure(*FACTLOOM, *words, folder=folder) for folder in folders.values())
        times = f"{small.seconds:.2f} | {large.seconds:.2f} | {large.seconds / small.seconds:.1f}"
        print(f"| `{command}` | {times} | {small.peak_megabytes:.0f} | {large.peak_megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
