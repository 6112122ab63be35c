"""Draw a topic's best supported facts as a graph in SVG: the topic, the things that it has, and what is said of them.

A topic's facts are nearly a tree, so each gets a row of its own and no two labels overlap.
"""

import heapq
from collections.abc import Iterator
from html import escape
from itertools import accumulate

from factloom.kb.exports.edges import thing_node
from factloom.kb.records import StoredFact
from factloom.kb.wording import denial, sentence

_MOST = 24
_LEGEND = "Red is denied, amber disputed, dashed hedged."
_ROW, _BOX = 42, 24  # heights
_WIDTH, _TOPIC, _SUBJECT, _LABEL, _OBJECT = 640, 9, 26, 190, 420  # the left edges of the columns
_PADDING = 9
_SMALL, _BOLD = 0.88, 1.15  # the width of such text, beside that of a box's
_LETTER_WIDTHS = dict.fromkeys("ijlftrI .,:;'!()-", 4.4) | dict.fromkeys("mwMW%@", 11.8)


class Drawing:
    def __init__(self, topic: str) -> None:
        self._topic = topic
        self._best: list[tuple[int, float, int, StoredFact]] = []
        self._offered = 0

    def offer(self, fact: StoredFact) -> None:
        self._offered += 1
        push = heapq.heappush if len(self._best) < _MOST else heapq.heappushpop
        push(self._best, (fact.support, fact.confidence, -self._offered, fact))

    def figure(self) -> str:
        subjects: dict[str, list[StoredFact]] = {}
        for *_, fact in sorted(self._best, key=lambda item: (not item[3].about_topic, -item[2])):
            subjects.setdefault("" if fact.about_topic else thing_node("", fact.subject).id, []).append(fact)
        shapes: list[str] = []
        y = _ROW * 3 // 2
        for subject, facts in subjects.items():
            shapes += self._branch(facts, y, own=not subject)
            y += _ROW * len(facts)
        shapes.append(_box(self._topic, 1, _BOX // 2 + 2, _WIDTH - 2, "topic"))
        cut = f"The {_MOST} best supported of {self._offered:,} facts. " * (self._offered > _MOST)
        return (
            f'<figure><svg viewBox="0 0 {_WIDTH} {y - _ROW // 2}" role="img" aria-label="Graph of the facts">'
            f"{''.join(shapes)}</svg><figcaption>{cut}{_LEGEND}</figcaption></figure>"
        )

    def _branch(self, facts: list[StoredFact], top: int, *, own: bool) -> Iterator[str]:
        for row, fact in enumerate(facts):
            y = top + row * _ROW
            bend = f"M{_TOPIC} {_BOX}V{y - 10}q0 10 10 10" if own else f"M{_SUBJECT + 20} {top}V{max(top, y - 10)}"
            bend += "q0 10 10 10" * bool(row and not own)
            yield _edge(fact, bend, y)
        if not own:
            yield f'<path d="M{_TOPIC} {_BOX}V{top - 10}q0 10 10 10H{_SUBJECT}"/>'
            yield _box(facts[0].subject, _SUBJECT, top, _LABEL - _SUBJECT - 6, "subject")


def _edge(fact: StoredFact, bend: str, y: int) -> str:
    kinds = {"denied": fact.negated, "maybe": fact.hedged, "disputed": fact.disputed}
    room, end = _OBJECT - _LABEL - 14, _OBJECT - 8
    notes = ", ".join(filter(None, ["disputed" * fact.disputed, "maybe" * fact.hedged, fact.condition]))
    relation = _cut(denial(fact) if fact.negated else fact.relation, room / _SMALL)
    head = _box(fact.object, _OBJECT, y, _WIDTH - _OBJECT - 1, "object") if fact.object else ""
    tip = (
        f'<path class="tip" d="M{end} {y - 4}l8 4l-8 4z"/>'
        if head
        else f'<circle class="tip" cx="{end}" cy="{y}" r="3"/>'
    )
    return (
        f'<a href="#f{fact.id}" class="{" ".join(kind for kind in kinds if kinds[kind])}">'
        f'<title>{escape(sentence(fact))}</title><path d="M{end} {y}H{_LABEL}"/>'
        f'<path class="stem" d="{bend}H{_LABEL}"/>{tip}'
        f'<text class="label" x="{_LABEL}" y="{y - 5}">{relation}</text>'
        f'<text class="note" x="{_LABEL}" y="{y + 13}">{_cut(notes, room / _SMALL)}</text>{head}</a>'
    )


def _box(name: str, x: int, y: int, room: int, kind: str) -> str:
    scale = _BOLD if kind == "topic" else 1
    width = min(room, max(40, sum(map(_width, name)) * scale + 2 * _PADDING))
    return (
        f'<g class="{kind}"><title>{escape(name)}</title>'
        f'<rect x="{x}" y="{y - _BOX // 2}" width="{width:.0f}" height="{_BOX}" rx="6"/>'
        f'<text x="{x + _PADDING}" y="{y + 4}">{_cut(name, (room - 2 * _PADDING) / scale)}</text></g>'
    )


def _cut(text: str, room: float) -> str:
    if sum(map(_width, text)) > room:
        fitting = sum(end <= room - _width("M") for end in accumulate(map(_width, text)))
        text = text[:fitting].rstrip() + "…"
    return escape(text)


def _width(letter: str) -> float:
    """A generous guess, in pixels: the reader's font is not known."""
    return _LETTER_WIDTHS.get(letter) or (13 if letter > "\u2e80" else 8.8 if letter.isupper() else 7.7)
