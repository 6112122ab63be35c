"""Posts.xml of a Stack Exchange dump: a pair for each answer, wherever in the file its question lies."""

from collections.abc import Iterator
from xml.parsers import expat

from factloom.readers import limits
from factloom.readers.cells import iso_date
from factloom.readers.objects.schema_org import join_question
from factloom.readers.pages.blocks import html_text
from factloom.readers.source import HALF_A_CHARACTER, Source, Unreadable
from factloom.readers.staging import scratch_database
from factloom.records import Passage

_QUESTION, _ANSWER = "1", "2"
_COLUMNS = ("Id", "PostTypeId", "ParentId", "AcceptedAnswerId", "Title", "Body", "Tags", "CreationDate", "OwnerUserId")
_SCHEMA = f"CREATE TABLE post (line, {', '.join(_COLUMNS)}); CREATE INDEX by_id ON post (Id)"
_PAIRS = f"""
SELECT answer.line, answer.Id, answer.Body, answer.CreationDate, answer.OwnerUserId,
       question.Title, question.Body, question.Tags, question.AcceptedAnswerId
FROM post AS answer LEFT JOIN post AS question
  ON question.rowid = (SELECT rowid FROM post WHERE Id = answer.ParentId AND PostTypeId = '{_QUESTION}')
WHERE answer.PostTypeId = '{_ANSWER}' ORDER BY answer.rowid
"""


def read(source: Source) -> Iterator[Passage]:
    with scratch_database(_SCHEMA) as database:
        database.executemany(f"INSERT INTO post VALUES (?{', ?' * len(_COLUMNS)})", _posts(source))
        for line, post, body, date, author, title, asked, tags, accepted in database.execute(_PAIRS):
            if title is None:
                source.tally.left_out["answers whose question is not in the file"] += 1
                continue
            try:
                question, answer = join_question(title, html_text(asked)), html_text(body)
            except Unreadable as problem:
                source.broken(line, problem)
                continue
            yield Passage(
                answer,
                question=question,
                source=source.name,
                id=post or str(line),
                section=", ".join(tags.translate({ord(sign): " " for sign in "<>|"}).split()) or None,
                date=iso_date(date),
                author=author or None,
                role="accepted" if post and post == accepted else None,
            )


def _posts(source: Source) -> Iterator[tuple[object, ...]]:
    parser = expat.ParserCreate("utf-8")  # what the text is fed as, whatever the file declares
    posts: list[tuple[object, ...]] = []
    depth = silent = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, silent
        depth, silent = depth + 1, 0
        if depth == 1 and name != "posts":
            raise Unreadable(f"of XML, only Stack Exchange's Posts.xml is read, and this has <{name:.40}> for <posts>.")
        if depth > limits.NESTING:
            raise Unreadable(limits.TOO_DEEP)
        if name == "row" and attributes.get("PostTypeId") in (_QUESTION, _ANSWER):
            posts.append((parser.CurrentLineNumber, *(attributes.get(column, "") for column in _COLUMNS)))

    def end(_: str) -> None:
        nonlocal depth
        depth -= 1

    def refuse_entities(*_: object) -> None:
        raise Unreadable("it has a DOCTYPE, whose entities are never expanded. Remove it.")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.StartDoctypeDeclHandler = refuse_entities
    try:
        for chunk in source.chunks():
            silent += len(chunk)
            if silent > limits.LINE_CHARACTERS:
                raise Unreadable(limits.past_limit("a row", limits.LINE_CHARACTERS, "characters"))
            parser.Parse(chunk.encode(), False)
            yield from posts
            posts.clear()
        parser.Parse(b"", True)
        yield from posts
    except expat.ExpatError as error:
        raise source.refusal(f"it is not valid XML ({error}). Mend it, or download it again.", error.lineno) from None
    except UnicodeError:
        raise source.refusal(HALF_A_CHARACTER, parser.CurrentLineNumber) from None
