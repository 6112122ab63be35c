"""File again the facts that hold a phrase whose name has changed, because a synonym was accepted or taken back."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection

from factloom.kb.aliases import KEYS, PART_KINDS, renamed
from factloom.kb.claims import claim_of
from factloom.kb.conflicts import mark_disputes
from factloom.kb.database import AMONG, listed
from factloom.kb.evidence import statement_of
from factloom.kb.merging import refresh
from factloom.kb.records import Statement
from factloom.kb.votes import rescore

Identity = tuple[int, int, int, bool]  # topic, issue, key, negated
_FIND = "SELECT id FROM facts WHERE topic_id = ? AND issue = ? AND key = ? AND negated = ?"
_PLACE = """INSERT INTO facts (id, topic_id, issue, key, negated) VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET issue = excluded.issue, key = excluded.key RETURNING id"""


def facts_with(db: sqlite3.Connection, phrases: Collection[tuple[str, str]]) -> dict[tuple[str, str], set[int]]:
    """For each kind and key that some evidence has, its facts. This reads all the evidence once."""
    found = defaultdict(set)
    for part, kind in PART_KINDS.items():
        if any(own == kind for own, _ in phrases):
            for text, facts in db.execute(f"SELECT {part}, json_group_array(fact_id) FROM evidence GROUP BY 1"):
                if (phrase := (kind, KEYS[kind](text))) in phrases:
                    found[phrase].update(json.loads(facts))
    return found


def regroup(db: sqlite3.Connection, phrases: Collection[tuple[str, str]]) -> None:
    """Facts that become one have the later verdict. Facts that part again get back their own ids and verdicts."""
    facts = set[int]().union(*facts_with(db, phrases).values())
    ids = listed(facts)
    issues = db.execute(f"SELECT DISTINCT topic_id, issue FROM facts WHERE id {AMONG}", [ids]).fetchall()
    joined = f"r.*, f.topic_id FROM {{}} r CROSS JOIN facts f ON f.id = r.fact_id WHERE r.fact_id {AMONG} ORDER BY r.id"
    evidence = db.execute("SELECT " + joined.format("evidence"), [ids]).fetchall()
    verdicts = db.execute("SELECT " + joined.format("verdicts"), [ids]).fetchall()
    groups = _groups(db, evidence)
    db.execute(f"UPDATE facts SET issue = 0, key = id WHERE id {AMONG}", [ids])
    free, homes = set(facts), {}
    for identity, rows in groups.items():
        homes[identity] = _home(db, identity, rows, free)
    heirs: defaultdict[int, list[int]] = defaultdict(list)
    move = "UPDATE evidence SET fact_id = ?, home = coalesce(home, fact_id) WHERE id = ? AND fact_id != ?1"
    for identity, rows in groups.items():
        for row in rows:
            heirs[row["fact_id"]].append(homes[identity])
            db.execute(move, [homes[identity], row["id"]])
    for row in verdicts:
        seen = _identity(row["topic_id"], renamed(db, Statement(**json.loads(row["statement"]))))
        heir = next(
            own for own in (homes.get(seen), row["fact_id"], *heirs[row["fact_id"]]) if own in heirs[row["fact_id"]]
        )
        db.execute("UPDATE verdicts SET fact_id = ? WHERE id = ?", [heir, row["id"]])
    db.executemany(
        "UPDATE OR IGNORE test_questions SET fact_id = ? WHERE fact_id = ?", [(heirs[old][0], old) for old in free]
    )
    refresh(db, [*facts, *homes.values()])
    refresh(db, rescore(db, list(homes.values())))
    mark_disputes(db, map(tuple, issues))


def _groups(db: sqlite3.Connection, evidence: list[sqlite3.Row]) -> dict[Identity, list[sqlite3.Row]]:
    """Wordings that are one fact by rule stay together, though only one may hold the variant as a whole part."""
    by_rule: defaultdict[Identity, list[sqlite3.Row]] = defaultdict(list)
    for row in evidence:
        by_rule[_identity(row["topic_id"], statement_of(row))].append(row)
    groups: defaultdict[Identity, list[sqlite3.Row]] = defaultdict(list)
    for plain, rows in by_rule.items():
        named = {_identity(plain[0], renamed(db, one)) for one in set(map(statement_of, rows))}
        groups[min(named - {plain}, default=plain)] += rows
    return groups


def _identity(topic: int, statement: Statement) -> Identity:
    claim = claim_of(statement)
    return topic, claim.issue, claim.key, statement.negated


def _home(db: sqlite3.Connection, identity: Identity, rows: list[sqlite3.Row], free: set[int]) -> int:
    """The fact that has this identity, else the oldest of the rows' first facts that no other group has taken."""
    if found := db.execute(_FIND, identity).fetchone():
        return int(found[0])
    former = sorted({row["home"] or row["fact_id"] for row in rows})
    vacant = (
        own for own in former if own in free or not db.execute("SELECT 1 FROM facts WHERE id = ?", [own]).fetchone()
    )
    home = int(db.execute(_PLACE, [next(vacant, None), *identity]).fetchone()[0])
    free.discard(home)
    return home
