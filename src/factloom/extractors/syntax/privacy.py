"""Keep one customer's affairs out of what rules find in a conversation.

The default model learns to tell "Your taxi is ordered" from "Taxis wait at the door". A parse can tell only that a
statement is about nobody in the conversation, and about no one occasion.
"""

from factloom.extractors.syntax.lexicon import AUXILIARIES, OCCASIONS, PERSONAL_PRONOUNS
from factloom.extractors.syntax.propositions import Proposition
from factloom.extractors.syntax.tree import Node, top


def is_general(proposition: Proposition) -> bool:
    """Whether it is in the simple present, or has "can" or "must", and names neither a person nor an occasion."""
    verb, subject = proposition.predicate, top(proposition.subject)
    if not verb.is_verb or not _is_timeless(verb):
        return False
    if subject.pos in ("PRON", "DET") and subject.lower not in ("we", "you", "there"):  # nothing says what "it" is
        return False
    anyone = subject if any(word.tag == "MD" for word in verb.having(AUXILIARIES)) else None  # you can park there
    near = (*proposition.words, *(word for child in verb.having({"prep", "npadvmod"}) for word in child.subtree()))
    return not any(
        word.lower in OCCASIONS or word.entity == "PERSON" or (word.lower in PERSONAL_PRONOUNS and word is not anyone)
        for word in near
    )


def _is_timeless(verb: Node) -> bool:
    first, *others = [*verb.having(AUXILIARIES), verb]
    if first.tag == "MD":
        return first.lower in ("can", "ca", "may", "must")
    return first.tag in ("VBZ", "VBP") and verb.tag != "VBG" and not (others and first.lemma == "have")
