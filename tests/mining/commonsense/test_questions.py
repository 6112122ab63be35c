import random

import pytest

from factloom import Passage
from factloom.mining.commonsense.normalising import from_parse
from factloom.mining.commonsense.questions import presuppositions


def asked(*questions):
    return presuppositions([Passage("", question=question) for question in questions])


@pytest.mark.parametrize(
    ("question", "fact", "normal"),
    [
        ("Why are bananas yellow?", "bananas | are | yellow", "banana/has_color/yellow"),
        ("why can't penguins fly", "penguins | can fly | not", "penguin/can/fly"),
        ("Why cant dogs eat chocolate?", "dogs | can eat | chocolate | not", "dog/can eat/chocolate"),
        ("why don’t birds have teeth", "birds | have | teeth | not", "bird/has_body_part/teeth"),
        ("how come ostriches can't fly", "ostriches | can fly | not", "ostrich/can/fly"),
        ("why do cats purr", "cats | purr", "cat/can/purr"),
        ("why do cats like boxes", "cats | like | boxes", "cat/like/boxes"),
        ("why do polar bears swim so much", "polar bears | swim", "polar bear/can/swim"),
        ("Why Do Dogs Bark At Night?", "Dogs | Bark | At Night", "dog/bark at/night"),
        ("why is light faster than sound", "light | is | faster than sound", "light/be faster than/sound"),
        ("why do some people snore", "people | snore | maybe", "people/can/snore"),
        ("why do dogs pant when they are hot", "dogs | pant | if: when they are hot", "dog/can/pant"),
        ("Why are yoga classes so expensive?", "yoga classes | are | expensive", "yoga class/has_property/expensive"),
        ("why do people think vaccines cause autism", "people | think | vaccines cause autism", None),
    ],
)
def test_a_question_gives_what_it_takes_for_granted(question, fact, normal):
    [[found]] = asked(question)
    assert str(found.fact) == fact
    assert normal in (None, "/".join(from_parse(found.assertion)[:3]))


def test_other_questions_give_nothing():
    questions = """Do penguins fly?|How do I cook rice?|Why is my cat sad?|Why would cats bark?|Why did Rome fall?|why
        |Why don't all birds fly?|Why is the sea not always blue?
        |How do magnets work?|How is cheese made?|Why is this broken?|Why is Romney so rich?|Why not?||why do ? ?"""
    assert [found for found in asked(*questions.split("|")) if found] == []


def test_spans_spell_the_parts_whatever_the_spacing():
    draw = random.Random(0)
    slots = [
        "why|Why|How|¿WHY",
        "do|don't|can|can’t|are",
        "cats|İguanas|old dogs|🐟 fish|some men",
        "eat|not like|so red|sleep in",
    ]
    slots += ["|mice|bread and milk|boxes?|(big) café's", "|?|\t!"]
    questions = [
        draw.choice([" ", "  ", "\u00a0"]).join(draw.choice(slot.split("|")) for slot in slots) for _ in range(120)
    ]
    found = [one.fact for own in asked(*questions) for one in own]
    assert len(found) > 30
    for fact in found:
        assert all(
            part.text == " ".join(span.slice(fact.passage) for span in part.spans) for part in fact.parts.values()
        )
