from math import comb, log

import numpy as np
import pytest

from factloom import FactloomError
from factloom.mining import synonyms
from factloom.mining.collection import Triple
from factloom.mining.synonyms.entities import Entities
from factloom.mining.synonyms.meanings import Meanings, Vectors
from factloom.mining.synonyms.sharing import log_odds


def links(given, **options):
    return {frozenset((one.variant, one.name)) for one in synonyms(given, **options)}


def alike(first, second):
    """Two subjects of which the same four things are said."""
    said = [("was founded in", "1967"), ("is based in", "Providence"), ("makes", "fans"), ("employs", "welders")]
    return [(name, *rest) for name in (first, second) for rest in said]


def test_a_legal_form_joins_the_commoner_name_with_evidence(facts):
    [found] = synonyms(facts("Nortek Inc. | makes | fans", "Nortek | makes | fans", "Nortek | sells | heaters"))
    assert (found.kind, found.variant, found.name, found.shared) == ("entity", "Nortek Inc.", "Nortek", 1)
    assert found.evidence == ("Nortek Inc. makes fans [notes:0]", "Nortek makes fans [notes:1]")


@pytest.mark.parametrize(
    "pair",
    [
        "X2/X3",
        "Acme X2/Acme S2",
        "Galaxy S9/Galaxy S9 Plus",
        "Type A/Type C",
        "North Korea/Korea",
        "PS4/PS4 Pro",
        "Acme/Acme 2",
        "EB-BJ700CBE/EB-BJ700BBE",
    ],
)
def test_models_and_numbers_stay_apart_whatever_they_share(pair):
    assert not links(alike(*pair.split("/")), threshold=0.01, kind="entity")


def test_shared_properties_alone_join_entities_unless_many_share_them():
    assert links(alike("Twain", "Clemens")) == {frozenset(["Twain", "Clemens"])}
    assert not links(alike("Twain", "Clemens") + alike("Harte", "Bierce") + alike("Howells", "Cable"))


def test_things_that_one_answer_lists_are_not_one(facts, kb):
    hotels = [f"Hotel {name}: @ | accepts | Visa ;; @ | accepts | Mastercard" for name in "ABCDEFGH"]
    kb.store(facts(*hotels), source="faq")
    assert not links(facts(*hotels), threshold=0.01) and not links(kb, threshold=0.01)


def test_a_short_form_ties_no_two_names_together():
    given = [("Franz Kafka", "wrote", "novels"), ("Kafka", "wrote", "novels"), ("Bob Kafka", "fixes", "cars")]
    assert links(given) == {frozenset(["Kafka", "Franz Kafka"])}


def test_a_common_noun_is_no_short_form():
    assert not links([("Acme", "has", "free parking"), ("Acme", "has", "parking"), ("parking", "costs", "$5")])


@pytest.mark.parametrize(
    ("names", "joined"),
    [
        ("Acme/Acme Handbook", False),
        ("Acme Card/Acme Business Card", False),
        ("Acme/Bluetooth on Acme", False),
        ("Thomas/St. Thomas", False),
        ("Zorbex Studio/Acme Zorbex Studio", True),
        ("Food Standards Agency/Food Standards Agency (FSA)", True),
    ],
)
def test_a_longer_name_is_another_thing_if_it_adds_a_word_that_counts(names, joined):
    short, long = names.split("/")
    assert bool(links([(short, "is good for", "business"), (long, "needs", "time")])) == joined


def test_a_passive_is_no_synonym_of_its_active():
    given = [("Inn", "charges for", "parking"), ("guests", "are charged for", "towels"), ("dogs", "charge for", "it")]
    given += [("fair", "was located in", "May"), ("show", "located in", "June")]
    assert links(given, kind="relation") == {frozenset(["was located in", "located in"])}


def test_relations_that_are_listed_or_said_of_anybody_are_not_one(facts):
    listed = [f"{name} | raises | limit ;; {name} | lowers | limit" for name in ("Ann", "Bob", "Cy", "Di")]
    anybody = [f"you | {verb} | {way}" for verb in ("renew", "cancel") for way in ("online", "by phone", "by post")]
    assert not links(facts(*listed, *anybody), kind="relation")


def test_relations_join_by_their_pairs_but_not_across_voice_or_polarity():
    pairs = [(f"Firm {first}", f"Shop {second}") for first, second in zip("ABCD", "EFGH", strict=True)]
    given = [(a, relation, b) for a, b in pairs for relation in ("bought", "acquired", "was bought by", "never sued")]
    assert links(given, kind="relation") == {frozenset(["bought", "acquired"])}


def test_a_narrower_relation_is_no_synonym():
    given = [(f"P{n}", "is child of", f"Q{n}") for n in range(12)] + [(f"P{n}", "is son of", f"Q{n}") for n in range(3)]
    assert not links(given, kind="relation")


@pytest.mark.parametrize(("common", "first", "second"), [(0, 3, 3), (1, 2, 4), (3, 3, 3), (2, 5, 8)])
def test_the_closed_form_is_near_the_exact_count(common, first, second):
    urns = 30 * first, 30 * second

    def ways(overlap):
        return sum(
            comb(overlap, drawn)
            * comb(urns[0] - overlap, first - drawn)
            * comb(drawn, common)
            * comb(urns[1] - drawn, second - common)
            for drawn in range(common, first + 1)
        )

    exact = ways(min(urns)) / np.mean([ways(overlap) for overlap in range(min(urns) + 1)])
    assert log_odds(common, first, second, 30) == pytest.approx(log(exact), abs=0.05)


def test_candidates_grow_with_the_phrases_and_not_with_their_pairs():
    names = [f"{a}{b}{c}ton Hall".title() for a in "bcdfghjklm" for b in "aeiouy" for c in "lmnprstvwz"]
    side = Entities([Triple(name, said, "England") for name in [*names, "Hall"] for said in ("is in", "belongs to")])
    assert 0 < len(set(side.candidates())) < 3 * len(names)


def test_embeddings_join_other_words(monkeypatch):
    def encode(texts):
        return np.eye(9, dtype=np.float32)[
            [0 if text in ("lift", "elevator") else at + 1 for at, text in enumerate(texts)]
        ]

    monkeypatch.setattr(Meanings, "load", lambda _: Meanings(encode))
    given = [("Inn", "has", "lift"), ("Inn", "has", "elevator"), ("Lodge", "has", "gym")]
    assert (links(given), links(given, semantic=True)) == (set(), {frozenset(["lift", "elevator"])})


def test_neighbours_are_found_in_blocks():
    half = np.random.default_rng(0).normal(size=(1500, 64)).astype(np.float32)
    half /= np.linalg.norm(half, axis=1, keepdims=True)
    found = set(Vectors({at: at for at in range(3000)}, np.vstack([half, half])).neighbours())
    assert {(at, at + 1500) for at in range(1500)} <= found


@pytest.mark.parametrize("options", [{"threshold": 0}, {"kind": "verb"}])
def test_bad_settings_are_refused(options):
    with pytest.raises(FactloomError):
        synonyms([], **options)
