"""What the miners propose, and what reviewers make of it. A proposal is no fact, and no export holds one."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, asdict, dataclass
from typing import Any, Literal, get_args

from factloom.errors import InputError, KnowledgeBaseError
from factloom.kb import aliases
from factloom.kb.claims import digest
from factloom.kb.database import AMONG, Database, listed, now
from factloom.kb.regrouping import facts_with, regroup
from factloom.kb.topics import topic_key
from factloom.kb.verdicts import reviewer_name
from factloom.kb.widening import is_indexed, store_widenings

Kind = Literal["entity", "relation", "subsumption", "negative"]
KINDS: tuple[Kind, ...] = get_args(Kind)
COMMONSENSE = "commonsense"  # the source of mined facts, whose evidence is a copy of their questions
VERDICTS = ("unreviewed", "accepted", "rejected")
_SUMMARIES = {
    "entity": "“{}” is another name for “{}”",
    "relation": "“{}” says the same as “{}”",
    "subsumption": "“{}” implies “{}”",
    "negative": "Unanswered for {}: {}",
}
_STORE = """INSERT INTO proposals (kind, key, first, second, confidence, reason, evidence) VALUES (?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET confidence = ?5, reason = ?6, evidence = ?7"""


@dataclass(frozen=True, slots=True)
class Proposal:
    """`first` and `second` are a variant and its name, a relation and a wider one, or a topic and an open question."""

    kind: Kind
    first: str
    second: str
    _: KW_ONLY
    confidence: float
    reason: str = ""
    evidence: tuple[str, ...] = ()
    id: int = 0
    verdict: str = "unreviewed"
    reviewer: str | None = None
    at: str | None = None

    def __str__(self) -> str:
        return _SUMMARIES[self.kind].format(self.first, self.second)

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "summary": str(self), **asdict(self), "evidence": list(self.evidence)}


class Proposals:
    """`KnowledgeBase.proposals`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def store(self, proposals: Iterable[Proposal], *, replacing: Iterable[Kind] = ()) -> int:
        """Add those that are new, and give their number. One that has a verdict keeps it.

        Unreviewed proposals of the kinds in `replacing` go, unless they are made again.
        """
        made = {_key(one): one for one in sorted(proposals, key=lambda one: one.confidence)}
        with self._database.writing() as db:
            stale = f"verdict = 'unreviewed' AND kind {AMONG} AND key NOT {AMONG}"
            db.execute(f"DELETE FROM proposals WHERE {stale}", [listed(replacing), listed(made)])
            known = {row[0] for row in db.execute("SELECT key FROM proposals")}
            for key, one in reversed(made.items()):
                db.execute(
                    _STORE, (one.kind, key, one.first, one.second, one.confidence, one.reason, listed(one.evidence))
                )
        return len(made.keys() - known)

    def find(
        self,
        *,
        kind: str | None = None,
        verdict: str | None = None,
        min_confidence: float = 0,
        limit: int | None = None,
    ) -> Iterator[Proposal]:
        """The surest first; among those with a verdict, the latest."""
        for name, given, choices in (("kind of proposal", kind, KINDS), ("verdict", verdict, VERDICTS)):
            if given not in (None, *choices):
                raise InputError(f"There is no {name} named {given!r}. Choose from: {', '.join(choices)}.")
        select = """SELECT * FROM proposals WHERE coalesce(kind = ?, 1) AND coalesce(verdict = ?, 1) AND confidence >= ?
            ORDER BY at IS NOT NULL, at DESC, confidence DESC, id LIMIT ?"""
        return self._stream(select, [kind, verdict, min_confidence, -1 if limit is None else limit])

    def waiting(self) -> int:
        with self._database.reading() as db:
            return int(db.execute("SELECT count(*) FROM proposals WHERE verdict = 'unreviewed'").fetchone()[0])

    def accept(self, *ids: int, reviewer: str | None = None) -> list[Proposal]:
        """A synonym then merges facts, and a subsumption widens searches. A negative is only marked."""
        return self._judge(ids, "accepted", reviewer)

    def reject(self, *ids: int, reviewer: str | None = None) -> list[Proposal]:
        """It will not be proposed again."""
        return self._judge(ids, "rejected", reviewer)

    def undo(self, *ids: int) -> list[Proposal]:
        """Take back the verdicts, with all that followed from them."""
        return self._judge(ids, "unreviewed", None)

    def _judge(self, ids: Iterable[int], verdict: str, reviewer: str | None) -> list[Proposal]:
        chosen = list(dict.fromkeys(ids))
        signed = (None, None) if verdict == "unreviewed" else (reviewer_name(reviewer), now())
        with self._database.writing() as db:
            for number in chosen:
                if _proposal(db, number).verdict == verdict == "unreviewed":
                    raise KnowledgeBaseError(f"Proposal {number} has no verdict to undo.")
                db.execute(
                    "UPDATE proposals SET verdict = ?, reviewer = ?, at = ? WHERE id = ?", [verdict, *signed, number]
                )
            _apply(db)
            return [_proposal(db, number) for number in chosen]

    def _stream(self, select: str, parameters: list[object]) -> Iterator[Proposal]:
        with self._database.snapshot() as db:
            yield from map(_of_row, db.execute(select, parameters))


def forget_erased(db: sqlite3.Connection) -> None:
    """Proposals quote facts. After an erasure only verdicts stay, and only on phrases that some evidence still has."""
    db.execute("DELETE FROM proposals WHERE verdict = 'unreviewed'")
    db.execute("UPDATE proposals SET evidence = '[]'")
    judged = [_of_row(row) for row in db.execute("SELECT * FROM proposals")]
    synonyms = [one for one in judged if one.kind in aliases.KEYS]
    phrases = {one.id: {_phrase(one.kind, one.first), _phrase(one.kind, one.second)} for one in synonyms}
    left = facts_with(db, set[tuple[str, str]]().union(*phrases.values())).keys()
    gone = [number for number, own in phrases.items() if not own <= left]
    _drop(db, gone)  # first, since facts are indexed under their synonyms' names
    _drop(db, [one.id for one in judged if one.id not in phrases and not is_indexed(db, f"{one.first} {one.second}")])


def _drop(db: sqlite3.Connection, ids: list[int]) -> None:
    db.execute(f"DELETE FROM proposals WHERE id {AMONG}", [listed(ids)])
    _apply(db)


def _apply(db: sqlite3.Connection) -> None:
    """Bring the aliases, the facts and the widenings into line with what is accepted."""
    accepted = db.execute("SELECT kind, first, second FROM proposals WHERE verdict = 'accepted' ORDER BY id").fetchall()
    synonyms = [(kind, first, second) for kind, first, second in accepted if kind in aliases.KEYS]
    old = {(kind, key): name for kind, key, name in db.execute("SELECT * FROM aliases")}
    new = aliases.resolve(synonyms)
    if changed := {phrase for phrase, _ in old.items() ^ new.items()}:
        db.execute("DELETE FROM aliases")
        db.executemany("INSERT INTO aliases VALUES (?, ?, ?)", ((*phrase, name) for phrase, name in new.items()))
        regroup(db, changed)
    names = [(text, new.get(_phrase(kind, text), text)) for kind, *both in synonyms for text in both]
    wider = [(second, first) for kind, first, second in accepted if kind == "subsumption"]
    store_widenings(db, [(variant, name) for variant, name in names if variant != name] + wider)


def _phrase(kind: str, text: str) -> tuple[str, str]:
    own = "entity" if kind == "entity" else "relation"
    return own, aliases.KEYS[own](text)


def _key(one: Proposal) -> int:
    if one.kind == "negative":
        return digest(one.kind, topic_key(one.first), aliases.relation_key(one.second))
    keys = [_phrase(one.kind, text)[1] for text in (one.first, one.second)]
    return digest(one.kind, *(keys if one.kind == "subsumption" else sorted(keys)))


def _proposal(db: sqlite3.Connection, number: int) -> Proposal:
    found = 0 < number < 1 << 63 and db.execute("SELECT * FROM proposals WHERE id = ?", [number]).fetchone()
    if not isinstance(found, sqlite3.Row):
        raise KnowledgeBaseError(f"There is no proposal {number}. `factloom mine proposals` shows each one's id.")
    return _of_row(found)


def _of_row(row: sqlite3.Row) -> Proposal:
    rest = {name: row[name] for name in ("confidence", "reason", "id", "verdict", "reviewer", "at")}
    return Proposal(row["kind"], row["first"], row["second"], evidence=tuple(json.loads(row["evidence"])), **rest)
