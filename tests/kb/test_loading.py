import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from factloom import FactloomError, KnowledgeBase, Passage, extract
from factloom.cli import app
from factloom.kb.records import STATEMENT_FIELDS


def test_loaded_facts_merge_and_conflict_with_extracted_ones(kb, tell):
    tell("@ | have | a gym", "check-out | is | 10 am")
    Path("known.csv").write_text("Subject;Predicate;Object;Hotel\nInn;has;gym;Inn\ncheck-out;is;11:00;Inn\n")
    kb.load("known.csv", accept=True, reviewer="Ana")
    shown = [(fact.support, fact.disputed, fact.verdict) for fact in kb.facts()]
    assert shown == [(2, False, "accepted"), (1, True, "unreviewed"), (1, True, "accepted")]
    assert kb.load("known.csv").unchanged


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_an_export_loads_again(kb, tell, name):
    facts = tell("@ | has | gym | not | maybe | if: in May | by: Jo | p: 0.5", "=sum | is | -5 °C", "pets | sleep |")
    kb.export(name)
    with KnowledgeBase("copy.db") as copy:
        copy.load(name)
        fields = [*STATEMENT_FIELDS, "topic", "confidence"]
        before, after = (sorted([getattr(f, n) for n in fields] for f in some) for some in (facts, copy.facts()))
    assert before == after


def test_the_output_of_extract_keeps_its_spans(kb):
    (fact,) = extract(Passage(" 🙂 pool | opens at | 7", question="When?"))
    Path("facts.jsonl").write_text(json.dumps(fact.to_dict(with_text=True)))
    kb.load("facts.jsonl")
    loaded = next(kb.facts()).evidence[0]
    assert (loaded.model, loaded.fact.object.spans[0].slice(loaded.fact.passage)) == ("loaded", "7")


def test_broken_rows_are_named_and_withdrawn_facts_stay_out(kb):
    good = {"subject": "gym", "relation": "is", "object": "free"}
    faults = [{"relation": ""}, {"negated": "perhaps"}, {"confidence": 7}, {"object": ["a"]}, {"object": "\ud800"}]
    lines = [good, *(good | fault for fault in faults), good | {"object": "big", "verdict": "rejected"}]
    Path("facts.jsonl").write_text("\n".join(map(json.dumps, lines)) + "\n{oops\n")
    errors = []
    kb.load("facts.jsonl", on_error=errors.append)
    assert ([error.row for error in errors], [f.object for f in kb.facts()]) == ([2, 3, 4, 5, 6, 8], ["free"])


@pytest.mark.parametrize("top", ["sep=;", "Our facts, 2026;;\n;;"])
def test_the_header_is_found_below_a_title_or_excels_hint(kb, top):
    Path("facts.csv").write_text(f"{top}\nSubject;Relation;Object\ngym;is;free\n")
    kb.load("facts.csv")
    assert [fact.sentence for fact in kb.facts()] == ["gym is free"]


def test_a_file_of_something_else(kb, write):
    with pytest.raises(FactloomError, match=r"faq\.csv: .*subject and relation.*'question'"):
        kb.load(write("faq.csv", "Yes"))
    Path("empty.csv").touch()
    with pytest.raises(FactloomError, match="empty"):
        kb.load("empty.csv")
    assert kb.sources() == []


@pytest.mark.parametrize("name", ["facts.jsonl", "facts.csv"])
def test_facts_extracted_from_a_conversation_stay_private(kb, write, name):
    arguments = ["extract", write("chats.csv", "door code | is | 1234"), "--private", "--workers", "1", "-o", name]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    kb.load(name)
    exported = kb.export("out.jsonl")
    assert (exported.facts, exported.withheld) == (0, 1)


def test_a_denial_in_the_relation_is_a_denial(kb):
    rows = [
        "it,doesn't work with,PS4",
        "it,works with,PS4",
        "pets,are not,allowed",
        "you,can't,smoke",
        "it,is not only,big",
    ]
    Path("known.csv").write_text("\n".join(["subject,relation,object", *rows]))
    kb.load("known.csv")
    assert [(str(fact), fact.negated) for fact in kb.facts()] == [
        ("it does not work with PS4 [disputed]", True),
        ("it works with PS4 [disputed]", False),
        ("pets are not allowed", True),
        ("you cannot smoke", True),
        ("it is not only big", False),
    ]


def test_values_loaded_from_one_answer_do_not_conflict(kb):
    facts = extract(Passage("bottle | holds | 8 oz ;; bottle | holds | 12 oz", question="Size?"))
    Path("facts.jsonl").write_text("".join(json.dumps(fact.to_dict()) + "\n" for fact in facts))
    kb.load("facts.jsonl")
    assert [fact.disputed for fact in kb.facts()] == [False, False]
