"""The turns of an object that holds a whole conversation: OpenAI, ShareGPT, Zendesk or Intercom."""

from collections.abc import Iterator, Mapping
from typing import Any

from factloom.readers.cells import iso_date, label_of
from factloom.readers.conversations.turns import Role, Turn, role_named
from factloom.readers.internal import is_internal
from factloom.readers.source import Unreadable

Object = Mapping[str, Any]

_TURN_LISTS = ("messages", "conversations", "conversation", "turns", "dialog", "dialogue", "chat", "chosen")
_ROLE_KEYS = ("role", "from", "speaker", "sender", "sender_type", "author_type", "author", "direction")
_TEXT_KEYS = ("content", "value", "text", "body", "message", "utterance")
_TEXT_PARTS = ("text", "input_text", "output_text")
_TICKET_KEYS = ("requester_id", "requester", "submitter_id", "assignee_id")


def chat_of(value: Object) -> list[Turn] | None:
    """The turns, or nothing where the object is no conversation."""
    if "conversation_parts" in value or (value.get("type") == "conversation" and _object(value.get("source"))):
        return list(_intercom(value))
    comments = _objects(value.get("comments"))
    is_ticket = any(key in value for key in _TICKET_KEYS)
    if (is_ticket and "comments" in value) or any("public" in comment for comment in comments):
        return list(_zendesk(_object(value.get("ticket")) or value, comments))
    for key in _TURN_LISTS:
        messages = _objects(value.get(key))
        if messages and any(name in messages[0] for name in _ROLE_KEYS) and _is_turn(messages[0]):
            return list(map(_chat_turn, messages))
    if is_ticket and "description" in value and "answer" not in value:
        raise Unreadable("this ticket has no comments. Use Zendesk's JSON export, which holds them.")
    return None


def _is_turn(message: Object) -> bool:
    return not any(isinstance(message.get(key), list) for key in _TURN_LISTS) and "conversation_parts" not in message


def _objects(value: object) -> list[Object]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _object(value: object) -> Object:
    return value if isinstance(value, dict) else {}


def _text(message: Object, *keys: str) -> str:
    """The first of the keys' texts. Content may be a list of parts, of which only the text is wanted."""
    for content in map(message.get, keys):
        if isinstance(content, list):
            parts = (part.get("text") for part in _objects(content) if part.get("type", "text") in _TEXT_PARTS)
            content = "\n".join(part for part in (*content, *parts) if isinstance(part, str))
        if content and isinstance(content, str):
            return content
    return ""


def _date(message: Object) -> str | None:
    return iso_date(label_of(message.get("created_at") or message.get("timestamp")))


def _chat_turn(message: Object) -> Turn:
    names = (message.get(key) for key in _ROLE_KEYS)
    roles = (role_named(name.get("role") or name.get("type") if isinstance(name, dict) else name) for name in names)
    internal = any(
        is_internal(str(key), label_of(value) or "") for key, value in message.items() if key not in _TEXT_KEYS
    )
    role = next(filter(None, roles), Role.AGENT if internal else None)
    if role is None:
        raise Unreadable('one of its messages has no known role. Use "user", "assistant", "agent" or "system".')
    return Turn(role, _text(message, *_TEXT_KEYS), label_of(message.get("name")), _date(message), internal)


def _zendesk(ticket: Object, comments: list[Object]) -> Iterator[Turn]:
    """The requester asks, and others answer. The description repeats the first comment."""
    requester = label_of(ticket.get("requester_id") or _object(ticket.get("requester")).get("id"))
    copied = _copied(ticket, comments)
    for comment in sorted(comments, key=lambda comment: _date(comment) or ""):
        writer = _object(comment.get("author"))
        author = label_of(comment.get("author_id", writer.get("id")))
        requester = requester or author
        role = role_named(writer.get("role") or copied.get(author)) or Role.AGENT
        yield Turn(
            Role.CUSTOMER if author == requester else Role.SYSTEM if author == "-1" else role,
            "" if comment.get("type") == "VoiceComment" else _text(comment, "body", "plain_body", "html_body"),
            author,
            _date(comment),
            is_internal("public", label_of(comment.get("public")) or ""),
        )


def _copied(ticket: Object, comments: list[Object]) -> dict[str | None, object]:
    """The roles of those in copy. Given by id alone, they are customers unless they hold the ticket or write notes."""
    staff = {label_of(ticket.get("assignee_id"))}
    staff |= {label_of(comment.get("author_id")) for comment in comments if comment.get("public") is False}
    lists = (ticket.get(key) for key in ("collaborator_ids", "email_cc_ids"))
    ids = {label_of(one) for listed in lists if isinstance(listed, list) for one in listed}
    named = {label_of(one.get("id")): one.get("role") for one in _objects(ticket.get("collaborator"))}
    return {**dict.fromkeys(ids - staff, Role.CUSTOMER), **named}


def _intercom(conversation: Object) -> Iterator[Turn]:
    parts = conversation.get("conversation_parts")
    if parts is None:
        raise Unreadable("this conversation has no conversation_parts. Fetch each conversation by its id.")
    opening = {"created_at": conversation.get("created_at"), **_object(conversation.get("source"))}
    for part in [opening, *_objects(_object(parts).get("conversation_parts", parts))]:
        author = _object(part.get("author"))
        by_machine = author.get("from_ai_agent") or author.get("is_ai_answer")
        yield Turn(
            Role.BOT if by_machine else role_named(author.get("type")) or Role.SYSTEM,
            "" if part.get("redacted") else _text(part, "body"),
            label_of(author.get("id")),
            _date(part),
            "note" in str(part.get("part_type")),
        )
