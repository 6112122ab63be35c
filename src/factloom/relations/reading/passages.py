"""Parse passages, find their mentions, and give each sentence as a tree in which a mention is one word."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from factloom.batching import batched
from factloom.extractors.syntax.lexicon import SUBJECTS
from factloom.extractors.syntax.tree import LONGEST_SENTENCE, Node, statements
from factloom.records import Passage
from factloom.relations.candidates import Candidate, Mention
from factloom.relations.reading import lexicon
from factloom.relations.reading.lexicon import ORGANIZATION, PERSON, THING
from factloom.relations.reading.names import find_names
from factloom.relations.reading.pronouns import Discourse, lead_verb, name_words
from factloom.relations.reading.values import find_values
from factloom.relations.user_tables import read_demonyms
from factloom.text.language import is_english
from factloom.text.parses import load_parser, parse

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_DEMONYMS = Path(__file__).with_name("demonyms.csv")
_GLUED = re.compile(r"(\d{4})([–—])(\w+)|(\()([;:])")
_OUTSIDE, _BEGINS = 2, 3  # spaCy's codes
_BATCH = 64  # passages
_FURTHEST = 60  # words between a candidate's mentions
_MODIFIERS = frozenset({"compound", "amod"})


@dataclass(frozen=True)
class Reading:
    passage: Passage
    doc: Doc  # the parse of the passage's text
    mentions: list[Mention]
    topic: Mention | None = None  # where the passage is about a person

    @cached_property
    def lead(self) -> int | None:
        """Where the first "is" or "was" stands, if the passage opens as the topic's biography does."""
        return lead_verb(self.passage.text, self.topic.name) if self.topic else None

    @cached_property
    def tree(self) -> Doc:
        """A copy of the parse, with each mention merged into one token."""
        tree = self.doc.copy()
        with tree.retokenize() as merger:
            for span in (mention.tokens(tree) for mention in self.mentions):
                if len(span) > 1:
                    merger.merge(span, {"LEMMA": span.text})
        # A merge may have cut one of the recogniser's entities, which spaCy would refuse to copy.
        codes: Any = np.array([_BEGINS if token.ent_type else _OUTSIDE for token in tree], np.uint64)
        tree.from_array(["ENT_IOB"], codes)
        return tree

    @cached_property
    def sentences(self) -> list[list[Node]]:
        """Those that are not questions."""
        return list(statements(self.tree))

    @cached_property
    def nodes(self) -> dict[int, Node]:
        """By the number of a token of the tree."""
        return {token.i: node for sentence in self.sentences for node in sentence for token in node.tokens}

    @cached_property
    def by_token(self) -> dict[int, Mention]:
        return {mention.tokens(self.tree).start: mention for mention in self.mentions}

    def node(self, mention: Mention) -> Node | None:
        return self.nodes.get(mention.tokens(self.tree).root.i)

    def mention(self, node: Node) -> Mention | None:
        return next((self.by_token[token.i] for token in node.tokens if token.i in self.by_token), None)

    def thing(self, node: Node) -> Mention | None:
        """A common noun as a mention, with the modifiers just before it."""
        if node.pos not in ("NOUN", "PROPN") or node.dep == "compound":
            return None
        first = node
        while first.i and (before := node.sentence[first.i - 1]).dep in _MODIFIERS and node in before.ancestors():
            if self.mention(before):
                break
            first = before
        start, end = first.tokens[0].idx, node.tokens[-1].idx + len(node.tokens[-1])
        return Mention(start, end, THING, self.passage.text[start:end])

    def candidate(self, subject: Mention, other: Mention) -> Candidate:
        sentence = other.tokens(self.doc).root.sent
        return Candidate(self.passage, sentence.start_char, sentence.end_char, subject, other, self.doc)

    def candidates(self, wanted: Callable[[str, str], bool], *, things: bool = False) -> Iterator[Candidate]:
        """Each ordered pair of mentions in one sentence whose types are `wanted`."""
        for sentence in self.sentences:
            found = [
                (node.i, self.by_token[own.i]) for node in sentence for own in node.tokens if own.i in self.by_token
            ]
            if things:
                found += [(node.i, one) for node in sentence if not self.mention(node) and (one := self.thing(node))]
            last = sentence[-1].tokens[-1]
            start, end = sentence[0].tokens[0].idx, last.idx + len(last)
            for here, subject in found:
                for there, other in found:
                    apart = subject.name != other.name and not subject.overlaps(other.start, other.end)
                    if apart and abs(here - there) <= _FURTHEST and wanted(subject.type, other.type):
                        yield Candidate(self.passage, start, end, subject, other, self.doc)


@dataclass
class Reader:
    """`types` gives the phrases of the user's own types. `demonyms` gives each one's country."""

    types: Mapping[str, Sequence[str]] = field(default_factory=dict)
    demonyms: Mapping[str, str] = field(default_factory=lambda: read_demonyms(_DEMONYMS))

    def __post_init__(self) -> None:
        parser = load_parser()
        self._phrases: dict[str, dict[tuple[str, ...], tuple[str, str]]] = defaultdict(dict)
        for kind, phrases in self.types.items():
            for phrase in phrases:
                words = tuple(token.lower_ for token in parser.make_doc(phrase))
                self._phrases[words[0]][words] = (kind, phrase)

    def read(
        self, passages: Iterable[Passage], on_not_english: Callable[[Passage], None] | None = None
    ) -> Iterator[Reading]:
        """Each English passage's reading, in order. In running prose a pronoun may refer to an earlier paragraph."""
        discourse, place = Discourse(), None
        for batch in batched(passages, _BATCH):
            english = []
            for passage in batch:
                if is_english(*passage.fields.values()):
                    english.append(passage)
                elif on_not_english:
                    on_not_english(passage)
            for passage, doc in zip(english, parse([one.text for one in english], entities=True), strict=True):
                own = (passage.source, passage.topic) if passage.question is None and passage.source else None
                if own is None or own != place:
                    discourse = Discourse(passage.topic, None if passage.question is None else ORGANIZATION)
                place = own
                mentions = discourse.resolve(doc, self._mentions(passage, _unglued(doc)))
                yield Reading(passage, doc, mentions, discourse.protagonist)

    def _mentions(self, passage: Passage, doc: Doc) -> list[Mention]:
        text, taken = passage.text, [False] * len(doc)
        found: list[Mention] = []

        def keep(mentions: Iterable[Mention]) -> None:
            for mention in mentions:
                span = mention.tokens(doc)
                inside = not any(token.is_sent_start for token in span[1:])
                if not any(taken[span.start : span.end]) and (inside or mention.value):
                    taken[span.start : span.end] = [True] * len(span)
                    found.append(mention)

        keep(self._listed(text, doc))
        values = list(find_values(text))
        keep(value for value in values if value.type != lexicon.NUMBER)
        for sentence in doc.sents:
            if len(sentence) <= LONGEST_SENTENCE:
                keep(list(find_names(sentence, taken, self.demonyms)))
                keep(_pronouns(sentence))
                keep(_surname(sentence[0], passage))
        keep(value for value in values if value.type == lexicon.NUMBER)
        return sorted(found, key=lambda mention: mention.start)

    def _listed(self, text: str, doc: Doc) -> Iterator[Mention]:
        for token in doc if self._phrases else ():
            own = self._phrases.get(token.lower_, {})
            for size in sorted(set(map(len, own)), reverse=True):
                span = doc[token.i : token.i + size]
                if entry := own.get(tuple(word.lower_ for word in span)):
                    yield Mention(
                        span.start_char, span.end_char, entry[0], text[span.start_char : span.end_char], entry[1]
                    )


def _unglued(doc: Doc) -> Doc:
    """The parse, with the tokens split that the tokenizer leaves whole in "(; 1 May 1867-24 June 1947)"."""
    if glued := [(token, found.groups()) for token in doc if (found := _GLUED.fullmatch(token.text))]:
        with doc.retokenize() as splitter:
            for token, groups in glued:
                first, *rest = parts = [part for part in groups if part]
                heads = [(token, 0) if token.head == token else token.head, *[(token, 0)] * len(rest)]
                tags = ["-LRB-" if part == "(" else "CD" if part[0].isalnum() else ":" for part in parts]
                attributes = {"DEP": [token.dep_, *["punct"] * len(rest)], "TAG": tags, "LEMMA": parts}
                splitter.split(token, [first, *rest], heads, attributes)  # type: ignore[arg-type]
    return doc


def _surname(first: Token, passage: Passage) -> list[Mention]:
    """The tagger takes many a surname for a common noun where it opens a sentence: "Rouse attended"."""
    named = passage.question is None and [first.lower_] == name_words(passage.topic or "")[1:][-1:]
    opens = named and first.is_title and first.dep_ in SUBJECTS
    return [Mention(first.idx, first.idx + len(first), lexicon.NAME, first.text)] * opens


def _pronouns(sentence: Span) -> Iterator[Mention]:
    for token in sentence:
        word = token.lower_
        if word in lexicon.PRONOUNS and token.tag_ in ("PRP", "PRP$", "WP", "WP$", "WDT", "WRB"):
            impersonal = word in lexicon.IT | lexicon.SPEAKERS or word in ("which", "that", "where")
            yield Mention(token.idx, token.idx + len(token), ORGANIZATION if impersonal else PERSON, token.text)
