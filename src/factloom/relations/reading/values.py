"""Dates, times of day, prices and numbers in a text, each with its normal form."""

import datetime as dt
import re
from collections.abc import Iterator

from factloom.relations.candidates import Mention
from factloom.relations.reading.lexicon import DATE, MONEY, NUMBER, TIME
from factloom.relations.reading.pronouns import name_key
from factloom.text import values
from factloom.text.terms import terms

_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_MONTH = "(?P<month>(?:{})\\b|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\\b\\.?)".format("|".join(_MONTHS))
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>1\d{3}|20\d\d)"
_OLD_STYLE = r"(?:\s[\[(]O\.S\.[^\])]{0,20}[\])])?"
_DATES = [
    re.compile(rf"(?<![\w$£€])(?<!\d[.,/]){form}(?!\w|[.,/]\d)")
    for form in (
        rf"{_DAY}\s(?:of\s)?{_MONTH}{_OLD_STYLE},?\s{_YEAR}",
        rf"{_MONTH}\s{_DAY}{_OLD_STYLE}(?:\s?,\s?|\s){_YEAR}",
        rf"{_YEAR}-(?P<month>[01]\d)-(?P<day>[0-3]\d)",
        rf"{_MONTH},?\s(?:of\s)?{_YEAR}",
        _YEAR,
    )
]
_HOUR = r"\d{1,2}(?:[:.]\d\d)?"
_CLOCK = rf"(?:{_HOUR}\s?[ap]\.?\s?m\b(?:(?<=\.m)\.)?|(?:12(?::00)?\s)?(?:noon|midday|midnight)\b|\d{{1,2}}:\d\d\b)"
_TIME = re.compile(
    rf"(?<![\w:.$£€])(?:(?P<start>{_CLOCK}|{_HOUR})\s?(?:-|–|to|until|till|(?P<and>and))\s?)?(?P<end>{_CLOCK})", re.I
)
_AMOUNT = r"\d{1,12}(?:,\d{3}){0,3}(?:\.\d{1,4})?"
_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALE = rf"(?:\s(?P<scale>{'|'.join(_SCALES)})\b)?"
_PRICE = re.compile(
    rf"(?:[$£€₹]|\b(?:USD|EUR|GBP|INR|Rs\.?))\s?{_AMOUNT}(?!,?\d){_SCALE}"
    rf"|(?<![\w.,]){_AMOUNT}\s?(?:[$£€]|(?:dollars?|euros?|USD|EUR|GBP|rupees)\b)"
)
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBER_WORDS = {
    **{word: number for number, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())},
    **dict(
        zip(
            ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"),
            range(20, 91, 10),
            strict=True,
        )
    ),
}
_NUMBER = re.compile(
    rf"(?<![\w.,/:-])(?P<amount>{_AMOUNT}|(?:{'|'.join(_NUMBER_WORDS)})"
    rf"(?:(?<=ty)[- ](?:{'|'.join(_UNITS.split()[1:10])}))?)"
    rf"(?!\w|[.,/:]\d){_SCALE}",
    re.I,
)
_HALF_DAY = 12 * 60


def find_values(text: str) -> Iterator[Mention]:
    """The values of the text, the surest kinds first. A later one may overlap an earlier one."""

    def mention(match: re.Match[str], kind: str, value: str) -> Mention:
        return Mention(*match.span(), kind, match[0], value)

    for pattern, kind, normal in (
        (_PRICE, MONEY, _price),
        *((form, DATE, _date) for form in _DATES),
        (_TIME, TIME, _times),
        (re.compile(rf"(?<![\w:.$£€])(?P<start>)(?P<and>)(?P<end>{_CLOCK})", re.I), TIME, _times),
        (_NUMBER, NUMBER, _number),
    ):
        yield from (mention(match, kind, value) for match in pattern.finditer(text) if (value := normal(match)))


def _date(match: re.Match[str]) -> str | None:
    """ISO 8601, as precise as the text."""
    parts = match.groupdict()
    if not (name := parts.get("month")):
        return match["year"]
    month = int(name) if name.isdecimal() else [own[:3] for own in _MONTHS].index(name[:3]) + 1
    try:
        date = dt.date(int(match["year"]), month, int(parts.get("day") or 1)).isoformat()
    except ValueError:
        return None
    return date if parts.get("day") else date[:7]


def _times(match: re.Match[str]) -> str | None:
    """`15:00`, or `15:00-21:00`. In "4 to 9 pm" the start takes the end's half of the day."""
    if match["and"] and not match.string[max(match.start() - 8, 0) : match.start()].lower().endswith("between "):
        return None
    found = [values.read_value(terms(own)) for own in (match["start"], match["end"]) if own]
    times = [values.as_clock(own[0]) for own in found if own]
    if len(times) < len(found) or any(time.kind != values.CLOCK for time in times):
        return None
    minutes = [int(time.low) for time in times]
    if times[0].unsure and minutes[0] + _HALF_DAY < minutes[-1]:
        minutes[0] += _HALF_DAY
    elif times[-1].unsure and minutes[-1] < 7 * 60:  # a plain 3:00 is seldom at night, but that would be a guess
        return " ".join(match[0].split())
    return "-".join(f"{own // 60:02}:{own % 60:02}" for own in minutes)


def _price(match: re.Match[str]) -> str | None:
    if not (found := values.read_value(terms(match[0]))) or found[0].kind != values.MONEY:
        return None
    return f"{found[0].currency}{found[0].low * _SCALES.get(match['scale'], 1):.2f}".removesuffix(".00")


def _number(match: re.Match[str]) -> str:
    amount = match["amount"].casefold()
    if amount[0].isdigit():
        number = float(amount.replace(",", ""))
    else:
        number = sum(_NUMBER_WORDS.get(word, 0) for word in re.split("[- ]", amount))
    return f"{number * _SCALES.get((match['scale'] or '').casefold(), 1):.15g}"


def table_key(text: str) -> str:
    """What a table's cell is compared by. One that is a value, such as a date, goes by its normal form."""
    whole = (one.value for one in find_values(text[:60]) if (one.start, one.end) == (0, len(text)))
    return name_key(next(whole, None) or text)


def object_keys(mention: Mention) -> frozenset[str]:
    """How a table may write the mention: by name, in its normal form, or a date by its year."""
    year = [mention.value[:4]] if mention.value and mention.type == DATE else []
    return frozenset(name_key(one) for one in (mention.name, mention.value or mention.name, *year))
