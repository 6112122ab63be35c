"""Score the role labeller on sentences annotated as in PropBank.

    python benchmarks/role_spans.py ../shared/data/propbank_ewt/test.jsonl.gz [--model DIR]

A role is right if its predicate, label and both ends are. The predicate's own span is not counted. As in CoNLL-2005,
a role in several pieces (C-) is one role, right only if all its pieces are. The words are the annotators'; the parse
is spaCy's.
"""

import argparse
from collections.abc import Iterable, Set
from pathlib import Path

from factloom.evaluation.results import Counts, total
from factloom.extractors.srl.labeller import PREDICATE, Frame, Labeller
from factloom.training.sequences.annotations import parsed, read_frames


def roles(frames: Iterable[Frame]) -> set[object]:
    found: list[tuple[int, str, list[tuple[int, int]]]] = []
    for frame in frames:
        latest: dict[str, list[tuple[int, int]]] = {}
        for label, start, end, _ in sorted(frame.stretches, key=lambda stretch: stretch.start):
            plain = label.removeprefix("C-")
            if plain == label or plain not in latest:
                latest[plain] = []
                found.append((frame.predicate, plain, latest[plain]))
            latest[plain].append((start, end))
    return {(predicate, label, *pieces) for predicate, label, pieces in found if label != PREDICATE}


def compare(predicted: Set[object], gold: Set[object]) -> Counts:
    return Counts(len(predicted & gold), len(predicted), len(predicted & gold), len(gold))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    labeller, sentences = Labeller(options.model), list(read_frames(options.gold))
    rows = []
    for sentence, tree in zip(sentences, parsed(sentences), strict=True):
        gold = sentence.frames
        given, found = labeller.frames(tree, [frame.predicate for frame in gold]), labeller.frames(tree)
        rows.append(
            {
                "role spans, predicates given": compare(roles(given), roles(gold)),
                "role spans, predicates found": compare(roles(found), roles(gold)),
                "predicates": compare(*({own.predicate for own in frames} for frames in (found, gold))),
                "rolesets, predicates given": compare(
                    *({(own.predicate, own.roleset) for own in frames} for frames in (given, gold))
                ),
            }
        )
    for name in rows[0] if rows else ():
        counts = total(row[name] for row in rows)
        print("{}: precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(name, *counts.figures), f"of {counts.gold:,.0f}")


if __name__ == "__main__":
    main()
