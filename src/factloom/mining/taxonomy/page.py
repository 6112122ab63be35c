"""A taxonomy as one HTML page. It loads nothing, and reads without its script."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from pathlib import Path

from factloom.kb.exports.page import opening
from factloom.mining.taxonomy.patty import Subsumption, Synset, Taxonomy
from factloom.readers.files import PathName
from factloom.writing import replacing

_STYLE = """main { max-width: 900px; background: var(--card); } header { padding-inline: max(16px, 50vw - 434px); }
details { overflow-wrap: anywhere; } ul { font-size: 14px; }
li.link { color: var(--ink); } a { color: var(--accent); }"""
_SCRIPT = """const box = document.querySelector("input"), all = [...document.querySelectorAll("details")];
box.hidden = false;
box.oninput = () => {
  const words = box.value.toLowerCase().split(/\\s+/);
  for (const one of all) one.hidden = !words.every((word) => one.dataset.words.includes(word));
};
(onhashchange = () => {
  const one = document.getElementById(location.hash.slice(1));
  if (one) Object.assign(one, { hidden: false, open: true }).scrollIntoView();
})();"""


def write_page(taxonomy: Taxonomy, out: PathName) -> None:
    """Each synset, with its evidence and with links to those above and below it. Those with most below come first."""
    above: defaultdict[int, list[Subsumption]] = defaultdict(list)
    below: defaultdict[int, list[Subsumption]] = defaultdict(list)
    for one in taxonomy.subsumptions:
        above[one.specific].append(one)
        below[one.general].append(one)
    with replacing(Path(out)) as draft, draft.open("w", encoding="utf-8", errors="replace") as stream:
        stream.write(opening("Taxonomy of relations", _SCRIPT, _STYLE))
        stream.write(
            '<header><h1>Taxonomy of relations</h1><input hidden type="search" aria-label="Filter the patterns" '
        )
        stream.write('placeholder="Filter the patterns"></header><main><p class="tally">')
        stream.write(f"Synsets: {len(taxonomy.synsets):,}. Subsumptions: {len(taxonomy.subsumptions):,}.</p>\n")
        for synset in sorted(taxonomy.synsets, key=lambda own: -len(below[own.id])):
            stream.writelines(_entry(synset, above[synset.id], below[synset.id], taxonomy))
        stream.write(f"</main><script>{_SCRIPT}</script></body></html>\n")


def _entry(synset: Synset, above: list[Subsumption], below: list[Subsumption], taxonomy: Taxonomy) -> Iterator[str]:
    yield f'<details id="s{synset.id}" data-words="{escape(" ".join(synset.patterns).lower())}"><summary>'
    yield f"<b>{escape(synset.patterns[0])}</b>"
    counts = {"alike": len(synset.patterns) - 1, "above": len(above), "below": len(below)}
    yield "".join(f'<span class="mark">{count:,} {name}</span>' for name, count in counts.items() if count)
    yield f'<span class="support">{synset.support:,} pairs</span></summary><ul>'
    yield from (f'<li class="link">Also: {escape(pattern)}</li>' for pattern in synset.patterns[1:])
    links = [("Implies", one.general, one) for one in above] + [("Follows from", one.specific, one) for one in below]
    for name, other, one in links:
        yield f'<li class="link">{name} <a href="#s{other}">{escape(taxonomy.synsets[other].patterns[0])}</a> '
        yield f"<i>{one.shared:,} pairs shared, {one.confidence:.2f}</i></li>"
    yield from (f"<li>{escape(said)}</li>" for said in synset.evidence)
    yield "</ul></details>\n"
