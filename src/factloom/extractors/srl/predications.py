"""A frame in the parser's tokens, with the pieces of each role joined."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from factloom.extractors.srl.labeller import PREDICATE, Frame

if TYPE_CHECKING:
    from spacy.tokens import Token

_CONTINUED, _RELATIVE = "C-", "R-"
_LOOSE_ENDS = frozenset(",;:.!?-–—") | {"--", "..."}


@dataclass(frozen=True)
class Role:
    label: str
    tokens: Sequence[Token]
    chance: float

    @property
    def is_core(self) -> bool:
        return self.label[-1].isdigit()

    @property
    def head(self) -> Token:
        """Of the words that hang from one outside the role, the one that governs most."""
        inside = {token.i for token in self.tokens}
        tops = [token for token in self.tokens if token.head.i not in inside or token.head == token]
        return max(tops, key=lambda top: sum(own.i in inside for own in top.subtree))


@dataclass(frozen=True)
class Predication:
    verb: Token
    predicate: Sequence[Token]  # the verb with its particle
    roles: Sequence[Role]  # in the sentence's order

    @classmethod
    def of(cls, frame: Frame, sentence: Sequence[Token]) -> Predication:
        """A relative pronoun is left out: the role that it stands for is there too."""
        predicate: list[Token] = []
        roles: list[Role] = []
        for label, start, end, chance in frame.stretches:
            plain, tokens = label.removeprefix(_CONTINUED), list(sentence[start:end])
            earlier = [at for at, role in enumerate(roles) if role.label == plain != label]
            if plain == PREDICATE:
                predicate += tokens
            elif label.startswith(_RELATIVE) or not (tokens := trimmed(tokens)):
                continue
            elif earlier:
                first = roles[earlier[-1]]
                roles[earlier[-1]] = Role(plain, [*first.tokens, *tokens], min(first.chance, chance))
            else:
                roles.append(Role(plain, tokens, chance))
        return cls(sentence[frame.predicate], predicate, roles)

    @property
    def subject(self) -> Role | None:
        """The numbered role that stands as the verb's subject, or would if the verb had one of its own."""
        core = [role for role in self.roles if role.is_core]
        bare = [role for role in core if role.head.dep_ not in ("prep", "agent") and role.tokens[0].tag_ != "IN"]
        own = [role for role in core if role.head.head == self.verb and "subj" in role.head.dep_]
        before = [role for role in bare if role.tokens[0].i < self.verb.i]
        return min(own or before, key=lambda role: (role.label, -role.tokens[0].i), default=None)


def trimmed(tokens: Sequence[Token]) -> list[Token]:
    """The tokens without commas, stops and dashes at their ends."""
    places = [at for at, token in enumerate(tokens) if token.text not in _LOOSE_ENDS]
    if not places:
        return []
    signed = places[0] > 0 and tokens[places[0]].like_num and not tokens[places[0] - 1].whitespace_  # -5
    return list(tokens[places[0] - signed : places[-1] + 1])
