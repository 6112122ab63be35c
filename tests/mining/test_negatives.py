import csv
import re
from pathlib import Path

import pytest

from factloom import FactloomError
from factloom.kb.records import Statement
from factloom.kb.wording import question
from factloom.mining import negatives
from factloom.mining.collection import Triple

PRESIDENTS = Path(__file__).parents[3] / "shared" / "data" / "negations"
HOTELS = [f"Hotel {name}: @ | has | {thing}" for name in "ABC" for thing in ("parking", "a lift", "sauna")]
CAFES = [f"Cafe {name}: @ | serves | {thing}" for name in "ABCDE" for thing in ("tea", "cake")]


def asked(given, **options):
    return [one.question for one in negatives(given, only="inn", **options)]


def test_a_topic_is_asked_what_its_peers_have_and_not_what_most_have(facts):
    given = facts(*HOTELS, *CAFES, "Inn: @ | has | sauna")
    assert asked(given) == ["Does Inn have parking?", "Does Inn have a lift?"]
    assert asked(given, peers=None, top=1) == ["Does Inn serve tea?"]
    found = negatives(given)[0]
    assert (found.peers_with, found.peers, found.to_dict()["inferred"]) == (3, 3, True)
    assert "Hotel A has parking [notes:0]" in found.evidence


@pytest.mark.parametrize(
    "said", ["elevator | is available", "@ | has | lift | not", "@ | offers | glass lifts", "@ | has | lift | maybe"]
)
def test_what_is_said_in_any_way_is_not_asked(facts, said):
    assert asked(facts(*HOTELS, "Inn: @ | has | sauna", f"Inn: {said}")) == ["Does Inn have parking?"]


def test_a_peer_s_denial_is_nothing_that_it_has_and_another_value_is_an_answer(facts):
    more = [f"Hotel {name}: @ | allows | pets | not ;; check-in | is at | 3 pm" for name in "ABC"]
    assert len(asked(facts(*HOTELS, *more, "Inn: @ | has | sauna ;; check-in | is at | 2 pm"))) == 2


def test_too_few_topics_are_explained(facts):
    with pytest.raises(FactloomError, match="--by subject"):
        negatives(facts("@ | has | gym"))


def test_an_accepted_negative_is_still_no_fact(kb, facts, mine):
    kb.store(facts(*HOTELS, "Inn: @ | has | sauna"), source="faq")
    kb.export("before.jsonl")
    mine("negatives", "kb.db", "--save")
    mine("accept", "kb.db", 1, 2)
    kb.export("after.jsonl")
    assert Path("after.jsonl").read_text() == Path("before.jsonl").read_text()
    assert [fact.object for fact in kb.facts(topic="Inn")] == ["sauna"] and not list(kb.conflicts())


def test_its_output_does_not_load_as_facts(kb, facts, mine):
    kb.store(facts(*HOTELS, "Inn: @ | has | sauna"), source="faq")
    mine("negatives", "kb.db", "-o", "gaps.jsonl")
    with pytest.raises(FactloomError, match="no subject"):
        kb.load("gaps.jsonl")


@pytest.mark.parametrize(
    ("words", "asking"),
    [
        (("pets", "are allowed"), "Are pets allowed?"),
        (("you", "can bring", "dogs"), "Can you bring dogs?"),
        (("it", "comes with", "a case"), "Does it come with a case?"),
        (("it", "only takes", "cash"), "Is it true that it only takes cash?"),
    ],
)
def test_a_statement_becomes_a_question(words, asking):
    assert question(Statement(*words)) == asking


@pytest.mark.skipif(not PRESIDENTS.is_dir(), reason="there is no ../shared/data/negations")
def test_the_authors_top_negatives_for_a_president_come_out():
    rows = list(csv.DictReader((PRESIDENTS / "usa_presidents.tsv").read_text().splitlines(), delimiter="\t"))
    cells = ((row["name"], name, row[name] or "") for row in rows for name in row if name and name != "name")
    given = [Triple(who, name, value) for who, name, values in cells for value in values.split(",") if value]
    ours = negatives(given, by="subject", peers=None, top=3, only="George Washington")
    lines = (PRESIDENTS / "negations_-1_3_usa_presidents.tsv").read_text().splitlines()
    theirs = re.findall(r"; (.*?)\)=([0-9.]+)", next(line for line in lines if line.startswith("George Washington")))
    for one, (value, share) in zip(ours, theirs, strict=True):  # they count a president among his own peers
        assert one.statement.endswith(value) and round(one.peers_with / len(lines), 2) == float(share)
