import io
import os
import shutil
from pathlib import Path

import pytest

from factloom import FactloomError, KnowledgeBase, Passage, Tally, extract, read

GYM, POOL, SPA = "@ | has | gym", "@ | has | pool", "@ | has | spa"
MANY = [f"@ | has | room {number}" for number in range(30)]


def objects(kb, **filters):
    return sorted(fact.object for fact in kb.facts(**filters))


def test_topic_is_the_rows_else_the_option_else_the_files_name(kb, write):
    kb.add(write("a.csv", {"answer": GYM, "hotel": "Lodge"}, POOL), topic="Inn")
    (change,) = kb.add(write("harbour.csv", SPA))
    assert [(f.topic, f.subject) for f in kb.facts()] == [("Lodge", "Lodge"), ("Inn", "Inn"), ("harbour", "it")]
    assert change.named_topic == "harbour"


def test_adding_again_skips_the_work(kb, write, engines, contents):
    kb.add(write("faq.csv", GYM, POOL), topic="Inn")
    before, tally = contents("kb.db"), Tally()
    assert kb.add("faq.csv", tally=tally)[0].unchanged
    assert (len(engines["default"].read), tally.pairs, contents("kb.db")) == (2, 0, before)


def test_only_new_rows_are_extracted_and_moved_rows_are_renumbered(kb, write, engines):
    kb.add(write("faq.csv", GYM, POOL))
    (change,) = kb.add(write("faq.csv", SPA, GYM, POOL))
    assert (change.rows_added, change.rows_known, change.rows_retired, len(engines["default"].read)) == (1, 2, 0, 3)
    assert {fact.object: fact.evidence[0].fact.passage.id for fact in kb.facts()} == {
        "spa": "1",
        "gym": "2",
        "pool": "3",
    }


def test_edited_and_deleted_rows_retire_their_facts_until_they_come_back(kb, write, engines):
    kb.add(write("faq.csv", "check-out | is | 10 am", GYM, POOL))
    (change,) = kb.add(write("faq.csv", "check-out | is | 11 am", GYM))
    assert (objects(kb), objects(kb, retired=True)) == (["11 am", "gym"], ["10 am", "pool"])
    assert (change.facts_retired, list(kb.conflicts()), kb.search("pool")) == (2, [], [])
    kb.add(write("faq.csv", "check-out | is | 10 am", GYM, POOL))
    assert (objects(kb), len(engines["default"].read)) == (["10 am", "gym", "pool"], 4)


def test_a_restored_fact_stays_and_its_neighbours_stay_retired(kb, write):
    kb.add(write("faq.csv", f"{GYM} ;; {POOL}"))
    gym, _ = kb.facts()
    kb.add(write("faq.csv", SPA))
    assert kb.restore(gym.id) == 1
    kb.add(write("faq.csv", SPA, "@ | has | bar"))
    assert objects(kb) == ["bar", "gym", "spa"]


def test_restoring_a_source_takes_back_its_last_retirement(kb, write):
    for rows in ([GYM, POOL, SPA], [POOL, SPA], [SPA]):
        kb.add(write("faq.csv", *rows))
    assert kb.restore(source="faq.csv") == 1
    kb.add(write("faq.csv", SPA, "no fact"))
    assert objects(kb) == ["pool", "spa"]


def test_most_rows_vanishing_changes_nothing(kb, write):
    kb.add(write("export.csv", *MANY))
    before = kb.sources(), list(kb.facts())
    with pytest.raises(FactloomError, match=r"29 of its 30 .*--replace.*--append"):
        kb.add(write("export.csv", MANY[0], GYM))
    assert (kb.sources(), list(kb.facts())) == before
    kb.add("export.csv", replace=True)
    assert objects(kb) == ["gym", "room 0"]


def test_appended_rows_outlive_later_edits(kb, write):
    kb.add(write("export.csv", *MANY))
    kb.add(write("export.csv", GYM, POOL), append=True)
    kb.add(write("export.csv", GYM))
    assert (len(objects(kb)), objects(kb, retired=True)) == (31, ["pool"])
    kb.add("export.csv", replace=True)
    assert objects(kb) == ["gym"]


def test_conversations_only_ever_add_and_stay_private(kb, write):
    kb.add(write("chats.csv", *MANY), private=True)
    kb.add(write("chats.csv", GYM), replace=True)
    assert [fact.private for fact in kb.facts()] == [True] * 31


def test_a_broken_row_does_not_retire_its_facts(kb, write):
    kb.add(write("faq.csv", {"question": "Gym?", "answer": GYM}, {"question": "Pool?", "answer": POOL}))
    Path("faq.csv").write_text(f"question,answer\nGym?,{GYM},oops\nPool?,{SPA}\n")
    for _ in range(2):  # it is reported each time
        errors = []
        (change,) = kb.add("faq.csv", on_error=errors.append)
        assert (objects(kb), change.rows_held, len(errors)) == (["gym", "spa"], 1, 1)


def test_a_broken_answer_is_not_taken_for_an_edit_of_another(kb, write):
    kb.add(write("qa.csv", GYM, POOL))
    Path("qa.csv").write_text(f"question,answer\nWell?,{GYM},oops\nWell?,{POOL}\n")
    kb.add("qa.csv", on_error=[].append)
    assert objects(kb) == ["gym", "pool"]


def test_a_file_that_cannot_be_read_changes_nothing(kb, write):
    kb.add(write("faq.csv", GYM))
    Path("faq.csv").write_text(f"question,answer\nPool?,{POOL}\nGym?,{GYM},oops\n")
    with pytest.raises(FactloomError, match="row 3"):
        kb.add("faq.csv")
    assert objects(kb) == ["gym"]


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_another_path_to_the_file_is_the_same_source(kb, write, link):
    kb.add(write("faq.csv", GYM))
    link(Path("faq.csv").resolve(), "other.csv")
    assert kb.add(Path("faq.csv").resolve())[0].unchanged
    write("faq.csv", POOL)
    kb.add("other.csv")
    assert ([(f.topic, f.object) for f in kb.facts()], len(kb.sources())) == ([("faq", "pool")], 1)


def test_a_renamed_file_is_the_same_source(kb, write):
    kb.add(write("faq.csv", GYM))
    Path("faq.csv").rename("renamed.csv")
    kb.add("renamed.csv")
    kb.add(write("renamed.csv", POOL))
    assert (kb.topics(), [source.name for source in kb.sources()]) == ({"faq": 1}, ["renamed.csv"])


def test_a_folder_moved_with_its_knowledge_base_keeps_its_sources(kb, write):
    Path("old").mkdir()
    with KnowledgeBase("old/kb.db") as base:
        base.add(write("old/faq.csv", GYM))
    Path("old").rename("new")
    with KnowledgeBase("new/kb.db") as base:
        base.add(write("new/faq.csv", POOL))
        assert objects(base) == ["pool"]


def test_equal_files_about_two_topics_are_two_sources(kb, write):
    kb.add(write("inn.csv", GYM))
    kb.add(shutil.copy("inn.csv", "lodge.csv"))
    kb.add(shutil.copy("inn.csv", "third.csv"), topic="Motel")
    assert kb.topics() == {"inn": 1, "lodge": 1, "Motel": 1}


def test_files_of_one_name_in_two_folders_are_two_sources(kb, write, monkeypatch):
    for folder, answer in [("a", GYM), ("b", POOL)]:
        Path(folder).mkdir()
        with monkeypatch.context() as patch:
            patch.chdir(folder)
            kb.add(write("faq.csv", answer))
    assert (objects(kb), len(kb.sources())) == (["gym", "pool"], 2)


def test_a_named_source_follows_its_name(kb, write):
    kb.add(write("january.csv", GYM, POOL), source="site")
    kb.add(write("february.csv", GYM), source="site")
    (fact,) = kb.facts()
    assert (fact.topic, fact.evidence[0].fact.passage.source) == ("january", "february.csv")


def test_a_named_folder_retires_its_deleted_files(kb, write):
    Path("site").mkdir()
    write("site/inn.csv", GYM), write("site/lodge.csv", POOL)
    kb.add("site", source="site")
    Path("site/lodge.csv").unlink()
    kb.add("site", source="site")
    assert (kb.topics(), objects(kb, retired=True)) == ({"inn": 1, "lodge": 0}, ["pool"])


def test_a_broken_file_in_a_folder_costs_only_itself(kb, write):
    Path("site").mkdir()
    Path("site/a.csv").write_bytes(b"%PDF-1.4")
    errors = []
    write("site/b.csv", GYM)
    kb.add("site", on_error=errors.append)
    assert (objects(kb), len(errors)) == (["gym"], 1)


def test_standard_input_only_adds_unless_it_is_named(kb, monkeypatch):
    for answer, source in [(GYM, None), (POOL, None), (SPA, "feed"), ("@ | has | bar", "feed")]:
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"question,answer\nWell?,{answer}\n".encode())))
        kb.add("-", source=source)
    assert objects(kb) == ["bar", "gym", "pool"]


def test_passages_that_were_read_from_files_keep_their_files_names(kb, write):
    kb.add(read([write("inn.csv", GYM), write("lodge.csv", GYM)]))
    found = [(fact.topic, fact.evidence[0].fact.passage.source) for fact in kb.facts()]
    assert found == [("inn", "inn.csv"), ("lodge", "lodge.csv")]


def test_a_new_model_replaces_the_old_ones_facts(kb, write):
    kb.add(write("faq.csv", f"{GYM} ;; {POOL}"))
    kb.add("faq.csv", engine="newer")
    assert [(fact.object, [one.model for one in fact.evidence]) for fact in kb.facts()] == [("gym", ["notation-1"])]


def test_wrong_inputs(kb):
    with pytest.raises(FactloomError, match="Item 2"):
        kb.add([Passage(GYM), 7])
    with pytest.raises(FactloomError, match="Choose one"):
        kb.add([], replace=True, append=True)
    assert list(kb.facts()) == []


def yeses(ids, **labels):
    return [{"question": GYM, "answer": "Yes", "id": f"a{number}", **labels} for number in ids]


def supporters(kb):
    (fact,) = kb.facts()
    ids = sorted(one.fact.passage.id for one in fact.evidence if not one.retired)
    assert fact.support == len(ids)
    return ids


@pytest.mark.parametrize("options", [{"append": True}, {"private": True}])
def test_next_months_equal_answers_are_added_to_last_months(kb, write, options):
    kb.add(write("export.csv", *yeses([1, 2, 3])), **options)
    kb.add(write("export.csv", *yeses([3, 4])), **options)
    kb.add(write("export.csv", *yeses([3, 4, 5])))
    assert supporters(kb) == ["a1", "a2", "a3", "a4", "a5"]


def test_without_ids_dates_tell_appended_answers_apart_and_places_do_not(kb, write):
    may, june = ({"question": GYM, "answer": "Yes", "date": f"2026-0{month}-01"} for month in (5, 6))
    for rows in ([may], [june], ["no fact", june]):
        kb.add(write("export.csv", *rows), append=True)
    (fact,) = kb.facts()
    assert (fact.support, [one.fact.passage.date[:7] for one in fact.evidence]) == (2, ["2026-05", "2026-06"])


def test_a_program_adds_equal_answers_one_at_a_time(kb):
    for number in "1232":
        kb.add(Passage("Yes", question=GYM, id=number))
    assert supporters(kb) == ["1", "2", "3"]


def test_of_equal_rows_the_deleted_one_is_retired(kb, write):
    kb.add(write("qa.csv", *yeses([1, 2, 3])))
    kb.add(write("qa.csv", *yeses([2, 3])))
    kb.restore(source="qa.csv")
    assert supporters(kb) == ["a1", "a2", "a3"]


def test_a_file_that_is_renamed_and_edited_is_the_same_source(kb, write):
    kb.add(write("faq.csv", GYM, POOL, "check-out | is | 10 am"), topic="Inn")
    write("new.csv", "check-out | is | 11 am", GYM, POOL), Path("faq.csv").unlink()
    kb.add("new.csv", topic="Inn")
    assert (objects(kb), [source.name for source in kb.sources()]) == (["11 am", "gym", "pool"], ["new.csv"])


def test_other_peoples_equal_answers_are_not_a_renamed_file(kb, write):
    kb.add(write("may.csv", *yeses([1])), topic="Inn")
    write("june.csv", *yeses([2])), Path("may.csv").unlink()
    kb.add("june.csv", topic="Inn")
    assert supporters(kb) == ["a1", "a2"]


def test_two_writers_add_equal_answers_at_once(kb):
    def overtaken(passages, _):
        (passage,) = passages
        with KnowledgeBase("kb.db") as other:
            other.add(Passage("Yes", question=GYM, id="b"))
        return [(passage, list(extract(passage)))]

    kb.add(Passage("Yes", question=GYM, id="a"), runner=overtaken)
    kb.add(Passage("Yes", question=GYM, id="a"))
    assert supporters(kb) == ["a", "b"]


def test_saying_later_that_a_source_is_private_withholds_all_of_it(kb, write):
    kb.add(write("chats.csv", *MANY))
    kb.add(write("chats.csv", *MANY[1:]), private=True)
    exported = kb.export("out.jsonl")
    assert (exported.facts, exported.withheld, {fact.support for fact in kb.facts()}) == (0, 30, {1})
