"""One HTML page with the tables, curves and errors. It loads nothing and runs no script."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from factloom.evaluation.mistakes import LONG_PASSAGE, Mistake
from factloom.evaluation.qa_matching import content_words
from factloom.evaluation.report.plots import Line, Plot, line
from factloom.evaluation.tables import FactTables, LabelTables, Row, shown
from factloom.readers.files import PathName
from factloom.text.words import split_words
from factloom.writing import replacing

_CONTEXT = 1_500  # characters of a passage shown beside an error
_MATRIX_LABELS = 30  # a larger confusion matrix cannot be read
_NAMES = {"f1": "F1", "auc": "AUC", "p": "p"}
_WORDS = ("system", "group", "against", "made_by", "label", "gold")  # columns that are not numbers


class Table(NamedTuple):
    columns: dict[str, str]  # each key's heading
    rows: list[dict[str, str]]


class Section(NamedTuple):
    title: str
    note: str
    table: Table | None = None
    plot: Plot | None = None


def write_report(tables: FactTables | LabelTables, out: PathName) -> None:
    about: dict[str, Any]
    if isinstance(tables, FactTables):
        benchmark = tables.benchmark
        gold = sum(len(item.gold) for item in benchmark.items)
        summary = f"{len(benchmark.items):,} passages with {gold:,} gold facts, from {Path(benchmark.source).name}. "
        about = {
            "title": benchmark.title,
            "summary": f"{summary}Match: {benchmark.match}. Seed: {tables.seed}.",
            "sections": list(_fact_sections(tables)),
            "samples": list(zip((result.system for result in tables.results), tables.samples(), strict=True)),
        }
    else:
        summary = f"A population of {len(tables.results[0].gold):,}."
        about = {"title": "Labels", "summary": summary, "sections": list(_label_sections(tables)), "samples": []}
    pages = Environment(loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined)
    page = pages.get_template("report.html").render(**about, words=_WORDS, marked=_marked)
    with replacing(Path(out)) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")


def _fact_sections(tables: FactTables) -> Iterator[Section]:
    benchmark, rows = tables.benchmark, list(replace(tables, intervals=True).scores())
    at = "at the threshold with the best F1 on these same passages" if benchmark.ranked else "of all the facts given"
    note = f"The figures are those {at}. In brackets: the 95% interval from resampling passages."
    yield Section("Scores", note, _table(_without(rows, "default_", "best_")))
    for prefix, title, note in (
        ("default_", "At the set threshold", "What users get: the engine's own threshold, or the one named."),
        ("best_", "At the best threshold", "Chosen on these same passages, so a little too good."),
    ):
        own = [{"system": row["system"], **_only(row, prefix)} for row in rows]
        if own := [row for row in own if len(row) > 1]:
            yield Section(title, note, _table(own))
    if not tables.results:
        return
    if benchmark.has_curve:
        lines = (
            line(result.system, result.curve().recall, result.curve().precision, (result.recall, result.precision))
            for result in tables.results
        )
        note = "Each system as its threshold falls. The dot is the row of the first table."
        yield Section("Precision and recall", note, plot=Plot("recall", "precision", list(lines)))
    if len(tables.results) > 1:
        note = "The chance of so large a difference in F1 if each passage's two outputs changed sides at random."
        yield Section("Paired test", note, _table(tables.compare()))
    note = "Micro pools the counts. Macro gives each group, or else each passage, the same weight."
    yield Section("Averages", note, _table(replace(tables, yardsticks=()).groups()))
    note = (
        "One tuple a passage, the surest. Pooled recall is a system's share of the right tuples that any gave, and "
        f"relative coverage the share that it alone gave. The upper bound takes the best of its {tables.k} surest."
    )
    yield Section("The surest tuple", note, _table(_without(tables.pooled(), "k")))
    note = (
        f"Shares of a random sample; an error may be of several kinds. Long: over {LONG_PASSAGE} words. Shared word: "
        "one in both question and answer. Polarity: a close fact with the opposite sign. Boundary: with the same."
    )
    yield Section("Errors by kind", note, _table(tables.errors()))


def _label_sections(tables: LabelTables) -> Iterator[Section]:
    yield Section("Scores", "Micro averages, then macro. Kappa is agreement beyond chance.", _table(tables.scores()))
    rows = list(tables.labels())
    yield Section("By label", "Each label against all the others.", _table(rows))
    lines: list[Line] = []
    for result in tables.results:
        for label in (row["label"] for row in rows if row["system"] == result.system and row["auc"] is not None):
            roc = result.roc(label)
            lines.append(line(f"{result.system}: {label}", [0, *roc.false_positive_rate], [0, *roc.recall]))
    if lines:
        plot = Plot("false-positive rate", "recall", lines, diagonal=True)
        yield Section("ROC", "Chance lies on the diagonal.", plot=plot)
    for result in tables.results:
        if len(labels := result.labels) <= _MATRIX_LABELS:
            columns = {"gold": "gold"} | {f"as {label}": label for label in labels}
            cells = [{"gold": gold} | {f"as {own}": str(result.matrix[gold, own]) for own in labels} for gold in labels]
            yield Section(f"Confusion: {result.system}", "Columns are the predicted labels.", Table(columns, cells))


def _table(rows: Iterable[Row]) -> Table:
    cells = list(map(shown, rows))
    keys = dict.fromkeys(key for row in cells for key, cell in row.items() if cell)
    return Table({key: " ".join(_NAMES.get(word, word) for word in key.split("_")) for key in keys}, cells)


def _without(rows: Iterable[Row], *prefixes: str) -> list[Row]:
    return [{key: value for key, value in row.items() if not key.startswith(prefixes)} for row in rows]


def _only(row: Row, prefix: str) -> Row:
    return {key.removeprefix(prefix): value for key, value in row.items() if key.startswith(prefix)}


def _marked(text: str, mistake: Mistake) -> Iterator[tuple[str, bool]]:
    """The text in stretches, true for a content word of the fact."""
    wanted, done = content_words(mistake.fact), 0
    text = text if len(text) <= _CONTEXT else f"{text[:_CONTEXT]}…"
    for word in split_words(text):
        if content_words(word.text) & wanted:
            yield from ((text[done : word.start], False), (word.text, True))
            done = word.end
    yield text[done:], False
