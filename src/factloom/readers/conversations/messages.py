"""A table of one message a row, grouped by a conversation's id or by which message answers which."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from factloom.readers.cells import iso_date
from factloom.readers.conversations.order import in_order
from factloom.readers.conversations.turns import Role, Turn, pair_turns, role_named
from factloom.readers.internal import TRUTH, is_internal
from factloom.readers.names import plain_name
from factloom.readers.source import Source, Unreadable
from factloom.readers.staging import scratch_database
from factloom.records import Passage

Message = tuple[str, tuple[str, ...], Sequence[str]]  # its place in the file, its columns' names and its cells

_NAMES = {
    "text": "text message body content messagetext messagebody utterance comment commentbody plainbody",
    "role": "role authorrole senderrole sendertype authortype usertype speakerrole inbound isinbound direction",
    "author": "authorid senderid userid author sender speaker from user",
    "conversation": "conversationid conversation convid ticketid ticket threadid thread chatid sessionid dialogueid "
    "dialogid caseid casenumber ticketnumber",
    "requester": "requesterid requester",
    "id": "tweetid messageid id",
    "parent": "inresponsetotweetid inreplyto inreplytoid replyto replytoid parentid",
    "date": "createdat createddate created timestamp sentat datetime date time",
    "time": "time",
    "topic": "topic product hotel property",
}
_PAIR_NAMES = frozenset({"question", "answer", "response", "reply", "questions", "answers"})
_MENTIONS = re.compile(r"\A(?:@\w+\s+)+")

_SCHEMA = """
CREATE TABLE message (conversation TEXT, id TEXT, parent TEXT, asks INTEGER, turn TEXT);
CREATE INDEX by_id ON message (id);
CREATE INDEX by_parent ON message (parent);
CREATE INDEX by_conversation ON message (conversation);
"""
# Conversations in order of first appearance.
_BY_CONVERSATION = """
SELECT message.conversation, turn FROM message
JOIN (SELECT conversation, min(rowid) AS first FROM message GROUP BY 1) USING (conversation)
ORDER BY first, message.rowid
"""
# Each reply to a customer, with the customer's turns that lead up to it and the replier's that follow it.
_REPLIES = """
SELECT reply.rowid, reply.id FROM message AS reply
WHERE NOT reply.asks AND EXISTS (SELECT 1 FROM message WHERE id = reply.parent AND asks) ORDER BY reply.rowid
"""
_EXCHANGE = """
WITH RECURSIVE
  above (step, parent, turn) AS (
    SELECT 0, parent, NULL FROM message WHERE rowid = :reply UNION ALL
    SELECT step - 1, message.parent, message.turn FROM above JOIN message ON id = above.parent WHERE asks LIMIT 20),
  below (step, id, turn) AS (
    SELECT 0, id, turn FROM message WHERE rowid = :reply UNION ALL
    SELECT step + 1, message.id, message.turn FROM below JOIN message ON parent = below.id WHERE NOT asks LIMIT 20)
SELECT step, turn FROM above WHERE step < 0 UNION ALL SELECT step, turn FROM below ORDER BY 1
"""


@lru_cache(maxsize=64)
def message_columns(names: tuple[str, ...]) -> dict[str, int] | None:
    """The place of each meaning, where these names head a table of messages."""
    plain = [plain_name(name) for name in names]
    found = {
        meaning: [plain.index(name) for name in known.split() if name in plain] for meaning, known in _NAMES.items()
    }
    places = {meaning: at[0] for meaning, at in found.items() if at}
    spoken = "role" in places or (
        "author" in places and ("conversation" in places or "speaker" in plain or "sender" in plain)
    )
    return places if "text" in places and spoken and _PAIR_NAMES.isdisjoint(plain) else None


def read_messages(source: Source, messages: Iterable[Message]) -> Iterator[Passage]:
    with scratch_database(_SCHEMA) as database:
        database.executemany("INSERT INTO message VALUES (?, ?, ?, ?, ?)", _rows(source, messages))
        linked = database.execute(
            "SELECT max(parent IS NOT NULL) AND NOT max(conversation != '') FROM message"
        ).fetchone()[0]
        if linked:
            for reply, name in database.execute(_REPLIES):
                exchange = database.execute(_EXCHANGE, {"reply": reply})
                stored = [json.loads(turn) for _, turn in exchange]
                yield from _paired(source, json.loads(name or "null") or str(reply), stored)
        else:
            for name, rows in groupby(database.execute(_BY_CONVERSATION), lambda row: row[0]):
                stored = [json.loads(turn) for _, turn in rows]
                yield from _paired(source, json.loads(name or '"1"'), in_order(stored, [row[0] for row in stored]))


def _paired(source: Source, conversation: str, stored: Sequence[Sequence[Any]]) -> Iterator[Passage]:
    topic = next((topic for _, topic, *_ in stored if topic), None)
    turns = (Turn(Role(role), text, author, iso_date(time), flag) for time, _, role, text, author, flag in stored)
    return pair_turns(source, conversation, turns, topic=topic)


def _rows(source: Source, messages: Iterable[Message]) -> Iterator[tuple[object, ...]]:
    """Values are stored as JSON, which can hold what did not decode."""
    understood = False
    doubts: list[tuple[str, Unreadable]] = []
    for place, names, cells in messages:
        try:
            row = _row(source, names, cells)
        except Unreadable as problem:
            if understood:
                source.broken(place, problem)
            elif len(doubts) < 50:
                doubts.append((place, problem))
            else:
                break
            continue
        for earlier in () if understood else doubts:
            source.broken(*earlier)
        understood = True
        yield row
    if doubts and not understood:
        raise source.refusal(doubts[0][1], doubts[0][0])


def _row(source: Source, names: tuple[str, ...], cells: Sequence[str]) -> tuple[object, ...]:
    places = message_columns(names)
    if places is None or places["text"] >= len(cells):
        raise Unreadable("it lacks the message's text or its sender. Give every row the same columns.")
    value = {meaning: cells[at].strip() for meaning, at in places.items() if at < len(cells)}
    flags = (
        is_internal(name, cell)
        for at, (name, cell) in enumerate(zip(names, cells, strict=False))
        if at != places["text"]
    )
    internal = any(flags)
    role = role_named(value.get("role")) or role_named(value.get("author"))
    if "role" in places and plain_name(names[places["role"]]).endswith("inbound"):
        inbound = TRUTH.get(value.get("role", "").lower())
        role = None if inbound is None else Role.CUSTOMER if inbound else Role.AGENT
    if role is None and value.get("requester") and value.get("author"):
        role = Role.CUSTOMER if value["requester"] == value["author"] else Role.AGENT
    if role is None and not internal:
        raise Unreadable(
            'it does not say whether a customer or an agent wrote it. Add a column "role" that holds customer or agent.'
        )
    if value.get("topic"):
        source.topic_origin = f"column {names[places['topic']]!r}"
    text = _MENTIONS.sub("", value["text"])
    author = None if role_named(value.get("author")) else value.get("author") or None
    key, own, parent = (
        json.dumps(name.removesuffix(".0")) if (name := value.get(meaning)) else None
        for meaning in ("conversation", "id", "parent")
    )
    time = value.get("date", "")
    if (
        "time" in places and places["time"] != places["date"] and ":" not in time
    ):  # the day and the hour in columns of their own
        time = f"{time} {value.get('time', '')}".strip()
    turn = json.dumps([time, value.get("topic"), role or Role.AGENT, text, author, internal])
    return key or "", own, parent, role == Role.CUSTOMER, turn
