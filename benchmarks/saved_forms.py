"""Save the same pairs in every format that factloom reads, for the reading benchmark and the readers' tests."""

import csv
import gzip
import io
import json
import zipfile
from html import escape
from xml.sax.saxutils import quoteattr

START = 1_700_000_000


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    import openpyxl

    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def parquet(objects, **settings):
    import pyarrow.parquet

    data = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(objects), data, **settings)
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def json_lines(objects):
    return "".join(json.dumps(one) + "\n" for one in objects)


def _table(pairs):
    return [("question", "answer"), *pairs]


def _objects(pairs):
    return [{"question": q, "answer": a} for q, a in pairs]


def _posts(pairs):
    rows = (
        f'<row Id="{2 * n}" PostTypeId="1" Title={quoteattr(q)} Body="" />\n'
        f'<row Id="{2 * n + 1}" PostTypeId="2" ParentId="{2 * n}" Body={quoteattr(f"<p>{escape(a)}</p>")} />\n'
        for n, (q, a) in enumerate(pairs, 1)
    )
    return f'<?xml version="1.0" encoding="utf-8"?>\n<posts>\n{"".join(rows)}</posts>'


def _faq_page(pairs):
    asked = [{"@type": "Question", "name": escape(q), "acceptedAnswer": {"text": escape(a)}} for q, a in pairs]
    page = json.dumps({"@context": "https://schema.org", "@type": "FAQPage", "mainEntity": asked})
    return f'<html><head><script type="application/ld+json">{page}</script></head><body></body></html>'


def _ticket(q, a):
    comments = [{"author_id": 1, "body": q, "public": True}, {"author_id": 2, "body": a, "public": True}]
    return {"requester_id": 1, "description": q, "comments": comments}


def _intercom(q, a):
    reply = {"part_type": "comment", "body": f"<p>{escape(a)}</p>", "author": {"type": "admin", "id": "2"}}
    opening = {"body": f"<p>{escape(q)}</p>", "author": {"type": "user", "id": "1"}}
    return {"type": "conversation", "source": opening, "conversation_parts": {"conversation_parts": [reply]}}


def _slack(pairs):
    messages = [
        {
            "type": "message",
            "user": user,
            "text": escape(text),
            "ts": f"{START + n}.{at}",
            "thread_ts": f"{START + n}.0",
        }
        for n, pair in enumerate(pairs)
        for at, (user, text) in enumerate(zip(("U1", "U2"), pair, strict=True))
    ]
    return zipped({"channels.json": '[{"name": "help"}]', "help/2023-11-14.json": json.dumps(messages)})


def _messages(pairs):
    turns = ((n, *turn) for n, pair in enumerate(pairs) for turn in zip(("customer", "agent"), pair, strict=True))
    return delimited([("conversation_id", "role", "text"), *turns])


def _chats(pairs, turns, who, said, roles):
    return [{turns: [{who: role, said: text} for role, text in zip(roles, pair, strict=True)]} for pair in pairs]


# By file name, what makes the file's text or bytes from a list of (question, answer).
FORMS = {
    "table.csv": lambda pairs: delimited(_table(pairs)),
    "table.tsv": lambda pairs: delimited(_table(pairs), "\t"),
    "table.csv.gz": lambda pairs: gzip.compress(delimited(_table(pairs)).encode()),
    "table.xlsx": lambda pairs: workbook(FAQ=_table(pairs)),
    "table.parquet": lambda pairs: parquet(_objects(pairs)),
    "lines.jsonl": lambda pairs: json_lines(_objects(pairs)),
    "document.json": lambda pairs: json.dumps({"faqs": _objects(pairs)}, indent=2),
    "amazon.json": lambda pairs: "".join(f"{one!r}\n" for one in _objects(pairs)),
    "Posts.xml": _posts,
    "schema_org.html": _faq_page,
    "page.html": lambda pairs: "".join(f"<h2>{escape(q)}</h2>\n<p>{escape(a)}</p>\n" for q, a in pairs),
    "page.md": lambda pairs: "".join(f"## {q}\n\n{a}\n\n" for q, a in pairs),
    "marked.txt": lambda pairs: "".join(f"Q: {q}\nA: {a}\n\n" for q, a in pairs),
    "openai.jsonl": lambda pairs: json_lines(_chats(pairs, "messages", "role", "content", ("user", "assistant"))),
    "sharegpt.json": lambda pairs: json.dumps(_chats(pairs, "conversations", "from", "value", ("human", "gpt"))),
    "zendesk.json": lambda pairs: json_lines(_ticket(q, a) for q, a in pairs),
    "intercom.json": lambda pairs: json.dumps({"conversations": [_intercom(q, a) for q, a in pairs]}),
    "slack.zip": _slack,
    "messages.csv": _messages,
}


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
