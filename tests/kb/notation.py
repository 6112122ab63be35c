"""An engine for tests, whose answers are facts already: `@ | has | gym ;; pets | are allowed | | not`.

As a program it adds a file to a knowledge base, and may kill itself at a chosen SQL statement or run out of disk.
"""

import itertools
import os
import resource
import signal
import sys

from factloom import Fact, FactloomError, KnowledgeBase, Part, Span, pipeline
from factloom.kb import adding, retiring
from factloom.kb.database import Database


def parse(passage, line):
    subject, relation, value, *marks = [cell.strip() for cell in (line + "|").split("|")]
    named = dict(mark.split(": ", 1) for mark in marks if ": " in mark)

    def part(text):
        at = passage.text.find(text)
        return Part(text, (Span(passage.text_field, at, at + len(text)),) if text else ())

    return Fact(
        Part(passage.topic or "it") if subject == "@" else part(subject),
        part(relation),
        part(value),
        passage=passage,
        about_topic=subject == "@",
        negated="not" in marks,
        hedged="maybe" in marks,
        condition=part(named.get("if", "")),
        attribution=part(named.get("by", "")),
        confidence=float(named.get("p", 0.9)),
    )


class Notation:
    """The facts stand in the answer or, where it has none, in the question. `limit` makes it another model."""

    def __init__(self, limit=None):
        self.name, self.limit, self.read = f"notation-{limit}", limit, []

    def extract(self, passages, min_confidence=None):
        self.read += passages
        texts = (one.text if "|" in one.text else one.question or "" for one in passages)
        lines = ([line for line in text.split(";;") if "|" in line][: self.limit] for text in texts)
        return [[parse(one, line) for line in found] for one, found in zip(passages, lines, strict=True)]


def main(path, file, kill_at="0", disk_bytes="0"):
    pipeline._loaded = lambda *_: Notation()
    adding.COMMIT_ROWS = retiring.PAGE = 7
    statements, connect = itertools.count(1), Database._connect

    def watched(database):
        db = connect(database)
        db.set_trace_callback(lambda _: next(statements) == int(kill_at) and os.kill(os.getpid(), signal.SIGKILL))
        return db

    Database._connect = watched
    if int(disk_bytes):
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(disk_bytes), int(disk_bytes)))
    try:
        with KnowledgeBase(path) as kb:
            kb.add(file, engine="notation", workers=1)
    except FactloomError as error:
        sys.exit(f"Error: {error}")
    print(next(statements))


if __name__ == "__main__":
    main(*sys.argv[1:])
