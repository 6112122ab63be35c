"""The shipped patterns for people on the 112 abstracts of the lecture's lab, by the lab's scoring.

    python benchmarks/relations_lab.py DATA

Values match in lower case, and dates by their year. Precision and recall are averaged over the people, and the score is
the mean of the five F1s. As in the lab's scorer, values are split at ", ", an empty list is one wrong answer, and the
header counts as a person (with nothing right).
"""

import csv
import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from factloom import Passage, relations
from factloom.relations.user_tables import read_demonyms
from factloom.text.parses import parse

COLUMNS = {
    "dateOfBirth": "birth date",
    "nationality": "nationality",
    "almaMater": "alma mater",
    "awards": "awards",
    "workPlaces": "workplace",
}
Answers = dict[str, dict[str, list[str]]]  # by person and column


def read_answers(path: Path) -> Answers:
    """The lists look like Python's, but their apostrophes are not escaped."""

    def values(cell: str) -> list[str]:
        return [value.strip("'\"") for value in cell.strip("[]").split(", ")]

    with path.open(encoding="utf-8", newline="") as file:
        return {row["entity"]: {name: values(row[name]) for name in COLUMNS} for row in csv.DictReader(file)}


def score(gold: Answers, given: Answers) -> dict[str, float]:
    def values(answers: Answers, person: str, column: str) -> set[str]:
        own = ", ".join(answers.get(person, {}).get(column, [])).lower().split(", ")
        return {value[:4] for value in own} if column == "dateOfBirth" else set(own)

    figures = {}
    for column in COLUMNS:
        pairs = [(values(gold, person, column), values(given, person, column)) for person in gold]
        precision = sum(len(meant & said) / len(said) for meant, said in pairs) / (len(pairs) + 1)
        recall = sum(len(meant & said) / len(meant) for meant, said in pairs) / (len(pairs) + 1)
        figures[column] = 2 * precision * recall / (precision + recall or 1)
    return {name: round(figure, 3) for name, figure in (figures | {"mean": mean(figures.values())}).items()}


def by_patterns(passages: list[Passage], least: float | None = None, demonyms: Path | None = None) -> Answers:
    found: Answers = defaultdict(lambda: defaultdict(list))
    columns = {relation: column for column, relation in COLUMNS.items()}
    for fact in relations.extract(passages, min_confidence=least, demonyms=demonyms):
        if fact.about_topic and not fact.qualifiers:
            found[fact.subject.text][columns[fact.relation.text]].append(fact.value or fact.object.text)
    return found


def naive(passages: list[Passage]) -> Answers:
    """The first year, the first country, and the recogniser's names sorted by a trigger word."""
    found = {}
    for passage, doc in zip(passages, parse([one.text for one in passages], entities=True), strict=True):
        names = [(entity.label_, entity.text.removeprefix("the ")) for entity in doc.ents]
        schools = [name for _, name in names if re.search("University|College", name)]
        found[passage.topic or ""] = {
            "dateOfBirth": re.findall(r"\b\d{4}\b", passage.text)[:1],
            "nationality": [name for label, name in names if label == "GPE"][:1],
            "almaMater": schools,
            "awards": [name for _, name in names if re.search("Prize|Award|Medal", name)],
            "workPlaces": schools,
        }
    return found


def stated(gold: Answers, passages: list[Passage], demonyms: dict[str, str]) -> Answers:
    """The gold values that their abstract holds at all, if only as a year or a demonym, and nothing else."""

    def holds(text: str, column: str, value: str) -> bool:
        forms = [value[:4]] if column == "dateOfBirth" else [value]
        forms += [demonym for demonym, place in demonyms.items() if place == value and column == "nationality"]
        return any(form.lower() in text.lower() for form in forms)

    return {
        one.topic: {
            name: [value for value in own if holds(one.text, name, value)] for name, own in gold[one.topic].items()
        }
        for one in passages
    }


def main() -> None:
    folder = Path(sys.argv[1], "lecture_lab_abstracts")
    with (folder / "input.csv").open(encoding="utf-8", newline="") as file:
        passages = [Passage(row["abstract"], topic=row["entity"]) for row in csv.DictReader(file)]
    gold = read_answers(folder / "groundtruth.csv")
    systems = {
        "naive": naive(passages),
        "one student": read_answers(folder / "student_results.csv"),
        "patterns": by_patterns(passages),
        "patterns, the lab's demonyms": by_patterns(passages, demonyms=folder / "demonyms.csv"),
        "patterns and guesses": by_patterns(passages, 0.3),
        "oracle": stated(gold, passages, read_demonyms(folder / "demonyms.csv")),
    }
    for name, answers in systems.items():
        print(name, score(gold, answers))


if __name__ == "__main__":
    main()
