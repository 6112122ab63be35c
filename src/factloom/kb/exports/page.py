"""One HTML page with a fact sheet and a graph for each topic. It loads nothing, and reads without its script."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from factloom.kb.exports.drawing import Drawing
from factloom.kb.records import Evidence, StoredFact
from factloom.kb.wording import denial
from factloom.quoting import highlighted

_STYLE, _SCRIPT = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
_EVIDENCE_SHOWN = 20
_LONG_NAME = 20  # characters: it heads the sheet, and need not begin every line


def write_page(facts: Iterable[StoredFact], path: Path, with_text: bool) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.write(_head())
        empty = True
        for topic, group in groupby(facts, attrgetter("topic")):
            stream.writelines(_topic(topic, group, with_text))
            empty = False
        stream.write(f'<p id="nothing"{"" if empty else " hidden"}>No facts.</p></main>')
        stream.write(f"<script>{_SCRIPT}</script></body></html>\n")


def opening(title: str, script: str, more_style: str = "") -> str:
    """A page up to its body, which may run this script and nothing else."""
    style = _STYLE + more_style
    digests = [base64.b64encode(hashlib.sha256(code.encode()).digest()).decode() for code in (style, script)]
    policy = f"default-src 'none'; style-src 'sha256-{digests[0]}'; script-src 'sha256-{digests[1]}'"
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title><style>{style}</style></head><body>"""


def _head() -> str:
    return f"""{opening("Fact sheets", _SCRIPT)}
<header><h1>Fact sheets</h1><form hidden><select aria-label="Topic"><option value="">All topics</option></select>
<input type="search" aria-label="Filter the facts" placeholder="Filter the facts"></form></header><main>
"""


def _topic(topic: str, facts: Iterable[StoredFact], with_text: bool) -> Iterator[str]:
    drawing, count, disputed = Drawing(topic), 0, 0
    yield f'<section><h2>{escape(topic)}</h2><div class="sheet">'
    for heading, group in groupby(facts, _heading):
        yield f"<div><h3>{heading}</h3>"
        for fact in group:
            drawing.offer(fact)
            count, disputed = count + 1, disputed + fact.disputed
            yield _fact(fact, with_text)
        yield "</div>"
    tally = f"{count:,} fact{'s' * (count != 1)}" + f", {disputed:,} disputed" * bool(disputed)
    yield f'</div><p class="tally">{tally}</p>{drawing.figure()}</section>\n'


def _heading(fact: StoredFact) -> str:
    return "In dispute" if fact.disputed else "In general" if fact.about_topic else "In detail"


def _fact(fact: StoredFact, with_text: bool) -> str:
    relation = f'<em class="denied">{escape(denial(fact))}</em>' if fact.negated else escape(fact.relation)
    subject = "It" if fact.about_topic and len(fact.subject) > _LONG_NAME else fact.subject
    words = [f"<b>{escape(subject)}</b>", relation, escape(fact.object)]
    words += [f'<i class="condition">{escape(fact.condition)}</i>'] if fact.condition else []
    words += [f"<i>according to {escape(fact.attribution)}</i>"] if fact.attribution else []
    marks = {"maybe": fact.hedged, "disputed": fact.disputed, "accepted": fact.verdict == "accepted"}
    words += [f'<span class="mark {name}">{name}</span>' for name, present in marks.items() if present]
    support = ", ".join(filter(None, [f"support {fact.support:,}", escape((fact.latest or "")[:10])]))
    pieces = [_evidence(one, with_text) for one in fact.evidence[:_EVIDENCE_SHOWN]]
    pieces += [f"<li>and {len(fact.evidence) - _EVIDENCE_SHOWN:,} more</li>"] * (len(fact.evidence) > _EVIDENCE_SHOWN)
    return (
        f'<details id="f{fact.id}"><summary><span class="words">{" ".join(filter(None, words))}</span> '
        f'<span class="support">{support}</span></summary><ul>{"".join(pieces)}'
        f"<li>Fact {fact.id}, confidence {fact.confidence:.2f}</li></ul></details>\n"
    )


def _evidence(evidence: Evidence, with_text: bool) -> str:
    passage = evidence.fact.passage
    place = ", ".join(filter(None, [passage.source, f"entry {passage.id}", (passage.date or "")[:10]]))
    fields = evidence.fact.quote.items() if with_text else ()
    quotes = "".join(f'<p class="{name}">{highlighted(text, marked)}</p>' for name, (text, marked) in fields if text)
    return f"<li>{escape(place)}{quotes}</li>"
