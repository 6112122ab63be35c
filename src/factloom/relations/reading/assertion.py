"""Whom a phrase is about, whether its sentence asserts it, and the fact that results."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from factloom.extractors.syntax import lexicon as syntax
from factloom.extractors.syntax.denials import denials, verb_denials
from factloom.extractors.syntax.lexicon import AUXILIARIES, SUBJECTS
from factloom.extractors.syntax.propositions import Piece, Proposition
from factloom.extractors.syntax.stance import Stance, stance
from factloom.extractors.syntax.tree import Node
from factloom.records import Fact, Part, Passage, Span
from factloom.relations.candidates import Mention
from factloom.relations.reading import lexicon
from factloom.relations.reading.passages import Reading
from factloom.text.parses import to_part
from factloom.text.words import word_set

_IMPLICATIVE = word_set("go begin start continue come manage return move leave proceed appoint elect become be travel")
_FACTUAL_PREPOSITIONS = word_set("after before upon on while since by following to besides for")
_FAILING = word_set("fail refuse decline reject deny cancel")
_UNREAL = syntax.CONDITIONAL_MARKS | syntax.UNCOMMITTED_VERBS | syntax.NOT | _FAILING | word_set(
    """whether would could should might may no without want plan intend expect aim try attempt claim rumor rumour apply
    false falsely untrue wrong wrongly incorrect incorrectly mistakenly myth lie unlikely doubtful unclear"""
)  # fmt: skip
_HOSTS_AND_GUESTS = word_set("we you guest guests")
_ROLE_ENDINGS = ("ist", "ian", "er", "or", "ent", "man")
_OWN_THINGS = word_set(
    "career education work research study training degree position appointment job honor honour award"
)
_OF_ONESELF = word_set("position post rank title role job one recipient winner")
_TO_A_POST = word_set("promote rise appoint elect advance name")


def owner(reading: Reading, node: Node) -> Mention | None:
    """The mention of which a word is said: the subject of its clause, or the name before its brackets."""
    if reading.lead and node.tokens[0].idx < reading.lead:
        return reading.topic
    if (before := _before_brackets(node)) and (found := reading.mention(before)) and found.type in lexicon.NAMES:
        return found
    if before and not node.is_verb:  # "a lecturer (1988-1993)"
        return None
    while True:
        if node.tokens[0].idx == reading.lead:
            return reading.topic
        if subjects := node.having(SUBJECTS):
            return _after_an_aside(reading, node) or _referent(reading, subjects[0])
        is_role = node.pos in ("NOUN", "PROPN") and (
            node.lemma in lexicon.TITLES | lexicon.KIN or (node.pos == "NOUN" and node.lemma.endswith(_ROLE_ENDINGS))
        )
        if is_role and (named := _apposed(reading, node)):
            return named
        if (possessor := node.child("poss")) and not is_role and possessor.lemma not in lexicon.TITLES:
            return reading.mention(possessor)
        if (head := node.head) is None:  # "Graduated from Leiden.", in a biography's clipped style
            return reading.topic if node.tag in ("VBD", "VBN") else None
        if is_role and _is_another(node, head):
            return None
        if node.dep in ("appos", "acl", "relcl", "amod", "compound") and (found := reading.mention(head)):
            if found.type in (*lexicon.VALUES, lexicon.PLACE) and node.dep == "appos":
                node = head  # the parser hangs asides on the nearest name
                continue
            return found
        node = head


def _before_brackets(node: Node) -> Node | None:
    depth = 0
    for word in reversed(node.sentence[: node.i + (node.lower == "(")]):
        depth += (word.lower == ")") - (word.lower == "(")
        if depth < 0:
            before = node.sentence[: word.i]
            opens = not any(one.is_verb and one.is_finite and one.lower != "born" for one in before)
            names = [one for one in before if one.tokens[0].text[0].isupper() and one.lower not in lexicon.TITLES]
            # A biography opens with a name, then letters and other spellings, then the brackets.
            plain = all(one.pos not in ("ADP", "DET") for one in before)
            return names[0] if opens and plain and names else before[-1] if before else None
    return None


def _after_an_aside(reading: Reading, verb: Node) -> Mention | None:
    """In "A native of Ohio, Ann Lee studied", the parser takes the native for the subject."""
    if verb.head or verb.i < 2 or verb.sentence[0].lower not in ("a", "an") or verb.beside(-2) != ",":
        return None
    found = reading.mention(verb.sentence[verb.i - 1])
    return found if found and found.type == lexicon.PERSON else None


def _referent(reading: Reading, subject: Node) -> Mention | None:
    opening = subject.sentence[: subject.i + 1]
    if reading.topic and (first := reading.mention(opening[0])) and first.is_topic and subject.pos == "PROPN":
        plain = all(word.pos in ("PROPN", "PUNCT") for word in opening)
        if plain and opening[-1].tokens[0].text.isupper():  # "Ann Lee, CBE, FRS, is"
            return first
    if found := reading.mention(subject) or _apposed(reading, subject):
        return found
    possessor = subject.child("poss")
    return reading.mention(possessor) if possessor and subject.lemma in _OWN_THINGS else None


def _apposed(reading: Reading, noun: Node) -> Mention | None:
    named = (reading.mention(child) for child in noun.having({"appos"}))
    return next((one for one in named if one and one.type == lexicon.PERSON), None)


def _is_another(role: Node, head: Node) -> bool:
    """Whether the role is someone else's than the subject's: "married a professor", "the son of a judge"."""
    if role.dep in ("dobj", "dative"):
        return (
            role.lemma in lexicon.TITLES | lexicon.KIN
            and role.lemma not in ("bachelor", "master", "phd", "chair")
            and (head.lemma in ("marry", "meet", "succeed", "replace", "hire", "have", "assist", "visit", "interview"))
        )
    if (
        role.dep == "pobj"
        and head.lower in ("of", "with", "to", "by", "under", "for")
        and role.lemma in (lexicon.TITLES | lexicon.KIN)
    ):
        return head.head is None or head.head.lemma not in _OF_ONESELF | _TO_A_POST | {"graduate"}
    return role.dep in SUBJECTS


def held(anchor: Node, words: Sequence[Node] = ()) -> Stance | None:
    """How the sentence stands to what is said at `anchor`, of which `words` are the arguments. None if it is unsaid."""
    verb = _predicate(anchor)
    main = verb
    while (above := _carrier(main)) is not None:
        main = above
    found = stance(main)
    if found is None:
        # The tree has no place for the clause. It stands only if no word of the sentence could take it back.
        supposed = any(word.tag == "TO" for word in main.having(AUXILIARIES))
        return None if supposed or any(word.lemma in _UNREAL for word in anchor.sentence) else Stance()
    if not verb.is_verb:
        return found
    own = {word.lower for one in {verb, main} for word in one.children}
    if "have" in own and own & {"would", "could", "should"} or verb.lemma in _FAILING:  # noqa: RUF021
        return None
    pieces = tuple(Piece("object", (word,)) for word in words if verb in word.ancestors())
    denied = denials(Proposition(tuple(verb.having(SUBJECTS)) or (verb,), (verb,), pieces, verb))
    if denied is None or (main is not verb and main.dep != "ROOT" and verb_denials(main)):
        return None
    count = len(denied) + found.denied + (verb.dep == "xcomp" and main is not verb and bool(verb_denials(main)))
    if count > 1:
        return None
    planned = "will" in own and verb.lemma != "be" and own.isdisjoint(_HOSTS_AND_GUESTS)  # "she will join"
    unsure = planned or bool(own & ({"would", "should", "could"} | syntax.NEAR_DENIALS))
    return replace(found, denied=bool(count), hedged=found.hedged or unsure)


def _predicate(anchor: Node) -> Node:
    """The verb whose clause holds the word, or the noun that heads an aside."""
    for word in (anchor, *anchor.ancestors()):
        if word.is_verb and word.dep != "amod":
            return word
        if word.dep == "appos" and word.first.beside(-1) in (",", "(") and word.pos == "NOUN":
            return word
    return anchor


def _carrier(verb: Node) -> Node | None:
    """The verb whose truth carries this one's: "went on to study", "after graduating"."""
    head = verb.head
    if head is None or not verb.is_verb:
        return None
    infinitive = any(word.tag == "TO" for word in verb.having(AUXILIARIES))
    if head.lemma in _IMPLICATIVE and head.tag in ("VBD", "VBN", "VBG") and (verb.dep == "xcomp" or infinitive):
        return head if head.lemma != "be" else None
    if verb.dep == "pcomp" and head.lower in _FACTUAL_PREPOSITIONS and verb.tag in ("VBG", "VBN"):
        return next((word for word in head.ancestors() if word.is_verb), None)
    return None


def to_fact(
    passage: Passage,
    subject: Mention,
    relation: str,
    other: Mention | None,
    stand: Stance,
    confidence: float,
    trigger: Iterable[Node] = (),
) -> Fact:
    """The subject and object are given by name; each part's spans are the words from which it was read."""

    def named(mention: Mention) -> Part:
        placed = mention.start < mention.end
        return Part(mention.name, (Span(passage.text_field, mention.start, mention.end),) * placed)

    def worded(words: Iterable[Node]) -> Part:
        return to_part((token for word in words for token in word.tokens), passage)

    return Fact(
        named(subject),
        Part(relation, worded(trigger).spans),
        named(other) if other else Part(),
        passage=passage,
        about_topic=subject.is_topic,
        negated=stand.denied,
        hedged=stand.hedged,
        condition=worded(stand.condition),
        attribution=worded(stand.attribution),
        confidence=round(confidence, 3),
        value=other.value if other else None,
    )


def topic_of(passage: Passage) -> Mention:
    return Mention(0, 0, lexicon.TOPIC, passage.topic or "it", is_topic=True)
