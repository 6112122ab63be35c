"""Gather questions by prefix expansion, from an autocomplete service whose address the user gives."""

import json
import os
import string
import time
from collections import deque
from collections.abc import Iterable, Iterator
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from factloom.errors import InputError
from factloom.records import Passage
from factloom.writing import replacing

PLACE = "{query}"
RATE, MOST_REQUESTS = 1.0, 500
OPENINGS = (
    "why do",
    "why does",
    "why are",
    "why is",
    "why can",
    "why can't",
    "how do",
    "how does",
    "how can",
    "how are",
    "how is",
)
_FULL = 8  # suggestions: with so many, the service has probably left some out
_DEEPEST = 3  # letters added to a prefix
_MOST_BYTES, _TIMEOUT_SECONDS = 1_000_000, 15
_TRIES, _LONGEST_WAIT = 3, 60
_FORMS = 'It must answer with JSON: ["query", ["suggestion", ...]], a list of strings, or {"suggestions": [...]}.'


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        """Queries go to the address that the user gave, and to no other."""


class Autocomplete:
    """Asks at most `rate` times a second and `most_requests` times in all. Answers are kept in the folder `cache`."""

    def __init__(
        self, address: str, *, rate: float = RATE, most_requests: int = MOST_REQUESTS, cache: Path | None = None
    ) -> None:
        try:
            parts = urlsplit(address)
            usable = parts.scheme in ("http", "https") and parts.hostname and PLACE in parts.path + parts.query
        except ValueError:
            usable = False
        if not usable or "{" in parts.netloc or "@" in parts.netloc:
            raise InputError(
                f"The autocomplete address must begin with http:// or https://, and hold {PLACE} after its host."
            )
        if not rate > 0 or most_requests < 0:
            raise InputError("The rate must be above 0, and the number of requests 0 or more.")
        self._address, self._host = address, parts.netloc  # the rest may hold a key, so it is never shown
        self._pause, self._due, self._most = 1 / rate, 0.0, most_requests
        self._cache = cache or Path(
            os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "factloom", "autocomplete"
        )
        self.requests = 0
        self.unasked = 0  # prefixes that were left when the requests ran out

    def questions(self, subjects: Iterable[str]) -> Iterator[Passage]:
        """The suggestions for "why do cats ", and for "why do cats a" and so on wherever the list was full."""
        names = [name for subject in subjects if (name := " ".join(subject.lower().split()))]
        waiting = deque((f"{opening} {name} ", 0) for opening in OPENINGS for name in names)
        seen: set[str] = set()
        while waiting:
            prefix, depth = waiting.popleft()
            if (suggested := self._suggestions(prefix)) is None:
                self.unasked += 1
                continue
            own = [one for one in suggested if one.lower().startswith(prefix)]
            for question in own:
                if question.lower() not in seen:
                    seen.add(question.lower())
                    yield Passage("", question=question, source=self._host, id=str(len(seen)))
            if len(own) >= _FULL and depth < _DEEPEST:
                waiting += ((prefix + letter, depth + 1) for letter in string.ascii_lowercase)

    def _suggestions(self, prefix: str) -> list[str] | None:
        url = self._address.replace(PLACE, quote(prefix, safe="", errors="replace"))
        file = self._cache / f"{sha256(url.encode(errors='replace')).hexdigest()}.json"
        try:
            return _listed(file.read_bytes())
        except (OSError, ValueError):
            if self.requests >= self._most:
                return None
        try:
            found = _listed(self._fetch(url))
        except ValueError:
            raise InputError(f"{self._host} gave no suggestions that can be read. {_FORMS}") from None
        try:
            self._cache.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{self._cache} cannot be made ({error.strerror}). Choose another with --cache.") from None
        with replacing(file) as draft:
            draft.write_text(json.dumps(found), encoding="utf-8")
        return found

    def _fetch(self, url: str, attempt: int = 1) -> bytes:
        time.sleep(max(0.0, self._due - time.monotonic()))
        self.requests += 1
        try:
            request = Request(url, headers={"User-Agent": "factloom", "Accept": "application/json"})
            with build_opener(_NoRedirects).open(request, timeout=_TIMEOUT_SECONDS) as answer:
                body: bytes = answer.read(_MOST_BYTES)
                self._due = time.monotonic() + self._pause
                return body.decode(answer.headers.get_content_charset("utf-8"), "replace").encode()
        except HTTPError as error:
            asked = error.headers.get("Retry-After", "")
            wait = int(asked) if asked.isdecimal() else 2**attempt * self._pause
            if error.code not in (429, 503) or attempt == _TRIES or wait > _LONGEST_WAIT or self.requests >= self._most:
                raise self._failure(f"it answered {error.code} {error.reason}") from None
        except (OSError, HTTPException, LookupError, UnicodeError) as error:
            raise self._failure(f"it cannot be reached ({getattr(error, 'reason', type(error).__name__)})") from None
        self._due = time.monotonic() + max(wait, self._pause)
        return self._fetch(url, attempt + 1)

    def _failure(self, problem: str) -> InputError:
        return InputError(f"{self._host}: {problem}. Check the address and --rate; what came so far is in the cache.")


def _listed(body: bytes) -> list[str]:
    try:
        answer = json.loads(body)
    except RecursionError:
        raise ValueError from None
    match answer:
        case [str(), [*found], *_] | {"suggestions": [*found]} | [*found] if all(isinstance(one, str) for one in found):
            return [" ".join(one.encode(errors="replace").decode().split()) for one in found]
    raise ValueError
