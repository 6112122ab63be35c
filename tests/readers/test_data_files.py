import pytest

from factloom.errors import InputError
from factloom.readers.data_files import named_rows, reading, unbroken


@pytest.fixture
def rows(tmp_path):
    def read(text):
        (tmp_path / "table.csv").write_text(text)
        with reading(tmp_path / "table.csv") as source:
            return list(unbroken(source, named_rows(source, lambda cells: "id" in cells, "It needs an id.")))

    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,label\n1,-a\n2,\n",
        "sep=;\nid;label\n1;'-a\n2\n",
        "Our labels,\n,\nid,label,\n1,-a,\n\nid,label,\n2,,\n",
    ],
)
def test_a_table_as_people_save_it_gives_the_same_rows(rows, text):
    assert [row for _, row in rows(text)] == [{"id": "1", "label": "-a"}, {"id": "2", "label": ""}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "it is empty"),
        ("Our labels\nkey,label\n1,a\n", "It needs an id. The columns are: 'key', 'label'"),
        ("id,label\n1,a\n2,b,c\n", "row 3: it has more cells"),
    ],
)
def test_a_table_that_cannot_be_read_is_refused_with_its_cause(rows, text, message):
    with pytest.raises(InputError, match=message):
        rows(text)
