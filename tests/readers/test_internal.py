import io
import json

import openpyxl
import pytest


@pytest.mark.parametrize(
    ("column", "open_value", "closed_value"),
    [("public", "WAHR", "FALSCH"), ("Private Note", "", "x"), ("IsPublished", "1", "0"), ("internal", "0.0", "1.0")],
)
def test_a_note_is_left_out_however_it_is_flagged(reading, column, open_value, closed_value):
    rows = f"customer,Pool?,{open_value}\nagent,She is rude.,{closed_value}\nagent,Yes.,{open_value}\n"
    assert reading.pairs("chat.csv", f"role,body,{column}\n{rows}") == [("Pool?", "Yes.")]


@pytest.mark.parametrize("flag", [{"status": "Internal"}, {"status": "Draft"}, {"draft": True}, {"published": False}])
def test_a_pair_that_is_not_for_customers_is_read_only_on_request(reading, flag):
    content = json.dumps([{"q": "Pool?", "a": "Yes", "status": "live"}, {"q": "Code?", "a": "STAFF50", **flag}])
    assert reading.pairs("faq.json", content) == [("Pool?", "Yes")]
    assert len(reading("faq.json", content, include_internal=True)) == 2


def test_a_sheet_of_internal_notes_is_left_out_but_not_one_of_private_dining(reading):
    workbook = openpyxl.Workbook()
    for title in ("Private dining", "Internal notes"):
        sheet = workbook.create_sheet(title)
        sheet.append(["Question", "Answer"])
        sheet.append(["What is this?", title])
    workbook.save(saved := io.BytesIO())
    assert [one.text for one in reading("faq.xlsx", saved.getvalue())] == ["Private dining"]


def test_a_table_of_tickets_is_masked_and_asks_in_its_description(reading):
    table = "Ticket ID,Subject,Description,Agent reply\n1,Pool,Is it open? I am jo@example.com,Yes jo@example.com\n"
    assert reading.pairs("tickets.csv", table) == [("Is it open? I am [email]", "Yes [email]")]


def test_a_customer_in_copy_is_no_agent(reading):
    said = [(5, "Is there a cot?"), (6, "Our baby is ill."), (9, "Yes.")]
    comments = [{"author_id": author, "body": body, "public": True} for author, body in said]
    ticket = {"requester_id": 5, "assignee_id": 9, "collaborator_ids": [6, 9], "comments": comments}
    assert reading.pairs("tickets.json", json.dumps(ticket)) == [("Is there a cot?\nOur baby is ill.", "Yes.")]
