"""What a linear classifier sees of a candidate.

The features are those of Kambhatla (2004) and of Mintz, Bills, Snow and Jurafsky (2009): the mentions' words and types,
the words between and around them, and the path that joins them in the tree. Embeddings of the mentions and of the words
between stand in for WordNet's classes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from factloom.kb.encoder import Encoder
from factloom.relations.candidates import Candidate
from factloom.relations.learning.targets import Scores

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_NEAR = 12  # tokens between the mentions, beyond which only those near either count
_WINDOW = 3
_LONGEST_PATH = 8


def features(candidate: Candidate) -> set[str]:
    doc = candidate.parse
    subject, other = candidate.subject.tokens(doc), candidate.object.tokens(doc)
    order = ">" if subject.start < other.start else "<"
    between = _between(candidate)
    words = [_word(token) for token in between]
    types = f"{candidate.subject.type} {candidate.object.type}"
    found = {f"types {order} {types}", f"distance {order} {len(between).bit_length()}"}
    for side, span in (("subject", subject), ("object", other)):
        found.update(f"{side} {own}" for own in _of_mention(span))
    found.update(f"between {order} {word}" for word in words)
    found.update(f"stem {token.lower_[:5]}" for token in between)
    found.update(f"bigram {order} {first} {second}" for first, second in pairwise(["^", *words, "$"]))
    if len(between) <= 5:
        found |= {f"middle {order} {' '.join(words)}", f"tags {order} {' '.join(own.tag_[:2] for own in between)}"}
    found.add(f"prepositions {order} {' '.join(own.lower_ for own in between if own.pos_ == 'ADP')}")
    found.update(_of_path(subject.root, other.root, types))
    return found


def _word(token: Token) -> str:
    return token.ent_type_ if token.ent_type_ and token.pos_ in ("PROPN", "NUM") else token.lemma_.lower()


def _between(candidate: Candidate) -> list[Token]:
    doc = candidate.parse
    first, second = sorted((candidate.subject.tokens(doc), candidate.object.tokens(doc)), key=lambda span: span.start)
    tokens = [token for token in doc[first.end : second.start] if not token.is_space]
    return tokens if len(tokens) <= _NEAR else tokens[: _NEAR // 2] + tokens[-_NEAR // 2 :]


def _of_mention(span: Span) -> Iterator[str]:
    doc, head = span.doc, span.root
    yield from (f"head {head.lemma_.lower()}", f"tag {head.tag_}", f"ending {head.lemma_.lower()[-3:]}")
    yield from (f"role {head.dep_}", f"under {head.dep_} {_word(head.head)}", f"entity {head.ent_type_}")
    if head.dep_ == "pobj":
        yield f"under {head.head.lower_} {_word(head.head.head)}"
    yield from (f"word {token.lower_}" for token in span)
    yield from (f"over {child.dep_} {_word(child)}" for child in head.children if not span.start <= child.i < span.end)
    before, after = doc[max(span.start - _WINDOW, 0) : span.start], doc[span.end : span.end + _WINDOW]
    yield from (f"before {_word(token)}" for token in before)
    yield from (f"after {_word(token)}" for token in after)
    yield f"just before {' '.join(map(_word, before[-1:]))}"
    yield f"just after {' '.join(map(_word, after[:1]))}"
    if verb := next((above for above in head.ancestors if above.pos_ == "VERB"), None):
        yield f"verb {verb.lemma_}"


def _of_path(subject: Token, other: Token, types: str) -> Iterator[str]:
    up, down = [subject, *subject.ancestors], [other, *other.ancestors]
    top = next((token for token in up if token in down), None)
    if top is None:
        yield "no path"
        return
    up, down = up[: up.index(top)], down[: down.index(top)][::-1]
    steps = [f"<{token.dep_}" for token in up] + [f">{token.dep_}" for token in down]
    inner = [_word(token) for token in [*up, top, *down][1:-1]]
    yield from (f"length {min(len(steps), _LONGEST_PATH)}", f"top {_word(top)}", f"top {_word(top)} {types}")
    yield from (f"on path {word}" for word in inner)
    yield from (f"through {into} {word} {out}" for word, (into, out) in zip(inner, pairwise(steps), strict=False))
    yield from (f"steps {first} {second}" for first, second in pairwise(["^", *steps, "$"]))
    yield from (f"path words {first} {second}" for first, second in pairwise(["^", *inner, "$"]))
    if len(steps) <= _LONGEST_PATH:
        yield from (f"path {' '.join(steps)}", f"path {' '.join(steps)} by {' '.join(inner)}")


def embeddings(candidates: Sequence[Candidate], encoder: Encoder) -> Scores:
    """For each candidate: the subject's vector, the object's, and that of the words from one to the other."""
    rows = []
    for one in candidates:
        text, between = one.passage.text, " ".join(token.text for token in _between(one))
        rows.append([text[one.subject.start : one.subject.end], text[one.object.start : one.object.end], between])
    texts = list(dict.fromkeys(text for row in rows for text in row))
    vectors = dict(zip(texts, encoder.encode(texts), strict=True))
    # The same words mean the opposite when the object comes first.
    signs = [1 if one.subject.start < one.object.start else -1 for one in candidates]
    return np.stack(
        [
            np.concatenate([vectors[a], vectors[b], sign * vectors[c]])
            for (a, b, c), sign in zip(rows, signs, strict=True)
        ]
    )
