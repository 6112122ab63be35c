"""Curves in the unit square as SVG coordinates. They are drawn in the page, so the report needs no extra."""

from collections.abc import Iterable
from typing import NamedTuple

SIZE = 400


class Line(NamedTuple):
    name: str
    points: str
    dot: tuple[float, float] | None


class Plot(NamedTuple):
    across: str
    up: str
    lines: list[Line]
    diagonal: bool = False
    size: int = SIZE


def line(name: str, across: Iterable[float], up: Iterable[float], dot: tuple[float, float] | None = None) -> Line:
    points = dict.fromkeys(_placed(x, y) for x, y in zip(across, up, strict=True))  # one for each pixel is enough
    return Line(name, " ".join(f"{x},{y}" for x, y in points), dot and _placed(*dot))


def _placed(across: float, up: float) -> tuple[int, int]:
    return round(across * SIZE), round((1 - up) * SIZE)
