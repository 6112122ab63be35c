import json
from pathlib import Path

import pytest

from factloom import FactloomError
from factloom.mining import Collection

ROWS = [["Subject", "Predicate", "Object"], ["Nortek Inc.", "makes", "fans"], *[["Nortek", "sells", "heaters"]] * 2]


def variants(lines):
    return [one["variant"] for one in lines]


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_a_table_of_facts_is_read_as_spreadsheets_save_it(mine, separator, encoding):
    Path("facts.csv").write_text("\r\n\r\n".join(map(separator.join, ROWS)), encoding, newline="")
    assert variants(mine("synonyms", "facts.csv")) == ["Nortek Inc."]


def test_facts_come_from_standard_input_and_a_broken_row_is_skipped(mine):
    lines = [json.dumps(dict(zip(ROWS[0], row, strict=True))) for row in ROWS[1:]]
    assert variants(mine("synonyms", "-", given="\n".join([*lines, "{}"]), status=3)) == ["Nortek Inc."]


def test_a_text_is_extracted_from_first(mine):
    Path("news.txt").write_text("Nortek makes fans. Nortek sells heaters. Nortek Corporation employs welders.")
    assert variants(mine("synonyms", "news.txt", "--engine", "clausie", "--workers", 1)) == ["Nortek Corporation"]


def test_labelled_pairs_are_no_file_of_facts(kb):
    pair = {"question": "Gym?", "answer": "Yes.", "facts": [{"subject": "@", "relation": "has", "object": "gym"}]}
    Path("pairs.jsonl").write_text(json.dumps(pair))
    assert [one.question for one in Collection("pairs.jsonl").items()] == ["Gym?"]


def test_propose_accept_and_undo(mine, kb, facts):
    kb.store(facts("Nortek Inc. | makes | fans", "Nortek | makes | fans"), source="notes")
    mine("synonyms", "kb.db")
    assert mine("proposals", "kb.db") == []
    mine("synonyms", "kb.db", "--save")
    mine("accept", "kb.db", 1, "--reviewer", "owner")
    assert [(one["verdict"], one["reviewer"]) for one in mine("proposals", "kb.db")] == [("accepted", "owner")]
    assert len(list(kb.facts())) == 1
    mine("undo", "kb.db", 1), mine("reject", "kb.db", 1), mine("synonyms", "kb.db", "--save")
    assert mine("proposals", "kb.db", "--verdict", "unreviewed") == [] and len(list(kb.facts())) == 2


def test_no_input_is_written_over(mine):
    Path("facts.csv").write_text("subject,relation\n")
    mine("synonyms", "facts.csv", "--save", status=2)
    mine("synonyms", "facts.csv", "--add-to", "new.db", "-o", "new.db", "--format", "csv", status=2)
    mine("synonyms", "facts.csv", "-o", "out.xlsx", status=2)
    for arguments in (
        ("kb.db", "-o", "kb.db", "--format", "csv"),
        ("facts.csv", "--add-to", "facts.csv"),
        ("missing.csv",),
    ):
        with pytest.raises(FactloomError):
            mine("synonyms", *arguments)
    assert Path("facts.csv").read_text() == "subject,relation\n"
