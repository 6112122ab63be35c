"""Turn a verb's tagged roles into a clause, on which the sentence engines' shared logic can work."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from factloom.extractors.srl.predications import Predication
from factloom.extractors.syntax.clauses import Clause, Constituent, subject_of, verb_group
from factloom.extractors.syntax.lexicon import (
    AUXILIARIES,
    DISCOURSE_ADVERBS,
    NOT,
    OBJECTS,
    RELATIVE_PRONOUNS,
    SUBJECTS,
)
from factloom.extractors.syntax.phrases import phrase
from factloom.extractors.syntax.stance import stance
from factloom.extractors.syntax.tree import Node, Words, in_order, top, trimmed
from factloom.text.rolesets import thematic_role

_IN_RELATION = ("ARGM-MOD", "ARGM-NEG")
_LEFT_OUT = ("ARGM-DIS",)
_NO_WORDS: Words = ()


def main_verbs(sentence: Sequence[Node]) -> dict[int, Node]:
    """The verbs that can head a clause, by the numbers of their tokens in the document."""
    return {
        word.tokens[-1].i: word
        for word in sentence
        if word.tag.startswith("VB") and word.dep not in (*AUXILIARIES, "amod", "prep")
    }


def clause_of(predication: Predication, verb: Node) -> Clause | None:
    """None where the verb has no subject, or is not asserted."""
    if (held := stance(verb)) is None:
        return None
    nodes = {token.i: word for word in verb.sentence for token in word.tokens}
    group = {*verb_group(verb), *_before_denial(verb), *(nodes[token.i] for token in predication.predicate)}
    elsewhere = {*held.condition, *_according_to(verb), *_not_only(verb), *group}
    chosen, subject, others = predication.subject, _NO_WORDS, []
    late: set[Node] = set()  # a modifier from before the verb goes to the object's end
    for role in predication.roles:
        words = trimmed(in_order({nodes[token.i] for token in role.tokens} - elsewhere))
        if not words or role.label in _LEFT_OUT or _is_empty(words, verb):
            continue
        if role is chosen:
            subject = words
        elif role.label not in _IN_RELATION:
            others.append(Constituent(thematic_role(role.label) or role.label.lower(), words))
            late.update(words[:1] if not role.is_core and words[0].i < verb.i else ())
        elif not _is_contrast(words[0], verb):
            group.update(words)
    tagged = {nodes[token.i] for role in predication.roles for token in role.tokens}
    subject, others = _mended(subject, others, tagged, verb)
    if not subject:
        return None
    others.sort(key=lambda own: (own.words[0] in late, own.words[0].i))
    bare = verb.tag in ("VBN", "VBG") and not any(word.dep in AUXILIARIES for word in group)
    virtual = "is" if bare and verb.first_conjunct.dep in ("acl", "advcl") else ""
    return Clause(
        _without_asides(subject),
        verb,
        in_order(group.difference(_not_only(verb))),
        _with_contrasts(others, verb),
        virtual,
    )


def _mended(
    subject: Words, others: list[Constituent], tagged: set[Node], verb: Node
) -> tuple[Words, list[Constituent]]:
    """With what only the parse has: PropBank gives "there" no role, and OIE2016 none to a pronoun."""
    parsed = subject_of(verb)
    if parsed and tagged.isdisjoint(parsed) and (not subject or verb.having(SUBJECTS | {"expl"})):
        subject = parsed
    under = {word for own in verb.having(SUBJECTS) for word in own.subtree()}
    outside = [own for own in others if not under.issuperset(own.words)]
    if len(outside) < len(others) and under.issuperset(subject):  # one subject was tagged as several roles
        subject, others = parsed, outside
    added: list[Words] = [(word,) for word in verb.having(OBJECTS) if word.tag == "PRP" and word not in tagged]
    if subject and subject[0].i < verb.i < subject[-1].i:  # "the pool is expected to open" has one role in two pieces
        added.append(trimmed(word for word in subject if word.i > verb.i))
        subject = trimmed(word for word in subject if word.i < verb.i)
    return subject, others + [Constituent("theme", words) for words in added if words]


def _without_asides(words: Words) -> Words:
    """ "Ann Lee, our founder," is "Ann Lee"."""
    head = top(words)
    gone = set(head.subtree()).difference(phrase(head))
    return trimmed(word for word in words if word not in gone) or words


def _before_denial(verb: Node) -> Words:
    """The "surely" of "is surely not glass". In the complement it would hide the denial."""
    adverbs = tuple(takewhile(lambda word: word.pos == "ADV" and word.lower not in NOT, verb.sentence[verb.i + 1 :]))
    return adverbs if verb.lemma == "be" and verb.beside(len(adverbs) + 1) in NOT else ()


def _not_only(verb: Node) -> Words:
    """A "not only" beside the verb. It denies nothing, and either word alone would mislead."""
    for word in verb.sentence[max(verb.i - 2, 0) : verb.i + 2]:
        if word.lower in NOT and word.beside(1) in ("only", "just"):
            return word, verb.sentence[word.i + 1]
    return ()


def _is_contrast(word: Node, verb: Node) -> bool:
    """Whether it is a "not" that makes an exception, and does not deny the verb: "daily, but not on Sundays"."""
    return word.lower in NOT and word.i > verb.i + 1 and word.beside(-1) in ("but", "and", ",", "though", "(")


def _with_contrasts(constituents: list[Constituent], verb: Node) -> tuple[Constituent, ...]:
    """An exception joins the constituent before it, with the words between them."""
    joined: list[Constituent] = []
    for own in constituents:
        between = verb.sentence[joined[-1].words[-1].i + 1 : own.words[0].i] if joined else []
        if any(_is_contrast(word, verb) for word in (*between, own.words[0])) and joined:
            joined[-1] = joined[-1]._replace(words=(*joined[-1].words, *between, *own.words))
        else:
            joined.append(own)
    return tuple(joined)


def _is_empty(words: Words, verb: Node) -> bool:
    """Whether the role only links clauses."""
    word = words[0]
    if len(words) > 1:
        return word.lower == "which" and word.i > verb.i and word.beside(-1) == ","
    relative = word.lower in RELATIVE_PRONOUNS and verb.first_conjunct.dep == "relcl" and word.i < verb.i
    return relative or word.tag in ("WRB", "WP", "WDT") or (word.lower in DISCOURSE_ADVERBS and word.pos != "ADJ")


def _according_to(verb: Node) -> Iterator[Node]:
    for child in verb.children:
        if child.lower == "according":
            yield from child.subtree()
