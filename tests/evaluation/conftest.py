import json

import pytest

CARB_GOLD = """\
Ada wrote the first program in 1843 .\twrote\tAda\tthe first program\tT: in 1843
Ada wrote the first program in 1843 .\twrote in\tAda\t1843
The pool is not heated .\tis not\tThe pool\theated\tC: they say
"""
PAIRS = [
    {
        "id": "gym",
        "domain": "hotel",
        "topic": "Harbour Inn",
        "question": "Is there a gym?",
        "answer": "Yes, it opens at 6 am.",
        "facts": [
            {"subject": "@", "relation": "[has]", "object": "gym"},
            {"subject": "gym", "relation": "opens at", "object": "6 am"},
        ],
        "facts_b": [{"subject": "gym", "relation": "opens at", "object": "6 am"}],
    },
    {
        "id": "case",
        "domain": "product",
        "question": "is it waterproof??",
        "answer": "No.",
        "facts": [{"subject": "@", "relation": "is", "object": "waterproof", "negated": True}],
    },
]


@pytest.fixture
def write(tmp_path):
    """Write text, or records as JSON Lines, and give the path."""

    def written(name, content):
        text = content if isinstance(content, str) else "".join(json.dumps(record) + "\n" for record in content)
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return tmp_path / name

    return written


@pytest.fixture
def carb_gold(write):
    return write("gold.tsv", CARB_GOLD)


@pytest.fixture
def qa_gold(write):
    return write("pairs.jsonl", PAIRS)
