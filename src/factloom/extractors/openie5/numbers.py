"""Numerical facts, after BONIE (Saha, Pal and Mausam, 2017): the quantity alone is the object.

BONIE bootstraps its patterns and adds words ("has length of"). These are fixed rules, and add only "has".
"""

import re
from dataclasses import replace
from decimal import Decimal

from factloom.extractors.syntax.denials import verb_denials
from factloom.extractors.syntax.lexicon import APPROXIMATING
from factloom.extractors.syntax.phrases import phrase
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.tree import Node, Words, top
from factloom.text.terms import terms
from factloom.text.units import CURRENCIES, SCALES, UNITS

QUANTITY = "quantity"
_DIMENSIONS = frozenset({"long", "wide", "tall", "high", "deep", "thick", "old"})
_NUMBER = re.compile(r"[0-9]{0,15}\.?[0-9]{1,15}")


def quantified(proposition: Proposition) -> Proposition:
    """The proposition with what is measured moved into its relation; as it is, where it measures nothing."""
    if not proposition.pieces or proposition.pieces[0].role == "time" or proposition.virtual:
        return proposition
    words, verb = proposition.pieces[0].words, proposition.predicate

    def measuring(quantity: Words, *measured: Node) -> Proposition:
        pieces = (Piece(QUANTITY, quantity), *proposition.pieces[1:])
        return replace(proposition, relation=(*proposition.relation, *measured), pieces=pieces)

    if _is_quantity(words):  # weighs 2 kg
        return _with_owner(measuring(words))
    if verb_denials(verb):  # "has rooms, 40, not" would seem to deny the rooms
        return proposition
    if verb.lemma == "be" and words[-1].lower in _DIMENSIONS and _is_quantity(words[:-1]):  # is 3 metres long
        return measuring(words[:-1], words[-1])
    if verb.lemma == "have" and words[-1].tag == "NNS" and _is_quantity(words[:-1]) and words[-2].dep == "nummod":
        return measuring(words[:-1], words[-1])  # has 40 rooms
    cut = words.index(top(words)) + 2
    if verb.lemma == "have" and cut < len(words) and words[cut - 1].lower == "of" and _is_quantity(words[cut:]):
        return measuring(words[cut:], *words[:cut])  # has a depth of 2 metres
    return proposition


def _with_owner(proposition: Proposition) -> Proposition:
    """ "The lamp's weight is 2 kg" and "The weight of the lamp is 2 kg" give (the lamp, has weight, 2 kg)."""
    noun = top(proposition.subject)
    if [word.lower for word in proposition.relation] != ["is"] or noun.tag != "NN":  # "has" would lose another tense
        return proposition
    marker = next((word for word in noun.having({"prep"}) if word.lower == "of"), None)
    holder = marker.child("pobj") if marker else noun.child("poss")
    if holder is None or holder.pos == "PRON":
        return proposition
    owner = tuple(word for word in phrase(holder) if word.tag != "POS" or word.head is not holder)
    gone = {*holder.subtree(), marker, noun.child("det")}
    if any(word.lower in ("no", "neither", "none") for word in proposition.subject):
        return proposition
    measure = tuple(word for word in proposition.subject if word not in gone)
    whole = owner and set(owner) <= set(proposition.subject) and measure[-1] is noun
    return replace(proposition, subject=owner, relation=measure, virtual="has") if whole else proposition


def _is_quantity(words: Words) -> bool:
    start = next((at for at, word in enumerate(words) if word.lower not in APPROXIMATING), len(words))
    text = "".join(token.text_with_ws for word in words[start:] for token in word.tokens)
    dated = len(words) == start + 1 and words[start].entity in ("DATE", "TIME")
    return not dated and normal_form(text) is not None


def normal_form(text: str) -> str | None:
    """An exact quantity as digits and a unit: "$3.5 million" is "3500000 $". None for anything else."""
    parts = list(terms(text))
    unit = [parts.pop(0)] if parts and parts[0] in CURRENCIES.values() else []
    if not unit and parts and (parts[-1] in UNITS or parts[-1] in CURRENCIES):
        unit = [CURRENCIES.get(parts[-1], parts[-1])]
        parts.pop()
    if not parts or not _NUMBER.fullmatch(parts[0]) or len(parts) > 3 or not SCALES.keys() >= set(parts[1:]):
        return None
    number = Decimal(parts[0]).scaleb(sum(SCALES[word] for word in parts[1:]))
    return " ".join([f"{number.normalize():f}", *unit])
