"""Turn a verb's tagged roles into a clause, on which the sentence engines' shared logic can work."""

from collections.abc import Iterator, Sequence

from factloom.extractors.srl.predications import Predication, Role
from factloom.extractors.syntax.clauses import Clause, Constituent, verb_group
from factloom.extractors.syntax.clauses import _subject as subject_of
from factloom.extractors.syntax.lexicon import AUXILIARIES, DISCOURSE_ADVERBS, PREPOSITIONS, RELATIVE_PRONOUNS, SUBJECTS
from factloom.extractors.syntax.phrases import phrase
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.stance import stance
from factloom.extractors.syntax.tree import Node, Words, in_order, top, trimmed
from factloom.text.rolesets import thematic_role

DOUBTS = {"no object": -1.0, "disputed subject": -1.5, "dangling preposition": -1.5}
_IN_RELATION = ("ARGM-MOD", "ARGM-NEG")
_LEFT_OUT = ("ARGM-DIS",)


def main_verbs(sentence: Sequence[Node]) -> dict[int, Node]:
    """The verbs that can head a clause, by the numbers of their tokens in the document."""
    return {
        word.tokens[-1].i: word
        for word in sentence
        if word.tag.startswith("VB") and word.dep not in (*AUXILIARIES, "amod", "prep")
    }


def clause_of(predication: Predication, verb: Node) -> Clause | None:
    """None where the verb has no subject, or is not asserted."""
    if (held := stance(verb)) is None:
        return None
    subject = predication.subject
    words = {token.i: word for word in verb.sentence for token in word.tokens}
    qualifiers = {*held.condition, *_according_to(verb)}
    group = {*verb_group(verb), *(words[token.i] for token in predication.predicate)}

    def words_of(role: Role) -> Words:
        return trimmed(in_order({words[token.i] for token in role.tokens} - qualifiers - group))

    first, own = words_of(subject) if subject else (), []
    tagged = {words[token.i] for role in predication.roles for token in role.tokens}
    parsed = subject_of(verb)
    if parsed and tagged.isdisjoint(parsed) and (not first or verb.having(SUBJECTS | {"expl"})):
        first = parsed  # PropBank gives "there" no role, and OIE2016 none to a pronoun
    if first and first[0].i < verb.i < first[-1].i:  # "the pool is expected to open" has one role in two pieces
        own.append(Constituent("theme", trimmed(word for word in first if word.i > verb.i)))
        first = trimmed(word for word in first if word.i < verb.i)
    others = [role for role in predication.roles if role is not subject and role.label not in _LEFT_OUT]
    for role in sorted(others, key=lambda role: (_is_late(role, verb), role.tokens[0].i)):
        found = words_of(role)
        if role.label in _IN_RELATION:
            group.update(found)
        elif not (len(found) == 1 and _is_empty(found[0], verb)) and role.tokens[0].lower_ != "which":
            own.append(Constituent(thematic_role(role.label) or role.label.lower(), found))
    if not first or (len(first) == 1 and _is_empty(first[0], verb)):
        return None
    bare = verb.tag in ("VBN", "VBG") and not any(word.dep in AUXILIARIES for word in group)
    virtual = "is" if bare and verb.first_conjunct.dep in ("acl", "advcl") else ""
    return Clause(_without_asides(first), verb, in_order(group), tuple(one for one in own if one.words), virtual)


def doubts(clause: Clause) -> dict[str, float]:
    """The signals that `DOUBTS` weighs."""
    verb = clause.verb
    parsed = subject_of(verb) if verb.having(SUBJECTS) else ()
    return {
        "no object": not clause.constituents,
        "disputed subject": bool(parsed)
        and top(parsed).first_conjunct not in {word.first_conjunct for word in clause.subject},
        "dangling preposition": any(own.words[-1].dep in PREPOSITIONS for own in clause.constituents),
    }


def proposition_of(clause: Clause, signals: dict[str, float]) -> Proposition:
    """The preposition that follows the verb joins the relation: "is made in | Portugal"."""
    relation, pieces = clause.verb_group, [Piece(*own) for own in clause.constituents]
    if pieces:
        role, (first, *rest) = pieces[0]
        if first.dep in PREPOSITIONS and first.i == relation[-1].i + 1 and trimmed(rest):
            relation, pieces[0] = (*relation, first), Piece(role, trimmed(rest))
    return Proposition(clause.subject, relation, tuple(pieces), clause.verb, clause.virtual, signals)


def _without_asides(words: Words) -> Words:
    """ "Ann Lee, our founder," is "Ann Lee"."""
    head = top(words)
    gone = set(head.subtree()).difference(phrase(head))
    return trimmed(word for word in words if word not in gone) or words


def _is_late(role: Role, verb: Node) -> bool:
    """A modifier from before the verb goes to the object's end."""
    return not role.is_core and role.tokens[0].i < verb.tokens[0].i


def _is_empty(word: Node, verb: Node) -> bool:
    relative = word.lower in RELATIVE_PRONOUNS and verb.first_conjunct.dep == "relcl" and word.i < verb.i
    return relative or word.tag in ("WRB", "WP", "WDT") or (word.lower in DISCOURSE_ADVERBS and word.pos != "ADJ")


def _according_to(verb: Node) -> Iterator[Node]:
    for child in verb.children:
        if child.lower == "according":
            yield from child.subtree()
