import random
from pathlib import Path

import pytest

from factloom import FactloomError
from factloom.kb.proposals import Proposal


def accepted(kb, first, second, kind="entity"):
    kb.proposals.store([Proposal(kind, first, second, confidence=0.9, evidence=(f"{first} is known",))])
    [new] = kb.proposals.find(verdict="unreviewed")
    return kb.proposals.accept(new.id)[0].id


def state(kb):
    facts = [*kb.facts(), *kb.facts(verdict="rejected")]
    return sorted((one.id, str(one), one.support, one.verdict, len(one.evidence)) for one in facts)


def test_a_synonym_merges_facts_in_search_and_export_and_keeps_the_evidence(kb, tell):
    tell("Big Apple | has | trams", "New York | has | trams", "the big apple | has | ferries")
    accepted(kb, "Big Apple", "New York")
    assert state(kb) == [(2, "New York has trams", 2, "unreviewed", 2), (3, "New York has ferries", 1, "unreviewed", 1)]
    assert {one.fact.subject.text for one in kb.fact(2).evidence} == {"Big Apple", "New York"}
    assert len(kb.search("big apple")) == kb.export("out.csv").facts == 2
    assert [fact.support for fact in tell("BIG APPLE | has | trams")] == [3, 1]


def test_merged_facts_can_conflict_until_the_undo(kb, tell):
    tell("Acme | bought | Zenith", "Acme | acquired | Zenith | not")
    number = accepted(kb, "acquired", "bought", "relation")
    assert len(list(kb.conflicts())) == 1
    kb.proposals.undo(number)
    assert not any(fact.disputed for fact in kb.facts())


def test_wordings_that_were_one_fact_stay_one(kb, tell):
    tell("@ | has | free wifi", "@ | has free | wifi")
    accepted(kb, "free wifi", "free internet")
    assert [fact.support for fact in kb.facts()] == [2]


def test_a_verdict_on_a_renamed_fact_stays_with_it(kb, tell):
    tell("Big Apple | has | trams")
    number = accepted(kb, "Big Apple", "New York")
    kb.accept(1)
    kb.proposals.undo(number)
    assert state(kb) == [(1, "Big Apple has trams", 1, "accepted", 1)]


@pytest.mark.parametrize("seed", range(12))
def test_undoing_every_synonym_in_any_order_restores_ids_and_verdicts(kb, tell, seed):
    draw, names = random.Random(seed), ["Ajax", "Bolt", "Crux", "Dune", "Echo"]
    lines = (f"{draw.choice(names)} | owns | {draw.choice(names)} | {draw.choice(['', '', 'not'])}" for _ in range(25))
    for fact in draw.sample(tell(*lines), 6):
        draw.choice([kb.accept, kb.reject])(fact.id)
    before = state(kb)
    pairs = {frozenset(pair): pair for pair in (draw.sample(names, 2) for _ in range(5))}
    numbers = [accepted(kb, *pair) for pair in pairs.values()]
    assert len(state(kb)) < len(before) and sum(one[-1] for one in state(kb)) == 25
    for number in draw.sample(numbers, len(numbers)):
        kb.proposals.undo(number)
    assert state(kb) == before


def test_search_goes_all_the_way_down_the_taxonomy(kb, tell):
    tell("Ann | is daughter of | Bob", "Cy | is a friend of | Di")
    accepted(kb, "is [det] daughter of", "is offspring of", "subsumption")
    accepted(kb, "is offspring of", "is close kin of", "subsumption")
    assert [fact.subject for fact in kb.search("Who is close kin?")] == ["Ann"]
    assert kb.search("close") == []


def test_a_new_run_drops_only_what_is_stale_and_unreviewed(kb):
    def store(*names):
        return kb.proposals.store(
            [Proposal("entity", name, "Z", confidence=0.5) for name in names], replacing=["entity"]
        )

    assert store("Ay", "Bee", "Cee") == 3
    kb.proposals.reject(next(one.id for one in kb.proposals.find() if one.first == "Ay"))
    assert store("bee", "Dee") == 1
    assert sorted(one.first for one in kb.proposals.find()) == ["Ay", "Bee", "Dee"]


def test_an_unknown_id_changes_nothing(kb):
    kb.proposals.store([Proposal("entity", "Ay", "Bee", confidence=0.5)])
    for act in (lambda: kb.proposals.accept(1, 1 << 70), lambda: kb.proposals.undo(1)):
        with pytest.raises(FactloomError, match="roposal"):
            act()
    assert kb.proposals.waiting() == 1


def test_erasing_leaves_none_of_its_words_in_proposals(kb, tell):
    tell("Zanzibar | has | trams", topic="Secret")
    tell("Gotham | has | trams", "Big Apple | has | buses", "New York | has | buses", topic="Open")
    accepted(kb, "Gotham", "Zanzibar"), accepted(kb, "Big Apple", "New York")
    accepted(kb, "Open", "Is it Zanzibar?", "negative")
    kept = accepted(kb, "has [adj] buses", "has trams", "subsumption")
    kb.proposals.store([Proposal("negative", "Open", "Is it so?", confidence=0.5, evidence=("Zanzibar has trams",))])
    kb.remove(topic="Secret")
    assert [str(fact) for fact in kb.facts()] == ["Gotham has trams", "New York has buses"]
    assert [one.id for one in kb.proposals.find()] == [kept, 2]
    assert b"zanzibar" not in Path("kb.db").read_bytes().lower()
