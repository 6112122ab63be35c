"""ReVerb (Fader, Soderland and Etzioni, 2011): relations are the longest runs of tags that match V | VP | VW*P.

V is a verb with its particle and adverbs, W a noun, adjective, adverb, pronoun or determiner, and P a preposition or
"to". A long relation must have been seen with several pairs of arguments in a corpus (the lexical constraint). The
arguments are the nearest noun phrases, and a logistic model gives the confidence.

Unlike the original, a long relation that fails the constraint is cut back to its verb rather than lost, an adjective
may be the object, and a subject is followed back over prepositions, asides and "and".
"""

import re
from collections.abc import Container, Iterator
from functools import partial
from pathlib import Path

from factloom.extractors.syntax.chunks import letters, noun_phrases, predicate_of, words_at
from factloom.extractors.syntax.engine import Method, SentenceEngine
from factloom.extractors.syntax.folder import Card
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.tree import Node, Words

_V = r"[VG](?:R*T?R*[VG]|U)*(?:R+(?![RJ]))?"
_VERB = re.compile(rf"R?{_V}")
_P = re.compile(r"[IFT]{1,2}")
_WP = re.compile(rf"[NJRODS]{{1,5}}(?:T{_V}[IF]?|[IFT])")
_ADJECTIVE = re.compile(r"R*J")
_THRESHOLD = 0.4


def method(relations: Container[str] | None) -> Method:
    """With no known `relations`, there is no lexical constraint."""
    return partial(_propositions, relations)


def normal_form(relation: Words) -> str:
    """The relation without inflection, auxiliaries, adjectives, adverbs and determiners: "have degree in"."""
    kept = [word for word in relation if word.tag[:2] not in ("RB", "DT", "MD") and word.tag != "PRP$"]
    if any(word.tag.startswith("NN") for word in kept):
        kept = [word for word in kept if not word.tag.startswith("JJ")]
    while len(kept) > 1 and kept[0].lemma in ("be", "have", "do") and kept[1].is_verb:
        del kept[0]
    return " ".join(word.lemma for word in kept)


def _propositions(relations: Container[str] | None, sentence: list[Node]) -> Iterator[Proposition]:
    tags = letters(sentence)
    phrases = noun_phrases(tags)
    starting = {phrase.start: phrase for phrase in phrases}
    inside = {place for phrase in phrases for place in phrase}
    at = 0
    subject: range | None = None
    embedded = None  # the end of a relative clause, after which its noun is the subject again
    while verb := _VERB.search(tags, at):
        at = verb.end()
        if verb.start() in inside or sentence[verb.start() - 1].tag == "EX":  # no noun is the subject of "there is"
            continue
        resumed = verb.start() == embedded and "V" in verb[0]
        shared = subject if resumed or tags.endswith("&", 0, verb.start()) else None
        if not (own := shared or _subject(tags, phrases, verb.start())):
            continue
        subject = own if subject is None or "V" in verb[0] else subject
        modifies = "W" in tags[own.stop : verb.start()] or "V" not in verb[0]
        for end in _ends(sentence, tags, verb, relations):
            start = end + tags.startswith("Q", end)
            adjective = _ADJECTIVE.match(tags, start)
            if object_ := starting.get(start) or (adjective and range(*adjective.span())):
                if tags.startswith("V", object_.stop) and not modifies:  # it is the next clause's subject
                    break
                embedded = object_.stop if modifies else None
                places = own, range(verb.start(), end), object_
                first, relation, second = (words_at(sentence, part) for part in places)
                signals = {**_signals(sentence, tags, *places), "shared subject": bool(shared)}
                yield Proposition(first, relation, (Piece("object", second),), predicate_of(relation), "", signals)
                at = end
                break


def _ends(sentence: list[Node], tags: str, verb: re.Match[str], relations: Container[str] | None) -> Iterator[int]:
    """Where the relation may end, the longest first."""
    longer = _WP.match(tags, verb.end())
    if longer and (relations is None or normal_form(tuple(sentence[verb.start() : longer.end()])) in relations):
        yield longer.end()
    if preposition := _P.match(tags, verb.end()):
        yield preposition.end()
    yield verb.end()


def _subject(tags: str, phrases: list[range], verb: int) -> range | None:
    before = [phrase for phrase in phrases if phrase.stop <= verb]
    if not before:
        return None
    nearest = before.pop()
    if tags[nearest.stop : verb].endswith(",") and tags[verb] != "G":  # the end of an aside
        opening = tags.rfind(",", 0, nearest.start)
        return _subject(tags, before, opening) if any(phrase.stop == opening for phrase in before) else nearest
    if tags[nearest.stop : verb].strip("RQ") or tags[verb] == "G":  # a relative clause or a participle
        return nearest
    start = nearest.start
    while before and tags[before[-1].stop : start] in ("I", "&") and not _follows_verb(tags, before[-1]):
        start = before.pop().start
    return range(start, nearest.stop)


def _follows_verb(tags: str, phrase: range) -> bool:
    return tags[: phrase.start].rstrip("IFTUR").endswith(("V", "G"))


def _signals(sentence: list[Node], tags: str, subject: range, relation: range, object_: range) -> dict[str, float]:
    """Mostly the paper's features."""
    before, after = tags[: subject.start][-1:], tags[object_.stop :][:1]
    between, verbs = tags[subject.stop : relation.start], tags[relation.start : relation.stop]
    return {
        "covers the sentence": (len(subject) + len(relation) + len(object_)) / len(sentence),
        "sentence length": len(sentence) / 10,
        "begins the sentence": not subject.start,
        "ends the sentence": object_.stop >= len(sentence) - 1,
        "preposition before": before in ("I", "F", "T"),
        "verb before": before in ("V", "G"),
        "conjunction before": before == "&",
        "preposition after": after in ("I", "T"),
        "verb after": after in ("V", "G"),
        "noun after": after in ("N", "D", "O", "C", "J"),
        "relative pronoun": "W" in between,
        "comma between": "," in between,
        "words between": bool(between.strip("RQW,")),
        "no finite verb": "V" not in verbs,
        "ends in a preposition": verbs[-1] in "IFT",
        "long relation": "N" in verbs or "J" in verbs,
        "named subject": sentence[subject[-1]].tag.startswith("NNP"),
        "pronoun subject": tags[subject[-1]] in "OD",
        "named object": sentence[object_[-1]].tag.startswith("NNP"),
        "adjective object": tags[object_[-1]] == "J",
    }


def load(model: Path | None) -> SentenceEngine:
    card = Card.read("reverb", model)
    found = method(card.table("relations"))
    return SentenceEngine(f"reverb-{card.digest}", found, card.table("confidence"), _THRESHOLD, entities=False)
