"""Listen on an address, and serve a knowledge base there until interrupted."""

import errno
import ipaddress
import re
import secrets
import signal
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Self

from factloom.errors import InputError
from factloom.kb.knowledge_base import KnowledgeBase

_TOKEN = re.compile(r"[\w.~-]{16,200}", re.ASCII)
_GRACE_SECONDS = 3


def token_for(address: str, given: str | None) -> str | None:
    """Only a loopback address may go without one."""
    if given is not None and not _TOKEN.fullmatch(given):
        raise InputError(
            "A token needs 16 to 200 letters, digits or signs from - . _ ~. Leave it out to have one made."
        )
    return given or (None if ipaddress.ip_address(address).is_loopback else secrets.token_urlsafe(24))


class Listener:
    """The socket is opened first, so that a port in use is reported before anything is made."""

    def __init__(self, host: str, port: int, token: str | None) -> None:
        try:
            family, *_, place = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))  # IPv4 first
            address = str(place[0])
            self.token = token_for(address, token)
            self._socket = socket.create_server(place, family=family)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise InputError(f"Port {port} is in use. Choose another with --port, or any with --port 0.") from None
            raise InputError(f"Cannot listen on {host!r}, port {port} ({error}). Check --host and --port.") from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply's body waits 40 ms
        parsed = ipaddress.ip_address(address)
        self.local = parsed.is_loopback
        name = socket.gethostname() if parsed.is_unspecified else f"[{address}]" if parsed.version == 6 else address
        self.url = f"http://{name}:{self._socket.getsockname()[1]}/" + f"#token={self.token}" * bool(self.token)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def serve(self, kb: KnowledgeBase, path: Path, *, browser: bool) -> None:
        import uvicorn

        from factloom.web.app import create_app

        config = uvicorn.Config(
            create_app(kb, path, token=self.token),
            log_level="warning",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        if browser:
            threading.Thread(target=webbrowser.open, args=[self.url], daemon=True).start()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the file is closed in good order
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([self._socket])
