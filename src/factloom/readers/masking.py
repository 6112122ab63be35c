"""Mask e-mail addresses, phone numbers and card numbers in a conversation."""

import hashlib
import re
from dataclasses import replace

from factloom.records import Fact, Passage

_MASK = re.compile(r"\[(?:email|phone|card)\]")
_GAP = r"[ \u00a0\u202f./\-\u2010-\u2015]"
_CONTACT = re.compile(
    rf"""(?P<email>(?<![\w.+%'-])[\w.+%'-]{{1,64}}+
            (?:[@＠]|%40|\ @\ (?=[\w-]+\.[a-z])|\ ?[(\[]at[)\]]\ ?
              |\ at\ (?=[\w-]+\ dot\ )|\ at\ (?=(?:gmail|yahoo|hotmail|outlook|icloud)\.))
            [\w-]{{1,63}}(?:(?:\.|\ ?[(\[]dot[)\]]\ ?|\ dot\ )[\w-]{{1,63}}){{0,8}})
       | (?P<number>(?<!\d)(?:\(?\+\ ?|\()?\d(?:(?:\)?{_GAP}{{0,3}}\(?)\d){{6,60}}(?:\ ?(?:x|ext\.?)\ ?\d{{1,5}}\b)?)
       | (?P<cue>\b(?:ending(?:\ in|\ with)?|ends\ (?:in|with)
              |last\ (?:4|four)(?:\ digits)?(?:\ are|\ is)?|cvv|cvc|security\ code)
            (?:\ is)?:?\ ?|[x*•]{{4}}[\ -]?)\d{{3,4}}\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DATE = r"(?:(?:19|20)\d\d[-/.][01]?\d[-/.][0-3]?\d|[0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)?\d\d)"
_TIME = r"(?:[01]?\d|2[0-4])\.[0-5]\d"
# Runs of digits that are something else: dates, hours, years, ranges, sums, decimals, lists of sizes, addresses.
_HARMLESS = re.compile(
    rf"""{_DATE}(?:\W+{_DATE})?(?:\ \d\d?)? | {_TIME}\W+{_TIME} | (?:19|20)\d\d(?:\W+(?:19|20)\d\d)+
       | (?:[01]\d|2[0-4])[03]0\W+(?:[01]\d|2[0-4])[03]0 | \d{{1,3}}00?\ ?[-–/]\ ?\d{{1,2}}00
       | \d{{1,3}}(?:[ .]000)+ | \d{{1,4}}\.\d\d?(?:[ /–-]+\d{{1,4}}\.\d\d?)* | \d{{1,6}}\.\d\d
       | \d{{2,3}}(?:/\d{{2,3}}){{2,}} | (?:192\.168|10\.\d+)\.\d+\.\d+
    """,
    re.VERBOSE,
)
_INVITATION = re.compile(
    r"\b(?:call|phone|ring|text|e-?mail|write to|contact|reach)\s+"
    r"(?:us|our(?: \w+){1,2}|(?:the )?"
    r"(?:front desk|reception|concierge|support|reservations|customer (?:service|care)))"
    r"(?: (?:directly|anytime|any time|by \w+))?(?: at| on|:)\s*\Z"
    r"|\bour (?:\w+ ){0,2}(?:number|e-?mail(?: address)?) is\s*\Z",
    re.IGNORECASE,
)
_CARD_DIGITS = 13


def masked(passage: Passage) -> Passage:
    """The passage with no customer's contact details left in any of its fields.

    A reply often repeats them, so it is masked too, but for those that it gives as the business's own ("call us at").
    """
    asked = passage.question or ""
    return replace(
        passage,
        text=mask(passage.text, asked=None if passage.question is None else asked),
        question=passage.question and mask(asked),
        topic=passage.topic and _label(passage.topic),
        section=passage.section and mask(passage.section),
        id=_pseudonym(passage.id),
        author=passage.author and _pseudonym(passage.author),
        private=True,
    )


def mask(text: str, asked: str | None = None) -> str:
    """The text with each detail replaced by its kind. `asked` is the customer's text, where this is the reply to it."""
    their_digits, their_text = _digits(asked or ""), (asked or "").lower()

    def replacement(match: re.Match[str]) -> str:
        found = match[0]
        if match["cue"]:
            return match["cue"] + "[card]"
        digits = _digits(found)
        if (
            _HARMLESS.fullmatch(found.lstrip("("))
            if match["number"]
            else not re.search(r"[@＠%].*[^\W\d]{2}|at", found, re.I)
        ):
            return found
        card = bool(match["number"]) and len(digits) >= _CARD_DIGITS and not found.lstrip("(").startswith(("+", "00"))
        if asked is not None and not card and _INVITATION.search(text, max(0, match.start() - 60), match.start()):
            theirs = digits[-7:] in their_digits if match["number"] else found.lower() in their_text
            if not theirs:
                return found
        return "[card]" if card else "[phone]" if match["number"] else "[email]"

    return _CONTACT.sub(replacement, text)


def holds_mask(fact: Fact) -> bool:
    """Such a fact was about one customer's details, and says nothing without them."""
    if not fact.passage.private:
        return False
    spans = (span for part in fact.parts.values() for span in part.spans)
    return any(_overlaps_mask(fact.passage.fields[span.field], span.start, span.end) for span in spans)


def _overlaps_mask(text: str, start: int, end: int) -> bool:
    """Whether a stretch of masked text takes in any part of a mask."""
    near = _MASK.finditer(text, max(0, start - len("[email]")), end + len("[email]"))
    return any(found.start() < end and start < found.end() for found in near)


def _digits(text: str) -> str:
    return re.sub(r"\D+", "", text)


def _label(label: str) -> str:
    """A product's number is no phone number."""
    return label if label.isalnum() else mask(label)


def _pseudonym(name: str) -> str:
    """Chats are often keyed by the customer's address or number. A digest keeps such ids apart and stable."""
    if "@" in name or re.search(r"\+\d{7}|\(?\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b|\+\d[\d ()-]{8}", name):
        return hashlib.sha256(name.encode()).hexdigest()[:16]
    return name
