"""A mistake in a schema names its line and its fix."""

import random
import re

import pytest

from factloom import relations
from factloom.errors import InputError

HEAD = '# Jobs\n[relations.employer]\nobject = "organization"\n'


def patterns(wrong):
    return f'{HEAD}patterns = [\n  "work at {{object}}",  # [fine]\n  {wrong},\n]'


@pytest.mark.parametrize(
    ("text", "line", "fix"),
    [
        ("", 1, "[relations.employer]"),
        ("\n[employer]", 2, "under [relations.NAME]"),
        ("\n[[relations]]", 2, "single brackets"),
        ("\n[relations.birth date]", 2, '[relations."birth date"]'),
        ("[relations.a]\nobject = date", 2, '"quotes"'),
        ("[relations.a]\nobject = “date”", 2, "curly quotes"),
        ('[relations.a]\nobject = "organisation"', 2, "Write organization."),
        ("[relations.a]\n[relations.a]", 2, "a name of its own"),
        ("[relations.a_b]\n[relations.AB]", 2, "Choose another"),
        ('[types]\ndate = ["x"]', 2, "not built in"),
        ('[types]\ncard = "Visa"', 2, 'card = ["one phrase"'),
        (HEAD + "pattern = []", 4, "Write patterns."),
        (HEAD + 'single = "yes"', 4, "true or false"),
        (HEAD + 'patterns = "join {object}"', 4, "[brackets]"),
        (HEAD + '\n[[relations.employer.patterns]]\nmatch = "join {objet}"', 6, "Write {object}."),
        (patterns('"join {object}" "x"'), 6, "comma"),
        (patterns('"join"'), 6, "Write {object} where"),
        (patterns('"join OBJECT"'), 6, "Write {object}."),
        (patterns('"join| {object}"'), 6, "both sides"),
        (patterns('"... join {object}"'), 6, "Take one out"),
        (patterns('"check-in {object}"'), 6, "check - in"),
        (patterns('"work >perp at >pobj {object}"'), 6, "Write prep."),
        (patterns('"work>prep at {object}"'), 6, "Put spaces"),
        (patterns('"work >prep >pobj {object}"'), 6, "take turns"),
        (patterns('{match = "join {object}", confidence = 80}'), 6, "0.8"),
        (patterns('{match = "join {object}", unles = "x"}'), 6, "Write unless."),
        (patterns('{tokens = [{LEMA = "join"}, "{object}"]}'), 6, "LEMMA"),
    ],
)
def test_a_mistake_names_its_line_and_fix(text, line, fix):
    with pytest.raises(InputError, match=rf"^my.toml, line {line}: .*{re.escape(fix)}"):
        relations.parse_schema(text, "my.toml")


def test_any_pattern_either_runs_or_is_refused_with_its_line():
    chance, outcomes = random.Random(0), []
    items = [
        *["work", "for|at", "VERB", "_", "_*", "the?", "...", "{subject}", "{date}"] * 3,
        ">prep",
        "<",
        "|",
        "{",
        "?",
    ]
    for _ in range(120):
        words = [
            *chance.choices(items, k=chance.randint(0, 3)),
            "{object}",
            *chance.choices(items, k=chance.randint(0, 1)),
        ]
        try:
            schema = relations.parse_schema(f'{HEAD}patterns = ["{" ".join(words)}"]')
        except InputError as error:
            assert str(error).startswith("schema, line 4: ")
            outcomes.append(None)
        else:
            facts = list(relations.extract("Ann Lee works for Acme Corporation in 1990.", schema))
            assert {fact.object.text for fact in facts} <= {"Acme Corporation"}
            outcomes.append(len(facts))
    assert {None, 0, 1} <= set(outcomes)


def test_a_file_as_windows_saves_it_is_read(tmp_path):
    (path := tmp_path / "jobs.toml").write_bytes(patterns('"join {object}"').replace("\n", "\r\n").encode("utf-8-sig"))
    assert len(relations.load_schema(path).relations[0].patterns) == 2


def test_a_missing_schema_lists_the_shipped_ones():
    with pytest.raises(InputError, match="hotels, people"):
        relations.load_schema("hotel")
