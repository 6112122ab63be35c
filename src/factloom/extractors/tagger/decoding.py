"""Turn the network's probabilities into well-formed tuples: NeurON's hard constraints, for a tagger."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from factloom.extractors.tagger.reading import FIRST_WORD, HAS, IS, TOPIC, YOU, Reading
from factloom.extractors.tagger.runtime import Floats, Outputs
from factloom.extractors.tagger.tuples import CONDITION, OBJECT, OUTSIDE, RELATION, SUBJECT, TAGS, WordTuple
from factloom.extractors.tagger.windows import Window
from factloom.text.content import NEGATIONS, content_key

_BREAK = 0.2  # neighbours less likely than this to differ share one tag, so that no phrase comes out with holes
_INSIDE = 0.5
_LOOSE_SIGNS = frozenset(",.;:!?-–—/*•")
_BRACKETS = {"(": ")", "[": "]", "“": "”"}


class Candidate(NamedTuple):
    """The tuple of one anchor, and how sure the network is of each side of it."""

    fact: WordTuple
    anchor: int
    kind: int
    content: frozenset[str]  # of subject, relation and object
    condition: frozenset[str]
    chance: float  # that the anchor is one
    expected_overlap: float  # of `content` with the true fact's
    weakest_word: float
    subject_chance: float
    relation_chance: float
    polarity_chance: float
    condition_doubt: float


def decode(reading: Reading, window: Window, outputs: Outputs) -> Iterator[Candidate]:
    positions, tags = window.positions, outputs.tags
    keys = [""] * FIRST_WORD + [content_key(reading.lower[position]) for position in positions[FIRST_WORD:]]
    stated = tags[:, :, :CONDITION].sum(2)
    expected_sizes = (stated * np.array([bool(key) for key in keys])).sum(1).tolist()
    condition_doubts = (0.5 - np.abs(tags[:, :, CONDITION] - 0.5).min(1)).tolist()
    phrase_tags = _phrase_tags(outputs)
    for index, ((word, kind), chance, (negated, hedged)) in enumerate(
        zip(outputs.anchors.tolist(), outputs.chances.tolist(), outputs.flags.tolist(), strict=True)
    ):
        if positions[word] not in window.owned:
            continue
        parts, subject_chance, relation_chance = _parts(tags[index], phrase_tags[index], keys)
        taken = {positions[member] for part in parts for member in part}
        placed = [_tidy(reading, [positions[member] for member in part], taken) for part in parts]
        placed[RELATION] = [at for at in placed[RELATION] if not (negated > 0.5 and reading.lower[at] in NEGATIONS)]
        members = [member for part in parts[:CONDITION] for member in part if keys[member]]
        if not (placed[SUBJECT] and placed[RELATION] and (members or placed[OBJECT])):
            continue
        sure = stated[index, members].tolist()
        yield Candidate(
            WordTuple(tuple(map(tuple, placed)), negated > 0.5, hedged > 0.5),
            anchor=positions[word],
            kind=kind,
            content=frozenset(keys[member] for member in members),
            condition=frozenset(keys[member] for member in parts[CONDITION] if keys[member]),
            chance=chance,
            expected_overlap=2 * sum(sure) / max(len(sure) + expected_sizes[index], 1),
            weakest_word=min(sure, default=0.0),
            subject_chance=subject_chance,
            relation_chance=relation_chance,
            polarity_chance=max(negated, 1 - negated),
            condition_doubt=condition_doubts[index],
        )


def _phrase_tags(outputs: Outputs) -> list[list[int]]:
    """Per anchor and word, the likeliest tag of the phrase that the word is in."""
    opens = outputs.breaks > _BREAK
    opens[:, : FIRST_WORD + 1] = True
    totals = np.add.reduceat(outputs.tags.reshape(-1, TAGS), np.flatnonzero(opens))
    inside = totals[:, :OUTSIDE]
    best = np.where(inside.sum(1) > _INSIDE * totals.sum(1), inside.argmax(1), OUTSIDE)
    tags: list[list[int]] = best[opens.cumsum() - 1].reshape(opens.shape).tolist()
    return tags


def _parts(chances: Floats, tags: list[int], keys: list[str]) -> tuple[list[list[int]], float, float]:
    """The words of each part, with the virtual words in their places; the subject's chance; the relation's."""
    as_subject, as_relation = chances[:, SUBJECT].tolist(), chances[:, RELATION].tolist()
    words = range(FIRST_WORD, len(tags))

    # A subject that both sides name has its probability split between the copies.
    head = max(words, key=as_subject.__getitem__)
    named = sum(as_subject[word] for word in words if keys[word] == keys[head]) if keys[head] else as_subject[head]
    virtual = max(TOPIC, YOU, key=as_subject.__getitem__)
    if as_subject[virtual] <= named and tags[head] != SUBJECT:
        for onward in (range(head, len(tags)), range(head - 1, FIRST_WORD - 1, -1)):
            for word in onward:
                if as_subject[word] < 0.6 * as_subject[head]:
                    break
                tags[word] = SUBJECT

    parts: list[list[int]] = [[] for _ in range(OUTSIDE)]
    for word in words:
        if tags[word] != OUTSIDE:
            parts[tags[word]].append(word)
    if as_subject[virtual] > named:
        parts[SUBJECT] = [virtual]

    verb = max(IS, HAS, key=as_relation.__getitem__)
    if as_relation[verb] > 0.5:
        parts[RELATION].insert(0, verb)
    elif not parts[RELATION]:
        parts[RELATION] = [max([verb, *(w for w in words if tags[w] == OUTSIDE)], key=as_relation.__getitem__)]
    return parts, max(as_subject[virtual], named), min(as_relation[word] for word in parts[RELATION])


def _tidy(reading: Reading, part: list[int], taken: set[int]) -> list[int]:
    """The part without stray signs at its ends, and with the bracket that closes it."""
    lower = reading.lower
    while part and lower[part[-1]] in _LOOSE_SIGNS:
        part.pop()
    while part and lower[part[0]] in _LOOSE_SIGNS and not _signs_a_number(reading, part[0]):
        del part[0]
    if part and part[-1] + 1 < len(lower) and part[-1] + 1 not in taken and reading.touches_previous(part[-1] + 1):
        words = [lower[position] for position in part]
        after = lower[part[-1] + 1]
        if any(after == shut and words.count(open_) > words.count(shut) for open_, shut in _BRACKETS.items()):
            part.append(part[-1] + 1)
    return part


def _signs_a_number(reading: Reading, position: int) -> bool:
    """As in "-5" and ".75"."""
    return reading.touches_previous(position + 1) and not reading.touches_previous(position)
