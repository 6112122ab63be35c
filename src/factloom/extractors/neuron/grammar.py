"""A tuple as a sequence of tokens, and the automaton that accepts exactly these sequences (the paper's figure 2).

Beyond the paper, a virtual word may be a whole subject ("[it]", "[you]") or open a relation ("[is]", "[has]").
"""

from collections.abc import Sequence
from typing import NamedTuple

from factloom.extractors.relevance.ranking import THE_TOPIC, Candidate
from factloom.extractors.tagger.reading import VIRTUAL_WORDS

# No word of a text can be spelt like these, since each sign is a word of its own.
VIRTUAL = IT, YOU, IS, HAS = tuple(f"[{word}]" for word in VIRTUAL_WORDS)
UNWRITTEN = PADDING, UNKNOWN, NUMBER, START = ("<pad>", "<unk>", "<number>", "<S>")
END = "</S>"
TAGS = ("<arg1>", "</arg1>", "<rel>", "</rel>", "<arg2>", "</arg2>")
SYMBOLS = (*UNWRITTEN, END, *TAGS, *VIRTUAL)
WORD = "<word>"  # any token that is no symbol
LONGEST = 32  # tokens, with the end

# Each state's moves. The first state starts, and the last accepts.
MOVES: dict[str, dict[str, str]] = {
    "start": {"<arg1>": "empty subject"},
    "empty subject": {WORD: "subject", IT: "virtual subject", YOU: "virtual subject"},
    "subject": {WORD: "subject", "</arg1>": "after subject"},
    "virtual subject": {"</arg1>": "after subject"},
    "after subject": {"<rel>": "empty relation"},
    "empty relation": {WORD: "relation", IS: "relation", HAS: "relation"},
    "relation": {WORD: "relation", "</rel>": "after relation"},
    "after relation": {"<arg2>": "empty object"},
    "empty object": {WORD: "object"},
    "object": {WORD: "object", "</arg2>": "after object"},
    "after object": {END: "end"},
    "end": {},
}

Words = tuple[str, ...]


class Triple(NamedTuple):
    """Words in lower case. No part is empty."""

    subject: Words
    relation: Words
    object: Words

    @property
    def words(self) -> list[str]:
        """Those that the pair must hold."""
        return [word for part in self for word in part if word not in VIRTUAL]

    @property
    def tokens(self) -> Words:
        tagged = zip(TAGS[::2], self, TAGS[1::2], strict=True)
        return (*(token for opening, part, closing in tagged for token in (opening, *part, closing)), END)

    @property
    def candidate(self) -> Candidate:
        """As a knowledge embedding names its parts."""
        subject, relation, object_ = (" ".join(w[1:-1] if w in VIRTUAL else w for w in part) for part in self)
        return Candidate(THE_TOPIC if self.subject == (IT,) else subject, relation, object_)

    def __str__(self) -> str:
        return " | ".join(map(" ".join, self))


class Hypothesis(NamedTuple):
    tokens: Words
    log_p: float
    denial: float = 0.0  # the network's chance that the pair denies the tuple

    @property
    def triple(self) -> Triple | None:
        return parse(self.tokens)


def parse(tokens: Sequence[str]) -> Triple | None:
    """The tuple that the tokens spell, if they are well formed."""
    state = "start"
    for token in tokens:
        if not (state := MOVES[state].get(token if token in SYMBOLS else WORD, "")):
            return None
    if state != "end":
        return None
    places = [tokens.index(tag) for tag in TAGS]
    return Triple(*(tuple(tokens[start + 1 : end]) for start, end in zip(places[::2], places[1::2], strict=True)))


def steps_to_end(state: str) -> int:
    """The fewest tokens that lead from a state to the end."""
    return min((1 + steps_to_end(after) for after in MOVES[state].values() if after != state), default=0)
