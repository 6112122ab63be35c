import pytest

POOL, GYM = ("Is there a pool?", "Yes, outdoors."), ("Is there a gym?", "No")
ROWS = 'Is there a pool?,"Yes, outdoors."\nIs there a gym?,No\n'


@pytest.mark.parametrize(
    "content",
    [
        *(f"{header}\n{ROWS}" for header in ("Q,A", " QUESTIONS ,Answers:", "_question,_answer", "prompt,completion")),
        *(f"{header}\n{ROWS}" for header in ("title,body", "Customer Question,Our Answer", "Question?,Answer")),
        *(f"{header}\n{ROWS}" for header in ("Frage,Antwort", "Question,Réponse", "質問,回答")),
        ROWS,
        f"Harbour Inn FAQ\n\n{ROWS}",
        f"Questions and answers,\nUpdated,May 2024\n,\nQuestion,Answer\n\n{ROWS},\n",
        'question, answer\nIs there a pool?, "Yes, outdoors."\nIs there a gym?, No\n',
        "sep=;\nquestion;answer\nIs there a pool?;Yes, outdoors.\nIs there a gym?;No\n",
        "sep=;\nIs there a pool?;Yes, outdoors.\nIs there a gym?;No\n",
        "Is there a pool?;Yes, outdoors.\nIs there a gym?;No\n",
        "answer|question\nYes, outdoors.|Is there a pool?\nNo|Is there a gym?\n",
        ',question,answer,answer_html,,\n0,Is there a pool?,"Yes, outdoors.",<p>x</p>,,\n1,Is there a gym?,No\n',
        '1,Is there a pool?,"Yes, outdoors.",https://inn.example\n2,Is there a gym?,No,\n',
        'Is there a pool?,"Yes, outdoors."\nIs there a gym?,No,https://inn.example\n',
        'q,a\nIs there a pool?,"<p>Yes,&nbsp;<b>outdoors</b>.</p>"\nq,a\nIs there a gym?,No\n',
        'q,tags,a\nIs there a pool?,swim,"Yes, outdoors."\nIs there a gym?,,No\n',
    ],
)
def test_a_table_as_people_save_it(reading, content):
    assert reading.pairs("faq.csv", content) == [POOL, GYM]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Asked,Told\n" + ROWS, ["'Asked', 'Told'", "--question-column and --answer-column"]),
        ("question,notes\n" + ROWS, ["no answer column", "'question', 'notes'", "--answer-column"]),
        ("question,Internal response\n" + ROWS, ["no answer column"]),
        ("question,Answer 1,Answer 2\nPool?,Yes,No\n", ["'Answer 1'", "'Answer 2'", "--answer-column"]),
        ("hotel,product,q,a\nInn,Spa,Open?,Yes\n", ["--topic-column"]),
        ("Is there a pool?,It is outdoors.,Ask Ana about it.\n", ["--answer-column"]),
        ("asked,text\n" + ROWS, ["--question-column 1"]),
    ],
)
def test_unclear_columns_are_listed_with_the_option(reading, content, words):
    message = reading.refusal("faq.csv", content)
    assert all(word in message for word in words), message


def test_columns_can_be_chosen_by_name_or_number(reading):
    for question, answer in (("asked", "Told"), ("1", "2")):
        content = "Asked,Told\n" + ROWS
        assert reading.pairs("faq.csv", content, question_column=question, answer_column=answer) == [POOL, GYM]
    assert reading.pairs("faq.csv", ROWS, question_column="1", answer_column="2") == [POOL, GYM]
    assert "no column 'Hotel'" in reading.refusal("faq.csv", "q,a\n" + ROWS, topic_column="Hotel")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('Bar?,"Yes', "quote is left open"),
        ("Bar?,Yes, upstairs", "3 cells where 2"),
        ("Bar?", "no cell for the answer"),
    ],
)
def test_a_broken_row_costs_only_itself(reading, row, cause):
    passages = reading("faq.csv", f"question,answer\n\n{row}\n{ROWS}")
    assert [(one.id, one.question) for one in passages] == [("2", POOL[0]), ("3", GYM[0])]
    assert [(error.row, cause in error.problem) for error in reading.errors] == [("3", True)]


def test_quotes_that_are_part_of_the_text_stay(reading):
    content = 'q\ta\nWhich rooms?\t"Deluxe" ones\nHow big?\t32" wide\n'
    assert reading.pairs("faq.tsv", content) == [("Which rooms?", '"Deluxe" ones'), ("How big?", '32" wide')]


@pytest.mark.parametrize(
    ("header", "sound", "mended", "unclear"),
    [
        ("q,tags,a", "Open?,hours,It is.", "Pool?,swim,water,On the roof.", "Gym?,sport,No,But there is a pool."),
        ("tags,q,a", "hours,Open?,It is.", "swim,water,Pool?,On the roof.", "sport,Gym?,No, but there is a pool."),
    ],
)
def test_extra_cells_are_rejoined_only_where_the_other_rows_leave_one_way(reading, header, sound, mended, unclear):
    passages = reading("faq.csv", "\n".join([header, *[sound] * 20, mended, unclear]))
    assert [(one.question, one.text) for one in passages[20:]] == [("Pool?", "On the roof.")]
    assert [error.row for error in reading.errors] == ["23"]
    assert "4 cells where 3" in reading.refusal("faq.csv", "\n".join([header, sound, mended]))


@pytest.mark.parametrize("header", ["question,answer,,", "question,answer,category"])
def test_an_answer_that_runs_into_a_spare_column_is_not_cut_short(reading, header):
    assert "runs over" in reading.refusal("faq.csv", f"{header}\nIs there a pool?,Yes, but it is closed.\n")


def test_numbers_answer_where_the_only_other_column_holds_links(reading):
    assert reading.pairs("faq.csv", "How many rooms?,13,https://inn.example\n") == [("How many rooms?", "13")]


def test_a_row_brings_its_labels(reading):
    (one,) = reading("faq.csv", "ID,Category,q,a,Author,Date\nx7,Spa,Open?,,ana,2024-05-01\n")
    assert (one.id, one.section, one.text, one.author, one.date) == ("x7", "Spa", "", "ana", "2024-05-01")
    assert reading("faq.csv", "q,a,date\nOpen?,Yes,01/02/2024\n")[0].date is None


def test_azure_answers_are_markdown_and_rewordings_share_an_id(reading):
    answer = "**Yes**, see [the map](https://inn.example).\\n\\nIt is free."
    passages = reading("kb.tsv", f"Question\tAnswer\tQnaId\nParking?\t{answer}\t7\nCar park?\t{answer}\t7\n")
    assert [(one.id, one.text) for one in passages] == [(id, "Yes, see the map.\nIt is free.") for id in ("7", "7.2")]


def test_a_lone_text_column_is_prose(reading):
    assert reading.pairs("prose.csv", "id,text\n1,The pool is heated.\n") == [(None, "The pool is heated.")]


def test_a_chat_with_names_but_no_roles_is_not_read_as_prose(reading):
    chat = "date,name,text\n2024-05-01,Ann,Ring 07700 900123. Is there parking?\n2024-05-01,Desk,Yes there is.\n"
    assert "column named role" in reading.refusal("chat.csv", chat)
    assert len(reading("chat.csv", chat, answer_column="3")) == 2
    assert len(reading("reviews.csv", chat.replace("Is there parking?", "Parking is free."))) == 2
