"""An extractor made of a method that finds propositions, and of the reading of stance that all such methods share."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from factloom.extractors.logistic import confidence
from factloom.extractors.privacy import holds_any, private_words
from factloom.extractors.syntax.denials import denials
from factloom.extractors.syntax.lexicon import NOT, STUBS
from factloom.extractors.syntax.limits import narrowed, with_limits
from factloom.extractors.syntax.privacy import is_general
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.stance import Stance, stance
from factloom.extractors.syntax.tree import Node, Words, statements, trimmed
from factloom.records import Argument, Fact, Part, Passage
from factloom.text.parses import parse, parser_name, to_part

Method = Callable[[list[Node]], Iterable[Proposition]]
_RULES = 2  # raise it when a change to the rules changes the facts


@dataclass(frozen=True, slots=True)
class Assertion:
    """A proposition that its sentence asserts, with no word of denial left in it."""

    proposition: Proposition
    stance: Stance
    negated: bool


def assertions(method: Method, sentence: list[Node]) -> Iterator[Assertion]:
    for proposition in method(sentence):
        held = stance(proposition.predicate)
        found = None if held is None else denials(proposition)
        if held is None or found is None or len(found) + held.denied > 1:  # two denials need not make a yes
            continue
        negated = bool(found) or held.denied
        gone = {word for denial in found for word in denial}
        # In "sold in Spain, not in France" the other constituents are not denied.
        local = any(word.i > proposition.predicate.i + 1 and word.lower in NOT for word in gone)
        proposition = narrowed(with_limits(proposition), denied=negated and not local)
        if negated:
            proposition = _without(proposition, gone)
        if proposition.subject and (proposition.relation or proposition.virtual):
            yield Assertion(proposition, held, negated)


def _without(proposition: Proposition, gone: set[Node]) -> Proposition:
    """Of "won't" nothing is left, and "ain't" becomes "is"."""
    stubs = {word for word in proposition.relation if _is_stub(word, gone)}
    if any(word.lower == "ai" for word in stubs) and proposition.predicate.lemma not in ("get", "got"):
        proposition = replace(proposition, virtual="is")
    gone = gone | stubs

    def kept(words: Words) -> Words:
        return trimmed(word for word in words if word not in gone)

    pieces = tuple(Piece(role, own) for role, words in proposition.pieces if (own := kept(words)))
    return replace(proposition, subject=kept(proposition.subject), relation=kept(proposition.relation), pieces=pieces)


def _is_stub(word: Node, gone: set[Node]) -> bool:
    return word.lower in STUBS and not word.tokens[-1].whitespace_ and any(own.i == word.i + 1 for own in gone)


class SentenceEngine:
    """It reads a passage's text sentence by sentence. Of a pair that is the answer alone."""

    gains_from_threads = False  # the parser and the rules hold the interpreter's lock

    def __init__(
        self, name: str, method: Method, weights: Mapping[str, float], threshold: float, *, entities: bool
    ) -> None:
        self.name = f"{name}-{_RULES}-{parser_name()}"
        self._method, self._weights, self._threshold, self._entities = method, weights, threshold, entities

    def extract(self, passages: Sequence[Passage], min_confidence: float | None = None) -> list[list[Fact]]:
        least = self._threshold if min_confidence is None else min_confidence
        docs = parse([passage.text for passage in passages], entities=self._entities)
        found = []
        for passage, doc in zip(passages, docs, strict=True):
            private = private_words(passage)
            facts = (fact for sentence in statements(doc) for fact in self.facts(passage, sentence))
            found.append([fact for fact in facts if fact.confidence >= least and not holds_any(fact, private)])
        return found

    def facts(self, passage: Passage, sentence: list[Node]) -> list[Fact]:
        """The facts of one parsed sentence of the passage, each once, before any threshold."""
        best: dict[str, Fact] = {}
        for assertion in assertions(self._method, sentence):
            if passage.private and passage.question is not None and not is_general(assertion.proposition):
                continue
            fact = to_fact(passage, assertion, confidence(self._weights, assertion.proposition.signals))
            if fact.confidence > best.setdefault(str(fact), fact).confidence:
                best[str(fact)] = fact
        return list(best.values())


def part_of(words: Iterable[Node], passage: Passage, virtual: str = "") -> Part:
    return to_part((token for word in words for token in word.tokens), passage, virtual=virtual)


def to_fact(passage: Passage, assertion: Assertion, rating: float) -> Fact:
    part = partial(part_of, passage=passage)
    proposition, held = assertion.proposition, assertion.stance
    split = len(proposition.pieces) > 1 or any(piece.role == "quantity" for piece in proposition.pieces)
    return Fact(
        part(proposition.subject),
        part(proposition.relation, virtual=proposition.virtual),
        part(proposition.object),
        passage=passage,
        negated=assertion.negated,
        hedged=held.hedged,
        condition=part(held.condition),
        attribution=part(held.attribution),
        confidence=rating,
        arguments=tuple(Argument(role, part(words)) for role, words in proposition.pieces) if split else (),
    )
