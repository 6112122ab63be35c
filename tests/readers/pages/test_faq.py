import json

import pytest

PAIRS = [("Is there a pool?", "Yes, it is outdoors."), ("Can I park?", "No.")]
(Q1, A1), (Q2, A2) = PAIRS
PAGES = [
    ("txt", f"Harbour Inn FAQ\n\nQ1. {Q1}\nA1. {A1}\n\nParking\n\nQ2. {Q2}\nA2. {A2}\n"),
    ("txt", f"Question: Is there\na pool?\nAnswer: Yes, it is\noutdoors.\n-----\nq: {Q2} A: {A2}"),
    ("txt", f"Q:\n{Q1}\nA:\n{A1}\nQ - {Q2}\nA - {A2}"),
    ("txt", f"Q: {Q1}\n{A1}\n\nQ: {Q2}\n{A2}"),
    ("txt", f"{Q1}\n\n{A1}\n\n{Q2}\n\n{A2}\n"),
    ("txt", f"1. {Q1}\n{A1}\n2. {Q2}\n{A2}\n"),
    ("txt", f"{Q1} {A1}\n{Q2} {A2}\n"),
    ("txt", f"Question 1\n{Q1}\nAnswer\n{A1}\n\nQuestion 2\n{Q2}\nAnswer\n{A2}\n"),
    ("txt", f"- Q: {Q1}\n- A: {A1}\n- Q: {Q2}\n- A: {A2}\n"),
    ("txt", f"Q: {Q1} A: {A1}\n\nParking\n\nQ: {Q2} A: {A2}\n"),
    ("md", f"**Q:** {Q1}\n**A:** {A1}\n\n**{Q2}**\n{A2}"),
    ("md", f'??? question "{Q1}"\n\n    {A1}\n\n??? question "{Q2}"\n    {A2}'),
    ("md", f'{{{{< details "{Q1}" >}}}}\n{A1}\n{{{{< /details >}}}}\n\n::: details {Q2}\n{A2}\n:::'),
    ("md", f"## {Q1}\n:::note\n{A1}\n:::\n## {Q2}\n{A2} {{% comment %}}Staff may.{{% endcomment %}}"),
    (
        "mdx",
        f'<AccordionGroup>\n  <Accordion title="{Q1}">\n    {A1}\n    {{/* It leaks. */}}\n  </Accordion>\n\n'
        f'  <Accordion title="{Q2}">\n\n    {A2}\n\n  </Accordion>\n</AccordionGroup>',
    ),
    ("html", f'<p><a href="#a" data-toggle="collapse">{Q1}</a><p>{A1}<p><a href="#">{Q2}</a><p>{A2}'),
    ("html", f"<h2>{Q1}</h2><aside>{A1}</aside><h2>{Q2}</h2>{A2}<aside><a href=/>Home</a> is near.</aside>"),
    (
        "html",
        f'<div id="cookie-banner"><h2>Cookies?</h2>We use them.</div><h2>{Q1}<i class="material-icons">add</i></h2>'
        f"<p>{A1}<p>Was this helpful? <button>Yes</button><button>No</button>"
        f'<h2>{Q2}</h2>{A2}<a href="#top">Back to top</a><div id="footer">We ship abroad.</div>',
    ),
    (
        "html",
        f'<div itemtype="https://schema.org/Question"><h2 itemprop="name">{Q1}</h2><p itemprop="acceptedAnswer">{A1}'
        f"</div><h2>{Q2}</h2>{A2}",
    ),
    ("txt", f"question\tanswer\n{Q1}\t{A1}\n{Q2}\t{A2}\n"),
    ("md", f"---\ntitle: Why?\n---\n# FAQ\n- [{Q1}](#a)\n- [{Q2}](#b)\n\n## {Q1} {{#a}}\n{A1}\n##{Q2}\n{A2}"),
    ("md", f"# Any questions?\n\n### {Q1}\n{A1}\n```\n# Why?\n```\n[Back to top](#)\n### {Q2}\n{A2}"),
    ("md", f"**{Q1}**\n{A1}\n\n**{Q2}** {A2}"),
    ("md", f"**Q**: {Q1}\n{{: .question}}\n**A**: {A1}\n---\n**Q: {Q2}**\nA: {A2}"),
    ("md", f"- Q: {Q1}\n  A: {A1}\n- Q: {Q2}\n  A: {A2}"),
    ("md", f"### Q: {Q1}\n\n{A1}\n\n### Q: {Q2}\n\n{A2}"),
    ("md", f'<h3 name="a">\n{Q1}\n</h3>\n\n{A1}\n\n<h3>\n{Q2}\n</h3>\n\n~~Yes.~~ {A2}'),
    ("md", f"| Question | Answer |\n|---|---|\n| {Q1} | {A1} |\n| {Q2} | {A2} |"),
    ("mdx", f'<Accordion title="{Q1}">\n\n{A1}\n\n</Accordion>\n\n<Accordion title="{Q2}">\n\n{A2}\n\n</Accordion>'),
    ("qna", f"> A comment\n# ? {Q1}\n- Swimming?\n```markdown\n{A1}\n```\n## ? {Q2}\n```\n{A2}\n```"),
    ("html", f"<nav><a>Lost?</a> Home</nav><h2>{Q1}</h2><p>{A1}<h2>{Q2}</h2><div>{A2}</div><footer>© Inn</footer>"),
    ("html", f"<details><summary>{Q1}</summary>{A1}</details><details><summary>{Q2}</summary>{A2}</details><p>© Inn"),
    ("html", f"<dl><dt>{Q1}<dd>{A1}<dt>{Q2}<dd>{A2}</dl><script>let why = 'Why?'</script>"),
    ("html", f"<p><b>{Q1}</b><br>{A1}</p><p><strong>{Q2}</strong><br>{A2}</p>"),
    ("html", f"<div><h3><button>{Q1}</button></h3><div>{A1}</div></div><div><button>{Q2}</button><p>{A2}</div>"),
    ("html", f'<div class="faq-question">{Q1}</div><div>{A1}</div><div class="faq-question">{Q2}</div><div>{A2}</div>'),
]


@pytest.mark.parametrize(("ending", "content"), PAGES)
def test_a_page_as_people_write_it(reading, ending, content):
    assert reading.pairs(f"faq.{ending}", content) == PAIRS


def test_a_heading_is_the_section_and_a_statement_among_questions_is_one_too(reading):
    page = f"# Inn\nHello.\n## Leisure\n### {Q1}\n{A1}\n\nNeed a towel?\n"
    page += f"### I lost my key\nAsk us.\n## Cars\n### {Q2}\n{A2}"
    assert [(one.section, one.topic, one.question, one.text) for one in reading("faq.md", page)] == [
        ("Leisure", None, Q1, f"{A1}\nNeed a towel?"),
        ("Leisure", None, "I lost my key", "Ask us."),
        ("Cars", None, Q2, A2),
    ]
    assert reading.tally.left_out == {"paragraphs outside any answer": 1}


def test_an_answer_that_is_commented_out_is_withheld(reading):
    page = f"Q: {Q1}\nA: {A1} <!--- It is\n\nheated. --->\n\n<!--\nQ: {Q2}\nA: Yes.\n-->"
    assert reading.pairs("faq.md", page) == [(Q1, A1), (Q2, "")]
    assert reading.tally.left_out == {"answers that are commented out": 1}


def test_lettered_options_stay_in_their_answer(reading):
    page = "Q: Which rooms?\nA: Two kinds:\nA. Twin\nB. Double\n"
    assert reading.pairs("faq.txt", page) == [("Which rooms?", "Two kinds:\nA. Twin\nB. Double")]


def test_a_page_that_is_mostly_prose_keeps_it(reading):
    prose = "The inn was built in 1902, and it has stood on the quay ever since."
    assert reading.pairs("about.md", f"# Inn\n{prose}\n## {Q2}\n{A2}") == [(None, prose), (Q2, A2)]


def test_prose_is_read_by_paragraph_or_by_line(reading):
    text = "The pool, which is heated,\nopens at 7.\n\nPets are welcome, and so are children.\n"
    last = "Pets are welcome, and so are children."
    assert reading.pairs("about.txt", text) == [(None, "The pool, which is heated, opens at 7."), (None, last)]
    assert [(one.id, one.text) for one in reading("about.txt", text, lines=True)][1:] == [
        ("2", "opens at 7."),
        ("4", last),
    ]


def test_a_qa_page_gives_each_answer_once(reading):
    accepted = {"text": "&lt;p&gt;Yes &amp;amp; free&lt;/p&gt;", "author": {"name": "ana"}, "dateCreated": "2024-05-01"}
    question = {
        "name": "Is there...",
        "text": Q1,
        "acceptedAnswer": accepted,
        "suggestedAnswer": [accepted, {"text": "No"}],
    }
    script = (
        f'<script type="application/ld+json">{json.dumps([{"@type": ["QAPage"], "mainEntity": question}])}</script>'
    )
    assert [(one.question, one.text, one.author, one.role) for one in reading("page.html", script * 2)] == [
        (Q1, "Yes & free", "ana", "accepted"),
        (Q1, "No", None, None),
    ]


def test_damaged_json_ld_gives_way_to_the_visible_questions(reading):
    script = '<script type="application/ld+json">{"@type": "Question",}</script>'
    assert reading.pairs("page.html", f"{script}<h2>{Q1}</h2>{A1}") == PAIRS[:1]
    assert "not valid JSON" in reading.refusal("page.html", script)


@pytest.mark.parametrize(
    ("ending", "content"),
    [
        ("md", f"| Question | Answer | Owner |\n|-|-|-|\n| {Q1} | {A1} | Ana |\n| When to come | At 3. | Bo |"),
        ("html", f'<div class="q">{Q1}</div><div>{A1}</div><div class="q">When to come</div><div>At 3.</div>'),
        (
            "html",
            f'<div class="faq-question"><h3>{Q1}</h3><p>{A1}</div><div class="faq-question"><h3>{Q2}</h3></div>'
            '<div class="faq-question"><h3>When to come</h3><p>At 3.</div>',
        ),
        ("txt", f"1. {Q1}\n{A1}\n2. When to come\nAt 3.\n"),
    ],
)
def test_markup_or_numbering_makes_a_question_with_no_question_mark(reading, ending, content):
    assert reading.pairs(f"faq.{ending}", content) == [(Q1, A1), ("When to come", "At 3.")]


def test_one_question_makes_no_faq_of_an_essay(reading):
    paragraphs = ["The inn is old.", "Why does it matter?", "The owner lives on site.", "Who cooks? Ana does."]
    assert reading.pairs("about.txt", "\n\n".join(paragraphs)) == [(None, text) for text in paragraphs]


def test_questions_that_the_json_ld_lacks_are_read_from_the_page(reading):
    data = json.dumps({"@type": "Question", "name": Q1, "acceptedAnswer": {"text": A1}})
    page = f'<script type="application/ld+json">{data}</script><h2>FAQ</h2><h3>{Q1}</h3>{A1}<h3>{Q2}</h3>{A2}'
    assert reading.pairs("faq.html", f"{page}<h2>News</h2><h3>Want our letter?</h3>Sign up.") == PAIRS
    assert sum(reading.tally.left_out.values()) == 1


def test_microdata_keeps_a_questions_body_and_its_authors_out_of_the_answer(reading):
    page = (
        '<div itemscope itemtype="https://schema.org/Question"><h1 itemprop="name">Pool hours</h1>'
        '<p itemprop="text">I swim early.</p><div itemprop="acceptedAnswer" itemscope><p itemprop="text">From 7.</p>'
        '<p itemprop="author" itemscope><span itemprop="name">Ana</span></p></div></div>'
    )
    assert reading.pairs("page.html", page) == [("Pool hours\nI swim early.", "From 7.")]


def test_a_table_of_titles_stays_in_its_answer(reading):
    page = "<h2>Which rooms?</h2><table><tr><th>Title<th>Price<th>Text<tr><td>Twin<td>$80<td>Two beds</table>"
    assert reading.pairs("page.html", page) == [("Which rooms?", "Title Price Text\nTwin $80 Two beds")]
