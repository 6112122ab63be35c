"""Whether a pair denies or hedges a tuple, by rule. The paper's tuples have no polarity; a fact must."""

from collections.abc import Sequence
from typing import NamedTuple

from factloom.extractors.syntax.lexicon import HEDGING_ADVERBS, HEDGING_MODALS, NOBODY
from factloom.extractors.tagger.reading import Reading
from factloom.text.content import GRAMMAR_WORDS, NEGATIONS

_WITHOUT_APOSTROPHE = "dont doesnt didnt cant wont isnt arent wasnt wouldnt havent hasnt"
DENIALS = NEGATIONS | NOBODY | {"nope", "nah", "nor", *_WITHOUT_APOSTROPHE.split()}
_AGREEMENTS = frozenset({"yes", "yep", "yeah", "yup", "absolutely", "definitely", "certainly"})
_HEDGES = HEDGING_ADVERBS | HEDGING_MODALS | {"think", "believe", "guess", "should", "assume"}
# After a negation these say that the writer does not know.
IGNORANCE = frozenset({"know", "sure", "idea", "clue", "remember", "certain", "tried", "tell", "say"})
_NO_DENIAL = IGNORANCE | {"only", "just", "problem", "problems", "issue", "issues", "trouble", "worries", "doubt"}
_BREAKS = frozenset({",", ";", "(", ")", "but", "however", "although", "though", "because", "so", "if", "unless"})
_LONGEST_CLAUSE = 60  # words
_REACH = 3  # words from a negation to the one that it bears on


class Polarity(NamedTuple):
    negated: bool
    hedged: bool


def polarity(reading: Reading, parts: Sequence[Sequence[int]]) -> Polarity:
    """The answer's clause that holds the tuple decides. For a tuple from the question, the answer's opening does."""
    if stated := said(reading, parts):
        scope = [at for end in (min(stated), max(stated)) for at in range(_clause_start(reading, end), end + 1)]
    else:
        scope = opening(reading)
    words = {reading.lower[at] for at in scope}
    denied = any(reading.lower[at] in DENIALS and _denies(reading, at, own_clause=bool(stated)) for at in scope)
    return Polarity(denied, pleads_ignorance(reading, scope) or not words.isdisjoint(_HEDGES))


def pleads_ignorance(reading: Reading, scope: Sequence[int]) -> bool:
    return any(reading.lower[at] in DENIALS and not IGNORANCE.isdisjoint(_following(reading, at)) for at in scope)


def said(reading: Reading, parts: Sequence[Sequence[int]]) -> list[int]:
    """The content words of the relation and the object that the answer gives."""
    return [at for part in parts[1:] for at in part if at >= reading.answer_start and reading.keys[at]]


def _clause_start(reading: Reading, position: int) -> int:
    """Commas in a list break no clause: "has no gym, pool or spa"."""
    start = position
    while reading.sentences[start - 1] == reading.sentences[position] and position - start < _LONGEST_CLAUSE:
        word = reading.lower[start - 1]
        if word in _BREAKS and not (word == "," and _is_listing(reading, start - 1)):
            break
        if word == "and" and reading.lower[start] in GRAMMAR_WORDS:
            break
        start -= 1
    return start


def _is_listing(reading: Reading, comma: int) -> bool:
    after = reading.lower[comma + 1 : comma + 2 * _REACH]
    return reading.lower[comma - 1] not in DENIALS and "or" in after and not {"it", "you", "is"}.intersection(after)


def opening(reading: Reading) -> list[int]:
    """The answer up to the end of its first sentence with more than a greeting, a "but", or a yes."""
    found: list[int] = []
    for at in reading.answer[:_LONGEST_CLAUSE]:
        word = reading.lower[at]
        ended = reading.sentences[at] != reading.sentences[at - 1] or word in ("but", "however", "if")
        if ended and len(found) > _REACH + 1:
            break
        found.append(at)
        if word in _AGREEMENTS and reading.lower[at + 1 : at + 2] != ["not"]:
            break
        if word in ("no", "nope") and at == reading.answer_start:
            break
    return found


def _following(reading: Reading, position: int) -> list[str]:
    near = range(position + 1, min(position + 1 + _REACH, len(reading.lower)))
    return [reading.lower[at] for at in near if reading.sentences[at] == reading.sentences[position]]


def _denies(reading: Reading, position: int, *, own_clause: bool) -> bool:
    after = _following(reading, position)
    if reading.lower[position] in ("no", "nope") and (not after or after[0] in GRAMMAR_WORDS or after[0] in _BREAKS):
        return not own_clause  # "No it is blue" denies the question, not its own clause
    if own_clause and after[:1] == ["only"]:
        return False
    return _NO_DENIAL.isdisjoint([word for word in after if word not in GRAMMAR_WORDS][:1])
