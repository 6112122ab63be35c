"""A fact as word positions: what labels are aligned to, and what the network's output is decoded into."""

from dataclasses import dataclass

from factloom.extractors.tagger.reading import FIRST_WORD
from factloom.records import PARTS

# A word's tag is the index of its part in PARTS, or OUTSIDE.
SUBJECT, RELATION, OBJECT, CONDITION, ATTRIBUTION, OUTSIDE = range(len(PARTS) + 1)
TAGS = OUTSIDE + 1

# A fact is anchored on its object's first word (with no object, its relation's last). Where another fact has taken
# that word ("charges and syncs phones"), it has a sibling anchor on the first word that sets it apart.
MAIN, SIBLING = ANCHOR_KINDS = range(2)


@dataclass(frozen=True)
class WordTuple:
    parts: tuple[tuple[int, ...], ...]  # per name in PARTS, rising positions in a Reading
    negated: bool = False
    hedged: bool = False

    @property
    def place(self) -> int:
        """Where the fact is stated: its relation's last word or, past a virtual relation, its last word of all."""
        verb = self.parts[RELATION][-1]
        return verb if verb >= FIRST_WORD else max(position for part in self.parts for position in part)
