"""Mend the edges of tagged roles. A tagger may stop inside a name, and OIE2016's arguments lack their prepositions."""

from dataclasses import replace

from factloom.extractors.srl.inputs import Tree
from factloom.extractors.srl.labeller import PREDICATE, Frame
from factloom.extractors.syntax.lexicon import PREPOSITIONS

_IN_NOUN = frozenset({"compound", "amod", "nmod", "nummod", "quantmod", "det", "poss"})
_LEADING = _IN_NOUN | {"mark", "aux"}


def widened(frame: Frame, tree: Tree) -> Frame:
    """The frame with each role grown over the rest of its noun, and over its preposition, conjunction or "to"."""
    taken = {at for own in frame.stretches for at in range(own.start, own.end)}
    stretches = []
    for own in frame.stretches:
        label, start, end, _ = own
        if label != PREDICATE:
            while (head := tree.heads[end - 1]) >= end and tree.dependencies[end - 1] in _IN_NOUN:
                if not taken.isdisjoint(range(end, head + 1)):
                    break
                end = head + 1
            if end not in taken and tree.dependencies[end : end + 1] == ["nummod"] and start <= tree.heads[end] < end:
                end += 1  # room 12
            while start and start - 1 not in taken and _leads(tree, start - 1, range(start, end), frame.predicate):
                start -= 1
            taken.update(range(start, end))
        stretches.append(own._replace(start=start, end=end))
    return replace(frame, stretches=stretches)


def _leads(tree: Tree, word: int, words: range, predicate: int) -> bool:
    if tree.dependencies[word] in _LEADING:
        return tree.heads[word] in words
    governed = word > predicate or tree.heads[word] == predicate  # not so in "for guests who smoke"
    return governed and tree.dependencies[word] in PREPOSITIONS and any(tree.heads[at] == word for at in words)
