"""What users report against other extractors, each kind in several wordings, on the shipped model."""

import pytest

import factloom


def facts(text, **options):
    return sorted(str(fact).lower() for fact in factloom.extract(text, **options))


@pytest.mark.parametrize("style", ["minimal", "full"])
@pytest.mark.parametrize(
    "text",
    [
        "The lamp never shipped with a dimmer.",
        "The kettle doesn't come with a filter.",
        "This tent has no groundsheet.",
        "The hotel no longer offers a shuttle.",
        "Neither charger supports USB-C.",
    ],
)
def test_a_denial_has_no_positive_twin(text, style):
    assert [fact.negated for fact in factloom.extract(text, style=style)] == [True]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This blender runs quietly.", ["this blender | runs | quietly"]),
        ("The pump starts slowly", ["pump | starts | slowly"]),
        ("The zip broke.", ["zip | broke"]),
        ("The strap is made in Portugal.", ["strap | is made in | portugal"]),
        ("The frame was designed by a Danish studio.", ["frame | was designed by | danish studio"]),
        ("The cups are sold in packs of six.", ["cups | are sold in | packs of six"]),
        ("John refused to visit Vegas.", ["john | refused to visit | vegas"]),
        ("The council declined to sign the lease.", ["council | declined to sign | lease"]),
        ("Maria forgot to lock the shed.", ["maria | forgot to lock | shed"]),
    ],
)
def test_a_simple_sentence_gives_one_whole_fact(text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize(
    ("subjects", "verbs", "objects"),
    [
        (["dock"], ["charges", "syncs"], ["phones", "tablets"]),
        (["shop"], ["buys", "repairs"], ["clocks", "radios"]),
        (["machine"], ["washes", "dries"], ["shirts", "towels"]),
        (["lid", "base"], ["resist"], ["heat", "rust"]),
    ],
)
def test_coordinations_are_split(subjects, verbs, objects):
    text = f"The {' '.join(' and '.join(words) for words in (subjects, verbs, objects))}."
    assert facts(text) == sorted(f"{s} | {v} | {o}" for s in subjects for v in verbs for o in objects)


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("The Aero fan has a timer. It weighs 2 kg.", "aero fan | weighs | 2 kg"),
        ("The Trail boots have a steel toe. They cost 90 euros.", "trail boots | cost | 90 euros"),
        ("Ines Duarte is a chemist. " + "She wrote a long book about glass. " * 12 + "She lives in Porto.",
         "ines duarte | lives in | porto"),
    ],
)  # fmt: skip
def test_a_pronoun_is_resolved_from_the_sentences_before(text, fact):
    assert fact in facts(text)


@pytest.mark.parametrize(
    ("text", "subject", "condition"),
    [
        ("If the seal cracks, the bottle leaks.", "bottle", "If the seal cracks"),
        ("The alarm sounds if the door opens.", "alarm", "if the door opens"),
        ("Unless the lid is locked, the motor stops.", "motor", "Unless the lid is locked"),
    ],
)
def test_a_condition_is_kept_and_not_asserted(text, subject, condition):
    assert [(fact.subject.text, fact.condition.text) for fact in factloom.extract(text)] == [(subject, condition)]
    assert [fact.object.text for fact in factloom.extract(text, style="full")] == [condition]


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Early astronomers believed that the earth is the center of the universe.", "Early astronomers"),
        ("The seller claims that the watch is waterproof.", "seller"),
        ("According to the mayor, the bridge is safe.", "mayor"),
    ],
)
def test_a_claim_is_attributed(text, source):
    assert [fact.attribution.text for fact in factloom.extract(text)] == [source]


@pytest.mark.parametrize("text", ["The battery may overheat.", "The road is probably closed.", "The dye might fade."])
def test_a_hedge_is_kept(text):
    assert [fact.hedged for fact in factloom.extract(text)] == [True]


def test_a_question_asserts_nothing():
    assert facts("Does the lamp ship with a dimmer?") == []


def test_the_styles_differ_in_where_further_arguments_stand():
    text = "The museum bought the painting in 1952."
    assert facts(text) == ["museum | bought painting in | 1952", "museum | bought | painting"]
    assert facts(text, style="full") == ["the museum | bought | the painting in 1952"]


def test_an_it_with_nothing_before_it_is_the_topic():
    [fact] = factloom.extract("It weighs 2 kg.", topic="Aero fan")
    assert (fact.subject.text, fact.about_topic) == ("Aero fan", True)
