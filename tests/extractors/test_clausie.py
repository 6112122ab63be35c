import pytest

from factloom import Passage
from factloom.extractors.registry import load_extractor

SALE = "Bell sold the factory to Ford in 1921."


def objects(text, style):
    return [fact.object.text for fact in load_extractor("clausie", style=style).extract([Passage(text)])[0]]


def test_the_minimal_style_has_each_optional_adverbial_alone():
    assert objects(SALE, "minimal") == ["the factory", "the factory to Ford", "the factory in 1921"]
    assert objects(SALE, "full") == ["the factory to Ford in 1921"]
    assert load_extractor("clausie", style="full").name != load_extractor("clausie").name


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("Bell did not sell the factory to Ford in 1921.", "the factory to Ford in 1921"),
        ("We accept all cards that have a chip.", "all cards that have a chip"),
    ],
)
def test_it_cuts_nothing_that_the_fact_is_false_without(text, whole):
    assert objects(text, "minimal") == [whole]
