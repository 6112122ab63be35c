"""Put a question's words in the order of a statement, and trace that statement's words back to the question."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from factloom.extractors.syntax.lexicon import SUBJECTS
from factloom.records import Part, Passage, Span
from factloom.text.lemmas import singular

if TYPE_CHECKING:
    from spacy.tokens import Doc

LONGEST = 14  # words after the opening: a longer question is about one case, and its parse is poor
# "Why would", "why should" and the past tense take nothing general for granted.
_OPENING = re.compile(
    r"""\W*(?:\w{1,8}[.:)]\W+)?  # a number or a label: "1.", "Q:"
    (?:(?:why\s+is\s+it\s+that|how\s+is\s+it\s+that|how\s+come)\s+
      | (?P<asking>why|how)\s+(?P<verb>does|do|is|are|can|has|have)(?P<not>n['’]?t|['’]?t|\s*not)?\s+)""",
    re.IGNORECASE | re.VERBOSE,
)
_END = re.compile(
    r"""[?!;:(\[,\t]|\.(?:\s|$)|\s[-–—]+\s|\s(?:but|while|whereas|even\s+though|although)\s|["”]?\s*$""", re.IGNORECASE
)
# A question with one of these is about the asker, or about something that only its readers could see.
_POINTING = re.compile(
    r"""\b(?:i|im|me|my|mine|we|us|our|your|this|these|those|here|he|she|him|his|her|anymore|now|today|still|yet|
    currently|lately|suddenly|reddit\w*|subreddits?)\b|[/"“”@#]""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_SUBJECT = re.compile(
    r"(?:you|your|u|it|they|their|one|that|there|any\w*|some(?:one|body|thing)|every(?:one|body))\b"
)
EMPTY_VERBS = frozenset(
    {"work", "exist", "happen", "do", "be", "have", "get", "make", "mean", "differ", "compare", "look", "relate"}
)
STAND_IN = "will"
_WORD = re.compile(r"\S+")

Chunk = tuple[int, int] | str  # of the question, or a word of our own


@dataclass(frozen=True, slots=True)
class Question:
    passage: Passage
    words: list[tuple[int, int]]  # after the opening
    verb: tuple[int, int] | None  # the auxiliary, where it comes before the subject
    denied: bool
    asks_how: bool

    @property
    def text(self) -> str:
        return self.passage.question or ""

    @property
    def auxiliary(self) -> Chunk:
        """In "cats do purr" the parser takes "purr" for a noun. In "cats will purr" it cannot."""
        return self.verb if self.verb and self.text[slice(*self.verb)].lower() not in ("do", "does") else STAND_IN

    def order(self, subject: int) -> list[Chunk]:
        if self.verb is None:
            return [*self.words]
        return [*self.words[:subject], self.auxiliary, *["not"] * self.denied, *self.words[subject:]]

    def spelled(self, order: Sequence[Chunk]) -> str:
        """In lower case if it is a headline, whose capitals would make every word a name."""
        text = " ".join(one if isinstance(one, str) else self.text[slice(*one)] for one in order)
        headline = self.text.isupper() or (self.verb is not None and self.text[self.verb[0]].isupper())
        return (text.lower() if headline and len(text.lower()) == len(text) else text) + "."


def read_question(passage: Passage) -> Question | None:
    text = passage.question or ""
    opening = _OPENING.match(text)
    if opening is None or (end := _END.search(text, opening.end())) is None:
        return None
    words = [word.span() for word in _WORD.finditer(text, opening.end(), end.start())]
    said = text[opening.end() : end.start()]
    goes_on = end[0] in (",", "(", "[") and text[end.end() :].strip(" ?")  # the cut may fall inside the clause
    if not 2 <= len(words) <= LONGEST or goes_on or _POINTING.search(said) or _NO_SUBJECT.match(said.lower()):
        return None
    if (opening["asking"] or "").lower() == "how" and said.lower().split()[-1] in EMPTY_VERBS:
        return None
    verb = opening.span("verb") if opening["verb"] else None
    return Question(passage, words, verb, bool(opening["not"]), (opening["asking"] or "").lower() == "how")


def subject_lengths(question: Question, doc: Doc) -> list[int]:
    """The likeliest first: a first plural under a plural verb, the parser's subject, then any noun."""
    if question.verb is None:
        return [0]
    ends = {end: count for count, (_, end) in enumerate(question.words[:-1], 1)}
    parsed = [token.right_edge for token in doc if token.dep_ in SUBJECTS][:1]
    nouns = [token for token in doc[:-1] if token.pos_ in ("NOUN", "PROPN") or token.tag_ == "VBG"]
    plural = question.text[slice(*question.verb)].lower() in ("do", "are", "can", "have")
    plurals = [
        token for token in doc if plural and singular(token.lower_) != token.lower_ and token.idx + len(token) in ends
    ]
    bare = [token for token in plurals[:1] if token.nbor().pos_ not in ("ADP", "CCONJ", "PRON", "PART")]
    copula = question.text[slice(*question.verb)].lower() in ("is", "are")
    qualified = [token for token in nouns if copula and token.nbor().pos_ in ("ADJ", "ADV")][:1]
    places = (token.idx + len(token) for token in (*bare, *parsed, *qualified, *plurals, *nouns))
    return list(dict.fromkeys([*(ends[place] for place in places if place in ends), 1]))


def in_question(part: Part, question: Question, order: list[Chunk]) -> Part:
    stretches: list[list[int]] = []
    for start, end in (own for span in part.spans for own in _traced(span, order)):
        if stretches and stretches[-1][1] <= start and not question.text[stretches[-1][1] : start].strip():
            stretches[-1][1] = end
        else:
            stretches.append([start, end])
    text = " ".join(question.text[start:end] for start, end in stretches)
    return Part(text, tuple(Span("question", *stretch) for stretch in stretches))


def _traced(span: Span, order: list[Chunk]) -> Iterator[tuple[int, int]]:
    """The stretches of the question that a span of the statement covers."""
    at = 0
    for one in order:
        size = len(one) if isinstance(one, str) else one[1] - one[0]
        start, end = max(span.start - at, 0), min(span.end - at, size)
        if start < end and not isinstance(one, str):
            yield one[0] + start, one[0] + end
        at += size + 1
