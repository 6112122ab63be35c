"""The records that every layer shares: a passage goes in, facts come out."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, Self

from factloom.quoting import Quote, Stretch, excerpt, notebook_table

Field = Literal["question", "answer", "text"]
PARTS = ("subject", "relation", "object", "condition", "attribution")
SHOWN_FACTS = 50  # in a notebook


@dataclass(frozen=True, slots=True)
class Passage:
    """An answer with its question, or plain text with none, and where it came from."""

    text: str
    _: KW_ONLY
    question: str | None = None
    topic: str | None = None
    source: str = ""
    id: str = "1"
    section: str | None = None
    date: str | None = None  # ISO 8601
    author: str | None = None
    role: str | None = None
    private: bool = False  # from a conversation with one customer

    @property
    def text_field(self) -> Field:
        """The name by which spans refer to `text`."""
        return "text" if self.question is None else "answer"

    @property
    def fields(self) -> dict[Field, str]:
        """The texts that spans index, by name, in reading order."""
        asked: dict[Field, str] = {} if self.question is None else {"question": self.question}
        return {**asked, self.text_field: self.text}


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of one field of a passage: half-open, in code points."""

    field: Field
    start: int
    end: int

    def slice(self, passage: Passage) -> str:
        return passage.fields[self.field][self.start : self.end]


@dataclass(frozen=True, slots=True)
class Part:
    """The words of one part of a fact. Virtual words and the topic's name have no span."""

    text: str = ""
    spans: tuple[Span, ...] = ()

    def __str__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return bool(self.text)


@dataclass(frozen=True, slots=True)
class Argument:
    """One piece of the object of an n-ary fact: "in 1921", with the role "time"."""

    role: str
    part: Part


@dataclass(frozen=True, slots=True)
class Fact:
    """Something that a passage asserts. A part that the fact lacks is empty, and false."""

    subject: Part
    relation: Part
    object: Part = Part()
    _: KW_ONLY
    passage: Passage = field(repr=False)
    about_topic: bool = False
    negated: bool = False
    hedged: bool = False
    condition: Part = Part()
    attribution: Part = Part()
    confidence: float = 1.0
    arguments: tuple[Argument, ...] = ()  # the object in pieces; it holds them all, so the three parts say everything
    value: str | None = None  # the object in a normal form, such as an ISO 8601 date

    @property
    def parts(self) -> dict[str, Part]:
        return {name: getattr(self, name) for name in PARTS}

    def __str__(self) -> str:
        """The fact on one line: `subject | relation | object | not | maybe | if: ... | by: ...`."""
        return " | ".join(filter(None, [self.subject.text, self.relation.text, self.object.text, *self.qualifiers]))

    @property
    def qualifiers(self) -> list[str]:
        """The flags, condition and attribution that the fact has, in short notation."""
        return qualifier_marks(self.negated, self.hedged, self.condition.text, self.attribution.text)

    def stretches(self, field: Field) -> list[Stretch]:
        """Where the fact's words lie in one field of its passage."""
        return [(span.start, span.end) for part in self.parts.values() for span in part.spans if span.field == field]

    @property
    def quote(self) -> Quote:
        return {field: (text, self.stretches(field)) for field, text in self.passage.fields.items()}

    @property
    def excerpts(self) -> dict[str, str]:
        """The passage's fields, a long one cut down to the fact's words and those around them."""
        return {name: excerpt(*field)[0] for name, field in self.quote.items()}

    def _repr_html_(self) -> str:
        return Facts([self])._repr_html_()

    @classmethod
    def from_dict(cls, record: Mapping[str, Any], passage: Passage) -> Self:
        """The fact that `to_dict` wrote."""
        parts: dict[str, Any] = {name: _part(record[name], record["spans"].get(name, ())) for name in PARTS}
        pieces = (Argument(own["role"], _part(own["text"], own["spans"])) for own in record.get("arguments", ()))
        rest = {name: record[name] for name in ("about_topic", "negated", "hedged", "confidence")}
        return cls(**parts, **rest, passage=passage, arguments=tuple(pieces), value=record.get("value"))

    def to_dict(self, *, with_text: bool = False) -> dict[str, Any]:
        """The fact as one line of JSON Lines holds it; `with_text` adds the fields that its spans index."""
        record: dict[str, Any] = {
            "source": self.passage.source,
            "id": self.passage.id,
            "topic": self.passage.topic,
            "subject": self.subject.text,
            "relation": self.relation.text,
            "object": self.object.text,
            "about_topic": self.about_topic,
            "negated": self.negated,
            "hedged": self.hedged,
            "condition": self.condition.text or None,
            "attribution": self.attribution.text or None,
            "confidence": self.confidence,
            "spans": {name: _spans(part) for name, part in self.parts.items() if part or name == "object"},
        }
        if self.arguments:
            record["arguments"] = [
                {"role": own.role, "text": own.part.text, "spans": _spans(own.part)} for own in self.arguments
            ]
        if self.value is not None:
            record["value"] = self.value
        if self.passage.private:  # so that it stays private wherever it is loaded
            record["private"] = True
        if with_text:
            record.update(self.passage.fields.items())
        return record


class Facts(list[Fact]):
    """A list that a notebook shows as highlighted text."""

    def _repr_html_(self) -> str:
        return notebook_table(((str(fact), [fact.quote]) for fact in self[:SHOWN_FACTS]), more=len(self) > SHOWN_FACTS)


def _part(text: str | None, spans: Iterable[Mapping[str, Any]]) -> Part:
    return Part(text or "", tuple(Span(**span) for span in spans))


def _spans(part: Part) -> list[dict[str, Any]]:
    return [{"field": span.field, "start": span.start, "end": span.end} for span in part.spans]


def qualifier_marks(negated: bool, hedged: bool, condition: str | None, attribution: str | None) -> list[str]:
    marks = {"not": negated, "maybe": hedged, f"if: {condition}": condition, f"by: {attribution}": attribution}
    return [mark for mark, present in marks.items() if present]
