"""Training instances from unlabelled pairs, as in the paper's section 4.1.

The tuples that a sentence extractor finds neither seldom nor very often are seeds, and each is taught on every pair
that holds its content words. The paper's extractor is StanfordIE, which needs Java; ours are ClausIE and MinIE, which
read only the answer. Three further departures: the topic is one subject whatever its name; a seed with a single content
word is taught only where it was found; and an instance leaves out the words of grammar that its pair lacks.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from factloom.extractors.neuron.grammar import HAS, IS, IT, VIRTUAL, YOU, Triple, Words
from factloom.extractors.neuron.polarity import polarity
from factloom.extractors.neuron.views import views_of
from factloom.extractors.tagger.reading import Reading
from factloom.records import Fact, Passage
from factloom.text.content import content_key
from factloom.text.lemmas import VERBS
from factloom.text.words import lower_words
from factloom.training.neuron.instances import TaughtPair, as_triple

LEAST, MOST = 5, 100  # the paper's
ENOUGH_SEEDS = 5_000  # from some hundreds, a network learns the seeds and not how to extract
_FOR_THE_TOPIC = frozenset({"it", "this", "these", "they", "we", "mine"})
_DO = frozenset({"do", "does", "did", "wo"})  # the last is what remains of "won't"
# They stand in so many answers that they identify no fact: "it works fine", "you need one", "hope this helps".
_VAGUE = frozenset(
    """all any anything better both everything fine good great hope like more much nice now ok okay one ones perfect
    perfectly really should so some something sure too very well""".split()  # noqa: SIM905
)
_IN_FULL = {"s": "is", "re": "are", "ve": "have", "ll": "will"}
_STAND_INS = {"be": IS, "have": HAS}


@dataclass(frozen=True)
class Bootstrapped:
    pairs: list[TaughtPair]
    found: list[dict[Triple, bool]]  # for each of them, what the sentence extractor itself gave
    seeds: int

    @property
    def instances(self) -> int:
        return sum(len(pair.tuples) for pair in self.pairs)


def bootstrap(
    extracted: Iterable[tuple[Passage, Sequence[Fact]]], least: int = LEAST, most: int = MOST, *, retrieve: bool = True
) -> Bootstrapped:
    """From passages with a sentence extractor's facts. A pair that is repeated word for word counts once.

    Without `retrieve`, a seed is taught only on the pairs where it was found.
    """
    distinct = {(passage.question, passage.text): (passage, facts) for passage, facts in extracted}
    passages = [passage for passage, _ in distinct.values()]
    found = [{seed: fact.negated for fact in facts if (seed := as_seed(fact))} for _, facts in distinct.values()]
    origins = defaultdict(list)
    for number, own in enumerate(found):
        for seed in own:
            origins[seed].append(number)
    seeds = [seed for seed, numbers in origins.items() if least <= len(numbers) <= most]
    index = _inverted_index(passages, {word for seed in seeds if retrieve for word in _content(seed)})
    retrieved = defaultdict(list)
    for seed in seeds:
        postings = sorted((index[word] for word in _content(seed)), key=len)
        for number in set.intersection(*postings) if retrieve and len(_telling(seed.words)) > 1 else origins[seed]:
            retrieved[number].append(seed)
    pairs, given = [], []
    for number in sorted(retrieved):
        if (pair := _taught(Reading.of(passages[number]), retrieved[number], found[number])).tuples:
            pairs.append(pair)
            given.append(_taught(pair.reading, list(found[number]), found[number]).tuples)
    return Bootstrapped(pairs, given, len(seeds))


def as_seed(fact: Fact) -> Triple | None:
    """The fact in the decoder's words. None where no verb states it, or an argument says nothing: "I bought it"."""
    if not fact.relation.spans:
        return None
    subject, relation, object_ = (tuple(lower_words(part.text)) for part in (fact.subject, fact.relation, fact.object))
    if relation[:1] in (("'",), ("’",)) and len(relation) > 1:
        relation = (_IN_FULL.get(relation[1], relation[1]), *relation[2:])
    if len(relation) > 1 and relation[0] in _DO:
        relation = relation[1:]
    if subject == ("there",) and relation and VERBS.get(relation[0]) == "be":
        subject, relation = (IT,), (HAS, *relation[1:])
    elif subject == ("you",):
        subject = (YOU,)
    elif _names_topic(subject, fact.passage.topic):
        subject = (IT,)
    seed = as_triple(subject, relation, object_)
    return seed if seed and _telling(seed.object) and (subject[0] in VIRTUAL or _telling(subject)) else None


def _names_topic(subject: Words, topic: str | None) -> bool:
    if " ".join(subject) in _FOR_THE_TOPIC or (len(subject) == 2 and subject[0] in ("this", "these")):
        return True
    name = [word for word in lower_words(topic or "") if content_key(word)]
    own = [word for word in subject if content_key(word)]
    return bool(own) and own == name[: len(own)] and (len(own) > 1 or own == name)


def _telling(words: Iterable[str]) -> set[str]:
    return {word for word in words if content_key(word) and word not in _VAGUE}


def _content(seed: Triple) -> set[str]:
    return set(filter(content_key, seed.words))


def _inverted_index(passages: Sequence[Passage], wanted: Set[str]) -> dict[str, set[int]]:
    index = defaultdict(set)
    for number, passage in enumerate(passages):
        for word in wanted & {word for text in passage.fields.values() for word in lower_words(text)}:
            index[word].add(number)
    return index


def _taught(reading: Reading, seeds: Sequence[Triple], found: dict[Triple, bool]) -> TaughtPair:
    """A seed's polarity is the extractor's where that found it in this pair, and else is read by rule."""
    tuples: dict[Triple, bool] = {}
    views = views_of(reading)
    for seed in seeds:
        view = next((view for view in views if _content(seed) <= view.places.keys()), None)
        if view and (triple := _in_words_of(view.places.keys(), seed)):
            if seed in found:
                tuples[triple] = found[seed]
            elif triple not in tuples:
                tuples[triple] = polarity(reading, view.place(triple)).negated
    return TaughtPair(reading, tuples)


def _in_words_of(words: Set[str], seed: Triple) -> Triple | None:
    subject, relation, object_ = (tuple(word for word in part if word in words or word in VIRTUAL) for part in seed)
    if seed.relation[0] not in words and (stand_in := _STAND_INS.get(VERBS.get(seed.relation[0], ""))):
        relation = (stand_in, *relation)
    return as_triple(subject, relation, object_)
