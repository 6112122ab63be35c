import itertools
import random

import pytest
from selectolax.lexbor import LexborHTMLParser

import factloom
from factloom.quoting import excerpt, highlighted


def page(shown):
    return LexborHTMLParser(shown._repr_html_())


def texts(parsed, selector):
    return [node.text() for node in parsed.css(selector)]


def test_a_result_and_a_single_fact_show_their_words_and_their_denial():
    facts = factloom.extract("Is it waterproof?", "No.")
    assert isinstance(facts, list) and facts._repr_html_() == facts[0]._repr_html_()
    assert "waterproof" in texts(page(facts), "i mark")
    assert texts(page(facts), "b")[0].endswith("waterproof | not")


def test_text_is_never_markup(notation):
    answer = "<img src=x> | costs | $5 & <b>$6</b> | if: </table><script>go()</script>"
    parsed = page(factloom.extract("<u>Well</u>?", answer, engine=notation))
    assert not parsed.css("img, script, u, b b")
    assert texts(parsed, ".tex2jax_ignore.mathjax_ignore td")[1] == f"<u>Well</u>?{answer}"


def test_a_stream_shows_its_start_and_says_so(notation):
    shown = factloom.show(factloom.extract(itertools.repeat(("Well?", "@ | has | gym")), engine=notation), limit=2)
    assert len(texts(page(shown), "tr")) == 2 and "The first 2 facts." in page(shown).text()
    assert repr(shown) == "it | has | gym\nit | has | gym\n..."
    assert page(factloom.show([])).text() == "No facts."
    with pytest.raises(factloom.FactloomError, match="not a fact"):
        factloom.show("gym")


def test_a_knowledge_base_shows_its_export_and_other_stored_facts_are_marked(kb, exported, leaks):
    parsed = page(factloom.show(kb))
    assert {line.removeprefix("Inn: ").partition(" [")[0] for line in texts(parsed, "b")} == exported
    assert not leaks(parsed.html)
    assert repr(factloom.show(kb.facts(verdict="rejected"))) == "Inn: Inn has casino [rejected]"
    assert repr(factloom.show(kb.search("vault")[0])) == "Inn: Inn has vault [private]"


@pytest.mark.parametrize("seed", range(30))
def test_an_excerpt_marks_just_the_characters_of_the_stretches(seed):
    chance = random.Random(seed)
    text = "".join(chance.choices("ab <>&\"'é😀", k=chance.choice([20, 2000])))
    starts = [chance.randrange(len(text)) for _ in range(chance.randrange(4))]
    stretches = [(start, min(len(text), start + chance.randint(1, 9))) for start in starts]
    cut, moved = excerpt(text, stretches)
    parsed = LexborHTMLParser(f"<p>{highlighted(cut, moved)}</p>")
    covered = sorted({at for stretch in stretches for at in range(*stretch)})
    assert texts(parsed, "p") == [cut] and cut.strip("…") in text and (cut == text) == ("…" not in cut)
    assert "".join(texts(parsed, "mark")) == "".join(text[at] for at in covered)
