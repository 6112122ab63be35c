"""Seeds, their instances and the splits."""

import random

import pytest

from factloom import Fact, Part, Passage, Span
from factloom.extractors.neuron.grammar import Triple
from factloom.extractors.tagger.reading import Reading
from factloom.training.neuron.analysis import origin, vocabularies
from factloom.training.neuron.bootstrapping import as_seed, bootstrap
from factloom.training.neuron.instances import TaughtPair, split


def extracted(question, answer, *stated, topic=None):
    passage = Passage(answer, question=question, topic=topic)
    parts = ([Part(part.strip(), (Span("answer", 0, 1),)) for part in text.split("|")] for text in stated)
    return passage, [Fact(*own, passage=passage) for own in parts]


def taught(made):
    return {pair.reading.passage.text: {str(own): no for own, no in pair.tuples.items()} for pair in made.pairs}


def seen(times, answer="Parking is free.", stated="Parking | is | free"):
    return [extracted(f"Question {number}?", answer, stated) for number in range(times)]


@pytest.mark.parametrize(
    ("stated", "seed"),
    [
        ("Harbour Inn | does have | Free WiFi", "[it] | have | free wifi"),
        ("This phone | 's | unlocked", "[it] | is | unlocked"),
        ("There | is | bar", "[it] | [has] | bar"),
        ("You | can park | bikes", "[you] | can park | bikes"),
        ("pets | are allowed |", "pets | are | allowed"),
        ("harbour | is | near", "harbour | is | near"),
        ("I | bought | batteries", "None"),
        ("it | works | fine", "None"),
        ("it | floats |", "None"),
    ],
)
def test_seeds(stated, seed):
    assert str(as_seed(extracted("", "", stated, topic="The Harbour Inn")[1][0])) == seed


@pytest.mark.parametrize(("times", "seeds"), [(4, 0), (5, 1), (100, 1), (101, 0)])
def test_a_seed_is_seen_5_to_100_times_and_a_repeated_pair_counts_once(times, seeds):
    assert bootstrap(seen(times) * 2).seeds == seeds


def test_every_pair_with_a_seeds_content_words_is_retrieved_with_its_own_polarity():
    others = [("Is parking free?", "No."), ("Parking?", "Free."), ("Parking?", "Outside.")]
    assert taught(bootstrap([*seen(5), *(extracted(*pair) for pair in others)])) == {
        "Parking is free.": {"parking | is | free": False},
        "No.": {"parking | is | free": True},
        "Free.": {"parking | [is] | free": False},
    }


def test_a_seed_with_one_content_word_retrieves_nothing():
    made = bootstrap([*seen(5, "It is open.", "It | is | open"), extracted("How?", "Open the lid.")])
    assert taught(made) == {"It is open.": {"[it] | is | open": False}}


def test_the_index_finds_what_a_scan_finds():
    chance, words = random.Random(0), ["pool", "gym", "spa", "bar", "heated", "large", "closed"]
    seeds = [f"{thing} | is | {state}" for thing in words[:4] for state in words[4:]]
    texts = {" ".join(["is", *chance.sample(words, 3)]) for _ in range(80)}
    made = bootstrap([extracted("Well?", "Hm", *seeds), *(extracted("Well?", text) for text in texts)], least=1)
    scanned = {text: {own: False for own in seeds if set(own.split(" | ")) <= set(text.split())} for text in texts}
    assert taught(made) == {text: own for text, own in scanned.items() if own}


def test_no_pair_stands_in_two_splits():
    pairs = [TaughtPair(Reading.of(Passage(f"{word} {n}")), {}) for n in range(500) for word in ("answer", "ANSWER")]
    parts = [{pair.reading.passage.text.lower() for pair in own} for own in split(pairs, 0.1, 0.2)]
    assert sum(map(len, parts)) == 500
    assert [len(own) / 500 for own in parts] == pytest.approx([0.7, 0.1, 0.2], abs=0.05)


def test_the_analyses():
    pair = Passage("The pool opens early, the gym late", question="Is the pool heated or gym open?")
    kinds = {"heated": "question only", "early": "answer only", "gym": "either", "heated early": "both together"}
    for words, kind in kinds.items():
        assert origin(Reading.of(pair), Triple(("pool",), ("is",), tuple(words.split()))) == kind
    assert vocabularies([pair]) == (8, 7, 3 / 12)
