"""State a tagged clause as propositions, and say what casts doubt on it."""

from collections.abc import Iterator
from dataclasses import replace

from factloom.extractors.syntax.clauses import Clause, split, subject_of
from factloom.extractors.syntax.denials import denials
from factloom.extractors.syntax.lexicon import NOT, PREPOSITIONS, SUBJECTS
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.signals import clause_signals
from factloom.extractors.syntax.tree import top, trimmed

DOUBTS = {"no object": -1.0, "disputed subject": -1.5, "stray role": -1.5, "dangling preposition": -1.5}


def doubts(clause: Clause) -> dict[str, float]:
    """The signals that `DOUBTS` weighs."""
    verb = clause.verb
    parsed = subject_of(verb) if verb.having(SUBJECTS) else ()
    agreed = not parsed or top(parsed).first_conjunct in {word.first_conjunct for word in clause.subject}
    near = {*verb.subtree(), verb.head}
    shape = clause_signals(clause)
    return {
        **{name: shape[name] for name in ("no object", "dangling preposition")},
        "stray role": verb.dep == "relcl" and any(near.isdisjoint(own.words) for own in clause.constituents),
        "disputed subject": not agreed,
    }


def propositions_of(clause: Clause, signals: dict[str, float], *, split_lists: bool = False) -> Iterator[Proposition]:
    """One proposition, or one for each item of the clause's lists. A subject with "nor" is always split."""
    for own in _split(clause) if split_lists or any(word.lower == "nor" for word in clause.subject) else [clause]:
        proposition = _proposition(own, signals)
        # Where tags and parse disagree on what a "not" denies, it can be neither a flag nor a word.
        if denials(proposition) or all(word.lower not in NOT for word in proposition.relation):
            yield proposition


def _split(clause: Clause) -> Iterator[Clause]:
    """A list of adverbial clauses stays whole: its items share their subject and conjunction."""
    whole = {at: own for at, own in enumerate(clause.constituents) if top(own.words).dep == "advcl"}
    rest = tuple(own for at, own in enumerate(clause.constituents) if at not in whole)
    for one in split(replace(clause, constituents=rest)):
        constituents = list(one.constituents)
        for at, own in whole.items():
            constituents.insert(at, own)
        yield replace(one, constituents=tuple(constituents))


def _proposition(clause: Clause, signals: dict[str, float]) -> Proposition:
    """The preposition that follows the verb joins the relation: "is made in | Portugal"."""
    relation, pieces = clause.verb_group, [Piece(*own) for own in clause.constituents]
    if pieces:
        role, (first, *rest) = pieces[0]
        if first.dep in PREPOSITIONS and first.i == relation[-1].i + 1 and trimmed(rest):
            relation, pieces[0] = (*relation, first), Piece(role, trimmed(rest))
    return Proposition(clause.subject, relation, tuple(pieces), clause.verb, clause.virtual, signals)
