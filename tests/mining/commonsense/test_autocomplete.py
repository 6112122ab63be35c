"""Against a server of the test's own, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from factloom import FactloomError
from factloom.mining import Autocomplete
from factloom.mining.commonsense import autocomplete

LOG = [
    f"why do cats {end}" for end in ["bite", "climb", "hiss", "hunt", "knead", "meow", "nap", "purr", "scratch", "yawn"]
]


@pytest.fixture
def service(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            query = parse_qs(urlsplit(self.path).query)["q"][0]
            server.asked.append(query)
            found = json.dumps([query, [one for one in LOG if one.startswith(query)][:8]])
            status, headers, body = server.faults.pop(0) if server.faults else (200, {}, found)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.faults, server.pauses = [], [], []
    server.address = f"http://127.0.0.1:{server.server_port}/?key=secret&q={{query}}"
    monkeypatch.setattr(autocomplete.time, "sleep", server.pauses.append)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.shutdown()
    server.server_close()


def gathered(service, cache, subject="cats", **options):
    return [one.question for one in Autocomplete(service.address, cache=cache, **options).questions([subject])]


def test_a_full_list_is_expanded_at_the_rate_and_asked_for_only_once(service, tmp_path):
    assert gathered(service, tmp_path, rate=0.01) == LOG
    assert len(service.asked) == len(autocomplete.OPENINGS) + 26
    assert all(pause > 50 for pause in service.pauses[1:])
    assert gathered(service, tmp_path, most_requests=0) == LOG
    assert len(service.asked) == len(set(service.asked))


def test_the_requests_stop_at_the_limit_and_a_subject_stays_text(service, tmp_path):
    gathered(service, tmp_path, "a&q=b #c", most_requests=1)
    assert service.asked == ["why do a&q=b #c "]


def test_it_waits_as_long_as_it_is_told(service, tmp_path):
    service.faults = [(429, {"Retry-After": "50"}, "")]
    assert gathered(service, tmp_path) == LOG
    assert service.pauses[1] > 25


@pytest.mark.parametrize(
    "fault", [(500, {}, ""), (200, {}, "<html>"), (200, {}, "[1]"), (302, {"Location": "/?q=x"}, "")]
)
def test_a_fault_is_explained_without_the_key_and_not_cached(service, tmp_path, fault):
    service.faults = [fault]
    with pytest.raises(FactloomError, match=r"127\.0\.0\.1") as raised:
        gathered(service, tmp_path)
    assert "secret" not in str(raised.value) and len(service.asked) == 1 and not list(tmp_path.iterdir())


@pytest.mark.parametrize("address", ["{query}", "http://127.0.0.1/no-place", "http://[{query}"])
def test_an_address_must_be_one(address):
    with pytest.raises(FactloomError, match="must begin"):
        Autocomplete(address)


def test_the_command_has_no_address_of_its_own(service, mine):
    mine("commonsense", "--subject", "cats", status=2)
    found = mine("commonsense", "--autocomplete", service.address, "--subject", "cats", "--cache", "kept")
    assert {"purr", "scratch"} <= {one["relation"] for one in found}
