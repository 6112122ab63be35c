"""Yes/no relations: whether a sentence, or a bare answer, says that the topic has or allows what a pattern names."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from factloom.extractors.syntax.lexicon import NOBODY, NOT, OBJECTS, SUBJECTS
from factloom.extractors.syntax.stance import Stance
from factloom.extractors.syntax.tree import Node
from factloom.records import Passage
from factloom.relations.reading.assertion import held
from factloom.relations.reading.lexicon import ABSENT, OFFERING, ON_TERMS, PRESENT, WHEREVER
from factloom.relations.reading.pronouns import name_words
from factloom.text.words import word_set

if TYPE_CHECKING:
    from spacy.tokens import Doc

# "Laundry service" is laundry, but a "pool table" is no pool.
_CARRIERS = word_set(
    """service facility area option room center centre garage lot space spot access connection amenity site
    onsite storage"""
)
# "No on-site pool" denies the pool, but "no free parking" does not deny the parking.
_NOT_NARROWING = word_set("any onsite on-site on site designated daily swimming available a an the no neither such")
_ELSEWHERE = word_set("nearby near street public offsite off-site elsewhere away local close neighboring across next")
_NOT_NOW = word_set("except only formerly temporarily soon will")
_DENYING = NOT | NOBODY | ABSENT | word_set("no nor without cannot")
_CLAUSE_ENDS = word_set("but however although though ; while")
_ASKING = OFFERING | PRESENT | _CARRIERS | WHEREVER | word_set(
    """be do can may will there you your i we my our me it its they their this that the a an any some at in on for to
    with stay get"""
)  # fmt: skip
_BARE_ANSWER = re.compile(
    r"\W*(?:(?P<yes>yes|yep|sure|of course)|no|nope|(?:unfortunately|sadly|i['’]m afraid),? not?)\b[\s,.!]*"
    r"(?:(?P<clause>there|it|they|we|you)(?:\s(?:is|are|do|does|can|have)|['’](?:s|re))(?P<not>\s?not|n?['’]t)?"
    r"(?(yes)(?:\s(?:free|available|allowed|welcome|included))?))?[\s.!]*",
    re.IGNORECASE,
)


def presence(words: Sequence[Node]) -> Stance | None:
    """The stance on there being what the words name. None where the sentence says something else about it."""
    noun = next((word for word in reversed(words) if word.head not in words), words[-1])
    own = set(words)
    while noun.dep in ("compound", "amod", "nmod") and noun.head:
        if noun.head.lemma not in _CARRIERS and not noun.having({"conj"}):
            return None
        own.add(noun := noun.head)
    first = noun.first_conjunct
    if first.dep in ("nmod", "compound") and first.head and first.head.lemma in _CARRIERS:
        first = first.head
    verb, clause = first.head, _clause(noun)
    if verb is None or first.dep not in SUBJECTS | OBJECTS or any(word.lower in _ELSEWHERE for word in clause):
        return None
    said = {verb.lemma, *(word.lower for word in verb.having({"acomp", "advmod", "attr"}) if word is not first)}
    exists = verb.lemma == "be" and (verb.child("expl") is not None or (first.dep in SUBJECTS and said & PRESENT))
    offered = verb.lemma in OFFERING and (first.dep != "nsubj" or said & PRESENT) and not verb.child("xcomp")
    refused = bool(said & ABSENT)
    if not (exists or offered or refused) or (stand := held(verb, [noun])) is None:
        return None
    if verb.tag == "VBD" or any(word.lower in _NOT_NOW or word.lower in ("was", "were") for word in clause):
        return None
    if not (stand.denied or refused):
        return None if any(word.lower in _DENYING and not _is_free(word) for word in clause) else stand
    modifiers = [child for word in own for child in word.having({"amod", "compound", "nummod", "relcl"})]
    narrowed = any(child not in own and child.lower not in _NOT_NARROWING for child in modifiers)
    if narrowed or (stand.denied and refused) or said & ON_TERMS or not _is_general(clause):
        return None
    return replace(stand, denied=True) if any(word.lower in _DENYING for word in clause) else None


def _clause(word: Node) -> list[Node]:
    ends = [one.i for one in word.sentence if one.lower in _CLAUSE_ENDS]
    start = max((at + 1 for at in ends if at < word.i), default=0)
    clause = word.sentence[start : min((at for at in ends if at > word.i), default=None)]
    return clause[2:] if clause[0].lower in ("yes", "no") and clause[0].beside(1) == "," else clause


def _is_free(word: Node) -> bool:
    """As in "at no extra cost"."""
    return word.lower == "no" and word.beside(-1) in ("at", "for", "with")


def _is_general(clause: list[Node]) -> bool:
    """Whether the clause's phrases only say where or for whom, unlike "in the restaurant" or "over 20 lbs"."""
    objects = [word for word in clause if word.dep in ("pobj", "npadvmod")]
    named = (word.pos == "PROPN" and word.entity not in ("DATE", "TIME") for word in objects)
    return all(is_name or word.lemma in WHEREVER for word, is_name in zip(objects, named, strict=True))


def bare_answer(passage: Passage, question: Doc, matched: Collection[int]) -> Stance | None:
    """The stance of a plain "Yes." or "No, there is not", to a question that asks nothing but whether there is one."""
    answer = _BARE_ANSWER.fullmatch(passage.text.strip()[:80])
    if not answer or question[0].lemma_.lower() not in ("be", "do", "can", "may") or (answer["yes"] and answer["not"]):
        return None
    if not answer["yes"] and not answer["not"] and answer["clause"]:  # "No, there is."
        return None
    named = set(name_words(passage.topic or ""))
    rest = [token for token in question if token.i not in matched and not token.is_punct and token.lower_ not in named]
    words = {token.lemma_.lower() if token.lower_ not in _ASKING else token.lower_ for token in rest}
    if not words <= _ASKING | _NOT_NARROWING - {"no", "neither"}:
        return None
    return None if words & ON_TERMS and not answer["yes"] else Stance(denied=not answer["yes"])
