"""The clauses of a sentence, each with its subject, verb, constituents and type, after Quirk's grammar."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import NamedTuple

from factloom.extractors.syntax import lexicon
from factloom.extractors.syntax.denials import verb_denials
from factloom.extractors.syntax.lexicon import AUXILIARIES, RELATIVE_PRONOUNS, SUBJECTS
from factloom.extractors.syntax.phrases import is_aside, phrase, readings
from factloom.extractors.syntax.stance import is_main_clause, is_qualifier
from factloom.extractors.syntax.tree import Node, Words, in_order, top

OBJECT, INDIRECT, COMPLEMENT, ADVERBIAL = "object", "indirect object", "complement", "adverbial"
_ROLES = {
    **dict.fromkeys(["dobj", "ccomp", "xcomp"], OBJECT),
    "dative": INDIRECT,
    **dict.fromkeys(lexicon.COMPLEMENTS, COMPLEMENT),
    **dict.fromkeys(["prep", "agent", "advmod", "npadvmod", "advcl"], ADVERBIAL),
}
_MOST_READINGS = 48  # of one clause; several long lists stay whole


class Constituent(NamedTuple):
    role: str
    words: Words


@dataclass(frozen=True, slots=True)
class Clause:
    subject: Words
    verb: Node
    verb_group: Words  # with auxiliaries, particle and the adverbs among them
    constituents: tuple[Constituent, ...]
    virtual: str = ""  # "is", for a participle that has no auxiliary

    @property
    def type(self) -> str:
        """One of SV, SVA, SVC, SVO, SVOO, SVOA and SVOC, where A is an adverbial that the verb cannot do without."""
        roles = {constituent.role for constituent in self.constituents}
        if OBJECT not in roles:
            needed = ADVERBIAL in roles and self.verb.lemma in lexicon.EXTENDED_COPULAS
            return "SVC" if COMPLEMENT in roles else "SVA" if needed else "SV"
        if INDIRECT in roles or COMPLEMENT in roles:
            return "SVOO" if INDIRECT in roles else "SVOC"
        return "SVOA" if ADVERBIAL in roles and self.verb.lemma in lexicon.COMPLEX_TRANSITIVES else "SVO"


def clauses(sentence: list[Node]) -> Iterator[Clause]:
    """A clause for each verb whose subject the sentence gives, whether it is asserted or not."""
    for verb in sentence:
        if verb.is_verb and verb.dep not in (*AUXILIARIES, "amod", "prep") and (subject := subject_of(verb)):
            group = verb_group(verb)
            own = tuple(constituent for constituent in constituents(verb, group) if constituent.words != subject)
            bare = verb.tag in ("VBN", "VBG") and not any(word.dep in AUXILIARIES for word in group)
            if own or not (verb.lemma in ("be", "do", "have") or verb.tag == "MD"):  # "cats are not" leaves words out
                for part in _contrasted(own):
                    yield Clause(subject, verb, group, part, "is" if bare and _is_participial(verb) else "")


def _contrasted(own: tuple[Constituent, ...]) -> list[tuple[Constituent, ...]]:
    """Two clauses for "is sold in Spain, not in France", the second with the last phrase in place of the one before."""
    if len(own) > 1 and lexicon.NOT.intersection([(first := own[-1].words[0]).lower, first.beside(-1)]):
        return [own[:-1], (*own[:-2], own[-1])] if own[-1].role == own[-2].role else [own[:-1], own]
    return [own]


def split(clause: Clause) -> list[Clause]:
    """The clause once for each item of the lists in its subject and constituents."""
    if any(word.lemma in lexicon.COLLECTIVE_WORDS for word in (clause.verb, *clause.verb.children)):
        return [clause]
    choices = bool(verb_denials(clause.verb)) or any(
        word.lemma in ("can", "available", "no", "accept", "include")
        for words in (clause.verb_group, *(own.words for own in clause.constituents))
        for word in words
    )
    joint = any(own.role == COMPLEMENT and top(own.words).tag == "NNS" for own in clause.constituents)  # are friends
    options = [[clause.subject] if joint else readings(clause.subject, choices=choices)]
    options += [readings(constituent.words, choices=choices) for constituent in clause.constituents]
    if prod(map(len, options)) > max(_MOST_READINGS, *map(len, options)):
        return [clause]
    roles = [constituent.role for constituent in clause.constituents]
    return [
        replace(clause, subject=subject, constituents=tuple(map(Constituent, roles, rest)))
        for subject, *rest in product(*options)
    ]


def _is_participial(verb: Node) -> bool:
    return verb.first_conjunct.dep in ("acl", "advcl") and not verb.having(SUBJECTS)


def subject_of(verb: Node) -> Words:
    """The verb's own subject, the noun that its clause modifies, or the subject of the verb above it."""
    if own := verb.having(SUBJECTS):
        subject = own[-1]
        if subject.lower in RELATIVE_PRONOUNS and verb.first_conjunct.dep == "relcl":
            return _antecedent(verb)
        return () if subject.first.tag.startswith("W") else phrase(subject)
    if there := verb.child("expl"):
        return (there,)
    if verb.head is None:
        return ()
    if verb.dep == "acl" and verb.tag in ("VBN", "VBG"):
        return _antecedent(verb)
    shares = verb.dep == "conj" and (verb.tag != "VB" or verb.head.tag == "VB" or verb.is_finite)  # else an order
    if verb.head.is_verb and (shares or (verb.dep == "advcl" and verb.tag in ("VBN", "VBG"))):
        return subject_of(verb.head)
    return ()


def _antecedent(verb: Node) -> Words:
    clause = verb.first_conjunct
    if clause.head is None or clause.head.is_verb:
        return ()
    noun = clause.head
    words = phrase(noun, without=clause)
    later = [word.i for word in noun.having({"cc", "conj"})]
    return tuple(word for word in words if word.i < min([clause.i, *later]) or word is noun)


def verb_group(verb: Node) -> Words:
    """The verb with its particle, its own or shared auxiliaries, and the adverbs that stand before it among them."""
    words = [verb, *verb.having({"prt"}), *auxiliaries(verb)]
    start = min([word.i for word in verb.having(AUXILIARIES | SUBJECTS)], default=verb.i - 2)
    for adverb in verb.having({"advmod"}):
        if start < adverb.i < verb.i and adverb.tag != "WRB" and adverb.lower not in lexicon.DISCOURSE_ADVERBS:
            words += phrase(adverb)
    return in_order(words)


def auxiliaries(verb: Node) -> list[Node]:
    own = verb.having(AUXILIARIES)
    if verb.dep != "conj" or not verb.head or verb.having(SUBJECTS | {"expl"}) or verb.is_finite:
        return own
    shared = auxiliaries(verb.head)
    if own:  # "can be washed and be dried"
        return [word for word in shared if word.tag == "MD"] + own
    active = verb.child("dobj") and any(word.dep == "auxpass" for word in shared)
    return shared if verb.tag == verb.head.tag and not active else []


def constituents(verb: Node, group: Words = ()) -> list[Constituent]:
    """What the verb governs: first what follows it, then what was put before it."""
    found = []
    for child in sorted(verb.children, key=lambda child: child.i < verb.i):
        if child.dep in _ROLES and child not in group and not _stands_apart(child, verb):
            role = ADVERBIAL if child.dep == "dative" and child.child("pobj") else _ROLES[child.dep]
            found.append(Constituent(role, _resolved(phrase(child), verb)))
    if not any(role != ADVERBIAL for role, _ in found):
        found = _missing_object(verb, found) + found
    return [constituent for constituent in found if constituent.words]


def _stands_apart(child: Node, verb: Node) -> bool:
    if child.dep == "advmod":
        return child.tag == "WRB" or child.lower in lexicon.DISCOURSE_ADVERBS or is_qualifier(child)
    if child.dep == "ccomp":
        return is_main_clause(child)
    return is_qualifier(child) or (child.dep == "advcl" and (child.i < verb.i or is_aside(child)))


def _resolved(words: Words, verb: Node) -> Words:
    """With the noun in place of a relative pronoun: "in which" is "in the house"."""
    if words and verb.dep == "relcl" and words[-1].i < verb.i and words[-1].lower in RELATIVE_PRONOUNS:
        return (*words[:-1], *_antecedent(verb))
    if len(words) == 1 and words[0].dep == "prep" and verb.dep == "relcl":  # the house that he lives in
        return (*words, *_antecedent(verb))
    return words


def _missing_object(verb: Node, others: list[Constituent]) -> list[Constituent]:
    """The object that a verb shares with the next ("charges and syncs phones"), or that its clause modifies."""
    if verb.child("auxpass"):
        return []
    following = verb.child("conj")
    if following and following.i <= verb.i + 2 and not others and not following.having(SUBJECTS):
        return [own for own in constituents(following) if own.role == OBJECT or verb.lemma != "be"]
    gap = verb.dep == "relcl" and verb.first.tag[0] != "W" and verb.first.dep != "prep" and verb.first.lower != "that"
    if gap and verb.head and not any(verb.head in words for _, words in others) and verb.head.entity != "DATE":
        return [Constituent(OBJECT, _antecedent(verb))]
    return []
