"""The condition on which a pair asserts a tuple, by rule: "Yes, if you buy the bracket" is no plain yes."""

from collections.abc import Iterator, Sequence

from factloom.extractors.neuron.polarity import IGNORANCE, opening, pleads_ignorance, said
from factloom.extractors.tagger.reading import Reading

_MARKS = [mark.split() for mark in ("only if", "if", "unless", "as long as", "so long as", "provided that")]
_ASKING = IGNORANCE | {"see", "check", "ask", "wonder", "wondering", "as", "even"}  # their "if" restricts nothing
_TURNS = frozenset({"but", "however", "although", "though", "so", ";"})
_ENDS = _TURNS | frozenset(",.!?()") | {"then"}
_LONGEST = 20  # words of a condition, and between it and the tuple


def condition(reading: Reading, parts: Sequence[Sequence[int]]) -> Sequence[int] | None:
    """Its positions, often none. `None` where nothing asserts the tuple: it is the condition, or only asked."""
    stated = said(reading, parts)
    if not stated and pleads_ignorance(reading, opening(reading)):
        return None
    anchor, used = max(stated or opening(reading)), {at for part in parts for at in part}
    for clause in _clauses(reading, anchor):
        if parts[1][-1] in clause and anchor in clause:
            return None
        between = reading.lower[min(anchor + 1, clause.stop) : max(anchor, clause.start)]
        narrowing = reading.lower[clause.start] == "only"  # "yes, but only if"
        if used.isdisjoint(clause) and (narrowing or _TURNS.isdisjoint(between)):
            return clause
    return ()


def _clauses(reading: Reading, anchor: int) -> Iterator[range]:
    """The conditional clauses of the anchor's sentence."""
    lower, sentences = reading.lower, reading.sentences
    near = range(max(anchor - 2 * _LONGEST, reading.answer_start), min(anchor + _LONGEST, len(lower)))
    for start in near:
        mark = next((mark for mark in _MARKS if lower[start : start + len(mark)] == mark), None)
        if mark and sentences[start] == sentences[anchor] and lower[start - 1] not in _ASKING:
            stop = first = start + len(mark)
            while stop < min(first + _LONGEST, len(lower)) and sentences[stop] == sentences[start]:
                if lower[stop] in _ENDS:
                    break
                stop += 1
            if stop > first:
                yield range(start, stop)
