"""Whom a surname or a pronoun names. Like centring theory, it follows the subject from clause to clause."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from factloom.extractors.syntax.lexicon import SUBJECTS
from factloom.records import Fact
from factloom.relations.candidates import Mention
from factloom.relations.reading import lexicon
from factloom.relations.reading.lexicon import HE, NAME, NAMES, ORGANIZATION, PERSON, PLACE, SCHOOL, SHE
from factloom.text.terms import plain

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_QUALIFIER = re.compile(r"\s*\([^()]*\)\s*$")  # of a title, as in "Ann Lee (chemist)"
_OF_A_LIFE = re.compile(r"\bborn\b|\d{4}\s?[–-]\s?[^()]{0,25}\d{4}[^()]{0,40}\),? was\b")
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "the"})


def name_words(name: str) -> list[str]:
    """A name's words in lower case, without accents, a bracketed qualifier or "Jr"."""
    return [word for word in re.findall(r"\w+", plain(_QUALIFIER.sub("", name[:300]))) if word not in _SUFFIXES]


def name_key(name: str) -> str:
    return " ".join(name_words(name))


def is_unresolved(fact: Fact) -> bool:
    """Whether its subject is a pronoun that names nobody."""
    return not fact.about_topic and fact.subject.text.lower() in lexicon.PRONOUNS


def lead_verb(text: str, topic: str) -> int | None:
    """The place of the verb in "Dame Ann Li (; born 1950), or Li An, is". What stands before it derails the parser."""
    depth, opening = 0, text[:400]
    for found in re.finditer(r"[()]|\b(?:is|was)\b", opening):
        depth += (found[0] == "(") - (found[0] == ")")
        if found[0].isalpha() and depth <= 0:
            before = opening[: found.start()]
            name = before.partition("(")[0].partition(",")[0].split()
            named = not {word[:4] for word in name_words(topic)}.isdisjoint(
                word[:4] for word in name_words(f"{before}.")
            )
            plain = len(name) <= 9 and sum(word.islower() and word not in lexicon.NAME_PARTICLES for word in name) <= 1
            dated = re.search(r"\([^)]*\d{4}", before) and name[:1] not in (["The"], ["In"], ["His"], ["Her"])
            return found.start() if named and plain and dated else None
    return None


@dataclass
class Discourse:
    """What has been spoken of so far. One serves for all the passages of a document."""

    topic: str | None = None
    topic_type: str | None = None
    people: dict[str, Mention | None] = field(default_factory=dict)  # by first name and by surname; None if shared
    genders: dict[str, frozenset[str]] = field(default_factory=dict)  # the pronouns that each person has taken
    focus: list[Mention] = field(default_factory=list)  # the people who were subjects, the latest last
    body: Mention | None = None  # the latest organization that was one

    @property
    def protagonist(self) -> Mention | None:
        return Mention(0, 0, PERSON, self.topic, is_topic=True) if self.topic and self.topic_type == PERSON else None

    def resolve(self, doc: Doc, mentions: Sequence[Mention]) -> list[Mention]:
        """The mentions, in order, each with the name and type of what it stands for."""
        found: list[Mention] = []
        by_token: dict[int, Mention] = {}
        if self._is_a_life(doc):
            self.topic_type = PERSON
        if self.protagonist:
            self.focus = [self.protagonist]
        roots = {mention.tokens(doc).root.i: mention for mention in mentions}
        subjects = (token.i for token in doc if token.dep_ in SUBJECTS and token.lemma_ in lexicon.KIN)
        for at in sorted({*roots, *subjects}):
            token = doc[at]
            if at not in roots:
                self._note_relative(token)
                continue
            mention = roots[at]
            if mention.name.lower() in lexicon.PRONOUNS:
                mention = self._pronoun(mention, token, by_token)
            elif mention.type in NAMES:
                mention = self._name(mention, token, opening=not any(one.type in NAMES for one in found[:9]))
            if mention.type == PERSON and token.dep_ == "appos" and (gender := _gender(token.head)):
                self.genders.setdefault(mention.name, gender)  # "her husband, Pierre"
            if _is_subject(token) and mention.name.lower() not in lexicon.PRONOUNS:
                if mention.type == PERSON:
                    self.focus = [*(one for one in self.focus[-3:] if one.name != mention.name), mention]
                elif mention.type in (ORGANIZATION, SCHOOL):
                    self.body = mention
            by_token[at] = mention
            found.append(mention)
        return sorted(found, key=lambda mention: mention.start)

    def _is_a_life(self, doc: Doc) -> bool:
        """Whether the topic is a person: the text opens with a life's dates, or says "she" before it names another."""
        own = set(name_words(self.topic or ""))
        if self.topic_type or not own or not own.isdisjoint(lexicon.HEAD_NOUNS):
            return False
        opening = doc[:90].text
        if (dated := _OF_A_LIFE.search(opening)) and not re.search(r" (is|was) an? ", opening[: dated.start()]):
            return True
        first = next((token for token in doc if token.lower_ in HE | SHE | lexicon.IT), None)
        if first is None or first.lower_ in lexicon.IT:
            return False
        people = (entity for entity in doc[: first.i].ents if entity.label_ == "PERSON")
        return all(not own.isdisjoint(name_words(entity.text)) for entity in people)

    def _note_relative(self, token: Token) -> None:
        """After "His father was a judge", "he" is not known to be the son."""
        if (gender := _gender(token)) and token.head.dep_ == "ROOT":
            self.genders[""] = gender
            self.focus = [*self.focus[-3:], Mention(0, 0, PERSON, "")]

    def _name(self, mention: Mention, token: Token, *, opening: bool) -> Mention:
        words = name_words(mention.name)
        if not words:
            return mention
        headed = any(word in lexicon.HEAD_NOUNS for word in words)
        after = token.doc[mention.tokens(token.doc).end :][:8]
        introduced = opening and bool(after) and after[0].text == "(" and bool(_OF_A_LIFE.search(token.sent.text[:200]))
        if self.topic and self._names_topic(words, token, introduced=introduced, headed=headed):
            self.topic_type = self.topic_type or (mention.type if mention.type != NAME else None)
            return replace(mention, name=self.topic, type=self.topic_type or mention.type, is_topic=True)
        if headed:
            return mention
        if len(words) == 1 and (known := self.people.get(words[0])) and (mention.type != PLACE or _is_subject(token)):
            return replace(mention, name=known.name, type=PERSON)
        if introduced or (opening and mention.type != PLACE and _is_subject(token) and _goes_on_with_a_person(token)):
            mention = replace(mention, type=PERSON)
        if mention.type == PERSON and len(words) > 1:
            for word in (words[0], words[-1]):
                earlier = self.people.setdefault(word, mention)
                if earlier and word == words[0] and name_words(earlier.name)[-1] != words[-1]:
                    self.people[word] = None
        return mention

    def _names_topic(self, words: list[str], token: Token, *, introduced: bool, headed: bool) -> bool:
        own = name_words(self.topic or "")
        if not own or words == own:
            return bool(own)
        if self.topic_type != PERSON:
            surname = self.topic_type is None and words == own[-1:] and not headed and token.dep_ in SUBJECTS
            return surname or (len(words) > 1 and own[: len(words)] == words)
        if headed or token.head.lemma_ in lexicon.KIN and token.dep_ == "appos":  # noqa: RUF021
            return False
        if len(words) == 1:
            return words[0] in (own[0], own[-1]) and (words[0] == own[-1] or token.dep_ in (*SUBJECTS, "poss"))
        return (
            set(words) <= set(own) or {own[0], own[-1]} <= set(words) or (introduced and not set(own).isdisjoint(words))
        )

    def _pronoun(self, mention: Mention, token: Token, earlier: dict[int, Mention]) -> Mention:
        word, meant = token.lower_, None
        if word in lexicon.RELATIVES:
            clause = next((above for above in token.ancestors if above.dep_ == "relcl"), None)
            meant = _named(clause.head, earlier) if clause else None
            if meant and word in ("who", "whom"):  # the recogniser may have missed that the name is a person's
                meant = replace(meant, type=PERSON) if meant.type in (PERSON, NAME, ORGANIZATION) else None
            elif meant and word != "whose" and meant.type not in (ORGANIZATION, SCHOOL, NAME, lexicon.AWARD):
                meant = meant if word == "where" and meant.type == PLACE else None
        elif word in HE | SHE:
            gender = HE if word in HE else SHE
            likeliest = [*_partner(token, earlier), *reversed(self.focus)]
            meant = next((one for one in likeliest if self.genders.get(one.name, gender) == gender), None)
            if meant and token.dep_ in ("dobj", "dative") and meant is self.focus[-1] and _shares_verb(token, earlier):
                meant = next((one for one in self.focus[-2::-1] if self.genders.get(one.name) == gender), None)
            if meant and meant.name:
                self.genders[meant.name] = gender
        elif word in lexicon.IT | lexicon.SPEAKERS:
            if self.topic and self.topic_type != PERSON and (not self.body or word in lexicon.SPEAKERS):
                meant = Mention(0, 0, self.topic_type or ORGANIZATION, self.topic, is_topic=True)
            else:
                meant = self.body
        if meant is None or not meant.name:
            return mention
        return replace(meant, start=mention.start, end=mention.end)


def _gender(noun: Token) -> frozenset[str] | None:
    return HE if noun.lemma_ in lexicon.MALE_NOUNS else SHE if noun.lemma_ in lexicon.FEMALE_NOUNS else None


def _is_subject(token: Token) -> bool:
    """Of the main clause, by itself or in apposition: "Her father, John, was"."""
    own = token.head if token.dep_ == "appos" else token
    return own.dep_ in SUBJECTS and own.head.dep_ in ("ROOT", "conj", "ccomp", "advcl")


def _partner(pronoun: Token, earlier: dict[int, Mention]) -> list[Mention]:
    """In "the son of Bob, a judge, and his wife", she is Bob's."""
    noun, start = pronoun.head, pronoun.sent.start
    coupled = pronoun.i > start and pronoun.nbor(-1).lower_ == "and" and noun.lemma_ in ("wife", "husband")
    if not coupled or _is_subject(noun):
        return []
    return [one for at, one in earlier.items() if at >= start and one.type == PERSON][-1:]


def _shares_verb(token: Token, earlier: dict[int, Mention]) -> bool:
    """In "Ann hired her", she is not Ann."""
    return any(child.dep_ in SUBJECTS and child.i in earlier for child in token.head.lefts)


def _goes_on_with_a_person(token: Token) -> bool:
    following = token.doc[token.sent.end : token.sent.end + 1]
    return bool(following) and following[0].lower_ in HE | SHE


def _named(noun: Token, earlier: dict[int, Mention]) -> Mention | None:
    """The mention for which a noun stands: itself, its apposition, or the subject of "is a chemist"."""
    others = [child for child in noun.children if child.dep_ == "appos"]
    if noun.dep_ in ("appos", "conj") and noun.pos_ == "NOUN":
        return _named(noun.head, earlier) if noun.i not in earlier else earlier[noun.i]
    if noun.dep_ == "attr":
        others += [child for child in noun.head.children if child.dep_ in SUBJECTS]
    return next((earlier[one.i] for one in (noun, *others) if one.i in earlier), None)
