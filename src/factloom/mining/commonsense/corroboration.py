"""How plausible a tuple is: a classifier over its form and over how its words meet in the user's corpora.

Quasimodo draws its signals from named services and uses naive Bayes. Here any text serves, and the model is logistic.
"""

import json
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Self

from factloom.errors import InputError, needs_extra
from factloom.extractors.logistic import confidence
from factloom.mining.commonsense.normalising import Normal
from factloom.readers.files import PathName, opened, read
from factloom.readers.options import ReadOptions, Tally
from factloom.readers.source import ErrorHandler
from factloom.readers.tables.delimited import table_rows
from factloom.text.content import GRAMMAR_WORDS
from factloom.text.stems import WORD, stem, stems
from factloom.training.logistic import named_weights

WEIGHTS = Path(__file__).with_name("weights.json")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])|\n")
_FREEDOM = 0.15  # the inverse of the penalty on large weights
_LEAST_LABELS = 10  # of each class
_TRUTHS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_LABELS = "Give five columns: subject, predicate, object, negated (0 or 1) and label (0 or 1)."

Signals = dict[str, float]


class Corpus:
    """The sentences, captions or lists of tags in which each word that matters stands."""

    def __init__(self, texts: Iterable[str], wanted: Collection[str]) -> None:
        self.size = 0
        self._places: defaultdict[str, set[int]] = defaultdict(set)
        for text in texts:
            for sentence in _SENTENCE_END.split(text):
                self.size += 1
                for own in map(stem, WORD.findall(sentence.lower())):
                    if own in wanted:
                        self._places[own].add(self.size)
        self.count = lru_cache(maxsize=1 << 17)(self._count)

    def _count(self, words: frozenset[str]) -> int:
        if not words or any(word not in self._places for word in words):
            return 0
        rarest, *others = sorted((self._places[word] for word in words), key=len)
        return len(rarest.intersection(*others) if others else rarest)


def read_corpora(
    paths: Iterable[PathName], tuples: Iterable[Normal], on_error: ErrorHandler | None = None
) -> list[Corpus]:
    """Each file or folder is one corpus. A line of a text file is a sentence, a caption or one picture's tags."""
    if not (names := list(paths)):
        return []
    wanted = {own for one in tuples for part in (one.subject, one.said, one.object) for own in stems(part)}
    passages = (read(name, on_error=on_error, lines=".txt" in Path(name).suffixes) for name in names)
    return [Corpus((text for one in own for text in one.fields.values()), wanted) for own in passages]


def signals(one: Normal, corpora: Sequence[Corpus], *, each: bool = False) -> Signals:
    """With `each`, every corpus has signals of its own too, which only a model trained on those corpora can use."""
    found = _form(one)
    subject, value = stems(one.subject), stems(one.object) or stems(one.said)
    sought = subject, value, subject | value, subject | value | stems(one.said)
    counts = [[*map(corpus.count, sought), corpus.size] for corpus in corpora]
    if counts:
        found |= _meetings(*map(sum, zip(*counts, strict=True)), denied=one.negated, new=not value <= subject)
    for number, own in enumerate(counts if each and len(counts) > 1 else ()):
        met = _meetings(*own, denied=one.negated, new=not value <= subject)
        found |= {f"{name} in corpus {number}": strength for name, strength in met.items()}
    return found


def _meetings(subject: int, value: int, both: int, whole: int, size: int, *, denied: bool, new: bool) -> Signals:
    found = {"subject is used": math.log1p(1e5 * subject / (size or 1)) / 5, "object is unknown": float(not value)}
    if subject and both and new:
        sign = "a denial's " * denied
        found[f"{sign}words meet"] = 1
        found[f"{sign}meetings"] = math.log1p(both) / 3
        found[f"{sign}association"] = math.log(both * size / (subject * value)) / 3
        found[f"{sign}meetings with the predicate"] = math.log1p(whole) / 3
    return found


def _form(one: Normal) -> Signals:
    verbs, words = one.predicate.split() or [""], one.object.split() or [""]
    kind = one.predicate if len(verbs) == 1 and (verbs[0] in GRAMMAR_WORDS or "_" in verbs[0]) else "verb"
    return {
        "negated": one.negated,
        "words of the subject": one.subject.count(" "),
        f"predicate of {min(len(verbs), 4)} words": 1,
        f"object of {min(len(words), 4)} words": 1,
        f"predicate begins {verbs[0]}": 1,
        f"predicate ends {verbs[-1]}": 1,
        f"{kind}, object ends -{words[-1][-2:]}": 1,
        f"object ends -{words[-1][-3:]}": 1,
        f"object begins {words[0]}": 1,
        f"object ends {words[-1]}": 1,
        "object repeats the subject": not stems(one.subject).isdisjoint(stems(one.object)),
        "object has no content": not stems(one.object),
    }


@dataclass(frozen=True)
class Classifier:
    weights: Mapping[str, float]

    @classmethod
    def shipped(cls, *, with_corpora: bool, semantic: bool) -> Self:
        return cls(_shipped()[model_name(with_corpora, semantic)])

    @classmethod
    def trained(cls, examples: Sequence[Signals], labels: Sequence[bool]) -> Self:
        with needs_extra("analysis", "Training on labelled triples"):
            from sklearn.feature_extraction import DictVectorizer
        if min(sum(labels), len(labels) - sum(labels)) < _LEAST_LABELS:
            raise InputError(f"Training needs at least {_LEAST_LABELS} true and {_LEAST_LABELS} false triples.")
        table = DictVectorizer()
        return cls.fitted(table.fit_transform(examples), table.feature_names_, labels)

    @classmethod
    def fitted(cls, rows: Any, names: Sequence[str], labels: Sequence[bool]) -> Self:
        """From a sparse matrix of signals."""
        from sklearn.linear_model import LogisticRegression

        used = ((rows != 0).sum(axis=0).A1 > 2).nonzero()[0]  # a word that was seen once or twice teaches nothing
        fitted = LogisticRegression(C=_FREEDOM, max_iter=1000).fit(rows[:, used], labels)
        return cls(named_weights(fitted, (names[at] for at in used)))

    def plausibility(self, found: Signals) -> float:
        return confidence(self.weights, found)


def model_name(with_corpora: bool, semantic: bool) -> str:
    return "form" + ", corpora" * with_corpora + ", semantic" * semantic


@cache
def _shipped() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def read_labels(path: PathName, on_error: ErrorHandler | None = None) -> Iterator[tuple[Normal, bool]]:
    """A table in Quasimodo's form, with or without a header."""
    with opened(str(path), ReadOptions(), Tally(), on_error) as (source, _):
        for number, cells in table_rows(source):
            row = [] if isinstance(cells, Exception) else [cell.strip().lower() for cell in cells]
            if len(row) >= 5 and row[3] in (*_TRUTHS, "") and row[4] in _TRUTHS:
                yield Normal(row[0], row[1], row[2], _TRUTHS.get(row[3], False)), _TRUTHS[row[4]]
            elif isinstance(cells, Exception) or (any(row) and row[0] != "subject"):
                source.broken(number, cells if isinstance(cells, Exception) else f"it is no labelled triple. {_LABELS}")
