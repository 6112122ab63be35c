"""Find the words by which a sentence denies a proposition."""

from collections.abc import Iterator

from factloom.extractors.syntax import lexicon
from factloom.extractors.syntax.lexicon import AUXILIARIES, BOUNDS, NOBODY, NOT, OBJECTS, SUBJECTS
from factloom.extractors.syntax.phrases import coordinator
from factloom.extractors.syntax.propositions import Proposition
from factloom.extractors.syntax.tree import Node, Words, top

Denial = Words  # "not"; "no longer"; "none of"
_DENYING = NOT | {"no", "neither", "nor"}


def denials(proposition: Proposition) -> set[Denial] | None:
    """Each denial that bears on the proposition, in its words or not. None where a flag cannot stand for one."""
    predicate = proposition.predicate
    relation = proposition.relation
    chained = [word for word in relation if word.is_verb and word.dep in ("xcomp", "advcl") and word.head in relation]
    verbs = {predicate, *chained}
    found = set(verb_denials(predicate))
    inner = {word for verb in verbs - {predicate} for denial in verb_denials(verb) for word in denial}
    if not inner.issubset(proposition.words):  # "decided not to sell" denies no deciding, and keeps its word
        return None
    heads = [top(words) for words in (proposition.subject, *(piece.words for piece in proposition.pieces))]
    heads += [word for word in relation if word.head in verbs and not word.is_verb and word.dep != "neg"]
    if predicate.is_verb:  # a method that reads no tree may have missed the true subject or object
        stated = {word.first_conjunct for word in proposition.words}
        heads += [word for word in (*_subjects(predicate), *predicate.having(OBJECTS)) if word not in stated]
    for word in {word for head in heads for word in _up_to(head, predicate)}:
        if _is_core(word, predicate):
            if (word.lower in NOBODY and word.beside(1) != "of") or (word.lower, word.beside(-1)) == ("one", "no"):
                return None
            if word.dep in SUBJECTS and word.first.lower in NOT and _denial_at(word.first):  # not all rooms
                return None
            found.update(_noun_denials(word))
        if not word.is_verb and predicate in word.ancestors():
            found.update(_denials_before(word))
    found = {denial for denial in found if inner.isdisjoint(denial)}
    return None if _is_unreadable(proposition, found) or _unexplained(proposition, found) else _merged(found)


def _is_unreadable(proposition: Proposition, found: set[Denial]) -> bool:
    """Whether there is a denial whose reach the tree cannot be trusted to show."""
    verb = proposition.predicate
    if any(lexicon.GARBLED_DENIAL.fullmatch(word.lower) for word in verb.sentence):
        return True
    start = min(word.i for word in (verb, *verb.having(AUXILIARIES)))
    before = verb.sentence[start].beside(-1)
    if before == "nowhere" or (before == "neither" and verb.is_verb and verb.lemma in ("be", "do", "have")):
        return True  # "and neither is the lid" leaves out what is denied
    # In "Not yet, the driver is late" and "Not long after, he left" it belongs to the opening words.
    subject = max((word.i for word in (*verb.having(SUBJECTS), *proposition.subject[:1]) if word.i < start), default=0)
    return any(word.lower == "not" and (word.i < subject or _is_on_noun(word)) for word, *_ in found)


def _is_on_noun(word: Node) -> bool:
    """As in "lies in water not far from shore"."""
    return word.beside(1) == "far" and word.sentence[word.i - 1].pos in ("NOUN", "PROPN")


def _unexplained(proposition: Proposition, found: set[Denial]) -> bool:
    """Whether a denial stands right by the verb and the tree gives it no place, as in a bad parse."""
    verb = proposition.predicate
    if not verb.is_verb or found:
        return False
    start = min(word.i for word in (verb, *verb.having(AUXILIARIES)))
    near = verb.sentence[max(start - 1, 0) : verb.i + 1]
    if verb.dep == "conj" and verb.head and not verb.having(SUBJECTS):
        near += [word for word in verb.sentence[verb.head.i : verb.i] if word.lower == "nor"]
    return any(_denial_at(word) and word not in proposition.words for word in near)


def verb_denials(verb: Node) -> list[Denial]:
    """The verb's own denials, and those that it shares with a verb before it: "does not charge or sync"."""
    near = [word for own in (verb, *verb.having(AUXILIARIES)) for word in own.children if word.beside(-1) != "if"]
    near += [word for adverb in verb.having({"advmod"}) for word in adverb.children if word.i < adverb.i]
    found = [denial for word in near if _is_by(word, verb) and (denial := _denial_at(word))]
    for preposition in verb.having({"prep"}):
        if " ".join(map(preposition.beside, range(3))) in lexicon.NEVER_PHRASES:
            found.append(tuple(verb.sentence[preposition.i : preposition.i + 3]))
    if verb.dep == "conj" and verb.head and not found:
        mark = coordinator(verb)
        if mark == "nor":
            return [(word,) for word in verb.head.first_conjunct.subtree() if word.lower == "nor"]
        alike = mark != "but" and verb.tag == verb.head.tag and not verb.is_finite
        if not verb.having(SUBJECTS | AUXILIARIES) and (mark == "or" or alike):
            return verb_denials(verb.head)
    return list(dict.fromkeys(found))


def _is_by(word: Node, verb: Node) -> bool:
    """A later "not" denies something else: "has a pool, not a gym"."""
    return all(between.pos in ("ADV", "PRON") for between in verb.sentence[verb.i + 1 : word.i]) and not (
        word.lower == "nor" and word.i > verb.i
    )


def _denial_at(word: Node) -> Denial:
    if word.lower not in _DENYING or _is_idiom(word):
        return ()
    if word.lower == "no" and word.beside(1) == "longer":
        return word, word.sentence[word.i + 1]
    return () if word.lower == "no" else (word,)


def _determiner_at(word: Node) -> Denial:
    return (word,) if word.lower in ("no", "neither") and not _is_idiom(word) and not _is_reply(word) else ()


def _is_reply(word: Node) -> bool:
    """Whether it is the "No" that opens an answer, without its comma: "No sadly the lid is glass"."""
    return word.lower == "no" and not word.i and word.beside(1) in lexicon.AFTER_REPLIES


def _is_idiom(word: Node) -> bool:
    """Whether the word denies nothing here: "no more than", "not long after", "No. 5"."""
    following = word.beside(1)
    if following in (".", ",") and word.lower == "no":
        return True
    opening = " ".join(map(word.beside, range(3)))
    return (following in BOUNDS and word.beside(2) == "than") or opening.startswith(lexicon.NOT_DENYING)


def _subjects(verb: Node) -> list[Node]:
    own = verb.having(SUBJECTS)
    return own if own or verb.dep != "conj" or not verb.head else _subjects(verb.head)


def _up_to(word: Node, predicate: Node) -> Iterator[Node]:
    """The word, and those between it and the predicate; but an earlier item of its list says nothing of it."""
    yield word
    if predicate in word.ancestors():
        while word.head and word.head is not predicate:
            word, skipped = word.head, word.dep == "conj"
            if not skipped:
                yield word


def _is_core(word: Node, predicate: Node) -> bool:
    """In a subject or object, "no" denies the clause. Elsewhere it does not: "cancel at no cost"."""
    first = word.first_conjunct
    own = first.dep in SUBJECTS or (first.dep in OBJECTS and first.head is not None and first.head.i >= predicate.i)
    return own and predicate.is_verb and not word.is_verb


def _noun_denials(noun: Node) -> list[Denial]:
    if noun.lower in ("none", "neither"):
        return [(noun, noun.sentence[noun.i + 1])]
    if own := _determiner_at(noun.first) or next(filter(None, map(_determiner_at, noun.having({"det"}))), ()):
        return [own]
    shares = noun.dep == "conj" and noun.head and coordinator(noun) in ("or", "nor")
    return _noun_denials(noun.first_conjunct) if shares else []


def _denials_before(word: Node) -> list[Denial]:
    first = word.first
    near = word.sentence[max(first.i - 1, 0) : first.i + 1]
    return [denial for one in near if (denial := _denial_at(one))]


def _merged(found: set[Denial]) -> set[Denial]:
    """With "neither" and "nor" as one denial, and each word in one denial only."""
    paired = tuple(denial[0] for denial in found if denial[0].lower == "nor")
    whole = [own for own in found if own[0].lower != "nor" and not any(set(own) < set(other) for other in found)]
    return {denial + paired for denial in whole} or ({paired} if paired else set())
