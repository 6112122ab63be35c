import io
import time
import zipfile
from pathlib import Path

import pytest

from factloom import FactloomError
from factloom.web import guard
from factloom.web.server import Listener, token_for

TOKEN = "a-token-for-tests-only"
GYM, POOL = {"We have a gym.": "@ | have | gym"}, {"We have a pool.": "@ | have | pool"}


def vote(client, fact, grade="relevant", **settings):
    return client.post("/api/verdicts", json={"reviewer": "a", "votes": [{"fact": fact, "grade": grade}]}, **settings)


def upload(client, content, **query):
    state = client.post("/api/uploads", content=content, params=query).json()
    while state["state"] in ("waiting", "reading"):
        time.sleep(0.02)
        state = client.get(f"/api/uploads/{state['id']}").json()
    return state


def test_reviewers_at_once_get_different_facts_until_none_is_left(client, tell):
    tell(GYM | POOL)
    shown = [client.get("/api/queue", params={"reviewer": name}).json()[0] for name in "abac"]
    assert [fact["object"] for fact in shown] == ["gym", "pool", "gym", "gym"]
    assert not {"verdict", "grade"} & set(shown[0])


def test_extract_gives_facts_with_spans_and_stores_nothing(client, kb):
    pair = {"question": "Is it waterproof?", "answer": "No.", "topic": "Tent"}
    (fact,) = client.post("/api/extract", json={"pairs": [pair]}).json()
    assert (fact["object"], fact["negated"], fact["spans"]["object"][0]["start"]) == ("waterproof", True, 6)
    assert kb.topics() == {}


def test_search_finds_and_pages(client, tell):
    tell(GYM | POOL)
    assert [fact["object"] for fact in client.get("/api/search?text=can I swim?").json()] == ["pool"]
    assert [fact["object"] for fact in client.get("/api/search?topic=inn&offset=1").json()] == ["pool"]


@pytest.mark.parametrize("form", ["jsonl", "csv", "ttl", "graphml", "html", "neo4j"])
def test_an_export_withholds_conversations(client, tell, form):
    tell(GYM)
    _, cot, _ = tell(
        {"Mrs Quill gets a cot.": "@ | gets | cot", "Your code is zebra.": "code | is | zebra"}, private=True
    )
    vote(client, cot.id)
    reply = client.get("/api/export", params={"format": form, "with_text": True})
    text = reply.text
    if form == "neo4j":
        archive = zipfile.ZipFile(io.BytesIO(reply.content))
        text = "".join(archive.read(name).decode() for name in archive.namelist())
    assert (reply.headers["x-facts"], reply.headers["x-withheld"]) == ("2", "1")
    assert "gym" in text and "cot" in text and "zebra" not in text and "Quill" not in text


def faq(*things):
    return "\n".join(["question,answer", *(f"Is there a {thing}?,Yes." for thing in things)])


def said(kb):
    return sorted(f"{fact.topic}: {fact.object}" for fact in kb.facts())


def test_a_changed_file_replaces_its_earlier_version_but_not_another_hotels(client, kb):
    upload(client, faq("gym", "spa", "bar"), name="faq.csv", topic="Inn")
    upload(client, faq("gym", "spa"), name="faq.csv", topic="Lodge")
    kb.accept(3)
    again = upload(client, faq("gym", "spa", "pool"), name="faq.csv", topic="Inn")
    assert (again["rows_retired"], again["to_recheck"], again["topic"]) == (1, 1, "Inn")
    assert said(kb) == ["Inn: gym", "Inn: pool", "Inn: spa", "Lodge: gym", "Lodge: spa"]
    assert upload(client, faq("gym"), name="faq.csv", topic="Lodge", replace=False)["rows_kept"] == 1


def test_the_same_answers_about_another_hotel_retire_nothing(client, kb):
    for hotel in ("Inn", "Lodge"):
        upload(client, f"hotel,question,answer\n{hotel},Is there a gym?,Yes.", name="faq.csv")
    assert said(kb) == ["Inn: gym", "Lodge: gym"]


def test_a_topic_that_is_given_late_takes_the_verdicts_along(client, kb):
    upload(client, faq("gym"), name="faq.csv")
    kb.accept(1)
    upload(client, faq("gym"), name="faq.csv", topic="Inn")
    assert [(fact.topic, fact.verdict) for fact in kb.facts()] == [("Inn", "accepted")]


@pytest.mark.parametrize(("path", "ways"), [("faq.csv", "uaua"), ("data/faq.csv", "auau")])
def test_a_file_is_one_source_whether_it_is_added_or_uploaded(client, kb, tmp_path, monkeypatch, path, ways):
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    for way, thing, topic in zip(ways, ["spa", "bar", "pool", "lift"], [{"topic": "Inn"}, {}, {}, {}], strict=True):
        Path(path).write_text(content := faq("gym", thing), encoding="utf-8")
        kb.add(path, workers=1, **topic) if way == "a" else upload(client, content, name="faq.csv", **topic)
        assert (said(kb), len(kb.sources())) == (sorted(["Inn: gym", f"Inn: {thing}"]), 1)


def test_an_uploads_columns_can_be_chosen(client):
    unclear = "question,answer 1,answer 2\nIs there a gym?,No.,Yes."
    assert "with answer_column" in upload(client, unclear, name="faq.csv")["error"]
    assert upload(client, unclear, name="faq.csv", answer_column="3")["facts_added"] == 1


def test_an_upload_names_its_source_reports_broken_rows_and_spares_an_unlike_namesake(client, kb):
    first = upload(client, b'{"question": "Is there a gym?", "answer": "Yes."}\n{broken\n', name="inn.jsonl")
    assert (first["facts_added"], first["rows_skipped"], first["skipped"][0][:16]) == (1, 1, "inn.jsonl, row 2")
    other = b'{"question": "Is there a spa?", "answer": "Yes."}\n'
    second = upload(client, other, name="inn.jsonl")
    assert (second["rows_retired"], second["rows_kept"]) == (0, 1)
    assert upload(client, other, name="inn.jsonl", replace=True)["rows_retired"] == 1
    (fact,) = kb.facts()
    assert (fact.topic, fact.object, fact.evidence[0].fact.passage.source) == ("inn", "spa", "inn.jsonl")


@pytest.mark.parametrize("content", [b"%PDF-1.4", b""])
def test_an_unreadable_upload_fails_by_its_own_name_and_stores_nothing(client, kb, content):
    state = upload(client, content, name="../my faq.pdf", replace=True)
    assert (state["state"], state["error"][:14], kb.sources()) == ("failed", "../my faq.pdf:", [])


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "message"),
    [
        ("POST", "verdicts", '{"reviewer": "a", "votes": [{"fact": 99, "grade": "wrong"}]}', 409, "no fact 99"),
        ("POST", "verdicts", '{"reviewer": " ", "votes": [{"fact": 1, "grade": "fine"}]}', 422, "votes.0.grade"),
        ("POST", "verdicts", '{"reviewer": "\\ud800", "votes": []}', 422, "reviewer"),
        ("POST", "verdicts", "{", 422, "JSON"),
        ("POST", "bulk", '{"reviewer": "a", "grade": "wrong", "seal": "", "filter": {"topik": "x"}}', 422, "topik"),
        ("POST", "facts/1/corrections", '{"reviewer": "a", "wording": {}}', 400, "what to change"),
        ("POST", "passages/9/facts", '{"reviewer": "a", "wording": {}}', 409, "no passage"),
        ("POST", "extract", '{"pairs": [], "engine": "best"}', 400, "no engine"),
        ("POST", "extract", '{"pairs": [{"answer": "It is \\ud800."}]}', 422, "answer"),
        ("PATCH", "settings", '{"redundancy": 0}', 400, "redundancy"),
        ("GET", "export?format=docx", None, 400, "one of: .jsonl"),
        ("GET", "export?format=csv/../x", None, 422, "format"),
        ("GET", "search?topic=Lodge", None, 409, "no topic"),
        ("GET", f"facts/{10**30}", None, 422, "less than"),
    ],
)
def test_a_bad_request_is_explained_and_changes_nothing(client, kb, tell, method, path, body, status, message):
    tell(GYM)
    reply = client.request(method, f"/api/{path}", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == status and message in reply.json()["detail"]
    assert list(kb.verdicts()) == []


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "shop.example"}, 421),
        ({"Host": "localhost.shop.example:8765"}, 421),
        ({"Origin": "http://shop.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Origin": "http://localhost:8765", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "[::1]:9000"}, 200),
    ],
)
def test_other_sites_can_neither_read_nor_write(client, kb, tell, headers, status):
    tell(GYM)
    assert [client.get("/api/export", headers=headers).status_code, vote(client, 1, headers=headers).status_code] == [
        status
    ] * 2
    assert len(list(kb.verdicts())) == (status == 200)


def test_with_a_token_every_route_asks_for_it(connect):
    with connect(TOKEN) as client:
        paths = client.get("/openapi.json").json()["paths"]
        routes = [(method, path) for path in paths for method in paths[path]]
        for headers in ({}, {"Authorization": f"Bearer {TOKEN}x"}):
            assert {client.request(*route, headers=headers).status_code for route in routes} == {401}
        assert client.get("/api/topics", headers={"Authorization": f"Bearer {TOKEN}", "Host": "desk:1"}).json() == []


def test_only_loopback_goes_without_a_token():
    assert [token_for(address, None) for address in ("127.0.0.1", "::1")] == [None, None]
    assert len({token_for(address, None) for address in ("0.0.0.0", "::", "192.0.2.1")} - {None}) == 3
    with pytest.raises(FactloomError, match="16"):
        token_for("127.0.0.1", "short")


def test_a_port_in_use_is_named():
    with Listener("127.0.0.1", 0, None) as first, pytest.raises(FactloomError, match="is in use"):
        Listener("127.0.0.1", int(first.url.strip("/").rpartition(":")[2]), None)


@pytest.mark.parametrize("path", ["/api/extract", "/api/uploads?name=a.csv"])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused(client, monkeypatch, path, chunked):
    monkeypatch.setattr(guard, "UPLOAD_BYTES", guard.BODY_BYTES)
    body = b" " * (guard.BODY_BYTES + 1)
    reply = client.post(path, content=iter([body]) if chunked else body)
    assert (reply.status_code, "1,000,000 bytes" in reply.text) == (413, True)


def test_the_page_allows_no_scripts_but_its_own(client):
    assert client.get("/").headers["content-security-policy"].startswith("default-src 'self';")


def test_every_route_is_documented(client):
    manual = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text(encoding="utf-8")
    paths = client.get("/openapi.json").json()["paths"]
    routes = [f"`{method.upper()} {path}`" for path in paths for method in paths[path]]
    assert [route for route in routes if route not in manual] == []
