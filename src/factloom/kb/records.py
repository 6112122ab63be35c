"""What a knowledge base gives back."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, Literal, NamedTuple, Self, get_args

from factloom.records import Fact

# "recheck" was accepted, and has since lost its evidence. "edited" was replaced by a correction.
Standing = Literal["unreviewed", "accepted", "rejected", "edited", "recheck"]
# An "overruled" fact lost a conflict or is out of date, which says nothing of how its passage was read.
Grade = Literal["wrong", "irrelevant", "relevant", "concrete", "overruled"]
ALL_GRADES: tuple[Grade, ...] = get_args(Grade)
GRADES = ALL_GRADES[:4]  # those that judge the reading
TRUE_GRADES = GRADES[1:]  # NeurON's scale, from 0 to 2. An "irrelevant" fact is rejected, but true to its passage
ACCEPTING = GRADES[2:]
OVERRULED = ALL_GRADES[4]
LOADED, EDITED = "loaded", "edited"  # in place of a model's name
FIXED = "relations"  # likewise, for the facts of a fixed schema, whose relation is no wording of their passage


@dataclass(frozen=True, slots=True)
class Statement:
    """A fact's words and flags, apart from any passage."""

    subject: str
    relation: str
    object: str = ""
    about_topic: bool = False
    negated: bool = False
    hedged: bool = False
    condition: str = ""
    attribution: str = ""

    @classmethod
    def of(cls, fact: Fact) -> Self:
        words = {name: part.text for name, part in fact.parts.items()}
        return cls(**words, about_topic=fact.about_topic, negated=fact.negated, hedged=fact.hedged)

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in STATEMENT_FIELDS}


STATEMENT_FIELDS = tuple(one.name for one in fields(Statement))


@dataclass(frozen=True, slots=True)
class Evidence:
    """One passage's wording of a stored fact."""

    fact: Fact  # with its spans and its passage
    model: str  # the extractor, "loaded" or "edited"
    retired: bool  # its row has been edited or deleted
    passage_id: int = field(default=0, compare=False)  # by which a reviewer adds a fact to it

    def to_dict(self, *, with_text: bool = False) -> dict[str, Any]:
        record = self.fact.to_dict(with_text=with_text)
        del record["topic"]
        return {**record, "date": self.fact.passage.date, "model": self.model, "retired": self.retired}


def citation(evidence: Mapping[str, Any]) -> str:
    """`Evidence.to_dict` for people: `faq.csv:7`, and the passage if it is there."""
    words = " ".join(filter(None, (evidence.get(name) for name in ("question", "answer", "text"))))
    return f"{evidence['source']}:{evidence['id']}" + f" “{words}”" * bool(words)


@dataclass(frozen=True, slots=True)
class StoredFact(Statement):
    """All the wordings of one fact of one topic, shown in the best of them."""

    _: KW_ONLY
    id: int
    topic: str
    sentence: str
    confidence: float  # that of its surest evidence
    support: int  # how many said so independently
    latest: str | None  # the date of its newest dated evidence
    verdict: Standing
    grade: Grade | None
    disputed: bool
    private: bool  # known only from conversations
    retired: bool
    evidence: tuple[Evidence, ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        return self.sentence + " [disputed]" * self.disputed

    def to_dict(self, *, with_text: bool = False) -> dict[str, Any]:
        """The fact as one line of JSON Lines holds it; `with_text` adds the passages to the evidence."""
        record = {name: getattr(self, name) for name in COLUMNS}
        return record | {
            "condition": self.condition or None,
            "attribution": self.attribution or None,
            "evidence": [one.to_dict(with_text=with_text) for one in self.evidence],
        }


COLUMNS = (
    *("id", "topic", "sentence", *STATEMENT_FIELDS),
    *("confidence", "support", "latest", "verdict", "grade", "disputed", "private", "retired", "evidence"),
)
COLUMN_TYPES: dict[str, type] = {
    name: kind if (kind := StoredFact.__dataclass_fields__[name].type) in (bool, int, float) else str
    for name in COLUMNS
}


class Bare(NamedTuple):
    """A stored fact without its evidence."""

    id: int
    topic: str
    statement: Statement
    origin: str  # the same for facts that one row was the first to state


@dataclass(frozen=True, slots=True)
class Conflict:
    """Facts that cannot all be true, the best supported first."""

    topic: str
    kind: Literal["denial", "value"]
    sides: tuple[StoredFact, ...]

    def to_dict(self, *, with_text: bool = False) -> dict[str, Any]:
        sides = [side.to_dict(with_text=with_text) for side in self.sides]
        return {"topic": self.topic, "kind": self.kind, "sides": sides}


@dataclass(frozen=True, slots=True)
class Verdict:
    """One entry of the log."""

    id: int
    fact: int
    kind: str  # accept, reject, edit or undo
    reviewer: str
    at: str
    statement: Statement  # as the reviewer saw or wrote it
    cause: int | None  # the verdict that this one undoes, or the edit that it completes
    undone: bool
    grade: Grade | None  # none for an undo


@dataclass(frozen=True, slots=True)
class SourceSummary:
    name: str
    path: str | None
    added: str
    rows: int
    retired_rows: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """What adding one source did."""

    source: str
    unchanged: bool = False  # the file was not even read
    topic: str | None = None  # as given, now or before, for rows with none
    named_topic: str | None = None  # the topic that rows with none took from the source's name
    rows_added: int = 0  # new, edited, or read by another model
    rows_known: int = 0
    rows_retired: int = 0
    rows_kept: int = 0  # missing, but appended to
    rows_held: int = 0  # missing, but not retired, because the file has broken rows
    facts_added: int = 0
    facts_retired: int = 0
    to_recheck: int = 0  # accepted facts that lost their evidence


@dataclass(frozen=True, slots=True)
class Removal:
    rows: int
    facts: int


@dataclass(frozen=True, slots=True)
class Exported:
    facts: int
    withheld: int  # from conversations, and not yet accepted
