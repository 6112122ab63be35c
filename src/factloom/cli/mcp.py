"""`factloom mcp`: let an assistant look up facts."""

from factloom.cli import stored
from factloom.cli.stored import KnowledgeBaseArgument, opened
from factloom.cli.terminal import say


def mcp(
    kb: KnowledgeBaseArgument,
    topic: stored.TopicOption = None,
    verdict: stored.VerdictOption = None,
    min_confidence: stored.ConfidenceOption = None,
    with_text: stored.TextOption = False,
) -> None:
    """Serve an assistant the facts that an export would hold: a read-only MCP server on standard input and output."""
    with opened(kb) as base:
        published = base.published(topic=topic, verdict=verdict, min_confidence=min_confidence)
        empty = next(published.topics(), None) is None  # and a wrong topic fails here, not in every call
        from factloom.integrations.mcp import make_server

        server = make_server(published, with_text=with_text)
        say(f"Serving {kb} to an MCP client on standard input and output." + " It has no such facts yet." * empty)
        server.run()
