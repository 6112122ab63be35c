import pytest

from factloom import Passage
from factloom.evaluation import QA, FactTables, find_mistakes, write_report
from factloom.evaluation.mistakes import Mistake

GYM = {"id": "gym", "subject": "gym", "relation": "opens at", "object": "6 am"}
FLIPPED = {"id": "case", "subject": "it", "relation": "is", "object": "waterproof"}


@pytest.mark.parametrize(
    ("question", "answer", "nearest", "kinds"),
    [
        ("Is there a spa?", "I think the pool opens at 9 a.m., i.e. late.", None, []),
        ("Is there a spa?", "The pool is warm. " * 10, None, ["long"]),
        ("Is there a pool?", "The pools open late.", None, ["shared_word"]),
        ("Is there a spa?", "Yes but i dont know", None, ["informal"]),
        (None, "The pool is not open.", "pool | is not | open", ["polarity"]),
        (None, "The pool is open late.", "pool | is | open late", ["boundary"]),
    ],
)
def test_kinds(question, answer, nearest, kinds):
    assert Mistake(Passage(answer, question=question), "wrong", "pool | is | open", nearest).kinds == kinds


def test_errors_are_found_and_divided_between_two_systems(write, qa_gold):
    qa = QA(qa_gold)
    first, second = qa.score_file(write("a", [GYM, FLIPPED])), qa.score_file(write("b", [FLIPPED | {"negated": True}]))
    assert [(one.side, one.fact, "polarity" in one.kinds) for one in find_mistakes(qa, first)] == [
        ("missed", "@ | [has] | gym", False),
        ("wrong", "it | is | waterproof", True),
        ("missed", "@ | is | waterproof | not", True),
    ]
    rows = {row["made_by"]: (row["wrong"], row["missed"]) for row in FactTables(qa, [first, second]).errors()}
    assert [rows[name] for name in ("both a and b", "only a", "only b")] == [(0, 1), (1, 1), (0, 1)]


def test_the_report_stands_alone_and_keeps_text_as_text(write, tmp_path):
    hostile = "<script>alert(1)</script>"
    label = {"subject": hostile, "relation": "is", "object": "safe"}
    qa = QA(write("gold", [{"id": "gym", "domain": hostile, "question": hostile, "answer": "Safe.", "facts": [label]}]))
    results = [qa.score_file(write("<b>", [GYM])), qa.score_file(write("empty", ""))]
    write_report(FactTables(qa, results), tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert all(
        part in page for part in ("<polyline", "Paired test", "<mark>Safe</mark>", "&lt;b&gt;", "&lt;script&gt;")
    )
    assert not any(part in page for part in ("<script", "http:", "https:", "src="))
