"""Read a labelling of a finite population from CSV, TSV or JSON Lines: `id`, `label` and any scores."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from factloom.errors import InputError
from factloom.evaluation.classification import Classification
from factloom.evaluation.files import number_of, text_of
from factloom.readers.data_files import is_json, json_rows, named_rows, reading, unbroken
from factloom.readers.files import PathName
from factloom.readers.source import Unreadable

_SCORE = "score"
_LABELS_SHOWN = 20
_YES = ("true", "yes", "1", "positive")  # a plain `score` column is for this label
_COLUMNS = "Labels need the columns id and label, and may have score or score:LABEL."


class Labelling(NamedTuple):
    labels: dict[str, str]
    scores: dict[str, dict[str, float]]  # under "" those of a plain `score` column


def read_labels(path: PathName) -> Labelling:
    """Labels are compared in lower case, as a spreadsheet writes `true` as `TRUE`."""
    labels: dict[str, str] = {}
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    with reading(path) as source:
        rows = json_rows(source) if is_json(source) else unbroken(source, named_rows(source, _is_header, _COLUMNS))
        for number, record in rows:
            with source.at_row(number):
                row = {key.strip().lower(): value for key, value in record.items() if isinstance(key, str)}
                name, label = text_of(row, "id").strip(), text_of(row, "label").strip().lower()
                if not name or not label:
                    raise Unreadable(f"it has no {'label' if name else 'id'}. {_COLUMNS}")
                if name in labels:
                    raise Unreadable(f"the id {name!r:.40} stands twice. Give each member one label.")
                labels[name] = label
                for key, value in row.items():
                    kind, _, scored = key.partition(":")
                    if kind == _SCORE and text_of(row, key).strip():
                        scores[scored.strip()][name] = number_of(value, key)
        if not labels:
            raise Unreadable(f"it holds no labels. {_COLUMNS}")
    return Labelling(labels, dict(scores))


def score_labels(gold: Mapping[str, str], predicted: PathName, negative: str | None = None) -> Classification:
    """A plain `score` is that of the one label that is not `negative`, or else of `true`, `yes`, `1` or `positive`."""
    labels, scores = read_labels(predicted)
    if negative and negative not in {*gold.values(), *labels.values()} and labels.keys() >= gold.keys():
        known = ", ".join(sorted(set(gold.values()))[:_LABELS_SHOWN])
        raise InputError(f"The negative label {negative!r} stands in neither file. Choose from: {known}.")
    if "" in scores:
        positives = set(gold.values()) - {negative}
        positives = positives if len(positives) == 1 else positives.intersection(_YES)
        if len(positives) != 1:
            raise InputError(f"{predicted}: it is not clear which label `score` is for. Name it `score:LABEL`.")
        scores[positives.pop()] = scores.pop("")
    return Classification(gold, labels, scores, negative, Path(predicted).name)


def _is_header(cells: Sequence[str]) -> bool:
    return {"id", "label"} <= {cell.strip().lower() for cell in cells}
