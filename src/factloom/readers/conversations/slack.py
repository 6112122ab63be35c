"""A Slack export, zipped or unpacked. Whoever starts a thread asks, and the others answer."""

import html
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from factloom.readers import limits
from factloom.readers.cells import is_question, iso_date, label_of
from factloom.readers.conversations.turns import Role, Turn, pair_turns
from factloom.readers.objects.json_text import parse_value
from factloom.readers.source import Source, Unreadable
from factloom.readers.staging import scratch_database
from factloom.records import Passage

_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_LISTS = ("channels.json", "groups.json", "dms.json", "mpims.json")
_SPOKEN = (None, "bot_message", "thread_broadcast", "file_share", "file_comment", "me_message")
_MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_EMPHASIS = re.compile(r"(?<!\w)([*_~`])(?=\S)([^*_~`\n]{1,200})\1(?!\w)")
_TIME = re.compile(r"\d{1,12}(?:\.\d{1,9})?")
_REPLY_SECONDS = 3600  # outside a thread


class _Said(NamedTuple):
    time: str
    user: str | None
    bot: bool
    text: str


Place = Path | zipfile.Path
Thread = list[_Said]


def is_export(folder: Path) -> bool:
    return _has_lists(folder) and any(folder.glob("*/????-??-??.json"))


def _has_lists(place: Place) -> bool:
    return place.is_dir() and any((place / name).is_file() for name in _LISTS)


def read(source: Source) -> Iterator[Passage]:
    root: Place = source.path if source.path and source.path.is_dir() else zipfile.Path(source.stream)
    if (export := next(filter(_has_lists, [root, *_sorted(root)]), None)) is None:
        raise source.refusal(
            "this ZIP file is neither an .xlsx workbook nor a Slack export. Unpack it, and name the folder."
        )
    public = _public_channels(export)
    for channel in _sorted(export):
        days = [day for day in _sorted(channel) if _DAY.fullmatch(day.name)] if channel.is_dir() else []
        if days and (channel.name in public or source.options.include_internal):
            yield from _channel(source, channel.name, _messages(source, channel.name, days))
        elif days:
            source.tally.left_out["private channels"] += 1


def read_day(source: Source, messages: Iterable[object]) -> Iterator[Passage]:
    """One day's file, named on its own. The export around it still says whether its channel is private."""
    folder = source.path.resolve().parent if source.path else None
    if not folder or not _has_lists(folder.parent):
        return _channel(source, None, messages)
    if folder.name not in _public_channels(folder.parent) and not source.options.include_internal:
        raise source.refusal("it belongs to a private Slack channel. To read it even so, pass --include-internal.")
    return _channel(source, folder.name, messages)


def _sorted(folder: Place) -> list[Place]:
    entries: list[Place] = list(folder.iterdir())
    return sorted(entries, key=lambda entry: entry.name)


def _list_in(file: Place) -> list[Any]:
    with file.open("rb") as stream:
        data = stream.read(limits.PAGE_CHARACTERS + 1)
    if len(data) > limits.PAGE_CHARACTERS:
        raise Unreadable(limits.past_limit(file.name, limits.PAGE_CHARACTERS, "bytes"))
    items = parse_value(data.decode("utf-8-sig", "surrogateescape"))
    if not isinstance(items, list):
        raise Unreadable(f"{file.name} holds no list. Export it from Slack again.")
    return items


def _public_channels(export: Place) -> set[str | None]:
    """A channel is private unless the export lists it as public."""
    channels = _list_in(export / _LISTS[0]) if (export / _LISTS[0]).is_file() else []
    return {label_of(one.get("name")) for one in channels if isinstance(one, dict) and not one.get("is_private")}


def _messages(source: Source, channel: str, days: list[Place]) -> Iterator[object]:
    for day in days:
        try:
            yield from _list_in(day)
        except Unreadable as problem:
            source.broken(f"{channel}/{day.name}", problem)


def _channel(source: Source, channel: str | None, messages: Iterable[object]) -> Iterator[Passage]:
    with scratch_database("CREATE TABLE message (thread TEXT, time TEXT, said TEXT)") as database:
        database.executemany("INSERT INTO message VALUES (?, ?, ?)", _rows(source, messages))
        rows = database.execute("SELECT * FROM message ORDER BY CAST(thread AS REAL), thread, CAST(time AS REAL)")
        for thread in _joined(_threads(rows)):
            first = thread[0]
            turns = (
                Turn(
                    Role.CUSTOMER if user == first.user else Role.BOT if bot else Role.AGENT, text, user, iso_date(time)
                )
                for time, user, bot, text in thread
            )
            yield from pair_turns(source, f"{channel}/{first.time}" if channel else first.time, turns, section=channel)


def _threads(rows: Iterable[tuple[str, str, str]]) -> Iterator[Thread]:
    for start, group in groupby(rows, lambda row: row[0]):
        thread = [_Said(time, *json.loads(said)) for _, time, said in group]
        if thread[0].time == start:  # or it began before the export did
            yield thread


def _joined(threads: Iterable[Thread]) -> Iterator[Thread]:
    """Threads, and each question outside one that is answered at once, while no other question is waiting."""
    asked: list[_Said] = []
    reply: list[_Said] = []
    for thread in threads:
        said = thread[0]
        statement = len(thread) == 1 and not is_question(said.text)
        soon = bool(asked) and float(said.time) - float(asked[-1].time) <= _REPLY_SECONDS
        if soon and statement and said.user == (reply[0].user if reply else said.user):
            (asked if said.user == asked[-1].user else reply).append(said)
            continue
        if reply and len({one.user for one in asked}) == 1:
            yield asked + reply
        if reply or not soon or len(thread) > 1:
            asked, reply = [], []
        if len(thread) > 1:
            yield thread
        elif not statement:
            asked.append(said)
    if reply and len({one.user for one in asked}) == 1:
        yield asked + reply


def _rows(source: Source, messages: Iterable[object]) -> Iterator[tuple[str, str, str]]:
    for number, message in enumerate(messages, 1):
        if isinstance(message, Unreadable):
            source.broken(number, message)
        if (
            not isinstance(message, dict)
            or message.get("subtype") not in _SPOKEN
            or not isinstance(message.get("text"), str)
        ):
            continue
        time = str(message.get("ts"))
        thread = str(message.get("thread_ts") or time)
        if not (_TIME.fullmatch(time) and _TIME.fullmatch(thread)):
            source.broken(number, 'this message has no time in "ts". Export it from Slack again.')
            continue
        user = label_of(message.get("user") or message.get("bot_id"))
        yield thread, time, json.dumps([user, bool(message.get("bot_id")), _plain(message["text"])])


def _plain(text: str) -> str:
    """Mentions go, and links give their label."""
    text = _MARKUP.sub(lambda link: "" if link[1].startswith(("@", "!")) else link[2] or link[1], text)
    return html.unescape(_EMPHASIS.sub(lambda marked: "" if marked[1] == "~" else marked[2], text)).strip()
