"""Reduce a phrase to terms that are the same however it was typed: `the Wi-Fi` is `wifi`, `six ft.` is `6 foot`."""

import re
import unicodedata
from functools import lru_cache

from factloom.text.lemmas import singular
from factloom.text.units import COUNTS, CURRENCIES, RANKS, UNIT_NAMES

Terms = tuple[str, ...]
UNSURE = "?"  # ends a time of day that lacks its am or pm

_COMPOUNDS = re.compile(r"\b(?:wi[- ]fi|check[- ](?:in|out)|e-mail|on[- ]site|blue tooth|pick-up|log-in|x[- ]box)\b")
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SIGNS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "′": "'", "–": "-", "—": "-", "−": "-", "⁄": "/"})
_TERM = re.compile(
    r"""(?<![\w.:])(?P<hour>[01]?[0-9]|2[0-3])
          (?: (?:[:.](?P<minute>[0-5][0-9]))?\s?(?P<half>[ap])\.?\s?m\b | :(?P<plain>[0-5][0-9])(?![\w:]) )
      | (?P<ordinal>[0-9]+)(?:st|nd|rd|th)\b
      | (?P<number>(?:(?<![\w.])\.)?[0-9]+(?:[.,/:][0-9]+)*)
      | (?P<word>[^\W0-9_]+)(?:'s\b)?
      | (?P<sign>(?<=[0-9])\s?(?:''|["'])|-(?=\s?[0-9$£€])(?<![^\W0-9]-)|-(?<=[ap]m-)|[^\w\s.,;:!?()\[\]"'*®-])
    """,
    re.VERBOSE,
)
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_SAME_AS = {
    **{word: str(number) for word, number in COUNTS.items()},
    **{word: f"{number}th" for word, number in RANKS.items()},
    **{"noon": "12:00", "midday": "12:00", "midnight": "00:00", "&": "and", "colour": "color", "centre": "center"},
    **dict.fromkeys(["approximately", "approx", "roughly", "~"], "about"),
    **dict.fromkeys(["till", "til"], "until"),
    **dict.fromkeys(["mic", "mics"], "microphone"),
    "complimentary": "free",
}
_DETERMINERS = frozenset({"a", "an", "the", "my"})
_POSSESSIVES = frozenset({"your", "our", "its", "their"})
_LETTERED = frozenset({"type", "usb", "model", "class", "grade", "series", "size", "vitamin", "plan", "block", "zone"})
_AFTER_INCHES = frozenset({"long", "wide", "tall", "high", "deep", "thick", "x"})


def plain(text: str) -> str:
    """The text in lower case, without accents, and with its compounds closed up."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", _FRACTION_SIGN.sub(r" \g<0>", text.replace("™", "")))
        text = _ACCENTS.sub("", text).translate(_SIGNS)
    return _COMPOUNDS.sub(lambda match: match[0].replace("-", "").replace(" ", ""), text.casefold())


@lru_cache(maxsize=1 << 14)
def terms(text: str) -> Terms:
    """The phrase's terms. Numbers, codes and signs that mean something (`S9+`, `-5`) are all kept."""
    text = plain(text)
    matches = list(_TERM.finditer(text))
    found: list[str] = []
    for at, match in enumerate(matches):
        after = matches[at + 1][0] if at + 1 < len(matches) else ""
        if match["hour"]:
            found.append(_clock(match))
        elif match["ordinal"]:
            found.append(match["ordinal"] + "th")
        elif number := match["number"]:
            found.append((number.replace(",", "") if _THOUSANDS.fullmatch(number) else number).removesuffix(".00"))
        else:
            in_code = text[match.start() - 1 : match.start()].isdigit() or text[match.end() : match.end() + 1].isdigit()
            _add_word(found, match["word"] or match["sign"].strip(), after, in_code)
    return tuple(found)


def _add_word(found: list[str], word: str, after: str, in_code: bool) -> None:
    counted = bool(found) and found[-1][-1].isdigit()
    if counted and word in CURRENCIES and not after[:1].isdigit():
        found.insert(-1, CURRENCIES[word])
    elif counted and word in UNIT_NAMES and (word != "in" or not after or after in _AFTER_INCHES):
        found.append(UNIT_NAMES[word])
    elif word == "to" and after[:1].isdigit() and found and found[-1][0].isdigit():
        found.append("-")
    elif word == "and" and after[:1].isdigit() and "between" in found[-3:-1] and found[-1][0].isdigit():
        found[:] = [*("from" if term == "between" else term for term in found), "-"]
    elif word in ("noon", "midday", "midnight") and found[-1:] in (["12"], ["12:00"]):
        found[-1] = _SAME_AS[word]
    elif in_code or (word == "a" and (after in ("few", "little") or not _LETTERED.isdisjoint(found[-1:]))):
        found.append(word)
    elif not _is_article(word, after, first=not found):
        found.append(_SAME_AS.get(word) or singular(word))


def _is_article(word: str, after: str, *, first: bool) -> bool:
    """The last word of `vitamin A` is none."""
    return after[:1].isalnum() and (word in _DETERMINERS or (first and word in _POSSESSIVES))


def _clock(match: re.Match[str]) -> str:
    hour, minute = int(match["hour"]), match["minute"] or match["plain"] or "00"
    if match["half"] and hour <= 12:
        hour = hour % 12 + 12 * (match["half"] == "p")
    unsure = not match["half"] and 0 < hour < 12 and not match["hour"].startswith("0")
    return f"{hour:02}:{minute}" + UNSURE * unsure


def joined(phrase: Terms) -> str:
    """The terms as one string, in which `PS 4` is `PS4` and `11:00` is `11 am`, but `1 2` is not `12`."""
    text = ""
    for term in phrase:
        term = term.removesuffix(UNSURE) if term >= "07" else term  # a plain 3:00 is seldom at night
        text += " " + term if text[-1:].isdigit() and term[0].isdigit() else term
    return text
