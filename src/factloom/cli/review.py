"""`factloom review`: serve the review page and the HTTP API."""

import sys
from typing import Annotated

import typer

from factloom.cli.stored import KnowledgeBaseArgument, opened
from factloom.cli.terminal import say


def review(
    kb: KnowledgeBaseArgument,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8765,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any address but this machine's own is guarded by a token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT", envvar="FACTLOOM_TOKEN", help="Ask every client for this.", show_default="made if needed"
        ),
    ] = None,
    browser: Annotated[
        bool | None, typer.Option(help="Open the page in a browser.", show_default="from a terminal")
    ] = None,
) -> None:
    """Review facts in the browser. If KB does not exist it is made, and the page asks for a file."""
    from factloom.web.server import Listener

    new = not kb.exists()
    with Listener(host, port, token) as listener, opened(kb, create=True) as base:
        say(f"Reviewing {kb}{', which is new,' * new} at {listener.url}")
        if not listener.local:
            say("Anyone with this link can read and change it, and plain HTTP shows the link to the network.")
        say("Every verdict is saved at once. Stop with Ctrl+C.")
        listener.serve(base, kb, browser=sys.stderr.isatty() if browser is None else browser)
