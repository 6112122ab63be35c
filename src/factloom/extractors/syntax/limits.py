"""Put back the words that a method passed over, where its proposition would be false without them."""

from dataclasses import replace

from factloom.extractors.syntax.clauses import Clause, auxiliaries, constituents
from factloom.extractors.syntax.denials import denials
from factloom.extractors.syntax.lexicon import EXCEPTING, LIMITING_ADVERBS, NEAR_DENIALS, PREPOSITIONS
from factloom.extractors.syntax.phrases import is_aside, phrase
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.tree import Node, Words, in_order, top

_NARROWING = PREPOSITIONS | {"ccomp", "xcomp", "acl", "relcl", "appos", "npadvmod", "nummod"}


def is_indivisible(clause: Clause) -> bool:
    """Whether the clause would be false without an adverbial, as a denial may be."""
    phrases = [words for _, words in clause.constituents]
    whole = Proposition(clause.subject, clause.verb_group, tuple(Piece("", words) for words in phrases), clause.verb)
    return denials(whole) != set() or any(words[0].lower in LIMITING_ADVERBS | EXCEPTING for words in phrases)


def with_limits(proposition: Proposition) -> Proposition:
    """With any "would" or "hardly" by its verb."""
    verb, relation = proposition.predicate, proposition.relation
    near = [*auxiliaries(verb), *verb.having({"advmod"})] if verb in relation else []
    lost = [word for word in near if (word.tag == "MD" or word.lower in NEAR_DENIALS) and word not in proposition.words]
    if not lost:
        return proposition
    after = relation.index(verb) + 1
    return replace(proposition, relation=(*in_order([*lost, *relation[:after]]), *relation[after:]))


def narrowed(proposition: Proposition, *, denied: bool) -> Proposition:
    """With its exceptions; a denial with all that narrows it, as "not open on Mondays" does not give "not open"."""
    verb, said = proposition.predicate, set(proposition.words)
    if not verb.is_verb:
        return proposition

    def is_lost(words: Words) -> bool:
        return bool(words) and said.isdisjoint(words) and verb not in words

    def modifiers(words: Words) -> list[Words]:
        later = (child for word in words for child in word.having(_NARROWING) if child.i > word.i)
        own = (child for child in later if not is_aside(child) and (denied or _excludes(child)))
        return list(filter(is_lost, map(phrase, own)))

    subject = (*proposition.subject, *(word for words in modifiers(proposition.subject) for word in words))
    added = [Piece("modifier", words) for words in modifiers(proposition.object)]
    for role, words in constituents(verb):
        if is_lost(words) and (denied or top(words).lower in EXCEPTING):
            added.append(Piece(role, words))
    return replace(proposition, subject=subject, pieces=(*proposition.pieces, *added))


def _excludes(modifier: Node) -> bool:
    """As in "all cards except Amex", or "guests with no booking"."""
    return modifier.dep == "prep" and (modifier.lower in EXCEPTING | {"without"} or modifier.beside(1) == "no")
