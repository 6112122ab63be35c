"""Proper names: runs of capitalised words, typed by their head noun, or else by spaCy's entity recogniser.

The small recogniser often cuts a long name short, or takes a surname for a town, so it sets no boundaries here.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from factloom.relations.candidates import Mention
from factloom.relations.reading import lexicon
from factloom.relations.reading.lexicon import AWARD, HEAD_NOUNS, NAME, NATIONALITY, ORGANIZATION, PERSON, PLACE, SCHOOL

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LONGEST = 16  # tokens
_NEVER_NAMES = frozenset({"PRON", "DET", "ADP", "CCONJ", "SCONJ", "AUX", "PART"})
_WITH_A_SUBJECT = ("professor", "lecturer", "reader", "chair", "degree", "phd", "bachelor", "master", "doctor")
_NICKNAMED = (["(", ")"], ['"', '"'], ["“", "”"])
_HYPHENS = ("-", "–")
_HONOUR = re.compile(
    r"(?:(?:Knight|Dame|Commander|Officer|Companion|Member) ){1,2}of the (?:Order|Legion)\b"
    r"|Fellow of the (?:[A-Z]\w+ ){0,3}(?:Society|Academy|Association|Union)\b"
)
# A part of an institution, or a bare head noun, names nothing by itself.
_UNIT = re.compile(
    r"(?:Department|Faculty|Division|Board)\b(?! of (?:State|Defen[cs]e|Energy|Justice))|.* (?:Department|Faculty)$"
    r"|(?:Graduate |Medical |High |Law |Business )?"
    r"(?:School|College|University|Institute|Academy|Society|Cent(?:er|re)|École)$"
    r"|(?:Awards?|Prizes?|Medal|Order|Fellowship|Scholarship)$"
    r"|(?:Graduate )?School of\b|College of (?:Engineering|Medicine|Arts|Science|Education|Law)"
)
_COMPLEMENTED = ("school", "college", "society", "association", "academy", "advancement")
_OUTRANKING = ("university", "college")  # "Faculty of Law of Leiden University" holds two names


def find_names(sentence: Span, taken: Sequence[bool], demonyms: Mapping[str, str]) -> Iterator[Mention]:
    """The names and nationalities of one sentence. `taken` tells which of the document's tokens are not free."""
    tokens = list(sentence)
    named = [not taken[token.i] and _is_name_word(token, tokens, demonyms) for token in tokens]
    at = 0
    while at < len(tokens):
        if not named[at]:
            at += 1
            continue
        end = _plain_end(named, at)
        while end - at < _LONGEST and (after := _joined_end(tokens, named, at, end)):
            end = after
        yield from _mentions(tokens[at:end], demonyms)
        at = end


def _is_name_word(token: Token, sentence: list[Token], demonyms: Mapping[str, str]) -> bool:
    text = token.text
    if not text[0].isupper() and not (text[0].isalpha() and not text[1:].islower() and token.pos_ == "PROPN"):
        return False
    at = token.i - sentence[0].i
    following = sentence[at + 1].text if at + 1 < len(sentence) else ""
    if token.lower_ in lexicon.TITLES:  # unless inside a name, as in "Distinguished Scientist Award"
        if _opens_an_honour(sentence[at : at + 7]):
            return True
        ahead = sentence[at : at + 4]
        words = next((ahead[:end] for end, word in enumerate(ahead) if not word.text[0].isupper()), ahead)
        return any(HEAD_NOUNS.get(word.lower_) == AWARD for word in words) or (
            at > 0 and token.lower_ in ("senior", "executive") and following in ("High", "School", "Council")
        )
    if len(text) == 1 or (len(text) == 2 and text[1] == "."):
        return following[:1].isupper() and token.pos_ not in ("PRON", "DET") or token.pos_ == "PROPN"  # noqa: RUF021
    if token.pos_ in _NEVER_NAMES:
        return text.isupper() and bool(token.ent_type_)
    opens = not any(word.is_alpha for word in sentence[:at][-2:]) and at < 2
    return not opens or token.pos_ == "PROPN" or token.ent_type_ in lexicon.ENTITY_TYPES or text in demonyms


def _opens_an_honour(words: Sequence[Token]) -> bool:
    """As "Fellow of the Royal Society" and "Knight Commander of the Order of the Bath" do."""
    text = " ".join(word.text for word in words[:7])
    return bool(_HONOUR.match(text))


def _plain_end(named: list[bool], start: int) -> int:
    end = start
    while end < len(named) and named[end] and end - start < _LONGEST:
        end += 1
    return end


def _joined_end(tokens: list[Token], named: list[bool], start: int, end: int) -> int | None:
    """The end of the next run of name words, if the small words between make one name of both."""
    aside = [token.text for token in tokens[end : end + 3 : 2]]
    if aside in _NICKNAMED and end - start <= 2 and end + 3 < len(tokens) and named[end + 1] and named[end + 3]:
        return _plain_end(named, end + 3)
    resumed = next((at for at in range(end + 1, min(end + 3, len(tokens))) if named[at]), None)
    if resumed is None:
        return None
    stop = _plain_end(named, resumed)
    left, right = tokens[start:end], tokens[resumed:stop]
    link = " ".join(token.lower_ for token in tokens[end:resumed])
    return stop if _links(left, link, right) else None


def _links(left: list[Token], link: str, right: list[Token]) -> bool:
    mine, theirs = _head_type(left), _head_type(right)
    between = left[0].doc[left[-1].i + 1 : right[0].i + 1]
    one_entity = left[-1].ent_type_ if all(token.ent_iob_ == "I" for token in between) else ""
    complemented = any(token.lower_ in ("of", "for", "in") for token in left)
    if link in _HYPHENS:
        return not left[-1].whitespace_ and not between[0].whitespace_
    if lexicon.NAME_PARTICLES.issuperset(link.replace("-", "").split() or [""]):
        return True
    if link in ("'s", "’s", "'", "’"):
        return not mine and theirs is not None and len(left) <= 2 and len(right) <= 3
    if link in ("of", "of the", "for", "for the"):
        if _opens_an_honour([*left, *between, *right[1:]]) and not complemented:
            return True
        if mine is None:
            return link == "of" and not theirs and one_entity not in ("", "PERSON")
        if mine == AWARD:
            return left[-1].lower_ == "order" or (theirs is None and not complemented and link != "of the")
        outranked = any(token.lower_ in _OUTRANKING for token in right)
        unfinished = left[-1].lower_ in _COMPLEMENTED  # "University of Texas School of Law"
        return (unfinished or not complemented) and not outranked and (theirs is None or "the" not in link)
    if link == "upon":
        return one_entity == "GPE"
    if link == "in":
        return mine == AWARD and left[-1].lower_ in HEAD_NOUNS and not theirs and right[0].ent_type_ != "GPE"
    if link == "and":
        if mine is None:
            return one_entity == "ORG" and len(left) <= 2 and theirs is not None
        return (
            complemented
            and theirs is None
            and len(right) <= 2
            and left[-1].ent_type_ != "GPE"
            and (left[0].lower_ != "university" or left[-1].lower_ in ("science", "technology", "arts"))
        )
    if link == "," and left[-1].text in ("College", "Hall") and len(right) == 1:
        return right[0].text in ("Cambridge", "Oxford")
    if link in (",", "at"):  # a campus
        town = theirs is None and len(right) <= 2 and right[0].ent_type_ in ("GPE", "LOC", "PERSON", "ORG")
        return mine == SCHOOL and complemented and left[-1].text in lexicon.CAMPUSED and town
    return False


def _head_type(tokens: Sequence[Token]) -> str | None:
    """By the last telling noun before any "of": a "University Medal" is an award, and an "Order of Canada" too."""
    found = None
    for token in tokens:
        if found and token.lower_ in ("of", "for", "in"):
            break
        found = HEAD_NOUNS.get(token.lower_.rstrip("."), found)
    return found


def _mentions(run: list[Token], demonyms: Mapping[str, str]) -> Iterator[Mention]:
    def words(tokens: Sequence[Token]) -> str:
        return run[0].doc[tokens[0].i : tokens[-1].i + 1].text

    def mention(tokens: Sequence[Token], kind: str, value: str | None = None) -> Mention:
        return Mention(tokens[0].idx, tokens[-1].idx + len(tokens[-1]), kind, " ".join(words(tokens).split()), value)

    nationalities, rest = [], run
    while size := next((size for size in (3, 2, 1) if words(rest[:size] or run) in demonyms and rest), 0):
        nationalities.append(mention(rest[:size], NATIONALITY, demonyms[words(rest[:size])]))
        rest = rest[size + 1 :] if rest[size:] and rest[size].text in _HYPHENS else rest[size:]
    last = run[-1]
    qualifies = last.dep_ in ("amod", "compound", "nmod", "acomp")
    suffixed = not last.whitespace_ and last.i + 2 < len(last.doc) and last.nbor().text in _HYPHENS
    if suffixed and last.nbor(2).is_lower:  # "Italian-born", "French-speaking"
        yield mention(run, NAME if nationalities else _type(run))
    elif nationalities and not rest and (qualifies or nationalities[-1].name != nationalities[-1].value):
        yield from nationalities
    elif last.text in demonyms and all(token.text in _HYPHENS or token.ent_type_ == "NORP" for token in run[:-1]):
        yield mention([last], NATIONALITY, demonyms[last.text])  # "Asian American"
    else:
        yield mention(run, _type(run))


def _type(run: list[Token]) -> str:
    if _opens_an_honour(run):
        return AWARD
    if _UNIT.match(" ".join(token.text for token in run)):
        return NAME
    if found := _head_type(run):
        taught = found == ORGANIZATION and any(token.lower_ in ("arts", "music", "art", "military") for token in run)
        return SCHOOL if taught and "Academy" in (token.text for token in run) else found
    label = Counter(token.ent_type_ for token in run if token.ent_type_).most_common(1)
    kind = lexicon.ENTITY_TYPES.get(label[0][0], NAME) if label else NAME
    earlier = [token.lower_.rstrip(".") for token in run[0].doc[max(run[0].i - 2, 0) : run[0].i]]
    title, before = ["", "", *earlier][-2:]
    if before in ("of", "in") and title in _WITH_A_SUBJECT:  # "Professor of Chemistry"
        return NAME if kind != PLACE else kind
    if before in ("mr", "mrs", "ms", "dr", "prof", "sir", "dame") or (kind != PLACE and before in lexicon.KIN):
        return PERSON
    return kind
