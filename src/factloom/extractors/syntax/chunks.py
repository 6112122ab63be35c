"""Noun phrases found from tags alone, for the methods that read no tree."""

import re

from factloom.extractors.syntax.lexicon import AUXILIARIES, RELATIVE_PRONOUNS
from factloom.extractors.syntax.tree import Node, Words, top

# One letter for each word, so that a pattern of tags is a regular expression.
_LETTERS = {
    tag: letter
    for letter, tags in {
        "D": "DT PDT PRP$",
        "J": "JJ JJR JJS",
        "N": "NN NNS NNP NNPS FW ADD",
        "C": "CD $",
        "O": "PRP",
        "S": "POS",
        "R": "RB RBR RBS",
        "V": "VB VBD VBP VBZ MD",
        "G": "VBG VBN",
        "I": "IN",
        "T": "TO",
        "U": "RP",
        "&": "CC",
        ",": ",",
        "Q": "`` ''",
    }.items()
    for tag in tags.split()
}
_SUBORDINATORS = frozenset({"that", "if", "whether", "while", "although", "though", "unless", "whereas"})
_BASE = r"D{0,2}(?:R?J(?:[,&](?=J))?|(?<=[DJS])R?G|[NC]|(?<=[NC])S)*[NC]"
_NOUN_PHRASE = re.compile(rf"(?:{_BASE}|D(?=F))(?:F{_BASE})*|O|D(?=R?V)")


def letters(sentence: list[Node]) -> str:
    """Beside the letters of the tags, F is "of", W a relative pronoun, and x anything else."""
    return "".join(map(_letter, sentence))


def _letter(word: Node) -> str:
    if word.lower in RELATIVE_PRONOUNS and word.tag.startswith("W"):
        return "W"
    if word.lower in ("only", "just") and word.beside(-1) == "not":
        return "x"
    if word.tag == "IN" and word.lower in _SUBORDINATORS:
        return "x"
    return "F" if word.lower == "of" else _LETTERS.get(word.tag, "x")


def noun_phrases(tags: str) -> list[range]:
    """The places of the base noun phrases in a sentence's letters, joined where "of" stands between them."""
    return [range(*found.span()) for found in _NOUN_PHRASE.finditer(tags)]


def words_at(sentence: list[Node], places: range) -> Words:
    return tuple(sentence[places.start : places.stop])


def predicate_of(relation: Words) -> Node:
    """The verb at which the tree is asked whether the sentence asserts or denies a relation."""
    verb = top(tuple(word for word in relation if word.is_verb))
    return verb.head if verb.dep in AUXILIARIES and verb.head else verb
