"""RelNoun (Pal and Mausam, 2016): relations that a noun carries, in an apposition or a compound.

The original writes "is CEO [of]" and turns "French" into France. A fact here has only the sentence's words, so
"Acme CEO Ann Lee" gives (Acme, has CEO, Ann Lee), and "French president Macron" (Macron, is, French president).
"""

from collections.abc import Iterator
from dataclasses import replace

from factloom.extractors.srl.people import RELATIONAL_NOUNS
from factloom.extractors.syntax.lexicon import ARTICLES
from factloom.extractors.syntax.nouns import appositions, titles
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.tree import Node, Words, top

_OWNERS = ("ORG", "GPE", "FAC", "LOC")
_COMPLEMENT = "complement"


def relational_nouns(sentence: list[Node]) -> Iterator[Proposition]:
    for found in (*appositions(sentence), *titles(sentence)):
        noun = found.object[-1] if "title" in found.signals else top(found.object)
        yield (noun.lemma in RELATIONAL_NOUNS and (_with_of(found, noun) or _with_owner(found, noun))) or found


def _with_of(found: Proposition, noun: Node) -> Proposition | None:
    """ "Ann Lee, the founder of Acme" gives (Ann Lee, is the founder of, Acme)."""
    words = found.object
    cut = words.index(noun) + 2
    if cut >= len(words) or words[cut - 1].dep != "prep":
        return None
    return replace(found, relation=words[:cut], pieces=(Piece(_COMPLEMENT, words[cut:]),))


def _with_owner(found: Proposition, noun: Node) -> Proposition | None:
    """ "Acme's founder, Ann Lee" gives (Acme, has founder, Ann Lee)."""
    words = found.object[found.object[0].lower in ARTICLES :]
    owner = _owner(words, noun)
    office = tuple(word for word in words[len(owner) :] if word.tag != "POS")
    if not owner or office[-1] is not noun:
        return None
    return replace(found, subject=owner, relation=office, pieces=(Piece(_COMPLEMENT, found.subject),), virtual="has")


def _owner(words: Words, noun: Node) -> Words:
    """The name with which the words begin. After "former" it is none: that word would be lost."""
    before = words[: words.index(noun)]
    possessive = next((at for at, word in enumerate(before) if word.tag == "POS"), 0)
    named = next((at for at, word in enumerate(before) if word.entity not in _OWNERS), len(before))
    return before[: possessive or named]
