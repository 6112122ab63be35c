"""Read the fact that a question takes for granted: "why can't penguins fly" says that penguins cannot fly.

The question's words are put in a statement's order and parsed again, since the parser knows statements far better.
Where the subject ends is in doubt ("why do polar bears swim"), so a few places are tried until the parse agrees.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from factloom.extractors import clausie
from factloom.extractors.syntax.engine import Assertion, assertions, to_fact
from factloom.extractors.syntax.lexicon import SUBJECTS
from factloom.extractors.syntax.propositions import Piece
from factloom.extractors.syntax.tree import Node, Words, statements, trimmed
from factloom.records import Fact, Part, Passage, Span
from factloom.text.lemmas import singular
from factloom.text.parses import parse

if TYPE_CHECKING:
    from spacy.tokens import Doc

LONGEST = 14  # words after the opening: a longer question is about one case, and its parse is poor
# "Why would", "why should" and the past tense take nothing general for granted.
_OPENING = re.compile(
    r"""\W*(?:(?:why\s+is\s+it\s+that|how\s+is\s+it\s+that|how\s+come)\s+
      | (?P<asking>why|how)\s+(?P<verb>does|do|is|are|can|has|have)(?P<not>n['’]?t|['’]?t|\s*not)?\s+)""",
    re.IGNORECASE | re.VERBOSE,
)
_END = re.compile(r"[?!;:(\[,]|\.(?:\s|$)|\s[-–—]+\s|\s(?:but|while|whereas|even\s+though|although)\s|$", re.IGNORECASE)
# A question with one of these is about the asker, or about something that only its readers could see.
_POINTING = re.compile(
    r"""\b(?:i|im|me|my|mine|we|us|our|your|this|these|those|here|he|she|him|his|her|anymore|now|today|still|yet|
    currently|lately|suddenly|reddit\w*|subreddits?)\b|[/"“”@#]""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_SUBJECT = re.compile(
    r"(?:you|your|u|it|they|their|one|that|there|any\w*|some(?:one|body|thing)|every(?:one|body))\b"
)
_EXCLAIMING = frozenset({"so", "such", "really", "actually", "even", "exactly", "just", "damn", "ever", "always"})
_SOME = frozenset({"some", "certain", "many", "sometimes"})
_EMPTY = frozenset(
    {"work", "exist", "happen", "do", "be", "have", "get", "make", "mean", "differ", "compare", "look", "relate"}
)
_STAND_IN = "will"
_TRIES = 3
_WORD = re.compile(r"\S+")

Stretch = tuple[int, int] | str  # of the question, or a word of our own


@dataclass(frozen=True, slots=True)
class Presupposition:
    fact: Fact
    assertion: Assertion  # its words, with their tags and lemmas


@dataclass(frozen=True, slots=True)
class _Question:
    passage: Passage
    words: list[tuple[int, int]]  # after the opening
    verb: tuple[int, int] | None  # the auxiliary, where it comes before the subject
    denied: bool
    asks_how: bool

    @property
    def text(self) -> str:
        return self.passage.question or ""

    @property
    def auxiliary(self) -> Stretch:
        """In "cats do purr" the parser takes "purr" for a noun. In "cats will purr" it cannot."""
        return self.verb if self.verb and self.text[slice(*self.verb)].lower() not in ("do", "does") else _STAND_IN

    def order(self, subject: int) -> list[Stretch]:
        if self.verb is None:
            return [*self.words]
        return [*self.words[:subject], self.auxiliary, *["not"] * self.denied, *self.words[subject:]]

    def spelled(self, order: Sequence[Stretch]) -> str:
        """In lower case if it is a headline, whose capitals would make every word a name."""
        text = " ".join(one if isinstance(one, str) else self.text[slice(*one)] for one in order)
        headline = self.text.isupper() or (self.verb is not None and self.text[self.verb[0]].isupper())
        return (text.lower() if headline and len(text.lower()) == len(text) else text) + "."


def presuppositions(passages: Sequence[Passage]) -> list[list[Presupposition]]:
    """What each passage's question takes for granted. Its answer is not read."""
    found: list[list[Presupposition]] = [[] for _ in passages]
    waiting = {at: question for at, passage in enumerate(passages) if (question := _question(passage))}
    docs = parse(own.text[: own.words[-1][1]] + "?" for own in waiting.values())
    cuts = {at: _subject_lengths(question, doc) for (at, question), doc in zip(waiting.items(), docs, strict=True)}
    for attempt in range(_TRIES):
        tried = {at: question.order(cuts[at][attempt]) for at, question in waiting.items() if len(cuts[at]) > attempt}
        docs = parse(waiting[at].spelled(order) for at, order in tried.items())
        for (at, order), doc in zip(tried.items(), docs, strict=True):
            if said := _main_clause(doc, waiting[at], order):
                found[at] = [own for one in said if (own := _presupposed(one, doc, waiting[at], order))]
                del waiting[at]
    return found


def _question(passage: Passage) -> _Question | None:
    text = passage.question or ""
    opening = _OPENING.match(text)
    if opening is None or (end := _END.search(text, opening.end())) is None:
        return None
    words = [word.span() for word in _WORD.finditer(text, opening.end(), end.start())]
    said = text[opening.end() : end.start()]
    goes_on = end[0] in (",", "(", "[") and text[end.end() :].strip(" ?")  # the cut may fall inside the clause
    if not 2 <= len(words) <= LONGEST or goes_on or _POINTING.search(said) or _NO_SUBJECT.match(said.lower()):
        return None
    if (opening["asking"] or "").lower() == "how" and said.lower().split()[-1] in _EMPTY:
        return None
    verb = opening.span("verb") if opening["verb"] else None
    return _Question(passage, words, verb, bool(opening["not"]), (opening["asking"] or "").lower() == "how")


def _subject_lengths(question: _Question, doc: Doc) -> list[int]:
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


def _main_clause(doc: Doc, question: _Question, order: list[Stretch]) -> list[Assertion]:
    """Its assertions, if the parse puts the auxiliary and the subject where we did."""
    sentences = list(statements(doc))
    if len(sentences) != 1 or len(list(doc.sents)) != 1:
        return []
    root = next(word for word in sentences[0] if word.head is None)
    subject = root.child("nsubj", "nsubjpass", "csubj")
    if subject is None or not root.is_verb or not (subject.pos in ("NOUN", "PROPN") or subject.tag == "VBG"):
        return []
    if question.verb:
        before = len(question.spelled(order[: order.index(question.auxiliary)]))
        verb = next((word for word in sentences[0] if word.tokens[0].idx == before), None)
        if verb is None or not (
            verb.lemma == "be" if verb is root else verb.head is root and verb.dep.startswith("aux")
        ):
            return []
        if subject.subtree() != tuple(sentences[0][: verb.i]):
            return []
        if not _fits(root, verb, question):
            return []
    elif root.tag == "VBD":
        return []
    return [one for one in assertions(clausie.propositions, sentences[0]) if one.proposition.predicate is root]


def _fits(root: Node, auxiliary: Node, question: _Question) -> bool:
    """Whether the statement is grammatical, and speaks of no passing event, as "why is it blocking sites" does."""
    if auxiliary.tag == "MD":
        return root.lower == root.lemma and singular(root.lower) == root.lower
    if auxiliary is not root:
        return root.tag == "VBN"
    rest = [word for word in root.sentence[root.i + 1 : -1] if word.dep != "neg"]
    if question.asks_how or not rest or rest[0].lower in ("of", "that"):
        return False
    if rest[0].pos in ("NOUN", "PROPN", "NUM"):  # more of them are the end of the subject: "salt | is | water bad"
        return len(rest) == 1
    return rest[0].pos != "ADP" or all(
        word.dep == "amod" and word.head in rest[word.i - root.i :] for word in rest if word.pos == "ADJ"
    )


def _is_particular(subject: Words) -> bool:
    """A name. A capital on a plural is more often that of a people, or a slip."""
    return any(word.pos == "PROPN" and word.tokens[0].text[0].isupper() and word.tag != "NNPS" for word in subject)


def _presupposed(said: Assertion, doc: Doc, question: _Question, order: list[Stretch]) -> Presupposition | None:
    """None where too little is left: "how do magnets work" asks for everything, and grants nothing."""
    one = said.proposition
    pieces = tuple(Piece(role, own) for role, words in one.pieces if (own := _calm(words)))
    relation = tuple(
        word for word in _calm(one.relation) if word.dep != "aux" or word.lower not in (_STAND_IN, "do", "does")
    )
    subject = tuple(word for word in one.subject if word.lower not in _SOME and word.lower != "so")
    if not pieces and (one.predicate.lemma in _EMPTY or (question.asks_how and one.predicate.tag == "VBN")):
        return None
    if (
        not subject
        or _is_particular(subject)
        or not relation
        or (pieces and pieces[-1].words[-1].pos in ("ADP", "PART", "DET"))
    ):
        return None
    hedged = said.stance.hedged or any(word.lower in _SOME for word in (*one.subject, *one.relation))
    said = Assertion(replace(one, subject=subject, relation=relation, pieces=pieces), said.stance, said.negated)
    fact = to_fact(Passage(doc.text), said, 1.0)
    parts = {name: _in_question(part, question, order) for name, part in fact.parts.items()}
    return Presupposition(Fact(**parts, passage=question.passage, negated=said.negated, hedged=hedged), said)


def _calm(words: Words) -> Words:
    """Without the asker's surprise: "so yellow", "sleep so much"."""

    def exclaims(word: Node) -> bool:
        if word.lower in ("much", "many"):
            return word.beside(-1) == "so" and not word.beside(1).endswith(("er", "more"))
        return word.lower in _EXCLAIMING and word.beside(1) not in ("as", "that")

    return trimmed(word for word in words if not exclaims(word))


def _in_question(part: Part, question: _Question, order: list[Stretch]) -> Part:
    stretches: list[list[int]] = []
    for start, end in (own for span in part.spans for own in _traced(span, order)):
        if stretches and stretches[-1][1] <= start and not question.text[stretches[-1][1] : start].strip():
            stretches[-1][1] = end
        else:
            stretches.append([start, end])
    text = " ".join(question.text[start:end] for start, end in stretches)
    return Part(text, tuple(Span("question", *stretch) for stretch in stretches))


def _traced(span: Span, order: list[Stretch]) -> Iterator[tuple[int, int]]:
    """The stretches of the question that a span of the statement covers."""
    at = 0
    for one in order:
        size = len(one) if isinstance(one, str) else one[1] - one[0]
        start, end = max(span.start - at, 0), min(span.end - at, size)
        if start < end and not isinstance(one, str):
            yield one[0] + start, one[0] + end
        at += size + 1
