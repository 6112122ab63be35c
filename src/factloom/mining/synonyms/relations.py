"""The signals that two phrases name one relation, and the pairs that are worth comparing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from factloom.mining.collection import Triple
from factloom.mining.synonyms import sharing
from factloom.mining.synonyms.phrases import nameable, relations_of
from factloom.text.content import NEGATIONS, content_key, overlap
from factloom.text.lemmas import VERBS
from factloom.text.terms import Terms, terms
from factloom.text.words import word_set

_EMPHASIS = word_set("also later then now currently officially subsequently eventually still")
_PREPOSITIONS = frozenset({"in", "at", "for", "to", "with", "on", "of", "as"})
_BE = word_set("be is are was were been being")
_AUXILIARIES = frozenset({"be", "have", "do", "was", "will"})
# A phrase with one of these says something else than a phrase without it, whatever their arguments.
_TURNING = NEGATIONS | word_set(
    """can could may might must should would only almost nearly former formerly once by from before after against
    without up down off out over under more less until"""
)
_BLOCK = 12  # the commonest phrases with one word, with which all that have it are compared


class Relations:
    """A collection's relations, ready to be compared."""

    def __init__(self, triples: Sequence[Triple]) -> None:
        self._triples = triples
        self.phrases = relations_of(triples)
        self.among = nameable(self.phrases, relations=True)

    def candidates(self) -> Iterator[tuple[int, int]]:
        """Blocked, never all pairs: the same words of content, and shared rare pairs of arguments."""
        blocks: defaultdict[frozenset[str], list[int]] = defaultdict(list)
        for number in sorted(self.among, key=lambda number: -len(self.phrases[number].properties)):
            if stems := _stems(self.phrases[number].words):
                blocks[stems].append(number)
        for block in blocks.values():
            yield from combinations(block[:_BLOCK], 2)
            yield from ((common, rare) for common in block[:_BLOCK] for rare in block[_BLOCK:])
        yield from sharing.sharing_pairs(self.phrases, self.among)

    def signals(self, first: int, second: int) -> dict[str, float] | None:
        """None where the two cannot be one."""
        one, other = self.phrases[first], self.phrases[second]
        differing = set(one.words) ^ set(other.words)
        if any(word in _TURNING or not word.isalpha() for word in differing):
            return None
        if _changes_voice(terms(one.text), terms(other.text)) or (
            differing and differing <= _PREPOSITIONS and len(one.words) != len(other.words)
        ):
            return None
        if sharing.are_listed_together(one, other, shared := sharing.shared(one, other), self._triples):
            return None
        common, sizes = len(shared), (len(one.properties), len(other.properties))
        stems = _stems(one.words), _stems(other.words)
        return {
            "shared pairs": sharing.log_odds(common, *sizes, sharing.RELATION_URN),
            "share of pairs": common / (max(sizes) + 1),  # of the larger, or "daughter of" would be "child of"
            "shared words": overlap(*stems) if all(stems) else 0,
            "same but for tense or emphasis": _gist(one.words) == _gist(other.words),
        }


def _changes_voice(first: Terms, second: Terms) -> bool:
    """Whether one has a verb's passive and the other its active: "is charged for", and "charges" or "is charging"."""
    for one, other in ((first, second), (second, first)):
        kept = [word for word in one if word not in _EMPHASIS]
        passives = (verb for before, verb in pairwise(kept) if before in _BE and _is_participle(verb))
        if any(verb not in other and content_key(verb) in _stems(other) for verb in passives):
            return True
    return False


def _is_participle(word: str) -> bool:
    return word.endswith("ed") or (VERBS.get(word, word) != word and not word.endswith(("ing", "s")))


def _stems(words: Terms) -> frozenset[str]:
    return frozenset(content_key(word) for word in words if word not in _EMPHASIS) - {""}


def _gist(words: Terms) -> Terms:
    """An auxiliary goes only before a preposition's verb: "was sold" is not "sold", but "was held in" is "held in"."""
    kept = [word for word in words if word not in _EMPHASIS]
    while len(kept) > 2 and kept[0] in _AUXILIARIES and kept[1] != "to" and not content_key(kept[-1]):
        kept.pop(0)
    return tuple(content_key(word) or word for word in kept)
