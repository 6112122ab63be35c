"""English inflection, by rule.

Stored facts are identified by these forms, so they must not shift with a library's release. A stemmer would also go
too far: "charger" is not "charge", and "parking" is no "park".
"""

import re
from functools import lru_cache

_IRREGULAR_NOUNS = {"children": "child", "people": "person", "men": "man", "women": "woman", "feet": "foot"}
_SINGULAR_IN_S = re.compile(r"(?:ss|us|is|os|ics|news|lens|series|species|canvas|atlas|christmas|gas|always|yes)$")
_VOWEL = re.compile("[aeiouy]")
_AFTER_THE_HEAD = re.compile(r"\s(?:of|for|in|on|at|with|to|from|that|which|who|under|over|by|without)\s|[(,]")
_PLURAL_PRONOUNS = frozenset({"i", "you", "we", "they", "these", "those", "both", "all", "staff"})

_REGULAR_VERBS = """accept access accommodate add adjust allow appear apply arrange arrive ask attach belong block book
    call cancel carry cause change charge check clean close collect connect consist contain continue convert count cover
    create deliver depend disconnect display download drop enable end exist expire extend fail feature fill fit float
    fold follow function handle help improve include increase install involve issue last lack leak like list load locate
    lock look match measure mount move need offer open operate pair park permit pick play plug print process produce
    protect provide purchase qualify reach receive recommend record reduce release remain remove reopen replace request
    require reserve return rotate save seat seem serve ship show sound start stay stop store stream supply support sync
    track transfer transmit turn update upgrade use vary weigh welcome work"""
_IRREGULAR_VERBS = """be:am,is,are,was,were,been,being have:has,had do:does,did,done go:goes,went,gone come:came
    make:made take:took,taken get:got,gotten give:gave,given hold:held run:ran buy:bought bring:brought pay:paid
    sell:sold send:sent speak:spoke,spoken keep:kept begin:began,begun build:built find:found hear:heard mean:meant
    say:said see:saw,seen sit:sat stand:stood wear:wore,worn leave:left lose:lost choose:chose,chosen cost: cut: let:
    put: set: reset: read: shut: become:became break:broke,broken feel:felt write:wrote,written fly:flew,flown"""


def third_person(verb: str) -> str:
    """`come` gives `comes`."""
    if verb in ("be", "have"):
        return "is" if verb == "be" else "has"
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search("(?:[sxz]|[cs]h|[^o]o)$", verb) else "s")


def _verb_forms() -> dict[str, str]:
    forms = {}
    for entry in (_REGULAR_VERBS + " " + _IRREGULAR_VERBS).split():
        verb, irregular, listed = entry.partition(":")
        stems = [verb.removesuffix("e"), verb + verb[-1]]
        past = listed.split(",") if irregular else [re.sub("(?<=[^aeiou])y$", "i", stem) + "ed" for stem in stems]
        for form in filter(None, [verb, third_person(verb), *past, *(stem + "ing" for stem in stems if verb != "be")]):
            forms[form] = verb
    return forms


VERBS = _verb_forms()  # each form of a common verb, with its plain form


@lru_cache(maxsize=1 << 15)
def singular(word: str) -> str:
    """A lower-case noun without its plural ending. Short words and initials, such as `gps`, stay whole."""
    if len(word) < 4 or not word.endswith("s") or _SINGULAR_IN_S.search(word) or not _VOWEL.search(word):
        return _IRREGULAR_NOUNS.get(word, word)
    if word.endswith("ies") and len(word) > 4 and not word.endswith(("movies", "cookies", "zombies", "calories")):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def is_plural(phrase: str) -> bool:
    """Whether a noun phrase takes a verb with no -s."""
    words = _AFTER_THE_HEAD.split(phrase.lower())[0].split()
    return bool(words) and (words[-1] in _PLURAL_PRONOUNS or "and" in words or singular(words[-1]) != words[-1])
