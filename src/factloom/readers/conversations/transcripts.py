"""A chat saved as text, where each turn begins with its speaker: `[10:02] Agent: Yes, we do.`"""

import re
from collections.abc import Iterator
from dataclasses import replace

from factloom.readers.conversations.turns import Role, Turn, role_named
from factloom.readers.internal import INTERNAL_TITLE
from factloom.readers.source import Source

_TIME = r"[\[(]?[\d ,./-]{0,12}\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?[\])]?"
_SPEAKER = re.compile(
    rf"\s*(?P<time>{_TIME}(?: -)? )?(?P<name>[^\W\d][\w .'()-]{{0,30}}?)(?P<late> {_TIME})?:\s+(?=\S)"
)
_ALSO_LABELS = frozenset({"contact", "model", "in", "out", "lead", "event", "tool", "function", "team", "business"})
_TURN_SHARE = 0.15  # of the lines
_NO_ROLE = 'this chat does not say who the customer and the agent are. Replace the names with "Customer" and "Agent".'


def is_transcript(head: str) -> bool:
    """Whether a customer asks in it, or timed speakers do. "Hotel: Harbour Inn" alone makes no chat."""
    lines = [line for line in head.splitlines() if line.strip()]
    turns = [said for said in map(_SPEAKER.match, lines) if said and (_is_timed(said) or _role(said))]
    asked = any("?" in said.string and (_is_timed(said) or _role(said) == Role.CUSTOMER) for said in turns)
    return asked and len(turns) >= max(2, _TURN_SHARE * len(lines))


def transcript_turns(source: Source) -> Iterator[Turn]:
    """Lines that name no speaker go on the turn above them."""
    turns: list[Turn] = []
    texts: list[list[str]] = [[]]  # the first is the title
    for number, line in enumerate(source.whole_text().splitlines(), 1):
        said = _SPEAKER.match(line)
        internal = bool(said and INTERNAL_TITLE.fullmatch(said["name"]))
        role = Role.AGENT if internal else _role(said) if said else None
        if said and role:
            turns.append(Turn(role, "", internal=internal))
            texts.append([line[said.end() :]])
        elif said and _is_timed(said):
            raise source.refusal(_NO_ROLE, number)
        else:
            texts[-1].append(line)
    if len({turn.role == Role.CUSTOMER for turn in turns}) < 2:
        raise source.refusal(_NO_ROLE)
    return (replace(turn, text="\n".join(text)) for turn, text in zip(turns, texts[1:], strict=True))


def _is_timed(said: re.Match[str]) -> bool:
    return bool(said["time"] or said["late"])


def _role(said: re.Match[str]) -> Role | None:
    return None if said["name"].lower() in _ALSO_LABELS else role_named(said["name"])
