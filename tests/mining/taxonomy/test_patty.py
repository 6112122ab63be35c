import json
from pathlib import Path

import pytest

from factloom import Passage
from factloom.mining import propose, taxonomy, write_page
from factloom.mining.taxonomy.occurrences import in_prose

WOMEN = ["Mary Shelley", "Anna Freud", "Indira Gandhi", "Jane Fonda", "Liza Minnelli", "Sofia Coppola", "Lisa Presley"]
MEN = [
    "William Godwin",
    "Sigmund Freud",
    "John Nehru",
    "Henry Fonda",
    "Vincent Minnelli",
    "Francis Coppola",
    "Elvis Presley",
]
PAIRS = list(zip(WOMEN, MEN, strict=True))
FAMILY = [f"{a} | is | the daughter of {b}" for a, b in (*PAIRS[:2], PAIRS[6])]
FAMILY += [f"{a} | is | a child of {b}" for a, b in PAIRS[:6]]


def implications(found):
    return {(found.synsets[one.specific].words[0], found.synsets[one.general].words[0]) for one in found.subsumptions}


def test_soft_inclusion_puts_daughter_under_child(facts):
    found = taxonomy(facts(*FAMILY))
    assert implications(found) == {("is the daughter of", "is a child of")}
    assert found.synsets[0].patterns == ("<person> is a child of <person>",)
    assert "Mary Shelley is the daughter of William Godwin [notes:0]" in found.subsumptions[0].evidence


def test_a_pattern_that_fills_half_of_another_is_under_it_and_not_its_synonym(facts):
    families = [(f"{kind} {number}", f"parent {kind} {number}") for number in range(10) for kind in ("son", "daughter")]
    lines = [f"{a} | is the {role} of | {b}" for a, b in families for role in (a.split()[0], "child")]
    found = taxonomy(facts(*lines))
    assert implications(found) == {(f"is the {kind} of", "is the child of") for kind in ("son", "daughter")}


def test_no_pattern_is_under_one_that_says_more(facts):
    lines = [f"{a} | is the sister of | {b}" for a, b in PAIRS[:4]]
    lines += [f"{a} | is the younger sister of | {b}" for a, b in PAIRS]
    lines += [f"{a} | is a relative of | {b}" for a, b in PAIRS[:4]]
    assert "is the younger sister of" not in {general for _, general in implications(taxonomy(facts(*lines)))}


def test_prose_gives_wildcards_and_synsets():
    ages = ["eldest", "youngest", "oldest", "adopted"]
    text = [f"{a} is the {age} daughter of {b}." for (a, b), age in zip(PAIRS, ages[:3] * 2, strict=False)]
    text += [f"{a} {verb} {b}." for a, b in zip(WOMEN, reversed(MEN), strict=True) for verb in ("married", "divorced")]
    found = taxonomy(map(Passage, text))
    assert {frozenset(one.words) for one in found.synsets} == {
        frozenset(["is [det] [adj] daughter of"]),
        frozenset(["married", "divorced"]),
    }


def test_only_what_is_affirmed_counts_and_pronouns_are_resolved():
    text = "She was born in Paris. Curie did not visit Tokyo. If Marie Curie lives in Rome, she may teach at Harvard."
    found = [one.citation for one in in_prose([Passage(text, topic="Marie Curie")])]
    assert found == ["Marie Curie was born in Paris"]


def test_search_follows_an_accepted_subsumption_one_way(kb, facts):
    kb.store(facts(*FAMILY), source="family")

    def subjects(query):
        return {fact.subject for fact in kb.search(query, limit=50)}

    assert propose(kb, taxonomy(kb)) == 1
    assert "Lisa Presley" not in subjects("child of")
    kb.proposals.accept(1)
    assert (subjects("child of"), len(subjects("daughter of"))) == (set(WOMEN), 3)
    kb.proposals.undo(1)
    assert "Lisa Presley" not in subjects("child of")


def test_the_page_links_synsets_and_keeps_text_as_text(facts, tmp_path):
    write_page(taxonomy(facts(*(line.replace("Mary", "<img src=x>") for line in FAMILY))), tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text()
    assert 'Implies <a href="#s0">&lt;' in page and "&lt;img" in page and "<img" not in page


@pytest.mark.parametrize(
    ("out", "start"), [("t.json", '{"synsets"'), ("t.html", "<!doctype"), ("t.csv", "id,patterns")]
)
def test_the_command_writes_by_the_ending(kb, facts, mine, out, start):
    kb.store(facts(*FAMILY), source="family")
    mine("taxonomy", "kb.db", "-o", out)
    text = Path(out).read_text()
    assert text.startswith(start) and "daughter" in text
    assert out != "t.json" or len(json.loads(text)["subsumptions"]) == 1
