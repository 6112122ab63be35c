"""The JSON that the API takes and gives. OpenAPI describes it from these classes."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from factloom import records
from factloom.extractors.registry import DEFAULT_ENGINE
from factloom.kb.corrections import Changes
from factloom.kb.records import Evidence, Grade, Standing, StoredFact
from factloom.kb.review.queue import Selection
from factloom.kb.verdicts import LONGEST_NAME
from factloom.readers.limits import CELL_CHARACTERS
from factloom.readers.options import ReadOptions
from factloom.records import Part, Passage, Span

Id = Annotated[int, Field(gt=0, lt=1 << 63)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME, pattern=r"\S")]
Words = Annotated[str, Field(max_length=2000)]
Text = Annotated[str, Field(max_length=CELL_CHARACTERS)]
Share = Annotated[float, Field(ge=0, le=1)]
TrueGrade = Literal["irrelevant", "relevant", "concrete"]


class Given(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)  # a misspelt filter must not grade everything


class Signed(Given):
    reviewer: Name


class Pair(Given):
    """With no question, the answer is plain text."""

    question: Text | None = None
    answer: Text
    topic: Words | None = None
    id: Words | None = None


class Extraction(Given):
    pairs: list[Pair] = Field(max_length=200)
    engine: str = DEFAULT_ENGINE
    style: Literal["minimal", "full"] = "minimal"
    min_confidence: Share | None = None
    rank: bool = Field(False, description="Order each pair's facts by this knowledge base's ranker.")


class SentFile(Given):
    """A column is given by its name, or by its number from 1."""

    name: str = Field(min_length=1, max_length=255, description="The file's name, which names the source.")
    replace: bool | None = Field(
        None, description="Retire the source's rows that this file lacks. By default, if it has half of them."
    )
    topic: Words | None = None
    private: bool = Field(False, description="Mask contact details, as in a conversation.")
    question_column: Words | None = None
    answer_column: Words | None = None
    topic_column: Words | None = None
    encoding: Words | None = None

    def options(self) -> ReadOptions:
        return ReadOptions(**{name: value for name, value in self if value and name not in ("name", "replace")})


class Vote(Given):
    fact: Id
    grade: Grade


class Votes(Signed):
    votes: list[Vote] = Field(min_length=1, max_length=1000)


class Filter(Given):
    topic: Words | None = None
    words: Words | None = Field(None, description="The fact has all of these.")
    min_confidence: Share | None = None
    max_confidence: Share | None = None
    min_support: Id | None = None

    def selection(self) -> Selection:
        return Selection(**self.model_dump(include=set(Filter.model_fields)))


class SignedFilter(Filter):
    reviewer: Name


class QueueRequest(SignedFilter):
    limit: int = Field(1, ge=1, le=100)
    skip: list[Id] = Field([], max_length=1000, description="Facts to pass over.")


class BulkVote(Signed):
    filter: Filter
    grade: Grade
    seal: str = Field(description="From the preview. If other facts now pass the filter, none is graded.")


class ChosenPart(Given):
    """Without spans, the text is sought in the passage."""

    text: Words
    spans: list[Span] = Field([], max_length=100, description="Half-open, in code points.")


class Wording(Given):
    """What is left out stays as it is."""

    subject: ChosenPart | None = None
    relation: ChosenPart | None = None
    object: ChosenPart | None = None
    condition: ChosenPart | None = None
    attribution: ChosenPart | None = None
    about_topic: bool | None = None
    negated: bool | None = None
    hedged: bool | None = None

    def changes(self) -> Changes:
        given = ((name, to) for name, to in self if to is not None)
        return {name: Part(to.text, tuple(to.spans)) if isinstance(to, ChosenPart) else to for name, to in given}


class NewFact(Signed):
    wording: Wording
    grade: TrueGrade = "relevant"


class Correction(NewFact):
    passage: Id | None = Field(None, description="The passage that the spans index.")


class Choices(Given):
    redundancy: int | None = None
    min_accuracy: Share | None = None


class RankerChoice(Given):
    ranker: Literal["light", "transe", "hole", "confidence"] | None = None


class KnownAnswer(Signed):
    grade: Grade | None = Field(None, description="By default, the grade that the fact has.")


class Receipt(BaseModel):
    """Sent once the verdicts are on disk."""

    verdict: int | None = Field(description="Undoes the whole stroke.")
    facts: list[int]


class PassageView(BaseModel):
    id: int
    source: str
    row: str
    date: str | None
    private: bool
    fields: dict[records.Field, str]

    @classmethod
    def of(cls, passage_id: int, passage: Passage) -> Self:
        labels = {"source": passage.source, "row": passage.id, "date": passage.date, "private": passage.private}
        return cls.model_validate({"id": passage_id, "fields": passage.fields, **labels})


class PartView(BaseModel):
    text: str
    spans: list[Span]


class EvidenceView(BaseModel):
    passage: PassageView
    parts: dict[str, PartView]
    model: str
    retired: bool

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        parts = {name: PartView(text=part.text, spans=list(part.spans)) for name, part in evidence.fact.parts.items()}
        passage = PassageView.of(evidence.passage_id, evidence.fact.passage)
        return cls(passage=passage, parts=parts, model=evidence.model, retired=evidence.retired)


class Card(BaseModel):
    """A fact to judge, with its best few passages. It has no verdict, which would give a test question away."""

    id: int
    topic: str
    sentence: str
    subject: str
    relation: str
    object: str
    about_topic: bool
    negated: bool
    hedged: bool
    condition: str
    attribution: str
    confidence: float
    support: int
    latest: str | None
    disputed: bool
    private: bool
    retired: bool
    evidence: list[EvidenceView]

    @classmethod
    def of(cls, fact: StoredFact) -> Self:
        plain = {name: getattr(fact, name) for name in cls.model_fields}
        return cls.model_validate(plain | {"evidence": [EvidenceView.of(one) for one in fact.evidence]})


class FactView(Card):
    verdict: Standing
    grade: Grade | None


class ConflictView(BaseModel):
    topic: str
    kind: Literal["denial", "value"]
    sides: list[FactView]
