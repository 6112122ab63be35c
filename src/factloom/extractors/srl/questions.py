"""Word each role as a question, in the template of QA-SRL (He, Lewis and Zettlemoyer, 2015).

There people write the questions. Here rules fill the template from the role's label and the verb's own form.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from factloom.extractors.srl.people import is_person
from factloom.extractors.srl.predications import Predication, Role
from factloom.text.lemmas import third_person

if TYPE_CHECKING:
    from spacy.tokens import Token

_ASKED_WITH = {
    "ARGM-TMP": "when",
    "ARGM-LOC": "where",
    "ARGM-DIR": "where",
    "ARGM-MNR": "how",
    "ARGM-EXT": "how much",
    "ARGM-CAU": "why",
    "ARGM-PRP": "why",
}
_ASKED_AS_CORE = ("ARGM-COM", "ARGM-GOL", "ARGM-PRD")
_PLACES, _TIMES = ("GPE", "LOC", "FAC"), ("DATE", "TIME")
_SINGULAR = {"be": "is", "am": "is", "are": "is", "were": "was", "have": "has"}


def question(predication: Predication, role: Role) -> str | None:
    """The question that the role answers. Only verbs have questions, and not for connectives, modals or denials."""
    if not predication.verb.tag_.startswith("VB"):
        return None
    if not role.is_core and role.label not in (*_ASKED_WITH, *_ASKED_AS_CORE):
        return None
    subject = predication.subject
    first, *rest = _verb_group(predication, inverted=role is not subject)
    particles = [token.lower_ for token in predication.predicate if token.i > predication.verb.i]
    bare = [own for own in predication.roles if own.is_core and own is not subject and not _preposition(own)]
    objects = [_placeholder(own) for own in bare if own is not role][:2]
    asking, stranded = _asking(role) if role is not subject else (_pronoun(role), "")
    asked_of = [] if role is subject else [_stand_in(predication)]
    denial = ["not"] * any(own.label == "ARGM-NEG" for own in predication.roles)
    if denial and role is subject:
        first, *rest = _verb_group(predication, inverted=True)
    words = [asking, first, *asked_of, *denial, *rest, *objects, *particles, stranded]
    return " ".join(filter(None, words)).capitalize() + "?"


def _stand_in(predication: Predication) -> str:
    """The subject of a question that asks for something else."""
    if subject := predication.subject:
        return _placeholder(subject)
    return "there" if any(child.dep_ == "expl" for child in predication.verb.children) else "someone"


def _asking(role: Role) -> tuple[str, str]:
    """The question word, and the preposition that ends the question."""
    if role.label in _ASKED_WITH:
        return _ASKED_WITH[role.label], ""
    preposition, kind = _preposition(role), _noun(role).ent_type_
    if preposition in ("in", "at", "on") and kind in _PLACES + _TIMES:
        return "where" if kind in _PLACES else "when", ""
    return _pronoun(role), preposition


def _verb_group(predication: Predication, *, inverted: bool) -> list[str]:
    """The auxiliaries and the verb, finite and in the third person singular. `inverted` asks for an auxiliary."""
    verb = predication.verb
    helpers = [child for child in verb.lefts if child.dep_ in ("aux", "auxpass") and child.tag_ != "TO"]
    first, *rest = [*helpers, verb]
    forms = [_spelled(token) for token in rest]
    if first.tag_ == "VB" and (first is not verb or any(child.tag_ == "TO" for child in verb.lefts)):
        return ["might", _spelled(first), *forms]
    if first.tag_ in ("VBG", "VBN"):
        return ["was" if first.tag_ == "VBN" else "is", _spelled(first), *forms]
    if inverted and not rest and verb.lemma_ != "be":
        return ["did" if verb.tag_ == "VBD" else "does", verb.lemma_.lower()]
    form = _spelled(first)
    return [_SINGULAR.get(form) or (third_person(form) if first.tag_ in ("VB", "VBP") else form), *forms]


def _spelled(token: Token) -> str:
    if token.norm_ == "'s":
        return "has" if token.dep_ == "aux" and token.head.tag_ == "VBN" else "is"
    return "would" if token.norm_ == "'d" else token.norm_


def _preposition(role: Role) -> str:
    first = role.tokens[0]
    return first.lower_ if first.dep_ in ("prep", "agent", "dative") and first.tag_ in ("IN", "TO") else ""


def _noun(role: Role) -> Token:
    return next((child for child in role.head.children if child.dep_ == "pobj"), role.head)


def _pronoun(role: Role) -> str:
    return "who" if is_person(_noun(role)) else "what"


def _placeholder(role: Role) -> str:
    return "someone" if is_person(_noun(role)) else "something"
