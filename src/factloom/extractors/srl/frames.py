"""A passage's frames as people read them: each role with its words, its meaning and the question that it answers."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from factloom.extractors.srl.inputs import Tree, windows
from factloom.extractors.srl.labeller import LEAST_CHANCE, Labeller
from factloom.extractors.srl.predications import Predication
from factloom.extractors.srl.questions import question
from factloom.records import Part, Passage
from factloom.text.parses import parse, to_part
from factloom.text.rolesets import Roleset, thematic_role

COLUMNS = (
    *("source", "id", "frame", "predicate", "roleset", "meaning"),
    *("label", "role", "description", "question", "text", "confidence", "spans"),
)


@dataclass(frozen=True, slots=True)
class LabelledRole:
    label: str  # PropBank's
    role: str | None  # the thematic role
    description: str | None
    question: str | None
    part: Part
    confidence: float


@dataclass(frozen=True, slots=True)
class LabelledFrame:
    """Who did what, by the sentence's grammar. Unlike a fact, it may be denied, supposed or asked about."""

    predicate: Part
    roleset: str
    meaning: str | None
    roles: tuple[LabelledRole, ...]
    passage: Passage = field(repr=False)

    def to_dicts(self, number: int) -> Iterator[dict[str, Any]]:
        """One record for each role. `number` tells the frame from the passage's others."""
        frame = (self.passage.source, self.passage.id, number, self.predicate.text, self.roleset, self.meaning)
        for own in self.roles:
            spans = {"predicate": [*map(asdict, self.predicate.spans)], "text": [*map(asdict, own.part.spans)]}
            role = (own.label, own.role, own.description, own.question, own.part.text, own.confidence, spans)
            yield dict(zip(COLUMNS, (*frame, *role), strict=True))


def label_frames(
    passage: Passage, labeller: Labeller, rolesets: Mapping[str, Roleset] | None = None, least: float = LEAST_CHANCE
) -> Iterator[LabelledFrame]:
    """The frames of the passage's text that have a role. `rolesets` says what numbered roles mean."""
    (doc,) = parse([passage.text], entities=True)
    for tokens in (window for sentence in doc.sents for window in windows(sentence)):
        for frame in labeller.frames(Tree.of(tokens), least=least):
            predication, known = Predication.of(frame, tokens), (rolesets or {}).get(frame.roleset, Roleset())
            roles = tuple(
                LabelledRole(
                    role.label,
                    known.thematic_roles.get(role.label) or thematic_role(role.label),
                    known.descriptions.get(role.label),
                    question(predication, role),
                    to_part(role.tokens, passage),
                    round(role.chance, 3),
                )
                for role in predication.roles
            )
            if roles:
                yield LabelledFrame(
                    to_part(predication.predicate, passage), frame.roleset, known.meaning, roles, passage
                )
