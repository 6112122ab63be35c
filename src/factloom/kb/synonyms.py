"""Everyday words that the default search also tries. They widen a query, and never merge facts."""

from factloom.text.lemmas import singular

_SAME = """elevator lift, gym fitness, wifi internet, luggage baggage bag suitcase, reception desk, fridge refrigerator,
    tv television, crib cot, toilet restroom bathroom, child kid, baby infant, cost price fee charge,
    free complimentary, allowed permitted, buy purchase, shipping delivery postage, refund return, warranty guarantee,
    cable cord, mic microphone, headphone headset earphone, phone cellphone mobile smartphone, pc computer,
    laptop notebook, size dimension, color colour, manual instruction, assemble assembly, waterproof watertight"""
# A word for a kind of thing finds the general word, and the other way round. `dog` does not find `cat`.
_KINDS = {
    "pet": "dog cat puppy kitten animal",
    "parking": "car garage vehicle valet",
    "card": "visa mastercard amex",
    "restaurant": "dinner lunch dining eat food",
    "bar": "drink cocktail",
    "pool": "swim",
    "spa": "massage",
    "laundry": "washer wash",
    "kitchen": "cook kitchenette",
    "meeting": "conference",
    "accessible": "wheelchair disabled",
    "smoking": "cigarette vape",
    "shuttle": "transfer",
    "checkin": "arrive arrival",
    "checkout": "depart departure",
    "length": "long",
    "weight": "heavy weigh",
}


def _related() -> dict[str, list[str]]:
    groups = [group.split() for group in _SAME.split(",")]
    groups += [[general, kind] for general, kinds in _KINDS.items() for kind in kinds.split()]
    related: dict[str, list[str]] = {}
    for group in groups:
        for word in group:
            related.setdefault(word, []).extend(other for other in group if other != word)
    return related


_RELATED = _related()
_USUAL = {word: words[0] for words in map(str.split, _SAME.split(",")) for word in words}


def usual_word(word: str) -> str:
    """The one word that stands for all of a singular word's synonyms."""
    return _USUAL.get(word, word)


def synonyms(word: str) -> list[str]:
    """The other words to seek for a lower-case word."""
    return _RELATED.get(singular(word), [])
