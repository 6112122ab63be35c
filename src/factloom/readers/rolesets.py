"""Read PropBank's rolesets from JSON Lines."""

from collections import Counter
from pathlib import Path

from factloom.readers.data_files import json_rows, reading
from factloom.readers.source import Unreadable
from factloom.text.rolesets import FUNCTIONS, Roleset

_FORM = 'A roleset has "id", "name" and "roles"; a role has "n", and perhaps "f", "descr" and "verbnet".'


def read_rolesets(path: Path) -> dict[str, Roleset]:
    """The rolesets by id. A role's thematic role is its commonest in VerbNet, or else that of its function tag."""
    rolesets = {}
    with reading(path) as source:
        for number, record in json_rows(source):
            with source.at_row(number):
                match record:
                    case {"id": str(name), "roles": [*roles], **rest}:
                        rolesets[name] = _roleset(str(rest.get("name") or ""), roles)
                    case _:
                        raise Unreadable(f"this is no roleset. {_FORM}")
        if not rolesets:
            raise Unreadable(f"it holds no roleset. {_FORM}")
    return rolesets


def _roleset(meaning: str, roles: list[object]) -> Roleset:
    thematic, descriptions = {}, {}
    for role in roles:
        if not isinstance(role, dict) or "n" not in role or not isinstance(links := role.get("verbnet") or [], list):
            raise Unreadable(f"{role!r:.40} is no role. {_FORM}")
        number, function = (str(own).strip().upper() for own in (role["n"], role.get("f") or ""))
        label = f"ARGM-{function}" if number == "M" else f"ARG{number}"
        linked = Counter(str(link[-1]).lower() for link in links if isinstance(link, list) and link and link[-1])
        if name := max(linked, key=linked.__getitem__, default=FUNCTIONS.get(function)):
            thematic[label] = name
        if role.get("descr"):
            descriptions[label] = str(role["descr"])
    return Roleset(meaning or None, thematic, descriptions)
