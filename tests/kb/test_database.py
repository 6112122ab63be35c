import random
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest

from factloom import FactloomError, KnowledgeBase
from factloom.kb import database, evidence
from factloom.kb.claims import claim_of

HERE = Path(__file__).parent


def adder(*arguments):
    command = [sys.executable, HERE / "notation.py", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finished(process):
    out, errors = process.communicate(timeout=120)
    return process.returncode, out + errors


def rows(numbers, author="a"):
    answers = (f"@ | has | room {n % 25} | {'not' * (n % 7 == 0)} ;; rate {n} | is | ${n}" for n in numbers)
    return [{"answer": answer, "topic": "Inn", "author": author + answer} for answer in answers]


@pytest.mark.parametrize("update", [False, True])
def test_a_kill_at_any_moment_leaves_a_file_that_the_next_run_completes(kb, write, contents, update):
    if update:
        assert finished(adder("start.db", write("faq.csv", *rows(range(40)))))[0] == 0
    write("faq.csv", *rows(range(15, 60)))

    def fresh(name):
        return shutil.copy("start.db", name) if update else name

    statements = int(finished(adder(fresh("whole.db"), "faq.csv"))[1])
    points = [*random.Random(4).sample(range(1, statements), 5), 20, statements - 30]
    for point in points:
        assert finished(adder(fresh(f"{point}.db"), "faq.csv", point))[0] == -signal.SIGKILL
        assert all(support and evidence for _, _, support, _, _, evidence in contents(f"{point}.db"))
        with KnowledgeBase(f"{point}.db") as base:
            base.add("faq.csv")
        assert contents(f"{point}.db") == contents("whole.db")


def test_a_full_disk_loses_nothing_and_the_next_run_goes_on(kb, write, contents):
    kb.add(write("faq.csv", *rows(range(100))))
    status, message = finished(adder("full.db", "faq.csv", 0, 500_000))
    assert status == 1 and "disk" in message and "Traceback" not in message
    with KnowledgeBase("full.db") as base:
        (change,) = base.add("faq.csv")
    assert change.rows_known > 0 and change.rows_added > 0
    assert contents("full.db") == contents("kb.db")


@pytest.mark.parametrize("files", [("a.csv", "b.csv"), ("a.csv", "a.csv")])
def test_two_writers_and_a_reader(kb, write, contents, files):
    write("a.csv", *rows(range(150))), write("b.csv", *rows(range(50, 200), author="b"))
    writers = [adder("shared.db", file) for file in files]
    with KnowledgeBase("shared.db") as reader:
        while any(writer.poll() is None for writer in writers):
            for fact in reader.search("room", limit=5):
                assert fact.support == len(fact.evidence) > 0
            with suppress(subprocess.TimeoutExpired):
                writers[0].wait(0.01), writers[1].wait(0.01)
    assert [finished(writer)[0] for writer in writers] == [0, 0]
    kb.add(files)
    assert contents("shared.db") == contents("kb.db")


def test_threads_share_one_object(kb, tell):
    facts = tell(*(f"@ | has | room {n}" for n in range(20)))
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(lambda fact: kb.accept(fact.id), facts))
    assert len(list(kb.verdicts())) == 20


def test_other_files_are_refused_and_left_alone(kb, write):
    with closing(sqlite3.connect("other.db")) as db:
        db.execute("CREATE TABLE guests (name)")
    for name in ("other.db", write("faq.csv", "Yes"), "one byte"):
        Path("one byte").write_text("x")
        before = Path(name).read_bytes()
        with pytest.raises(FactloomError, match="not a factloom knowledge base"):
            KnowledgeBase(name)
        assert Path(name).read_bytes() == before
    for name, create, message in [("none.db", False, "no such"), ("none/kb.db", True, "folder exists")]:
        with pytest.raises(FactloomError, match=message):
            KnowledgeBase(name, create=create)
    assert not Path("none.db").exists()


def test_a_file_that_may_not_be_written_can_be_read(kb, tell, monkeypatch):
    (fact,) = tell("@ | has | gym")
    kb.close()
    monkeypatch.setattr(database.os, "access", lambda *_: False)  # permissions do not bind root
    with KnowledgeBase("kb.db", create=False) as frozen:
        assert (frozen.search("gym"), list(Path().glob("kb.db-*"))) == ([fact], [])
        with pytest.raises(FactloomError, match="may not be written"):
            frozen.accept(fact.id)


def test_an_odd_name_is_only_a_name(kb):
    KnowledgeBase("what?mode=memory#%41.db").close()
    assert Path("what?mode=memory#%41.db").stat().st_size


def test_a_migration_runs_whole_or_not_at_all(kb, tell, monkeypatch):
    tell("@ | has | gym")
    script = Path("002.sql")
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, script])
        script.write_text("ALTER TABLE verdicts ADD COLUMN note;\nNONSENSE;\n")
        with pytest.raises(FactloomError, match="NONSENSE"):
            KnowledgeBase("kb.db")
        script.write_text("ALTER TABLE verdicts ADD COLUMN note;\n")
        with KnowledgeBase("kb.db") as migrated:
            assert migrated.topics() == {"Inn": 1}
    with pytest.raises(FactloomError, match="newer factloom"):
        KnowledgeBase("kb.db")


def test_a_migration_files_evidence_and_verdicts_by_the_new_rules(kb, tell, monkeypatch, contents):
    def old_rules(statement):
        return claim_of(
            replace(statement, object={"PS5": "PS4", "gyms": "spa"}.get(statement.object, statement.object))
        )

    with monkeypatch.context() as patch:
        patch.setattr(evidence, "claim_of", old_rules)
        answers = ["@ | fits | PS4", "@ | fits | PS5", "@ | has | gym", "@ | has | gyms", "@ | fits | PS5 | not"]
        fits, gym, gyms, _ = tell(*answers)
        kb.accept(fits.id), kb.reject(gyms.id)
    Path("002.sql").write_text("-- New rules of merging.\n")
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, Path("002.sql")])
    assert [row[1:5] for row in contents("kb.db")] == [
        ("Inn does not fit PS5", 1, True, "unreviewed"),
        ("Inn fits PS4", 1, False, "accepted"),
        ("Inn fits PS5", 1, True, "unreviewed"),
    ]
    assert (kb.fact(fits.id).object, kb.fact(gym.id).support, kb.fact(gym.id).verdict) == ("PS4", 2, "rejected")
    assert [fact.id for fact in kb.search("ps4")] == [fits.id]


def test_a_file_of_format_1_still_opens_and_its_facts_are_still_recognised(kb, write):
    """If the last assertion fails, the rules of merging have changed, and stored keys need a migration."""
    with closing(sqlite3.connect("old.db")) as db:
        db.executescript((HERE / "format_1.sql").read_text(encoding="utf-8"))
    with KnowledgeBase("old.db") as old:
        assert [(fact.id, fact.verdict) for fact in old.search("gym")] == [(1, "accepted")]
        assert [[side.object for side in one.sides] for one in old.conflicts()] == [["11 am", "10:00"]]
        assert [fact.object for fact in old.facts(retired=True)] == ["sauna"]
        assert [(one.kind, one.reviewer) for one in old.verdicts()][:2] == [("accept", "Ana"), ("reject", "Ben")]
        assert old.export("out.jsonl").withheld == 1
        passages = [one.fact.passage for fact in old.facts() for one in fact.evidence]
        (again,) = old.add([one for one in dict.fromkeys(passages) if not one.private], source="faq", append=True)
        (other,) = old.add(passages, source="other")
        assert (again.rows_added, other.facts_added) == (0, 0)
