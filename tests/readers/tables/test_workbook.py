import datetime as dt
import io

import openpyxl
import pytest
from saved_forms import workbook

HEADER = ("Question", "Answer")


def edited(rows, edit):
    book, data = openpyxl.load_workbook(io.BytesIO(workbook(FAQ=rows))), io.BytesIO()
    edit(book.active)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (11 / 24, "hh:mm", "11:00"),
        (dt.time(7, 30), "h:mm", "7:30"),
        (dt.time(15), "h:mm AM/PM", "3:00 PM"),
        (1.5, "[h]:mm", "36:00"),
        (dt.datetime(2024, 5, 1), "mm-dd-yy", "2024-05-01"),
        (12.0, "General", "12"),
        (0.1 + 0.2, "General", "0.3"),
        (0.15, "0%", "15%"),
        (1250, '"$"#,##0.00_);[Red]("$"#,##0.00)', "$1,250.00"),
        (5, "#,##0\\ [$€-407]", "5 €"),
        (2134, "00000", "02134"),
        (True, "General", "Yes"),
        ("#N/A", "General", ""),
    ],
)
def test_a_cell_reads_as_excel_shows_it(reading, value, form, shown):
    content = edited([HEADER, ("How much?", value)], lambda sheet: setattr(sheet["B2"], "number_format", form))
    assert reading.pairs("faq.xlsx", content) == [("How much?", shown)]


def test_every_sheet_is_read_and_one_without_pairs_is_named(reading):
    content = workbook(Notes=[("Owner", "Ana")], Rooms=[("FAQ",), (), HEADER, ("Cots?", "Yes")], Spa=[("Sauna?", "No")])
    assert [(one.id, one.question) for one in reading("faq.xlsx", content)] == [("1", "Cots?"), ("Spa!1", "Sauna?")]
    assert "sheet 'Notes'" in str(*reading.tally.left_out)
    assert "--question-column" in reading.refusal("faq.xlsx", workbook(Notes=[("Owner", "Ana")]))


def test_a_hidden_sheet_is_not_read(reading):
    def hide_a_copy(sheet):
        sheet.parent.copy_worksheet(sheet).sheet_state = "hidden"

    assert len(reading("faq.xlsx", edited([HEADER, ("Cots?", "Yes")], hide_a_copy))) == 1


def test_a_merged_topic_counts_for_each_of_its_rows(reading):
    rows = [("Hotel", *HEADER), ("Inn", "Cots?", "Yes"), (None, "Pets?", "No"), (None, "Gym?", "No")]
    content = edited(rows, lambda sheet: sheet.merge_cells("A2:A3"))
    assert [one.topic for one in reading("faq.xlsx", content)] == ["Inn", "Inn", None]


def test_an_empty_last_cell_is_an_empty_answer(reading):
    assert reading.pairs("faq.xlsx", workbook(FAQ=[HEADER, ("Cots?",)])) == [("Cots?", "")]
