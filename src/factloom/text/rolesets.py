"""What a role means: its thematic role, and the words in which PropBank's frame files describe it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MODIFIERS = {
    "ADJ": "description",
    "ADV": "circumstance",
    "CAU": "cause",
    "COM": "companion",
    "CXN": "construction",
    "DIR": "direction",
    "DIS": "connective",
    "EXT": "extent",
    "GOL": "goal",
    "LOC": "place",
    "LVB": "light verb",
    "MNR": "manner",
    "MOD": "modal",
    "NEG": "negation",
    "PRD": "attribute",
    "PRP": "purpose",
    "PRR": "event",
    "TMP": "time",
}
FUNCTIONS = {**MODIFIERS, "PAG": "agent", "PPT": "theme"}  # the tags that frame files give to numbered roles
_PROTO_ROLES = {"ARG0": "agent", "ARG1": "theme"}  # Dowty's (1991); higher numbers mean nothing without a roleset


@dataclass(frozen=True)
class Roleset:
    """One sense of a predicate. Both tables are keyed by label: ARG0, ARG1, ..."""

    meaning: str | None = None
    thematic_roles: Mapping[str, str] = field(default_factory=dict)
    descriptions: Mapping[str, str] = field(default_factory=dict)


def thematic_role(label: str) -> str | None:
    """The role that a label stands for with most predicates."""
    return _PROTO_ROLES.get(label) or MODIFIERS.get(label.removeprefix("ARGM-"))
