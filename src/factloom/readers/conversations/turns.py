"""Pair each customer turn of a conversation with the reply to it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from factloom.readers.cells import without_html
from factloom.readers.conversations.mail import own_words
from factloom.readers.names import plain_name
from factloom.readers.source import Source
from factloom.records import Passage


class Role(StrEnum):
    CUSTOMER = "customer"
    AGENT = "agent"
    BOT = "bot"
    SYSTEM = "system"  # prompts, tool calls and events: never read


_ROLE_NAMES = {
    Role.CUSTOMER: "customer user human guest visitor client enduser requester lead contact caller buyer shopper "
    "prompter inbound incoming in",
    Role.AGENT: "agent admin staff support operator team teammate employee host hotel seller rep representative "
    "frontdesk reception concierge business outbound outgoing out",
    Role.BOT: "bot assistant gpt chatgpt ai model chatbot bard bing",
    Role.SYSTEM: "system developer tool function functioncall functionresponse observation ipython event trigger",
}
_ROLES = {name: role for role, names in _ROLE_NAMES.items() for name in names.split()}
_DEPARTMENTS = frozenset({"service", "services", "care", "support", "success", "relations"})  # "Guest Services"
_REASONING = re.compile(r"\A\s*<(think|thinking)>.*?(?:</\1>|\Z)", re.DOTALL)
_MAIL_QUOTE = re.compile(r"<blockquote|<div[^>]{0,200}(?:gmail_quote|gmail_signature|signature|divRplyFwdMsg)", re.I)


@dataclass(frozen=True, slots=True)
class Turn:
    role: Role
    text: str
    author: str | None = None
    date: str | None = None
    internal: bool = False  # a note among staff


def role_named(name: object) -> Role | None:
    """The role behind a name such as "end-user", "Support Agent" or "Guest 12"."""
    if not isinstance(name, str):
        return None
    if role := _ROLES.get(plain_name(name)):
        return role
    words = re.findall(r"[a-z]{3,}", name[:40].lower())
    roles = {_ROLES.get(word) for word in words if "@" not in name} - {None}
    if roles and not _DEPARTMENTS.isdisjoint(words):
        return Role.AGENT
    return roles.pop() if len(roles) == 1 else None


def pair_turns(
    source: Source, conversation: str, turns: Iterable[Turn], *, topic: str | None = None, section: str | None = None
) -> Iterator[Passage]:
    """A passage for each reply: what one speaker said, in however many turns, after the customer's turns.

    Ids count the replies within the conversation, so they stay the same as it grows.
    """
    question, count = "", 0
    speakers = groupby(_spoken(source, turns), lambda turn: (turn.role, turn.role != Role.CUSTOMER and turn.author))
    for (role, _), group in speakers:
        run = list(group)
        text = "\n".join(turn.text for turn in run)
        if role == Role.CUSTOMER:
            question = text
        elif question:
            count += 1
            yield Passage(
                text,
                question=question,
                topic=topic,
                source=source.name,
                id=f"{conversation}.{count}",
                section=section,
                date=run[0].date,
                author=run[0].author,
                role=role.value,
                private=True,
            )


def _spoken(source: Source, turns: Iterable[Turn]) -> Iterator[Turn]:
    for turn in turns:
        if turn.role == Role.SYSTEM:
            continue
        if turn.internal and not source.options.include_internal:
            source.tally.left_out["internal notes"] += 1
            continue
        text = _REASONING.sub("", turn.text)
        if quote := _MAIL_QUOTE.search(text):  # where it leads, the reply follows it
            text = text[: quote.start()] if without_html(text[: quote.start()] + "<br>") else _after_quote(text)
        if text := own_words(without_html(text)):
            yield Turn(turn.role, text, turn.author, turn.date)


def _after_quote(text: str) -> str:
    return text.rpartition("</blockquote>")[2] if "</blockquote>" in text else ""
