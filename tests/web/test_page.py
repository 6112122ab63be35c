"""The page, end to end, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from factloom.kb.proposals import Proposal

CHROMIUM = shutil.which("chromium")
SCRIPT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
FOUR = {f"We have a {thing}.": f"@ | have | {thing}" for thing in ("gym", "pool", "spa", "bar")}

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    """No test may end with an error in the page's scripts."""
    made, errors = browser.new_page(), []
    made.on("pageerror", lambda error: errors.append(error))
    yield made
    made.close()
    assert [error for error in errors if "does not answer" not in error.message] == []


def shows(page, sentence):
    expect(page.locator(".stage:not([aria-busy=true]) .sentence")).to_have_text(sentence)


def word(page, text):
    return page.locator("dialog .word").get_by_text(text, exact=True)


def test_review_by_keyboard_with_undo_skip_and_bulk(page, kb, tell, serve):
    facts = tell(FOUR | {"We have a big lift.": "@ | have | big lift", "We have a lift.": "@ | have | lift"})
    server, url = serve()
    page.goto(url)
    for key, thing in zip("1u1234s", ["gym", "pool", "gym", "pool", "spa", "bar", "big lift"], strict=True):
        shows(page, f"Inn has {thing}")
        page.keyboard.press(key)
    shows(page, "Inn has lift")
    assert [kb.fact(fact.id).grade for fact in facts] == ["wrong", "irrelevant", "relevant", "concrete", None, None]
    page.keyboard.press("b")
    page.keyboard.type("lifts")
    expect(page.get_by_text("2 waiting facts")).to_be_visible()
    page.get_by_role("button", name="All relevant").click()
    expect(page.get_by_text("Nothing is left for you to review")).to_be_visible()
    page.keyboard.press("u")
    shows(page, "Inn has lift")
    assert len(list(kb.facts(verdict="unreviewed"))) == 2
    server.kill()
    page.keyboard.press("3")
    expect(page.locator("#toast")).to_contain_text("may not be saved")
    shows(page, "Inn has lift")


def test_highlights_editing_flipping_and_adding_after_an_emoji(page, kb, tell, serve):
    text = "👨‍👩‍👧 Welcome! 🏊 The pool opens at nine sharp, and towels are free."
    (old,) = tell({text: "pool | opens at | sharp"})
    page.goto(serve()[1])
    expect(page.locator(".evidence mark")).to_have_text(["pool", "opens at", "sharp"])
    expect(page.locator(".evidence .answer p")).to_have_text(text)

    page.keyboard.press("a")
    for part, chosen in (("subject", "towels"), ("relation", "are"), ("object", "free")):
        page.locator(f"input[name={part}]").click()
        word(page, chosen).click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".recent")).to_contain_text("towels are free")

    shows(page, "pool opens at sharp")
    page.keyboard.press("f")
    expect(page.locator("dialog .sentence")).to_have_text("pool does not open at sharp")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing is left")).to_be_visible()
    assert [(fact.negated, fact.grade) for fact in kb.facts()] == [(False, "concrete"), (True, "relevant")]
    page.keyboard.press("u")

    shows(page, "pool opens at sharp")
    page.keyboard.press("e")
    page.locator("input[name=object]").click()
    word(page, "nine").drag_to(word(page, "sharp"))
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing is left")).to_be_visible()
    ((passage, facts),) = kb.review.labels()
    said = [[span.slice(passage) for part in fact.parts.values() for span in part.spans] for fact in facts]
    assert said == [["towels", "are", "free"], ["pool", "opens at", "nine sharp"]]
    assert kb.fact(old.id).verdict == "edited"


def test_evidence_deep_in_a_long_answer_is_in_view(page, tell, serve):
    tell({"Thank you for asking. " * 300 + "We have a gym.": "@ | have | gym"})
    page.goto(serve()[1])
    expect(page.locator(".evidence mark.object")).to_be_in_viewport(ratio=1)


def test_a_conflict_is_settled_without_calling_the_other_side_misread(page, kb, tell, serve):
    yes, no = tell({"We have a gym.": "@ | have | gym", "We have no gym.": "@ | have | gym | not"})
    page.goto(serve()[1] + "#/conflicts")
    expect(page.locator(".side .sentence")).to_have_text(["Inn has gym", "Inn does not have gym"])
    page.keyboard.press("2")
    expect(page.get_by_text("No conflicts to settle")).to_be_visible()
    assert (kb.fact(yes.id).grade, kb.fact(no.id).grade) == ("overruled", "relevant")
    page.keyboard.press("u")
    expect(page.locator(".side")).to_have_count(2)


def test_with_a_token_a_named_reviewer_drops_a_file_reviews_and_exports(page, kb, serve):
    page.goto(serve("--token", "a-token-for-tests-only")[1])
    page.get_by_label("Name").fill("tester")
    page.keyboard.press("Enter")
    page.get_by_label("Topic, for rows").fill("Tent")
    assert "token" not in page.url
    dropped = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'faq.csv')); return data }",
        "question;answer\r\nIs it waterproof?;No.\r\n",
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": dropped})
    page.get_by_text("Start reviewing").click()
    shows(page, "Tent is not waterproof")
    page.keyboard.press("4")
    page.locator("nav").get_by_text("Facts").click()
    page.get_by_role("button", name="Export").click()
    page.get_by_label("Format").select_option("csv")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert "Tent is not waterproof" in download.value.path().read_text(encoding="utf-8")
    assert [one.reviewer for one in kb.verdicts()] == ["tester"]


def test_an_unlike_file_retires_the_earlier_rows_on_request_and_their_facts_are_rechecked(page, kb, serve):
    def send(thing):
        content = f"question,answer\nIs there a {thing}?,Yes.".encode()
        page.locator("input[type=file]").set_input_files({"name": "inn.csv", "mimeType": "text/csv", "buffer": content})

    page.goto(serve()[1])
    send("gym")
    expect(page.locator(".upload")).to_contain_text("Topic: inn · 1 new fact")
    kb.accept(1)
    send("spa")
    page.get_by_role("button", name="Retire them").click()
    expect(page.get_by_text("Back to review: 1 accepted fact")).to_be_visible()
    kb.accept(2)
    page.get_by_text("Start reviewing").first.click()
    shows(page, "it has gym")
    page.keyboard.press("5")
    expect(page.get_by_text("Nothing is left")).to_be_visible()
    assert (kb.fact(1).grade, [fact.object for fact in kb.facts()]) == ("overruled", ["spa"])


def test_markup_stays_text_and_fits_a_narrow_screen_in_every_view(browser, kb, tell, serve):
    lines = {f"We have {SCRIPT}.": f"@ | have | {SCRIPT}", f"We have no {SCRIPT}.": f"@ | have | {SCRIPT} | not"}
    facts = tell(lines, question=SCRIPT, topic=SCRIPT, source=SCRIPT)
    kb.review.set_tests(facts[0].id, grade="relevant", reviewer=SCRIPT)
    page = browser.new_page(viewport={"width": 360, "height": 700}, bypass_csp=True)  # the page must be safe by itself
    url = serve()[1]
    page.goto(url)

    def check(place):
        expect(page.locator(place).first).to_contain_text(SCRIPT)
        assert page.locator("main script, main img, dialog script, dialog img").count() == 0
        assert page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 360]

    check(".evidence")
    for key in "eb":
        page.keyboard.press(key)
        check("dialog")
        page.keyboard.press("Escape")
        expect(page.locator("dialog, [aria-busy=true]")).to_have_count(0)
    for view in ("conflicts", "reviewers", "facts"):
        page.goto(f"{url}#/{view}")
        check(f"main.view-{view}")
    page.locator(".tile").click()
    check(".graph")
    for view in ("progress", "files", "api"):
        page.goto(f"{url}#/{view}")
        expect(page.locator(f"main.view-{view}")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.close()


def test_a_proposal_is_shown_as_text_then_accepted_and_undone(page, kb, tell, serve):
    tell({"One.": "Nortek Inc. | makes | fans", "Two.": "Nortek | makes | fans"})
    kb.proposals.store([Proposal("entity", "Nortek Inc.", "Nortek", confidence=0.9, evidence=(SCRIPT,))])
    page.goto(serve()[1] + "#/proposals")
    expect(page.locator(".card li")).to_have_text(SCRIPT)
    page.keyboard.press("a")
    expect(page.locator("nav [aria-current=page] .count")).to_have_text("")
    expect(page.get_by_text("No proposals here")).to_be_visible()
    assert len(list(kb.facts())) == 1
    page.keyboard.press("u")
    expect(page.locator(".card .sentence")).to_contain_text("Nortek Inc.")
    assert len(list(kb.facts())) == 2
