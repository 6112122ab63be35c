"""Whether a sentence asserts a predicate, and with what hedge, condition and attribution.

The answer comes from the path between the predicate and the root. A clause in a place that no rule here knows is
taken as not asserted: a missing fact does less harm than a wrong one.
"""

from dataclasses import dataclass, replace
from itertools import takewhile

from factloom.extractors.syntax import lexicon
from factloom.extractors.syntax.denials import verb_denials
from factloom.extractors.syntax.lexicon import AUXILIARIES, SUBJECTS
from factloom.extractors.syntax.phrases import coordinator, is_aside, phrase
from factloom.extractors.syntax.tree import Node, Words

_TAKING_CLAUSES = lexicon.REPORTING_VERBS | lexicon.UNCOMMITTED_VERBS


@dataclass(frozen=True, slots=True)
class Stance:
    hedged: bool = False
    condition: Words = ()
    attribution: Words = ()
    denied: bool = False  # from above: "I don't think that it floats"


def stance(predicate: Node) -> Stance | None:
    """None where the predicate is only supposed, wished for, asked about or denied as a report."""
    if not predicate.is_verb and predicate.dep not in ("ROOT", "ccomp", "advcl", "relcl", "conj"):
        return _of_modifier(predicate)
    if (outer := _from_above(predicate)) is None:
        return None
    conditions = [word for child in predicate.children if is_condition(child) for word in phrase(child)]
    return Stance(
        outer.hedged or _is_hedged(predicate),
        (*outer.condition, *conditions),
        _source(predicate) or outer.attribution,
        outer.denied,
    )


def is_qualifier(word: Node) -> bool:
    """Whether the branch goes to a fact's condition or attribution, and so not to its object."""
    return is_condition(word) or word.lower == "according"


def is_main_clause(verb: Node) -> bool:
    """Whether a complement is really the first of two main clauses, which the parser labels alike."""
    head = verb.head
    if head is None or verb.i > head.i or "that" in _marks(verb):
        return False
    parted = any(word.lower == ";" for word in verb.sentence[verb.i : head.i])
    return parted or head.having({"ccomp"})[-1] is not verb or head.lemma not in _TAKING_CLAUSES


def is_condition(word: Node) -> bool:
    if word.dep not in ("advcl", "prep", "advmod", "ccomp") or not word.head:
        return False
    if word.dep == "ccomp":  # the parser may take "Should you be late" for a main clause
        return word.i < word.head.i and _is_inverted(word)
    opening = _opening(word)
    if opening.startswith(lexicon.UNREAL_PHRASES):
        return False
    if word.dep == "advmod":  # "long" heads "as long as it lasts"
        return opening.startswith(lexicon.CONDITIONAL_PHRASES) and word.child("advcl") is not None
    if opening.startswith(lexicon.CONDITIONAL_PHRASES) or not lexicon.CONDITIONAL_MARKS.isdisjoint(_marks(word)):
        return True
    return word.dep == "advcl" and (_is_inverted(word) or _is_open_time(word))


def _is_inverted(clause: Node) -> bool:
    opens = clause.first.lower in ("should", "had", "were") and clause.first.tag in lexicon.FINITE_TAGS
    return opens and bool(clause.having(SUBJECTS))


def _is_open_time(clause: Node) -> bool:
    """Whether it names a time that may never come: "when it rains", unlike "when it rained"."""
    verbs = [word for verb in (clause, clause.head) if verb for word in (verb, *verb.having(AUXILIARIES))]
    past = any(word.tag == "VBD" for word in verbs)
    placed = clause.head is not None and clause.i < clause.head.i and clause.first.lower in ("where", "wherever")
    return not past and (placed or not lexicon.TEMPORAL_MARKS.isdisjoint(_marks(clause)))


def _opening(word: Node) -> str:
    return " ".join(word.first.beside(offset) for offset in range(4))


def _marks(clause: Node) -> set[str]:
    return {clause.first.lower, *(word.lower for word in clause.having({"mark", "advmod"}) if word.i < clause.i)}


def _from_above(verb: Node) -> Stance | None:
    head = verb.head
    if any(word.lower in ("if", "unless") for word in verb.having({"mark"})):  # wherever the parser has hung it
        return None
    if head is None:
        return Stance()
    if any(is_condition(above) for above in takewhile(lambda word: not word.is_verb, verb.ancestors())):
        return None
    if verb.dep == "conj":
        return _of_conjunct(verb, head)
    if verb.dep in AUXILIARIES:
        return stance(head)
    if any(word.tag == "TO" for word in verb.having(AUXILIARIES)) or "whether" in _marks(verb):
        return None
    if verb.dep in ("relcl", "acl", "amod"):
        content = verb.dep == "acl" or (head.lemma in lexicon.CLAIMS and verb.first.lower == "that")
        if content and verb.is_finite and verb.having(SUBJECTS) and head.lemma != "fact":
            return None  # the claim that
        return _of_modifier(verb)
    if verb.dep == "advcl":
        return _of_adverbial(verb, head)
    if verb.dep == "ccomp":
        return _of_complement(verb, head)
    return Stance() if verb.dep == "parataxis" else None


def _of_conjunct(verb: Node, head: Node) -> Stance | None:
    mark = coordinator(verb)
    if mark in ("than", "rather", "instead") or _is_order(verb, head):
        return None
    if verb.having(SUBJECTS) and not head.head:  # a main clause of its own, though a leading condition covers it
        conditions = [child for child in head.children if child.i < head.i and is_condition(child)]
        leading = [word for child in conditions for word in phrase(child)]
        return Stance(hedged=mark == "or", condition=tuple(leading) if mark == "and" else ())
    outer = stance(head) if head.is_verb else _of_modifier(verb)
    if outer and verb.is_finite and head.is_verb and (above := _from_above(head)):
        return replace(outer, hedged=above.hedged)  # "may crack but works": the modal is not shared
    return outer


def _is_order(verb: Node, head: Node) -> bool:
    """Whether its "do" cannot have the subject of the verb before it: "It is tough, but don't drop it"."""
    if verb.having(SUBJECTS) or all(word.lower != "do" for word in verb.having(AUXILIARIES)):
        return False
    return verb.lemma == "be" or any(word.tag == "VBZ" for word in (head, *head.having(AUXILIARIES)))


def _of_modifier(word: Node) -> Stance | None:
    """What is said of a noun is taken for granted, unless the noun may name nothing: "no room that has a bath"."""
    if is_aside(word) or not word.head:
        return Stance()
    noun = word.head
    if noun.pos == "PROPN" or noun.first.lower in ("the", "this", "these") or not word.is_verb:
        return Stance()
    if noun.first.lower in ("no", "any", "every", "all", "anyone", "anything", "those") or noun.lower in lexicon.NOBODY:
        return None
    verb = next((above for above in noun.ancestors() if above.is_verb), None)
    if verb is None:
        return Stance()
    generic = noun.dep in SUBJECTS and word.dep == "relcl" and word.tag == "VBP"  # guests who smoke pay a fine
    return None if generic or verb_denials(verb) else stance(verb)


def _of_adverbial(verb: Node, head: Node) -> Stance | None:
    unreal = _opening(verb).startswith(lexicon.UNREAL_PHRASES) or not lexicon.UNREAL_MARKS.isdisjoint(_marks(verb))
    modal = any(word.lower in ("would", "could") for word in verb.having(AUXILIARIES))
    unreal |= modal and not _marks(verb).isdisjoint(["so", "before"])  # so it would fit; before he could leave
    if unreal or is_condition(verb) or (verb.tag == "VB" and not verb.is_finite):
        return None
    if not verb.is_finite and verb.i > head.i and verb_denials(head):
        return None
    outer = stance(head)
    return None if outer is None or outer.denied else outer


def _of_complement(verb: Node, head: Node) -> Stance | None:
    marks = _marks(verb)
    if (
        not verb.is_finite
        or not marks.isdisjoint(["if", "like"])
        or (verb.first.tag.startswith("W") and verb.first.head is verb)
    ):
        return None
    if is_main_clause(verb):
        return None if is_condition(verb) else Stance()
    governor = head if head.is_verb or not head.head else head.head
    if (outer := stance(governor)) is None or outer.denied:
        return None
    subject = _speaker(governor)
    supposed = not subject and governor.tag == "VB" and governor.lemma in lexicon.SUPPOSING_VERBS
    if supposed or any(word.lower in lexicon.DISOWNING_ADVERBS for word in governor.children):
        return None
    own = not subject or subject[0].lower in lexicon.FIRST_PERSON or governor.lemma in ("seem", "appear")
    if verb_denials(governor) or (subject and subject[0].lower in lexicon.NOBODY | {"no"}):
        raised = own and governor.lemma in lexicon.HEDGING_VERBS
        return replace(outer, hedged=True, denied=True) if raised else None
    if governor.lemma in lexicon.REPORTING_VERBS:
        if own or governor.child("auxpass"):
            return replace(outer, hedged=outer.hedged or governor.lemma in lexicon.HEDGING_VERBS or not own)
        return replace(outer, attribution=subject)
    said = {word.lemma for word in governor.having({"acomp"})} if governor.lemma == "be" and subject else set()
    if said & lexicon.UNSURE_ADJECTIVES:
        return replace(outer, hedged=True)
    return outer if governor.lemma in lexicon.FACTIVE_VERBS or said & lexicon.SURE_ADJECTIVES else None


def _speaker(verb: Node) -> Words:
    if own := verb.having(SUBJECTS):
        relative = own[0].lower in lexicon.RELATIVE_PRONOUNS and verb.dep == "relcl"
        return phrase(verb.head, without=verb) if relative and verb.head else phrase(own[0])
    return _speaker(verb.head) if verb.head and verb.dep in ("conj", "advcl") else ()


def _source(verb: Node) -> Words:
    """Who says so, in "according to the label" or in ", the label says,"."""
    for child in verb.children:
        if child.lower == "according" and (to := child.child("prep")) and (source := to.child("pobj")):
            return phrase(source)
        if child.dep == "parataxis" and child.lemma in lexicon.REPORTING_VERBS:
            speaker = _speaker(child)
            return () if speaker and speaker[0].lower in lexicon.FIRST_PERSON else speaker
    return ()


def _is_hedged(verb: Node) -> bool:
    alternative = any(coordinator(other) == "or" for other in (verb, *verb.having({"conj"})) if other.dep == "conj")
    if alternative and not verb_denials(verb) and not any(word.lemma == "can" for word in verb.first_conjunct.children):
        return True
    for child in verb.children:
        if child.lower in lexicon.HEDGING_ADVERBS or (child.tag == "MD" and child.lower in lexicon.HEDGING_MODALS):
            return True
        if child.dep == "parataxis" and child.lemma in lexicon.HEDGING_VERBS and not _source(verb):
            return True
    return verb.lemma in ("seem", "appear") and verb.child("xcomp", "acomp", "oprd") is not None
