"""The shipped schemas, and patterns of one's own."""

import random

import pytest

from factloom import Passage, relations
from factloom.errors import InputError
from factloom.relations.reading.values import find_values

HOTELS = relations.load_schema("hotels")


def found(text, schema=None, **options):
    return [str(fact) for fact in relations.extract(text, schema, **options)]


def employer(pattern, more=""):
    return relations.parse_schema(f'[relations.employer]\nobject = "organization"\npatterns = [{pattern}]\n{more}')


def test_a_biography_gives_its_five_relations_with_normal_values():
    text = (
        "Ann Lee (born April 25, 1941) is a Dutch chemist. She graduated from Leiden University. "
        "Lee worked at Bell Laboratories and won the Wolf Prize."
    )
    facts = list(relations.extract(text))
    assert {fact.subject.text for fact in facts} == {"Ann Lee"}
    assert {fact.relation.text: fact.value or fact.object.text for fact in facts} == {
        "birth date": "1941-04-25",
        "nationality": "Netherlands",
        "alma mater": "Leiden University",
        "workplace": "Bell Laboratories",
        "awards": "Wolf Prize",
    }


@pytest.mark.parametrize(
    ("sentence", "facts"),
    [
        ("He did not win the Turing Award.", ["awards | Turing Award | not"]),
        ("He never attended Oxford University.", ["alma mater | Oxford University | not"]),
        ("He may have studied at Yale University.", ["alma mater | Yale University | maybe"]),
        ("He will join Princeton University.", ["workplace | Princeton University | maybe"]),
        ("According to the Times, he worked at Yale University.", ["workplace | Yale University | by: the Times"]),
        ("He hopes to work at Yale University.", []),
        ("If he joins Acme Corporation, he will move.", []),
        ("Did he work at Acme Corporation?", []),
        ("It is false that he taught at Brown University.", []),
        ("He denied that he worked for Enron Corporation.", []),
        ("He was nominated for the Booker Prize.", []),
        ("His daughter was born on 5 May 2001.", []),
        ("He married a professor at Duke University.", []),
    ],
)
def test_a_fact_keeps_the_stance_of_its_sentence(sentence, facts):
    assert found(f"Tom Baker is a chemist. {sentence}") == [f"Tom Baker | {fact}" for fact in facts]


def test_she_is_not_her_husband():
    text = "Marie Curie was a physicist. Her husband, Pierre Curie, was a professor. She attended Oxford University."
    assert found(text) == ["Marie Curie | alma mater | Oxford University"]


@pytest.mark.parametrize(
    ("sentence", "husband"),
    [
        ("He is the son of Carl Ross, a judge, and his wife Emma Stone.", "Carl Ross"),
        ("He lives in Rome with his wife Emma Stone.", "Tom Baker"),
        ("He and his wife Emma Stone live in Rome.", "Tom Baker"),
    ],
)
def test_a_wife_is_whose_she_is_named_with(sentence, husband):
    schema = relations.parse_schema('[relations.wife]\nobject = "person"\npatterns = ["{subject} wife {object}"]')
    assert found(f"Tom Baker is a chemist. {sentence}", schema) == [f"{husband} | wife | Emma Stone"]


def test_a_pronoun_is_the_topic():
    (fact,) = relations.extract("She won the Royal Medal.", topic="Ada King")
    assert (fact.subject.text, fact.about_topic) == ("Ada King", True)


@pytest.mark.parametrize(
    ("question", "answer", "facts"),
    [
        ("Is there a pool?", "No.", ["pool | not"]),
        ("Is there an elevator?", "Unfortunately not.", ["elevator | not"]),
        ("Is there wifi?", "Yes, it's free.", ["wifi"]),
        ("Is there a pool?", "No, there is.", []),
        ("Is the pool heated?", "No.", []),
        ("Is parking free?", "No.", []),
        ("Can I park?", "There is no free parking.", []),
        ("Any games?", "We have a pool table.", []),
        ("Can I swim?", "There is a pool nearby.", []),
        ("Is there a spa?", "I'm not sure if there is a spa.", []),
        ("Are pets allowed?", "Dogs are not allowed, but cats are welcome.", []),
        ("Can I eat?", "We don't have a restaurant or a pool.", ["restaurant | not", "pool | not"]),
        ("Can I eat?", "Breakfast is served if you book ahead.", ["breakfast | if: if you book ahead"]),
        ("When?", "Check-in is from 3 pm and check-out is at 11 am.", ["check-in | 3 pm", "check-out | 11 am"]),
        ("When is check-out?", "10:30 am", ["check-out | 10:30 am"]),
    ],
)
def test_amenities(question, answer, facts):
    assert found(Passage(answer, question=question, topic="Inn"), HOTELS) == [f"Inn | {fact}" for fact in facts]


@pytest.mark.parametrize(
    "pattern",
    [
        '"work for {object}"',
        '"{subject} VERB ... for {object}"',
        '"work >prep for >pobj {object}"',
        '{tokens = [{LEMMA = "work"}, {LOWER = "for"}, "{object}"]}',
        '{dependencies = [{RIGHT_ID = "verb", RIGHT_ATTRS = {LEMMA = "work"}}, '
        '{LEFT_ID = "verb", REL_OP = ">>", RIGHT_ID = "object", RIGHT_ATTRS = {DEP = "pobj"}}]}',
    ],
)
def test_each_notation_finds_the_same_fact(pattern):
    text = "Ann Lee works for Acme Corporation. Bob Ray sued Globex Corporation."
    assert found(text, employer(pattern)) == ["Ann Lee | employer | Acme Corporation"]


def test_confidence_and_unless():
    schema = employer('{match = "work for {object}", confidence = 0.4, unless = "briefly"}')
    text = "Ann Lee works for Acme Corporation. Bob Ray briefly worked for Globex Corporation."
    assert found(text, schema) == []
    assert found(text, schema, min_confidence=0.4) == ["Ann Lee | employer | Acme Corporation"]


def test_a_type_of_ones_own_gives_its_listed_spelling():
    schema = relations.parse_schema(
        '[types]\ncard = ["Visa", "American Express"]\n'
        '[relations.cards]\nsubject = "topic"\nobject = "card"\npatterns = ["accept {object}"]'
    )
    facts = relations.extract("We accept visa and american express.", schema, topic="Inn")
    assert [fact.value for fact in facts] == ["Visa", "American Express"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3rd of March, 1971", "1971-03-03"),
        ("Sept. 1971", "1971-09"),
        ("30 February 1971", "1971-02"),
        ("4 to 9 pm", "16:00-21:00"),
        ("noon", "12:00"),
        ("$1.5 million", "$1500000"),
        ("twenty-one", "21"),
    ],
)
def test_values_have_a_normal_form(text, value):
    assert next(find_values(text)).value == value


def test_spans_index_the_text_whatever_surrounds_them():
    chance = random.Random(0)
    sentences = ["Ann Lee was born on 3 May 1950.", "She studied at Yale  University.", "Zoë Ray won the Wolf Prize."]
    noise = ["", " ", "\n", "\t", "  \n\n", " 😀 ", " (; 1867–1947) ", ' "Well…" ', "\u00a0"]
    texts = ["".join(chance.choice(noise) + chance.choice(sentences) + " " for _ in range(3)) for _ in range(25)]
    facts = list(relations.extract(texts))
    assert len(facts) > len(texts)
    for fact in facts:
        (span,) = fact.object.spans
        assert fact.passage.text[span.start : span.end].split() == fact.object.text.split()


def test_a_schema_with_no_patterns_says_what_to_do():
    with pytest.raises(InputError, match=r"has no patterns.*--model"):
        relations.extract("Hello.", relations.parse_schema("[relations.employer]"))
