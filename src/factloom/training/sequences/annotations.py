"""Read annotated sentences: PropBank frames as JSON Lines, and Open IE tuples in OIE2016's columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path

from factloom.extractors.bio import Stretch
from factloom.extractors.srl.inputs import Tree
from factloom.extractors.srl.labeller import PREDICATE, Frame
from factloom.readers.data_files import json_rows, reading
from factloom.readers.source import Source, Unreadable
from factloom.text.parses import load_parser

_COLUMNS = ("word", "head_pred_id", "label")
_RELATION = "P"


@dataclass(frozen=True)
class Sentence:
    words: tuple[str, ...]
    frames: Sequence[Frame]


def parsed(sentences: Sequence[Sentence]) -> list[Tree]:
    """The parser's trees over the annotators' words. Gold trees would teach a network to trust its input too much."""
    parser = load_parser()
    from spacy.tokens import Doc

    docs = (
        Doc(parser.vocab, list(own.words), sent_starts=[at == 0 for at in range(len(own.words))]) for own in sentences
    )
    return [Tree.of(list(doc)) for doc in parser.pipe(docs, disable=["ner"], batch_size=64)]


def read_frames(path: Path) -> Iterator[Sentence]:
    """Each line has `tokens` and `frames`; a frame has `predicate`, `roleset` and `args` of [label, start, end]."""
    with reading(path) as source:
        for number, record in json_rows(source):
            with source.at_row(number):
                match record:
                    case {"tokens": [*words], "frames": [*frames]} if words and all(map(_is_word, words)):
                        yield Sentence(tuple(words), [_frame(frame, len(words)) for frame in frames])
                    case _:
                        raise Unreadable('it needs "tokens", a list of words, and a list of "frames" (empty for none).')


def _is_word(word: object) -> bool:
    return isinstance(word, str) and bool(word.strip()) and not any("\ud800" <= sign <= "\udfff" for sign in word)


def _frame(record: object, length: int) -> Frame:
    match record:
        case {"predicate": int(at), "roleset": str(roleset), "args": [*roles]} if 0 <= at < length:
            stretches = [_stretch(role, length) for role in roles]
            if all(own.label != PREDICATE for own in stretches):
                stretches.append(Stretch(PREDICATE, at, at + 1))
            return Frame(at, roleset, stretches)
    raise Unreadable('a frame needs "predicate" (the number of a token, from 0), "roleset" and a list of "args".')


def _stretch(role: object, length: int) -> Stretch:
    match role:
        case [str(label), int(start), int(end)] if 0 <= start < end <= length:
            return Stretch(label, start, end)
    raise Unreadable(f"{role!r:.40} is no role. Write [label, start, end], with 0 <= start < end <= {length}.")


def read_tuples(path: Path) -> Iterator[Sentence]:
    """Under a header, one word a line; an empty line ends a tuple. A sentence's tuples follow each other."""
    with reading(path) as source:
        for words, own in groupby(_tuples(source), key=lambda pair: pair[0]):
            yield Sentence(words, [frame for _, frame in own])


def _tuples(source: Source) -> Iterator[tuple[tuple[str, ...], Frame]]:
    rows = ((number, [cell.strip() for cell in line.split("\t")]) for number, line in enumerate(source.lines(), 1))
    number, header = next(((number, [cell.lower() for cell in row]) for number, row in rows if any(row)), (1, []))
    if not set(_COLUMNS) <= set(header):
        raise source.refusal(f"the header must name the columns {', '.join(_COLUMNS)}, with tabs between.", number)
    block: list[list[str]] = []
    for number, row in chain(rows, [(0, [])]):
        if any(row):
            if len(row) < len(header):
                raise source.refusal(f"it has {len(row)} cells, and the header {len(header)}. Fill them all.", number)
            block.append([row[header.index(name)] for name in _COLUMNS])
            last = number
        elif block:
            with source.at_row(last - len(block) + 1):
                yield _tuple(block)
            block = []


def _tuple(block: list[list[str]]) -> tuple[tuple[str, ...], Frame]:
    words, heads, tags = zip(*block, strict=True)
    if not all(map(_is_word, words)):
        raise Unreadable("the tuple that begins here has an empty or damaged word. Give each line its word.")
    if not heads[0].isdecimal() or len(heads[0]) > 9 or int(heads[0]) >= len(words):
        raise Unreadable("head_pred_id must be the number of one of the tuple's words, from 0.")
    stretches: list[Stretch] = []
    for at, tag in enumerate(tags):
        label, _, place = tag.upper().rpartition("-")
        label = PREDICATE if label == _RELATION else re.sub(r"^A(?=[0-9]$)", "ARG", label)
        if place == "I" and stretches and (stretches[-1].label, stretches[-1].end) == (label, at):
            stretches[-1] = stretches[-1]._replace(end=at + 1)
        elif label and place in ("B", "I"):
            stretches.append(Stretch(label, at, at + 1))
        elif tag.upper() != "O":
            raise Unreadable(f"the tuple that begins here has the label {tag!r:.40}. Use O, P-B, P-I, A0-B, A0-I, ...")
    if all(own.label != PREDICATE for own in stretches):
        raise Unreadable("the tuple that begins here has no relation. Label it P-B.")
    return words, Frame(int(heads[0]), "", stretches)
