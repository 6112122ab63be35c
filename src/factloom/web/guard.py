"""What every request passes first. Another site open in the same browser must be able neither to read nor to write."""

import hmac
import re

from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BODY_BYTES = 1_000_000
UPLOAD_BYTES = 100_000_000
UPLOADS = "/api/uploads"

_OWN_HOST = re.compile(r"(?:localhost|127(?:\.[0-9]{1,3}){3}|\[::1\])(?::[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """With no token, the Host must be this machine's own, which defeats a name that is made to point here.

    With one, any Host will do, and the API asks for the token. The page itself holds no data, and is open.
    """

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        limit = UPLOAD_BYTES if scope["path"] == UPLOADS else BODY_BYTES
        if refusal := self._refusal(scope["path"], Headers(scope=scope), limit):
            response = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            return await response(scope, receive, send_guarded)
        received = 0

        async def receive_within_limit() -> Message:  # a chunked body does not say its length
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise _too_large(limit)
            return message

        return await self._app(scope, receive_within_limit, send_guarded)

    def _refusal(self, path: str, headers: Headers, limit: int) -> HTTPException | None:
        host, origin, is_api = headers.get("host", ""), headers.get("origin"), path.startswith("/api/")
        if self._token is None and not _OWN_HOST.fullmatch(host):
            return HTTPException(421, "This server answers to localhost alone. For another name, give it a --token.")
        foreign = origin is not None and origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}")
        if foreign or (is_api and headers.get("sec-fetch-site") in ("cross-site", "same-site")):
            return HTTPException(403, "Requests from other sites' pages are refused.")
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if is_api and self._token and not (scheme.lower() == "bearer" and _same(given, self._token)):
            detail = "This server needs its token. Use the link that `factloom review` printed, or send the token."
            return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
        length = headers.get("content-length", "")
        return _too_large(limit) if length.isdecimal() and int(length[:20]) > limit else None


def _same(given: str, token: str) -> bool:
    return hmac.compare_digest(given.encode(), token.encode())


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"The request is past the limit of {limit:,} bytes. Split it, or use `factloom add`.")
