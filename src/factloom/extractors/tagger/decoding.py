"""Turn the network's probabilities into well-formed tuples: NeurON's hard constraints, for a tagger."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from factloom.extractors.sessions import Floats
from factloom.extractors.tagger.reading import FIRST_WORD, HAS, IS, TOPIC, YOU, Reading
from factloom.extractors.tagger.runtime import Outputs
from factloom.extractors.tagger.tidying import tidy
from factloom.extractors.tagger.tuples import CONDITION, OBJECT, OUTSIDE, RELATION, SIBLING, SUBJECT, TAGS, WordTuple
from factloom.extractors.tagger.windows import Window

_BREAK = 0.1  # neighbours less likely than this to differ share one tag, so that no phrase comes out with holes
_INSIDE = 0.5
_MENTION_GAP = 8  # words that a subject may skip, such as a bracket or the other items of a list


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
    keys = [reading.keys[position] for position in positions]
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
        as_stated = dict(zip(positions, stated[index].tolist(), strict=True))
        # In prose, a sibling outside the object stands for its subject or verb with each of a list of objects.
        lists = (SUBJECT, OBJECT) if reading.prose and kind == SIBLING and word not in parts[OBJECT] else (SUBJECT,)
        for tag in lists:  # an "and" in doubt parts two items, though its phrase be one
            parts[tag] = [
                member
                for member in parts[tag]
                if reading.lower[positions[member]] not in ("and", "or") or tags[index, member, tag] > _INSIDE
            ]
        if reading.prose:
            parts[SUBJECT] = _one_mention(reading, positions, parts[SUBJECT], tags[index, :, SUBJECT])
        placed = [[positions[member] for member in part] for part in parts]
        for tidied in tidy(reading, placed, negated > 0.5, OBJECT in lists):
            members = [position for part in tidied[:CONDITION] for position in part if reading.keys[position]]
            if not members and not tidied[OBJECT]:
                continue
            sure = [as_stated[at] for at in members if at in as_stated]  # an address may run on past the window
            yield Candidate(
                WordTuple(tuple(map(tuple, tidied)), negated > 0.5, hedged > 0.5),
                anchor=positions[word],
                kind=kind,
                content=frozenset(reading.keys[position] for position in members),
                condition=frozenset(filter(None, (reading.keys[position] for position in tidied[CONDITION]))),
                chance=chance,
                expected_overlap=2 * sum(sure) / max(len(sure) + expected_sizes[index], 1),
                weakest_word=min(sure, default=0.0),
                subject_chance=subject_chance,
                relation_chance=relation_chance,
                polarity_chance=max(negated, 1 - negated),
                condition_doubt=condition_doubts[index],
            )


def _one_mention(reading: Reading, positions: list[int], subject: list[int], chances: Floats) -> list[int]:
    """Torn between two things that a pronoun may mean, the network tags both. The likelier stays."""
    mentions = [subject[:1]]
    for before, word in pairwise(subject):
        first, second = positions[before], positions[word]
        if reading.sentences[first] != reading.sentences[second] or second - first > _MENTION_GAP:
            mentions.append([])
        mentions[-1].append(word)
    return subject if len(mentions) == 1 else max(mentions, key=lambda words: chances[words].max())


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
