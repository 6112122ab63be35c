POSTS = """<posts>
<row Id="5" PostTypeId="2" ParentId="1" OwnerUserId="9" CreationDate="2020-01-02T03:04:05.000"
     Body="&lt;p&gt;Yes, run:&lt;/p&gt;&lt;pre&gt;&lt;code&gt;make&lt;/code&gt;&lt;/pre&gt;" />
<row Id="1" PostTypeId="1" AcceptedAnswerId="5" Title="Can I build it?" Body="&lt;p&gt;On Linux.&lt;/p&gt;"
     Tags="|a|b|" />
<row Id="6" PostTypeId="2" ParentId="404" Body="Lost." />
<row Id="7" PostTypeId="5" Body="A tag's wiki." />
</posts>"""


def test_an_answer_finds_its_question_wherever_it_lies(reading):
    (passage,) = reading("Posts.xml", POSTS)
    assert (passage.question, passage.text) == ("Can I build it?\nOn Linux.", "Yes, run:")
    assert (passage.id, passage.author, passage.role, passage.section) == ("5", "9", "accepted", "a, b")
    assert passage.date == "2020-01-02T03:04:05"
    assert reading.tally.left_out == {"answers whose question is not in the file": 1}


def test_a_cut_file_names_the_line(reading):
    assert "row 7: it is not valid XML" in reading.refusal("Posts.xml", POSTS[:-20])
