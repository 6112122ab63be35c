"""Make a telegraphic statement read as English."""

import re
from dataclasses import replace

from factloom.kb.records import Statement
from factloom.text.lemmas import VERBS, is_plural, singular, third_person
from factloom.text.words import word_set

_MODALS = frozenset({"can", "could", "will", "would", "shall", "should", "may", "might", "must"})
_ADVERBS = frozenset({"only", "also", "still", "just", "usually", "always", "normally", "currently"})
_TOPIC_PLURALS = frozenset({"we", "you", "they", "these", "those"})
# A question's "does" is dropped from a fact, so a denied relation begins with a plain verb unless it looks like this.
_NO_VERB = re.compile(
    r"\w{2,}(?:ed|ing|[ai]ble|ful|ous|ly|proof)|in|on|at|for|of|with|from|to|good|safe|same|ok|only|also|still|just|always|"
    r"|.*\W.*"
)
# Stored keys depend on `VERBS`, and not on these.
_RARER_VERBS = word_set(
    """admit affect assist cater cook explain fix hang hire hook host lend organise organize overlook perform pull
    recharge refund remember rent repair slide stick stock unlock wash"""
)
_COPULAS = frozenset({"am", "is", "are", "was", "were"})
_PRONOUNS = frozenset({"it", "this", "these", "they", "we", "mine"})


def in_english(statement: Statement) -> Statement:
    """The statement with a verb that agrees with its subject: `come with` becomes `comes with`."""
    words = statement.relation.split()
    if words and words[0].istitle():
        words[0] = words[0].lower()
    at = int(len(words) > 1 and words[0] in _ADVERBS)
    if words and (verb := VERBS.get(words[at], words[at] if words[at] in _RARER_VERBS else None)):
        plural = _takes_plural(statement)
        if words[at] == "be" or (words[at] in ("is", "are") and statement.about_topic):
            words[at] = "are" if plural else "is"
        elif words[at] == "are" and _is_one_thing(statement.subject):  # from a list that was split
            words[at] = "is"
        elif words[at] == verb and not plural:
            words[at] = third_person(verb)
        elif words[at] == third_person(verb) and verb != "be" and statement.subject.lower() in _TOPIC_PLURALS:
            words[at] = verb
    relation = " ".join(words)
    return statement if relation == statement.relation else replace(statement, relation=relation)


def sentence(statement: Statement) -> str:
    """The whole statement, with its denial, condition, hedge and attribution."""
    relation = denial(statement) if statement.negated else statement.relation
    text = " ".join(f"{statement.subject} {relation} {statement.object}".split())
    notes = [statement.condition, "maybe" * statement.hedged]
    notes += [f"according to {statement.attribution}"] if statement.attribution else []
    noted = "; ".join(filter(None, notes))
    return f"{text} ({noted})" if noted else text


def denial(statement: Statement) -> str:
    """The relation, denied: `does not come with`."""
    words = statement.relation.split() or [""]
    first = words[0].lower()
    verb = VERBS.get(first) or (None if _NO_VERB.fullmatch(first) else singular(first))
    perfect = verb == "have" and words[1:2] == ["been"]
    if first in _MODALS or first in _COPULAS or perfect or (verb == "do" and len(words) > 1 and words[1] in VERBS):
        return " ".join(["cannot" if first == "can" else f"{words[0]} not", *words[1:]])
    if verb and first in (verb, third_person(verb)):
        return " ".join(["do not" if first == verb and _takes_plural(statement) else "does not", verb, *words[1:]])
    if verb and statement.object and not first.endswith("ing"):
        return " ".join(["did not", verb, *words[1:]])
    if first in _ADVERBS or first.endswith("ly"):
        return " ".join(["not", *words])
    return " ".join(["are not" if _takes_plural(statement) else "is not", *words])


def question(statement: Statement) -> str:
    """The question to which the statement says yes: `Does it come with a case?`"""
    first, _, rest = denial(statement).replace("cannot", "can not", 1).partition(" not")
    if first.startswith("not "):  # an adverb leads, and no verb can be moved
        return f"Is it true that {statement.subject} {statement.relation} {statement.object}".rstrip() + "?"
    return " ".join([first.capitalize(), statement.subject, *rest.split(), *statement.object.split()]) + "?"


def _is_one_thing(subject: str) -> bool:
    words = subject.split()
    return len(words) <= 2 and all(word.isalpha() and not (word.endswith("s") or is_plural(word)) for word in words)


def _takes_plural(statement: Statement) -> bool:
    if statement.about_topic:  # a name such as "Harbour Suites" is singular
        return statement.subject.lower().partition(" ")[0] in _TOPIC_PLURALS
    return is_plural(statement.subject)


def awkwardness(statement: Statement) -> int:
    """Counts what reads badly on a fact sheet: a pronoun, a tense other than the present, shouting."""
    first = statement.relation.lower().partition(" ")[0]
    present = first in ("are", "can") or first in (verb := VERBS.get(first, "be"), third_person(verb))
    shouted = statement.relation.isupper() or (statement.object.isupper() and " " in statement.object)
    return (statement.subject.lower() in _PRONOUNS) + (not present) + shouted
