"""A sentence as a tree of words: spaCy's tokens, less white space, with hyphenated words made whole."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from factloom.extractors.syntax.lexicon import AUXILIARIES, FINITE_TAGS, NOT, PUNCTUATION_TAGS, SUBJECTS

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

LONGEST_SENTENCE = 250  # tokens: a longer one is a list or a table, and its parse is noise
_UNIT_SIGNS = ("'", '"', "’", "”")
_PAIRS = {"-RRB-": "-LRB-", "''": "``"}


@dataclass(eq=False, slots=True)
class Node:
    """One word. Only `statements` sets its links."""

    i: int
    tokens: list[Token]
    lower: str
    lemma: str
    tag: str
    pos: str
    dep: str
    entity: str
    sentence: list[Node] = field(repr=False)
    head: Node | None = field(default=None, repr=False)
    children: list[Node] = field(default_factory=list, repr=False)

    def having(self, deps: Container[str]) -> list[Node]:
        return [child for child in self.children if child.dep in deps]

    def child(self, *deps: str) -> Node | None:
        return next((child for child in self.children if child.dep in deps), None)

    def beside(self, offset: int) -> str:
        """The word so many places on, in lower case; empty outside the sentence."""
        return self.sentence[self.i + offset].lower if 0 <= self.i + offset < len(self.sentence) else ""

    @property
    def start(self) -> int:
        """Where the word begins in the parsed text."""
        return self.tokens[0].idx

    @property
    def end(self) -> int:
        return self.tokens[-1].idx + len(self.tokens[-1])

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB") or self.tag == "MD"

    @property
    def is_punctuation(self) -> bool:
        return self.tag in PUNCTUATION_TAGS and not self.lower[0].isalnum()

    @property
    def is_finite(self) -> bool:
        return any(word.tag in FINITE_TAGS for word in (self, *self.having(AUXILIARIES)))

    @property
    def first(self) -> Node:
        """The leftmost word under this one."""
        return self.children[0].first if self.children and self.children[0].i < self.i else self

    @property
    def first_conjunct(self) -> Node:
        return self.head.first_conjunct if self.dep == "conj" and self.head else self

    def ancestors(self) -> Iterator[Node]:
        node = self.head
        while node:
            yield node
            node = node.head

    def subtree(self, prune: Callable[[Node], bool] | None = None) -> Words:
        """This word and those under it, in order, without the branches that `prune` picks."""
        found = [self]
        for node in found:
            found += [child for child in node.children if not (prune and prune(child))]
        return in_order(found)


Words = tuple[Node, ...]


def in_order(words: Iterable[Node]) -> Words:
    return tuple(sorted(set(words), key=lambda word: word.i))


def top(words: Words) -> Node:
    """The word that the others hang from; of several, the first."""
    return next((word for word in words if word.head not in words and not word.is_punctuation), words[0])


def trimmed(words: Iterable[Node]) -> Words:
    """Without punctuation or a conjunction at either end, but for a bracket or quote whose partner is inside."""
    every = tuple(words)
    solid = [at for at, word in enumerate(every) if not word.is_punctuation and word.dep != "cc"]
    if not solid:
        return ()
    start, end = solid[0], solid[-1] + 1
    for closer, opener in _PAIRS.items():
        tags = [word.tag for word in every[start:end]]
        if tags.count(opener) > tags.count(closer) and end < len(every) and every[end].tag == closer:
            end += 1
        elif tags.count(closer) > tags.count(opener) and start and every[start - 1].tag == opener:
            start -= 1
    return every[start:end]


def statements(doc: Doc) -> Iterator[list[Node]]:
    """The document's sentences, but for questions, which assert nothing."""
    sentences = list(doc.sents)
    asked, asking = set(), False
    for at in reversed(range(len(sentences))):  # the parser may cut a question in two
        text = sentences[at].text
        end = text.rstrip().rstrip("\"'”’)] ")
        if end.endswith((".", "!", "?", ":", ";")) or "\n" in text[len(end) :]:
            asking = "?" in end[len(end.rstrip("?!. ")) :]
        if asking:
            asked.add(at)
    for at, sentence in enumerate(sentences):
        if at not in asked and len(sentence) <= LONGEST_SENTENCE and (nodes := _nodes(sentence)) and not _asks(nodes):
            yield nodes


def _asks(sentence: list[Node]) -> bool:
    """A question that lacks its mark, as in "does it float" and "it floats, doesn't it"."""
    if len(sentence) > 4 and sentence[-1].tag == "PRP" and sentence[-2].lower in NOT and sentence[-4].lower == ",":
        return True
    first = sentence[0]
    verb = first.head if first.dep in AUXILIARIES else first if first.lemma == "be" else None
    if first.tag in ("WRB", "WP") and first.head and not first.head.head:
        verb = first.head
        first = verb.child(*AUXILIARIES) or verb
    if verb is None or verb.head or first.tag not in FINITE_TAGS:
        return False
    return any(subject.i > first.i for subject in verb.having(SUBJECTS | {"expl"}))


def _nodes(sentence: Span) -> list[Node]:
    groups: list[list[Token]] = []
    tokens = [token for token in sentence if not token.is_space]
    for at, token in enumerate(tokens):
        if at and (_joins(tokens, at) or _joins(tokens, at - 1) or _is_unit(tokens, at)):
            groups[-1].append(token)
        else:
            groups.append([token])
    nodes: list[Node] = []
    owner, heads = {}, []
    for group in groups:
        # The shallowest token speaks for the word, which keeps the tree free of cycles.
        own = [token for token in group if token.text not in _UNIT_SIGNS] or group
        main = own[0] if len(own) == 1 else min(own, key=lambda token: sum(1 for _ in token.ancestors))
        lower = "".join(token.lower_ for token in group)
        lemma = main.lemma_.lower() if len(group) == 1 else lower
        nodes.append(Node(len(nodes), group, lower, lemma, main.tag_, main.pos_, main.dep_, main.ent_type_, nodes))
        owner.update({token.i: nodes[-1] for token in group})
        heads.append(next((above.i for above in main.ancestors if not above.is_space), None))
    for node, head in zip(nodes, heads, strict=True):
        if head in owner:
            node.head = owner[head]
            owner[head].children.append(node)
    return nodes


def _is_unit(tokens: list[Token], at: int) -> bool:
    """Whether the token is the sign for feet or inches after a number, and closes no quotation."""
    number, sign = tokens[at - 1 : at + 1]
    if sign.text not in _UNIT_SIGNS or number.whitespace_ or not number.text[-1].isdigit():
        return False
    return not sign.n_lefts + sign.n_rights and sign.dep_ != "ROOT" and all(own.tag_ != "``" for own in tokens[:at])


def _joins(tokens: list[Token], at: int) -> bool:
    """Whether the token is a hyphen inside a word."""
    if tokens[at].text != "-" or not 0 < at < len(tokens) - 1:
        return False
    before, hyphen, after = tokens[at - 1 : at + 2]
    if not (before.text[-1].isalnum() and after.text[0].isalnum()):
        return False
    linked = before.head == after or after.head == before
    return after.idx == before.idx + len(before) + 1 or (hyphen.tag_ == "HYPH" and linked)
