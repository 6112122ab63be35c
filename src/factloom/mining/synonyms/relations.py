"""The signals that two phrases name one relation, and the pairs that are worth comparing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from factloom.mining.collection import Triple
from factloom.mining.synonyms import sharing
from factloom.mining.synonyms.phrases import nameable, relations_of
from factloom.text.content import NEGATIONS, content_key, overlap
from factloom.text.terms import Terms
from factloom.text.words import word_set

_EMPHASIS = word_set("also later then now currently officially subsequently eventually still")
_PREPOSITIONS = frozenset({"in", "at", "for", "to", "with", "on", "of", "as"})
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
        if _changes_voice(differing) or (
            differing and differing <= _PREPOSITIONS and len(one.words) != len(other.words)
        ):
            return None
        common, sizes = len(sharing.shared(one, other)), (len(one.properties), len(other.properties))
        stems = _stems(one.words), _stems(other.words)
        return {
            "shared pairs": sharing.log_odds(common, *sizes, sharing.RELATION_URN),
            "share of pairs": common / (max(sizes) + 1),  # of the larger, or "daughter of" would be "child of"
            "shared words": overlap(*stems) if all(stems) else 0,
            "same but for tense or emphasis": _gist(one.words) == _gist(other.words),
        }


def _changes_voice(differing: set[str]) -> bool:
    """As "is accepting" and "is accepted" do."""
    return any(word.endswith("ing") and word[:-3] + "ed" in differing for word in differing)


def _stems(words: Terms) -> frozenset[str]:
    return frozenset(content_key(word) for word in words if word not in _EMPHASIS) - {""}


def _gist(words: Terms) -> Terms:
    """An auxiliary goes only before a preposition's verb: "was sold" is not "sold", but "was held in" is "held in"."""
    kept = [word for word in words if word not in _EMPHASIS]
    while len(kept) > 2 and kept[0] in _AUXILIARIES and kept[1] != "to" and not content_key(kept[-1]):
        kept.pop(0)
    return tuple(content_key(word) or word for word in kept)
