"""Read training pairs from JSON Lines: a question, an answer, perhaps a topic, and the pair's facts."""

import gzip
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from factloom.errors import InputError, RowError
from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.tuples import WordTuple
from factloom.records import PARTS, Passage
from factloom.training.alignment import NotInTextError, align

LABEL_LIMIT = 6  # a label this full may have left facts out


@dataclass(frozen=True)
class LabelledPair:
    reading: Reading
    tuples: tuple[WordTuple, ...]
    complete: bool  # whether the pair is known to hold no other facts


def read_labels(path: Path, on_broken: Callable[[RowError], None]) -> Iterator[LabelledPair]:
    """The pairs of a file, gzipped or not. A row that cannot be used goes to `on_broken`."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield _labelled_pair(json.loads(line))
                except NotInTextError as error:
                    problem = f'the pair does not hold the words "{error}" in that order. Copy them as it spells them.'
                    on_broken(RowError(str(path), number, problem))
                except (json.JSONDecodeError, UnicodeDecodeError, RecursionError):
                    on_broken(RowError(str(path), number, "this is not JSON. Write one JSON object a line, in UTF-8."))
                except InputError as error:
                    on_broken(RowError(str(path), number, str(error)))
    except (OSError, EOFError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error


def _labelled_pair(record: object) -> LabelledPair:
    match record:
        case {"question": str(question), "answer": str(answer), "facts": list(facts), **rest}:
            reading = Reading.of(Passage(answer, question=question, topic=str(rest.get("topic") or "")))
            return LabelledPair(reading, tuple(_tuple(reading, fact) for fact in facts), len(facts) < LABEL_LIMIT)
    raise InputError('a row needs the texts "question" and "answer", and a list of "facts" (empty for none).')


def _tuple(reading: Reading, fact: object) -> WordTuple:
    match fact:
        case {"subject": str(subject), "relation": str(relation)} if (
            isinstance(fact, dict)
            and subject.strip()
            and relation.strip()
            and all(isinstance(fact.get(name), str | None) for name in PARTS)
            and all(fact.get(flag) in (True, False, None) for flag in ("negated", "hedged"))
        ):
            return align(reading, fact)
    raise InputError('a fact needs a "subject" and a "relation"; its parts are texts, and its flags true or false.')
