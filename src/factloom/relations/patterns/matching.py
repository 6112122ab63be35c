"""Run one pattern over a parse, through spaCy's Matcher or DependencyMatcher."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from factloom.relations.candidates import Mention
from factloom.relations.patterns.notation import FORMS, GAP, Mistake, Pattern
from factloom.relations.reading.lexicon import THING, kinds_of
from factloom.text.parses import load_parser

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

Match = list[tuple[int, str | None]]  # each matched token's number in the document, and its role


@dataclass(frozen=True)
class Searched:
    """A stretch of a parse, with all the forms that its tokens have."""

    span: Span
    forms: frozenset[str]

    @cached_property
    def copy(self) -> Doc:
        """The DependencyMatcher would copy a span itself, but without the forms."""
        doc = self.span.as_doc()
        doc.user_data[FORMS] = self.span.doc.user_data[FORMS][self.span.start : self.span.end]
        return doc


def prepare(doc: Doc, mentions: Mapping[int, Mention]) -> None:
    """Give each token its forms. A mention has its types, and so the "Prize" in a name is not the word "prize"."""
    forms = []
    for token in doc:
        mention = mentions.get(token.i)
        kinds = kinds_of(mention.type) if mention else kinds_of(THING) if token.pos_ in ("NOUN", "PROPN") else ()
        forms.append([token.lower_, token.lemma_.lower(), token.pos_, *(f"{{{kind}}}" for kind in kinds)])
    doc.user_data[FORMS] = forms


def searched(span: Span) -> Searched:
    return Searched(span, frozenset(form for own in span.doc.user_data[FORMS][span.start : span.end] for form in own))


def _is_one_phrase(gap: list[Token]) -> bool:
    """A gap holds no verb, and leads neither into nor out of brackets."""
    depths = list(accumulate(((token.text == "(") - (token.text == ")") for token in gap), initial=0))
    return min(depths) == depths[-1] == 0 and not any(token.pos_ == "VERB" and token.dep_ != "prep" for token in gap)


def _forms(token: Token) -> list[str]:
    found: list[str] = token.doc.user_data[FORMS][token.i]
    return found


class Finder:
    def __init__(self, pattern: Pattern) -> None:
        vocabulary = load_parser().vocab
        from spacy.matcher import DependencyMatcher, Matcher
        from spacy.tokens import Token

        if not Token.has_extension(FORMS):
            Token.set_extension(FORMS, getter=_forms)
        self.pattern = pattern
        self._matcher = (DependencyMatcher if pattern.is_path else Matcher)(vocabulary, validate=True)
        try:
            self._matcher.add("pattern", [deepcopy(list(pattern.elements))])
        except (ValueError, TypeError, KeyError, AttributeError, re.error) as error:
            problem = " ".join(re.sub(r"(?s).*Pattern 0:|\[E\d+\]", "", str(error)).split())
            raise Mistake(
                f"spaCy refuses the pattern ({problem:.200}). "
                "Use its token attributes, such as LOWER, LEMMA, POS and DEP."
            ) from None

    def find(self, text: Searched) -> Iterator[Match]:
        if any(text.forms.isdisjoint(forms) for forms in self.pattern.needs):
            return
        span, roles = text.span, self.pattern.roles
        if self.pattern.is_path:
            for _, tokens in self._matcher(text.copy):  # type: ignore[misc]
                if len(set(tokens)) == len(tokens):
                    yield [(span.start + at, role) for at, role in zip(tokens, roles, strict=True)]
        else:
            for _, start, _, elements in self._matcher(span, with_alignments=True):  # type: ignore
                match = [(span.start + start + at, roles[element]) for at, element in enumerate(elements)]
                if _is_one_phrase([span.doc[at] for at, role in match if role == GAP]):
                    yield match

    def occurs(self, text: Searched) -> bool:
        return next(self.find(text), None) is not None
