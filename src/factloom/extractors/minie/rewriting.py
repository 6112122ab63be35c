"""Turn a clause into triples whose object is one phrase: (Bell, sold lamps to, Ford)."""

from collections.abc import Iterator
from dataclasses import replace

from factloom.extractors.syntax.clauses import ADVERBIAL, Clause, constituents, split, verb_group
from factloom.extractors.syntax.denials import verb_denials
from factloom.extractors.syntax.lexicon import NOT, PREPOSITIONAL_OBJECTS, PREPOSITIONS, SUBJECTS
from factloom.extractors.syntax.limits import is_indivisible
from factloom.extractors.syntax.phrases import without_clauses
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.signals import clause_signals
from factloom.extractors.syntax.tree import Node, Words, top, trimmed

_LONG = 8  # words


def rewritten(clause: Clause) -> Iterator[Proposition]:
    """The clause's core, the core with each optional adverbial, and the same with a phrase inside the object."""
    for own in split(_unfolded(clause)):
        core = [words for role, words in own.constituents if role != ADVERBIAL]
        optional = [words for role, words in own.constituents if role == ADVERBIAL]
        if is_indivisible(own):
            yield _triple(own, [words for _, words in own.constituents])
            continue
        if own.type.endswith("A"):
            core.append(optional.pop(0))
        if core or not optional:
            yield from _triples(own, [], core)
        for adverbial in optional:
            yield from _triples(own, core, [adverbial])


def _unfolded(clause: Clause) -> Clause:
    """With a chain of verbs as one: "agreed to sell" takes the constituents of "sell"."""
    last = clause.verb
    while (inner := last.child("xcomp")) and inner.is_verb and not inner.having(SUBJECTS | {"conj"}):
        others = [own for own in clause.constituents if inner not in own.words]
        if any(inner.i > own.words[0].i > last.i for own in others) or verb_denials(inner):
            break
        group = verb_group(inner)
        clause = replace(
            clause, verb_group=(*clause.verb_group, *group), constituents=(*constituents(inner, group), *others)
        )
        last = inner
    return clause


def _triples(clause: Clause, before: list[Words], phrases: list[Words]) -> Iterator[Proposition]:
    before = [without_clauses(words) for words in before]
    yield _triple(clause, [*before, *phrases])
    if phrases:
        *first, last = phrases
        for preposition in _inner_prepositions(last):
            inner = set(preposition.subtree())
            halves = trimmed(word for word in last if word.i < preposition.i), tuple(filter(inner.__contains__, last))
            yield _triple(clause, [*before, *first, *halves], inner=True)


def _inner_prepositions(words: Words) -> list[Node]:
    """Those that hang from the phrase's noun or adjective, and are no part of a name."""
    head = top(words)
    if head.dep in PREPOSITIONS:
        head = head.child("pobj") or head
    if head.is_verb or head.pos in ("NUM", "PRON", "DET") or head.child("conj") in words:
        return []
    return [word for word in head.having(PREPOSITIONS) if word in words and word.i > head.i and not word.entity]


def _triple(clause: Clause, phrases: list[Words], *, inner: bool = False) -> Proposition:
    relation = [*clause.verb_group, *(word for words in phrases[:-1] for word in words)]
    last = phrases[-1] if phrases else ()
    while len(last) > 1 and _leads(last):
        relation.append(last[0])
        last = last[1:]
    last = trimmed(last)
    signals = {**clause_signals(clause), "inner phrase": inner, "long object": len(last) > _LONG}
    pieces = (Piece("object", last),) if last else ()
    return Proposition(clause.subject, tuple(relation), pieces, clause.verb, clause.virtual, signals)


def _leads(words: Words) -> bool:
    """Whether the first word is a preposition that governs the rest, or a "not" before one."""
    first = words[words[0].lower in NOT]
    governs = first.tag in ("IN", "TO") and first.having(PREPOSITIONAL_OBJECTS | PREPOSITIONS)
    return bool(governs) and first.child("conj") not in words
