"""Whatever happened on the way, a knowledge base says what a fresh one says of the same files."""

import tempfile
from contextlib import chdir

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from factloom import KnowledgeBase

LINES = [
    "@ | works with | PS4",
    "@ | work with | ps4 | maybe",
    "@ | works with | PS4 | not",
    "check-out | is | 10 am",
    "checkout | is at | 11:00",
    "check-out time | is | 11 am",
    "check-out | is | 1 pm | if: on Sundays",
]
ROW = st.fixed_dictionaries(
    {
        "answer": st.lists(st.sampled_from(LINES), min_size=1, max_size=2).map(" ;; ".join),
        "topic": st.sampled_from(["Inn", "Inn", "Lodge"]),
        "author": st.sampled_from(["", "Ana", "Ben"]),
    }
)
ROWS = st.lists(ROW, max_size=6)
quick = settings(derandomize=True, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck))


@quick
@given(st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from(["default", "newer"]), st.none() | ROWS), max_size=6))
def test_history_does_not_matter(engines, write, contents, steps):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        last = {}
        with KnowledgeBase("lived.db") as lived, KnowledgeBase("fresh.db") as fresh:
            for name, engine, rows in steps:
                if rows is not None:
                    lived.add(write(f"{name}.csv", *rows), source=name, engine=engine, workers=1)
                    last[name] = engine
                elif last.pop(name, None):
                    lived.remove(source=name)
            for name in sorted(last, reverse=True):
                fresh.add(f"{name}.csv", source=name, engine=last[name], workers=1)
        assert contents("lived.db") == contents("fresh.db")


@quick
@given(ROWS.filter(bool), st.lists(st.tuples(st.integers(0, 9), st.sampled_from("arefw")), max_size=6))
def test_undoing_every_verdict_leaves_the_facts_as_they_were(engines, write, contents, rows, steps):
    with tempfile.TemporaryDirectory() as folder, chdir(folder), KnowledgeBase("kb.db") as kb:
        kb.add(write("faq.csv", *rows), workers=1)
        before, judged = contents("kb.db"), []
        for number, action in steps:
            if facts := list(kb.facts()):
                fact = facts[number % len(facts)]
                edits = {"e": {"object": "11 am"}, "f": {"negated": not fact.negated}, "w": {"hedged": True}}
                {"a": kb.accept, "r": kb.reject}.get(action, kb.edit)(fact.id, **edits.get(action, {}))
                judged.append(fact.id)
                assert {side.id for one in kb.conflicts() for side in one.sides} == {
                    f.id for f in kb.facts() if f.disputed
                }
                assert all(len(one.sides) > 1 for one in kb.conflicts())
        for fact_id in reversed(judged):
            kb.undo(fact_id)
        assert contents("kb.db") == before
