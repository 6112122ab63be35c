"""OLLIE's bootstrapping: ReVerb's confident tuples, the sentences that hold their words, and the paths between them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from factloom.errors import InputError
from factloom.evaluation.carb import CaRB
from factloom.extractors import reverb
from factloom.extractors.logistic import confidence
from factloom.extractors.ollie import BODIES, OTHER, ROLE, Patterns, step, word_class
from factloom.extractors.syntax.folder import Card, Table
from factloom.extractors.syntax.lexicon import NOMINALS
from factloom.extractors.syntax.tree import Node, top
from factloom.training.classic.confidence import fit_confidence
from factloom.training.classic.corpus import Sentences

_SEED_CONFIDENCE = 0.6
_LONGEST_PATH = 5  # steps
# A relation is written in the sentence's words, so the first argument must be what it is said of.
_FIRST_STEPS = frozenset({"<nsubj", "<nsubjpass", ">relcl", ">acl", ">appos"})
_LAST_STEPS = frozenset({">dobj", ">dative", ">attr", ">acomp", ">oprd", ">pobj", ">npadvmod"})
_ROLE_STEPS = frozenset({">compound", ">nmod", ">appos", "<appos"})
_SHARING_STEPS = frozenset({">conj", ">advcl"})  # to a verb with the same subject

Relation = tuple[str, ...]  # lemmas
Seeds = dict[str, dict[str, set[Relation]]]  # by the head of each argument


def train_ollie(corpus: Sentences, seed_model: Card, labels: CaRB | None, least_count: int) -> Card:
    """The corpus is read twice. With no labels the shipped confidence stays."""
    seeds, offices = _seeds(corpus, seed_model)
    roles: Table = {noun: count for noun, count in offices.items() if count >= least_count}
    counts: Counter[str] = Counter()
    for sentence in corpus:
        counts.update({*_seed_patterns(sentence, seeds), *_role_patterns(sentence, roles)} - {""})
    patterns: Table = {pattern: count for pattern, count in counts.items() if count >= least_count}
    if not patterns:
        raise InputError(f"No pattern occurs {least_count} times in the text. Name more text, or lower --min-count.")
    weights = (
        fit_confidence(Patterns(patterns, roles), labels) if labels else Card.read("ollie", None).table("confidence")
    )
    return Card("ollie", {"patterns": patterns, "roles": roles, "confidence": weights})


def _seeds(corpus: Sentences, model: Card) -> tuple[Seeds, Counter[str]]:
    """The confident tuples about something named, and the nouns in those that say "Ann is the founder of"."""
    extract, weights = reverb.method(model.table("relations")), model.table("confidence")
    seeds: Seeds = defaultdict(lambda: defaultdict(set))
    offices: Counter[str] = Counter()
    for sentence in corpus:
        for found in extract(sentence):
            first, second = top(found.subject), top(found.object)
            if first.pos == "PROPN" and confidence(weights, found.signals) >= _SEED_CONFIDENCE:
                seeds[first.lower][second.lower].add(tuple(reverb.normal_form(found.relation).split()))
            if found.predicate.lemma in ("be", "become") and (first.entity == "PERSON" or first.lower in ("he", "she")):
                for noun, of in pairwise((*found.relation, *found.object)):
                    if noun.dep == "attr" and of.lower == "of" and found.object[-1].entity in BODIES:
                        offices[noun.lemma] += noun.tag in ("NN", "NNP")
    return seeds, offices


def _role_patterns(sentence: list[Node], roles: Table) -> Iterator[str]:
    """A corpus of ordinary size seldom restates such a seed, so any person and any body may stand in for its own."""
    for person in sentence:
        if person.entity != "PERSON" or person.dep == "compound":
            continue
        for role in filter(None, [person.head, *person.children]):
            if role.lemma in roles and (first_step := step(person, role)) in _ROLE_STEPS:
                for body in role.subtree():
                    if body.entity in BODIES and body.head is role and body.i < role.i:
                        yield f"{first_step} {ROLE} {step(role, body)}"
                    elif body.entity in BODIES and body.dep == "pobj":
                        yield _pattern(_path(person, body), ("be", role.lemma, "of"))


def _seed_patterns(sentence: list[Node], seeds: Seeds) -> Iterator[str]:
    """The pattern of each seed whose words the sentence holds; empty where they are not linked as a pattern's are."""
    for first in sentence:
        if first.pos == "PROPN" and first.dep != "compound" and (known := seeds.get(first.lower)):
            for second in sentence:
                if second is not first and (second.pos in NOMINALS or second.pos == "ADJ"):
                    for relation in known.get(second.lower, ()):
                        yield _pattern(_path(first, second), relation)


def _path(first: Node, second: Node) -> list[Node]:
    up, down = [first, *first.ancestors()], [second, *second.ancestors()]
    meeting = next((word for word in up if word in down), None)
    return [*up[: up.index(meeting) + 1], *reversed(down[: down.index(meeting)])] if meeting else []


def _pattern(path: list[Node], relation: Relation) -> str:
    inner, steps = path[1:-1], [step(*pair) for pair in pairwise(path)]
    if not inner or len(steps) > _LONGEST_PATH:
        return ""
    reached = {word.lemma for own in inner for word in (own, *own.children)}
    own = [word for word in inner if word.lemma in relation]
    if steps[0] not in _FIRST_STEPS or steps[-1] not in _LAST_STEPS or "<" in "".join(steps[1:]):
        return ""
    if inner[-1] not in own or all(word_class(word) == "prep" for word in own) or set(relation) - reached - {"be"}:
        return ""
    if any(word in own and onward == ">conj" for word, onward in zip(inner, steps[1:], strict=True)):
        return ""
    labels = [
        word_class(word) if word in own else OTHER if word.is_verb and onward in _SHARING_STEPS else f"={word.lemma}"
        for word, onward in zip(inner, steps[1:], strict=True)
    ]
    return " ".join([steps[0], *(item for pair in zip(labels, steps[1:], strict=True) for item in pair)])
