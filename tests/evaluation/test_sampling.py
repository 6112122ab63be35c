import pytest

from factloom import Fact, FactloomError, KnowledgeBase, Part, Passage
from factloom.evaluation import draw_sample, judged_precision
from factloom.evaluation.sampling import read_ranking


def ranking(size):
    """The fact of rank n is about room n."""
    for n in reversed(range(size)):
        passage = Passage(f"Room {n} has a view.", source="rooms.txt", id=str(n))
        yield Fact(Part(f"room {n}"), Part("has"), Part("view"), passage=passage, confidence=1 - n / size)


def test_each_depth_is_drawn_from_the_top_and_judged(tmp_path):
    sample = tmp_path / "sample.db"
    assert draw_sample(ranking(150), sample, depths=[10, 1000], size=20) == {10: 10, 150: 20}
    assert [depth.precision for depth in judged_precision(sample)] == [None, None]
    with KnowledgeBase(sample) as kb:
        ids = {int(fact.subject.split()[1]): fact.id for fact in kb.facts()}
        assert {fact.confidence for fact in kb.facts()} == {1}
        assert kb.fact(ids[3]).evidence[0].fact.passage.source == "rooms.txt"
        kb.reject(ids[0])
        kb.reject(ids[1], irrelevant=True)
        kb.edit(ids[2], object="balcony")
        kb.accept(*(ids[n] for n in range(3, 8)))
    top, everything = judged_precision(sample)
    assert (top.drawn, top.judged, top.precision, top.relevant) == (10, 8, 6 / 8, 5 / 8)
    assert top.precision_low < top.precision < top.precision_high
    assert everything.drawn == 20


def test_the_seed_decides_and_a_knowledge_base_can_be_drawn_from(tmp_path):
    def drawn(name, seed):
        assert draw_sample(ranking(120), tmp_path / name, size=5, seed=seed) == {100: 5, 120: 5}
        return sorted(map(str, read_ranking(tmp_path / name)))

    assert drawn("a.db", 0) == drawn("b.db", 0) != drawn("c.db", 1)


def test_nothing_is_overwritten_or_left_behind(write, tmp_path):
    with pytest.raises(FactloomError, match="exists already"):
        draw_sample(ranking(3), write("old.db", "verdicts"))
    with pytest.raises(FactloomError, match=r"row 1: .*--with-text"):
        draw_sample(read_ranking(write("facts.jsonl", [next(ranking(1)).to_dict()])), tmp_path / "new.db")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["facts.jsonl", "old.db"]
