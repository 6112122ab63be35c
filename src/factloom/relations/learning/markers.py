"""Candidates as a transformer's input: word pieces, with markers round the subject and the objects."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer

from factloom.batching import batched
from factloom.relations.candidates import Candidate
from factloom.training.steps import rounded

_SUBJECT_MARK, _OBJECT_MARK = "@", "#"
_LONGEST = 128  # pieces: the middle of a longer input is cut out
_MENTION_PIECES = 12
_OBJECTS_A_PASS = 6
_PIECES_A_BATCH = 640


@dataclass(frozen=True, slots=True)
class Marked:
    """One pass of the encoder. Each stretch of pieces holds its markers."""

    pieces: list[int]
    subject: tuple[int, int]
    objects: list[tuple[int, int]]
    rows: list[int]  # each object's candidate


def mark(candidates: Sequence[Candidate], tokenizer: Tokenizer, *, context: int, packed: bool) -> list[Marked]:
    """`context` pieces are kept outside the mentions. A `packed` pass marks all the objects of one subject."""
    groups: dict[object, list[list[int]]] = defaultdict(list)
    for row, one in enumerate(candidates):
        passes = groups[(id(one.passage), one.start, one.subject) if packed else row]
        roomy = (own for own in passes if len(own) < _OBJECTS_A_PASS)
        apart = (own for own in roomy if not any(_clash(one, candidates[other]) for other in own))
        if (found := next(apart, None)) is None:
            passes.append(found := [])
        found.append(row)
    return [_marked(candidates, rows, tokenizer, context) for passes in groups.values() for rows in passes]


def _clash(one: Candidate, other: Candidate) -> bool:
    return one.object.overlaps(other.object.start, other.object.end)


def _marked(candidates: Sequence[Candidate], rows: list[int], tokenizer: Tokenizer, context: int) -> Marked:
    def pieces_of(text: str) -> list[int]:
        words = " ".join(text.encode(errors="replace").decode().split())
        return list(tokenizer.encode(f" {words}", add_special_tokens=False).ids) if words else []

    first = candidates[rows[0]]
    text, mentions = first.passage.text, [first.subject, *(candidates[row].object for row in rows)]
    order = sorted(range(len(mentions)), key=lambda at: mentions[at].start)
    ends = [first.start, *(mentions[at].end for at in order)]
    starts = [*(mentions[at].start for at in order), first.end]
    before, *gaps, after = (pieces_of(text[end:start]) for end, start in zip(ends, starts, strict=True))
    half = max((_LONGEST - 2 * context) // (2 * len(gaps)), 4) if sum(map(len, gaps)) > _LONGEST - 2 * context else 0
    gaps = [gap[:half] + gap[-half:] if half and len(gap) > 2 * half else gap for gap in gaps]
    opening, closing = tokenizer.encode("").ids
    pieces, stretches = [opening, *before[-context:]], {}
    for at, gap in zip(order, [*gaps, after[:context]], strict=True):
        marker = pieces_of(_OBJECT_MARK if at else _SUBJECT_MARK)
        own = marker + pieces_of(text[mentions[at].start : mentions[at].end])[:_MENTION_PIECES] + marker
        stretches[at] = (len(pieces), len(pieces) + len(own))
        pieces += own + gap
    return Marked([*pieces, closing], stretches[0], [stretches[at] for at in range(1, len(mentions))], rows)


def padded_length(marked: Marked) -> int:
    """A few lengths, so that shapes repeat: the CPU's bf16 kernels are compiled for each."""
    step = 4 if len(marked.pieces) <= 40 else 8 if len(marked.pieces) <= 80 else 32
    return rounded(len(marked.pieces), step)


def batches(passes: Sequence[Marked], shuffler: random.Random | None = None) -> list[list[Marked]]:
    by_length = defaultdict(list)
    for one in shuffler.sample(passes, len(passes)) if shuffler else passes:
        by_length[padded_length(one)].append(one)
    found: list[list[Marked]] = []
    for length, own in sorted(by_length.items()):
        found += batched(own, max(_PIECES_A_BATCH // length, 1))
    return shuffler.sample(found, len(found)) if shuffler else found
