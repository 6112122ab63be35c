"""The signals that two phrases name one entity, and the pairs that are worth comparing."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise

from factloom.mining.collection import Triple
from factloom.mining.synonyms import sharing
from factloom.mining.synonyms.phrases import Phrase, entities_of, nameable
from factloom.text import common_words
from factloom.text.terms import Terms, terms

LEGAL_FORMS = frozenset(terms(" ".join(common_words.LEGAL_FORMS)))
TITLES = frozenset(terms("mr dr sir prof professor president senator rev lord captain"))
# With one of these a name is that of another model, person or place.
DISTINGUISHING = frozenset(
    terms(
        """plus + pro max mini lite ultra xl xs xr se slim ii iii iv jr sr junior mrs north south east west northern
        southern eastern western upper lower non no not anti ex former vice without"""
    )
)
_LINKS = frozenset({"of", "and", "for", "de", "in", "on", "at"})
_COUNTING = _LINKS | {"st", "saint"}
_MOST_LONGER = 20  # a word that is part of more names than this is the short form of none
_LONGEST_CODE = 3  # letters, beside a number
_FACTS_SEEN = 200  # of a phrase, to tell its topics
_CASED = 0.02  # of the phrases; with fewer capitals, the collection has been put in lower case
_WORD = re.compile(r"[^\W\d_]+")


class Entities:
    """A collection's entities, ready to be compared."""

    def __init__(self, triples: Sequence[Triple]) -> None:
        self.phrases, self._related = entities_of(triples)
        self.among = nameable(self.phrases, relations=False)
        self._triples = triples
        self._several_topics = len({triple.topic for triple in triples}) > 1
        self._endings = Counter(self.phrases[number].words[-1] for number in self.among)
        self._frequency = Counter(word for number in self.among for word in set(self.phrases[number].words))
        self._holders = Counter(one for number in self.among for one in self.phrases[number].properties)
        capitals = {number for number in self.among if _is_capitalised(self.phrases[number])}
        self._nouns = nouns = {own.words[-1] for own in map(self.phrases.__getitem__, self.among) if own.text.islower()}
        proper = {number for number in capitals if not nouns.issuperset(self.phrases[number].words)}  # not "Food"
        self._is_cased = len(capitals) > _CASED * len(self.among)
        self._names = proper if self._is_cased else set(self.among)
        self._subjects = {number for number in self.among if self.phrases[number].is_subject}
        self._longer: defaultdict[int, list[int]] = defaultdict(list)
        numbers = {self.phrases[number].words: number for number in self.among}
        for words, number in numbers.items():
            for short in _short_forms(words) if number in self._names else ():
                if numbers.get(short, -1) in self._names:
                    self._longer[numbers[short]].append(number)

    def candidates(self) -> Iterator[tuple[int, int]]:
        """Blocked, never all pairs: short forms, initials, neighbours in spelling, and shared rare properties."""
        for short, longer in self._longer.items():
            yield from ((short, own) for own in longer if len(longer) <= _MOST_LONGER)
        cores: defaultdict[Terms, list[int]] = defaultdict(list)
        for number in self.among:
            cores[tuple(sorted(_core(self.phrases[number].words)))].append(number)
        for same in cores.values():
            yield from combinations(same[:_MOST_LONGER], 2)
        spelled = {"".join(self.phrases[number].words): number for number in self.among}
        for order in (sorted(spelled), sorted(spelled, key=lambda text: text[::-1])):
            yield from ((spelled[one], spelled[other]) for one, other in pairwise(order) if _is_slip(one, other))
        yield from sharing.sharing_pairs(self.phrases, self.among)

    def are_names(self, first: int, second: int) -> bool:
        return first in self._names and second in self._names

    def signals(self, first: int, second: int) -> dict[str, float] | None:
        """None where the two cannot be one."""
        if len(self.phrases[first].words) > len(self.phrases[second].words):
            first, second = second, first
        short, long = self.phrases[first], self.phrases[second]
        differing = set(short.words) ^ set(long.words)
        if any(word in DISTINGUISHING or not word.isalpha() for word in differing) or _recoded(short.words, long.words):
            return None
        shared = sharing.shared(short, long)
        if sharing.are_listed_together(short, long, shared, self._triples):
            return None
        common = sum((self._holders[one] - 1) ** -2.0 for one in shared)  # many were born in 1941
        sizes = len(short.properties), len(long.properties)
        found = {
            "shared properties": sharing.log_odds(common, *sizes, sharing.ENTITY_URN),
            "share of properties": common / (min(sizes) + 1),
            "both are subjects": first in self._subjects and second in self._subjects,
            "related by a fact": (min(first, second), max(first, second)) in self._related,
            "shared words": self._rarity(set(short.words) - differing) / self._rarity({*short.words, *long.words}),
            "same but for a title or legal form": sorted(_core(short.words)) == sorted(_core(long.words)),
            "one letter apart": _is_slip("".join(short.words), "".join(long.words)),
            "initials": _spells(short.words, long.words),
        }
        return found | (self._shortening(first, second) if second in self._longer.get(first, ()) else {})

    def _shortening(self, first: int, second: int) -> dict[str, float]:
        short, long = self.phrases[first], self.phrases[second]
        added = [word for word in long.words if word not in short.words] or long.words
        alike = (
            own for own in self._longer[first][:_MOST_LONGER] if own in self._subjects or first not in self._subjects
        )
        whole = set(long.words)
        rivals = [own for own in map(self.phrases.__getitem__, alike) if not whole.issubset(own.words)]
        rivals = [own for own in rivals if not whole.issuperset(own.words)]
        facts, kept = len(long.properties), LEGAL_FORMS.union(short.words)
        return {
            "short form": 1,
            "keeps the last word": short.words[-1] == long.words[-1],
            "keeps the first word": short.words[0] == long.words[0],
            "one word": len(short.words) == 1,
            "words added": len(added),
            "link added": not _LINKS.isdisjoint(added),
            "rival long forms": math.log1p(len(rivals)),
            "share among rivals": facts / (facts + sum(len(own.properties) for own in rivals)),
            "keeps the rarest word": min(map(self._frequency.__getitem__, short.words))
            <= min(map(self._frequency.__getitem__, added)) + 1,
            "drops a common ending": math.log(self._endings[long.words[-1]]) * (long.words[-1] not in kept),
            "common word": math.log(min(map(self._frequency.__getitem__, short.words))),
            "drops a word that counts": self._is_cased and self._names_another(_core(short.words), _core(long.words)),
            "no topic in common": _core(short.words) != _core(long.words) and self._apart(short, long),
            "short form is commoner": math.log(len(short.properties) / facts),
        }

    def _names_another(self, short: Terms, long: Terms) -> bool:
        """As "Acme Handbook", "Acme Business Card" and "Wifi on Acme" do, beside "Acme" and "Acme Card"."""
        dropped = set(long) - set(short)
        counts = long[-1] in dropped or not dropped.isdisjoint(self._nouns) or not dropped.isdisjoint(_COUNTING)
        return counts and not _spells(short, long)

    def _apart(self, first: Phrase, second: Phrase) -> bool:
        if not self._several_topics:
            return False
        one, other = (islice(own.properties.values(), _FACTS_SEEN) for own in (first, second))
        return {self._triples[at].topic for at in one}.isdisjoint(self._triples[at].topic for at in other)

    def _rarity(self, words: set[str]) -> float:
        """Galárraga's IDF weight."""
        return sum(1 / math.log1p(self._frequency[word]) for word in words)


def _is_capitalised(phrase: Phrase) -> bool:
    """Whether it is nearly always written as a name: "Bank of Spain" and "the iPhone", but not "iPhone case"."""

    def is_name(text: str) -> bool:
        words = [word for word in _WORD.findall(text) if word not in _LINKS and word not in ("the", "s")]
        return all(not word.islower() for word in words)

    return sum(count for text, count in phrase.spellings.items() if is_name(text)) > 0.9 * phrase.spellings.total()


def _core(words: Terms) -> Terms:
    """Without a title, a legal form, or its own initials, as in "Food Standards Agency (FSA)"."""
    if len(words) > 2 and words[-1] in _initials(words[:-1]):
        words = words[:-1]
    while len(words) > 1 and (words[-1] in LEGAL_FORMS or words[-1] == "and"):
        words = words[:-1]
    return words[1:] if len(words) > 1 and words[0] in TITLES else words


def _short_forms(words: Terms) -> set[Terms]:
    """Its stretches, itself less a word, and its initials."""
    size = len(words)
    forms = {words[start:end] for end in range(size + 1) for start in range(end)}
    forms |= {words[:at] + words[at + 1 :] for at in range(size)}
    return (forms | {form for own in _initials(words) for form in ((own,), tuple(own))}) - {words, ()}


def _initials(words: Terms) -> set[str]:
    forms = {
        "".join(word[0] for word in own if word not in left) for own in (words, _core(words)) for left in ((), _LINKS)
    }
    return {form for form in forms if len(form) > 1}


def _spells(first: Terms, second: Terms) -> bool:
    return "".join(first) in _initials(second) or "".join(second) in _initials(first)


def _recoded(first: Terms, second: Terms) -> bool:
    """Whether they differ in their numbers or in a code's letters: "X2" and "S2", "Type A" and "Type C"."""
    digits = [[word for word in words if not word.isalpha()] for words in (first, second)]
    differing = set(first) ^ set(second)
    lettered = any(len(words[-1]) == 1 and words[-1] in differing for words in (first, second))
    coded = bool(digits[0]) and any(len(word) <= _LONGEST_CODE for word in differing - LEGAL_FORMS)
    return digits[0] != digits[1] or coded or (lettered and not _spells(first, second))


def _is_slip(first: str, second: str) -> bool:
    """Whether one letter is added, dropped or changed, in a word so long that this is seldom another word."""
    if min(len(first), len(second)) < 7 or abs(len(first) - len(second)) > 1:
        return False
    at = next((at for at, (one, other) in enumerate(zip(first, second, strict=False)) if one != other), len(first) - 1)
    return (
        any(first[at + one :] == second[at + other :] for one, other in ((0, 1), (1, 0), (1, 1)))
        or first == second[:-1]
    )
