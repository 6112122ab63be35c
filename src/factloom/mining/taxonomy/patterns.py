"""Patterns of words, wildcards and types, each with its support set: the pairs of entities that it stands between.

An occurrence gives a literal pattern and more general ones: with wildcards for its modifiers, without them, and with
any type on both sides. A general pattern is kept only where it covers more than any one that it was made from.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from factloom.extractors.syntax.lexicon import ARTICLES, LIMITING_ADVERBS, NON_SUBSECTIVE_ADJECTIVES, NOT
from factloom.kb.aliases import entity_key
from factloom.mining.taxonomy.occurrences import ANY, Occurrence, Word
from factloom.mining.taxonomy.prefix_tree import inclusion

_WILDCARDS = {"ADJ": "[adj]", "ADV": "[adv]", "DET": "[det]", "PRON": "[pro]", "NUM": "[num]"}
_NEEDED = (LIMITING_ADVERBS | NON_SUBSECTIVE_ADJECTIVES | {"no", "never", "unsuccessfully"}) - {"first", "last"}
_UNTYPED = (ANY, ANY)
_LIGHT = frozenset({"be", "have", "do", "get", "take", "make", "go", "say", "become", "remain", "will"})
_CREDIBLE = 0.4  # surely, of the typed pairs that some words stand between, for one pair of types to make a pattern
_DOMINANT = 0.6  # of all their pairs, for that pattern to be the only one

Types = tuple[str, str]
Words = tuple[Word, ...]
_Key = tuple[Types, tuple[str, ...]]


@dataclass(eq=False, slots=True)
class Pattern:
    types: Types
    qualities: frozenset[str]  # the modifiers that it spells out
    wordings: Counter[str] = field(default_factory=Counter)
    support: dict[int, Occurrence] = field(default_factory=dict)  # by the number of the pair
    spare: bool = False  # untyped, and little more than a typed one: of use only above other untyped patterns

    @property
    def words(self) -> str:
        return max(self.wordings, key=self.wordings.__getitem__)

    def __str__(self) -> str:
        return f"<{self.types[0]}> {self.words} <{self.types[1]}>"

    def fits_under(self, other: "Pattern") -> bool:
        """Not if the other says more: no "brother of" is under "younger brother of", however many are younger."""
        types = zip(self.types, other.types, strict=True)
        return other.qualities <= self.qualities and all(theirs in (ours, ANY) for ours, theirs in types)


def find_patterns(occurrences: Iterable[Occurrence], min_support: int) -> list[Pattern]:
    """The patterns that stand between so many different pairs, the best supported first."""
    every, key = list(occurrences), cache(entity_key)
    votes = Counter(
        (key(one.name), one.type) for found in every for one in (found.first, found.second) if one.type != ANY
    )
    types = {name: kind for (name, kind), _ in reversed(votes.most_common())}  # a name has one type, its commonest
    pairs: dict[tuple[str, str], int] = {}
    literal: defaultdict[tuple[Types, Words], dict[int, Occurrence]] = defaultdict(dict)
    for found in every:
        first, second = pair = key(found.first.name), key(found.second.name)
        own = _UNTYPED if ANY in (found.first.type, found.second.type) else (types[first], types[second])
        if first != second and _says_something(found.words):
            literal[own, found.words].setdefault(pairs.setdefault(pair, len(pairs)), found)
    patterns: dict[_Key, Pattern] = {}
    narrower: defaultdict[_Key, set[_Key]] = defaultdict(set)
    for (own, words), support in literal.items():
        forms = list(dict.fromkeys(_forms(words)))
        grid = [[(kinds, _lemmas(form)) for form in forms] for kinds in {own: 0, _UNTYPED: 0}]
        for row, keys in enumerate(grid):
            for column, (name, form) in enumerate(zip(keys, forms, strict=True)):
                pattern = patterns.get(name) or patterns.setdefault(name, Pattern(name[0], _qualities(form)))
                pattern.wordings[" ".join(word.text for word in form)] += len(support)
                pattern.support.update(support)
                narrower[name].update([*keys[:column], *(above[column] for above in grid[:row])])
    kept = {
        name: pattern
        for name, pattern in patterns.items()
        if len(pattern.support) >= min_support
        and all(len(patterns[own].support) < len(pattern.support) for own in narrower[name] - {name})
    }
    return sorted(_well_typed(kept, patterns), key=lambda pattern: (-len(pattern.support), str(pattern)))


def _well_typed(kept: Mapping[_Key, Pattern], every: Mapping[_Key, Pattern]) -> Iterator[Pattern]:
    """The recogniser takes some people for places, so types that are rare with their words are taken for its errors."""
    typed = Counter[tuple[str, ...]]()
    for (types, words), pattern in every.items():
        typed[words] += len(pattern.support) * (types != _UNTYPED)
    settled = set()
    for (types, words), pattern in kept.items():
        if types != _UNTYPED and _is_credible(pattern, typed[words]):
            yield pattern
            if len(pattern.support) >= _DOMINANT * len(every[_UNTYPED, words].support):
                settled.add(words)
    yield from (replace(own, spare=words in settled) for (types, words), own in kept.items() if types == _UNTYPED)


def _is_credible(pattern: Pattern, typed: int) -> bool:
    names = (
        {found.first.name for found in pattern.support.values()},
        {found.second.name for found in pattern.support.values()},
    )
    return min(map(len, names)) > 1 and inclusion(len(pattern.support), typed) >= _CREDIBLE


@lru_cache(maxsize=1 << 16)
def _says_something(words: Words) -> bool:
    """A light verb alone names no relation, and a denial is none."""
    lemmas = {word.lemma for word in words if word.pos not in ("ADV", "AUX")}
    return not lemmas <= _LIGHT and NOT.isdisjoint(word.text for word in words)


def _lemmas(words: Words) -> tuple[str, ...]:
    return tuple(word.lemma for word in words if word.lemma not in (*ARTICLES, _WILDCARDS["DET"]))


def _qualities(words: Words) -> frozenset[str]:
    spelled = (at for at, word in enumerate(words) if word.pos in ("ADJ", "ADV", "NUM") and word.text[0] != "[")
    return frozenset(words[at].text for at in spelled if _is_modifier(words[at], words[at + 1 :]))


def _forms(words: Words) -> Iterator[Words]:
    modifies = [_is_modifier(word, words[at + 1 :]) for at, word in enumerate(words)]
    yield words
    yield tuple(
        Word(_WILDCARDS[word.pos], _WILDCARDS[word.pos], word.pos) if modifier else word
        for word, modifier in zip(words, modifies, strict=True)
    )
    yield tuple(word for word, modifier in zip(words, modifies, strict=True) if not modifier)


def _is_modifier(word: Word, following: Words) -> bool:
    """Whether the pattern stays true without it: "later" in "later bought", but not "close" in "is close to"."""
    if word.pos not in _WILDCARDS or word.text in _NEEDED:
        return False
    head = next((later.pos for later in following if later.pos not in _WILDCARDS), "")
    return head in (("VERB", "AUX") if word.pos == "ADV" else ("NOUN",))
