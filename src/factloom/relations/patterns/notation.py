"""Patterns as a schema writes them, turned into those of spaCy's Matcher and DependencyMatcher."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from factloom.text.words import word_set

SUBJECT, OBJECT = ROLES = ("subject", "object")
FORMS = "factloom_forms"  # an attribute of a token: its word, lemma and part of speech, and its types in braces
GAP = "..."
_LONGEST = 24  # words
_MOST_GAPS = 3
_GAP_WORDS = 8
_PARTS_OF_SPEECH = word_set("ADJ ADP ADV AUX CCONJ DET NOUN NUM PART PRON PROPN PUNCT SCONJ VERB")
_DEPENDENCIES = word_set(
    """acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj csubj csubjpass dative dep
    det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod oprd parataxis pcomp pobj poss preconj predet
    prep prt punct quantmod relcl xcomp"""
)
_STEP = re.compile(r"(>>|<<|>|<)([\w|]*)")
Element = dict[str, Any]


class Mistake(Exception):
    """A fault and its fix. Whoever knows the file and line reports it."""


@dataclass(frozen=True)
class Pattern:
    written: str  # for messages and reports
    elements: tuple[Element, ...]  # spaCy's pattern
    roles: tuple[str | None, ...]  # of each element: SUBJECT, OBJECT, GAP, "word" or nothing
    is_path: bool
    needs: tuple[frozenset[str], ...] = ()  # a text matches only if it has one form of each
    confidence: float = 0.9
    question: "Pattern | None" = None  # must match the passage's question
    unless: "Pattern | None" = None  # must not match the sentence


def choices(wrong: object, valid: Iterable[str]) -> str:
    """The fix for a name that is not among the valid ones."""
    names = sorted(valid)
    close = get_close_matches(str(wrong)[:60].lower(), names, 1) or get_close_matches(str(wrong)[:60].upper(), names, 1)
    return f"Write {close[0]}." if close else f"Choose from: {', '.join(names)}."


def read_pattern(text: str, types: Collection[str]) -> Pattern:
    """`born on|in? {object}` is a row of tokens. `graduate >prep from >pobj {object}` is a path in the tree."""
    items = text.split()
    if not items or len(items) > _LONGEST:
        raise Mistake(f'a pattern needs from 1 to {_LONGEST} words. Write one such as "born on {{object}}".')
    if any(_STEP.fullmatch(item) for item in items):
        return _path(text, items, types)
    if GAP in (items[0], items[-1]) or items.count(GAP) > _MOST_GAPS:
        raise Mistake(f"a gap ({GAP}) stands between words, {_MOST_GAPS} times at most. Take one out.")
    elements, roles, needs = [], [], []
    for item in items:
        repeat = item[-1] if len(item) > 1 and item[-1] in "?*+" and item[-2] != "|" else ""
        element, role, forms = (
            ({}, GAP, frozenset[str]()) if item == GAP else _word(item[: -1 if repeat else None], types)
        )
        if role in ROLES and repeat:
            raise Mistake(f"{{{role}}} stands once. Take out the {repeat} after it.")
        bounds = (
            f"{{0,{_GAP_WORDS}}}"
            if item == GAP or repeat == "*"
            else f"{{1,{_GAP_WORDS}}}"
            if repeat == "+"
            else repeat
        )
        elements.append(element | {"OP": bounds} if bounds else element)
        roles.append(role)
        needs += [forms] * bool(forms and repeat in ("", "+"))
    if not needs and not set(ROLES) & set(roles):
        raise Mistake("the pattern requires no word, so it would match everywhere. Take the ? or * off one.")
    return Pattern(text, tuple(elements), tuple(roles), False, tuple(needs))


def _word(item: str, types: Collection[str]) -> tuple[Element, str | None, frozenset[str]]:
    if item == "_":
        return {}, None, frozenset()
    forms = set()
    for one in item.split("|"):
        if one[1:-1] in ROLES and one == item == f"{{{one[1:-1]}}}":
            return has_form([item]), one[1:-1], frozenset()
        if not one:
            raise Mistake(f"{item} has an empty alternative. Put words on both sides of each |, with no spaces.")
        if "{" in one or "}" in one:
            if one not in (valid := [f"{{{name}}}" for name in types]):
                roles = [f"{{{role}}}" for role in ROLES] * (one == item)
                raise Mistake(f"{one} names no role or type here. {choices(one, [*valid, *roles])}")
        elif one.lower() in ROLES and one.isupper():
            raise Mistake(f"{one} would match that word. Write {{{one.lower()}}}.")
        elif re.search(r"[<>]\w", one):
            raise Mistake(f"{one} holds a step of a path. Put spaces around the step.")
        elif re.search(r"\w(-\w|['’]s$|n['’]t$)", one) and not one.lower().startswith(("e-", "co-")):
            apart = re.sub(r"(-|['’]s$|n['’]t$)", r" \1 ", one).strip()
            raise Mistake(f"{one} is several tokens to the parser. Write them apart: {apart}")
        forms.add(one if one in _PARTS_OF_SPEECH else one.lower())
    literal = not any(form in _PARTS_OF_SPEECH or "{" in form for form in forms)
    return has_form(sorted(forms)), "word" if literal else None, frozenset(forms)


def has_form(forms: list[str]) -> Element:
    return {"_": {FORMS: {"INTERSECTS": forms}}}


def _path(text: str, items: list[str], types: Collection[str]) -> Pattern:
    steps = [step for item in items[1::2] if (step := _STEP.fullmatch(item))]
    if len(items) != 2 * len(steps) + 1 or any(_STEP.fullmatch(item) for item in items[::2]):
        raise Mistake('in a path, words and steps take turns. Write it as "graduate >prep from >pobj {object}".')
    if repeated := next((item for item in items[::2] if item == GAP or (len(item) > 1 and item[-1] in "?*+")), None):
        raise Mistake(f"{repeated} cannot stand in a path. Write a second pattern, or >> for any descendant.")
    attributes, roles, needs = zip(*(_word(item, types) for item in items[::2]), strict=True)
    elements = [{"RIGHT_ID": str(at), "RIGHT_ATTRS": own} for at, own in enumerate(attributes)]
    for at, step in enumerate(steps):
        elements[at + 1] |= {"LEFT_ID": str(at), "REL_OP": step[1]}
        labels = step[2].split("|") if step[2] else []
        if wrong := [label for label in labels if label not in _DEPENDENCIES]:
            raise Mistake(f"{wrong[0]!r} is none of spaCy's dependencies. {choices(wrong[0], _DEPENDENCIES)}")
        if labels:
            elements[at + step[1].startswith(">")]["RIGHT_ATTRS"]["DEP"] = {"IN": labels}
    return Pattern(text, tuple(elements), roles, True, tuple(filter(None, needs)))


def spacy_tokens(items: object) -> Pattern:
    """A Matcher pattern, with "{subject}" and "{object}" among its tokens."""
    marks = {f"{{{role}}}": role for role in ROLES}
    if (
        not isinstance(items, list)
        or not items
        or not all(isinstance(item, dict) or str(item) in marks for item in items)
    ):
        raise Mistake('tokens is a list of spaCy\'s token patterns. Write it as [{LOWER = "born"}, "{object}"].')
    elements = tuple(item if isinstance(item, dict) else has_form([item]) for item in items)
    return Pattern(str(items), elements, tuple(marks.get(str(item), "word" if item else None) for item in items), False)


def spacy_dependencies(items: object) -> Pattern:
    """A DependencyMatcher pattern, whose nodes "subject" and "object" are those arguments."""
    keys = {"RIGHT_ID": str, "RIGHT_ATTRS": dict}
    if (
        not isinstance(items, list)
        or not items
        or not all(
            isinstance(item, dict) and all(isinstance(item.get(key), kind) for key, kind in keys.items())
            for item in items
        )
    ):
        raise Mistake('each node of dependencies needs a name and attributes: {RIGHT_ID = "object", RIGHT_ATTRS = {}}.')
    roles = tuple(item["RIGHT_ID"] if item["RIGHT_ID"] in ROLES else "word" for item in items)
    elements = (
        item | {"RIGHT_ATTRS": item["RIGHT_ATTRS"] | has_form([f"{{{role}}}"])} if role in ROLES else item
        for item, role in zip(items, roles, strict=True)
    )
    return Pattern(str(items), tuple(elements), roles, True)


def typed(pattern: Pattern, subject: str, other: str) -> Pattern:
    """The pattern with its roles held to these types."""
    forms = {SUBJECT: f"{{{subject}}}", OBJECT: f"{{{other}}}"}
    elements = list(pattern.elements)
    for at, role in enumerate(pattern.roles):
        if role in forms:
            own = has_form([forms[role]])
            elements[at] = elements[at] | (
                {"RIGHT_ATTRS": elements[at]["RIGHT_ATTRS"] | own} if pattern.is_path else own
            )
    needs = (frozenset({forms[role]}) for role in pattern.roles if role in forms)
    return replace(pattern, elements=tuple(elements), needs=(*pattern.needs, *needs))
