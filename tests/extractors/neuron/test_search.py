"""The networks and their search, with random weights."""

import math
import random
from itertools import product

import pytest
import torch

from factloom import Passage
from factloom.errors import InputError
from factloom.extractors.neuron.grammar import END, HAS, IS, IT, SYMBOLS, TAGS, UNWRITTEN, YOU, Triple, parse
from factloom.extractors.neuron.inputs import Batch, Vocabulary
from factloom.extractors.neuron.model import Model
from factloom.extractors.neuron.network import Shape
from factloom.extractors.neuron.search import Search
from factloom.extractors.neuron.views import views_of
from factloom.extractors.tagger.reading import Reading
from factloom.text.words import lower_words

WORDS = ["pool", "open", "is", "gym", "free", "wifi"]
VOCABULARY = Vocabulary([*SYMBOLS, *WORDS], len(SYMBOLS) + 4)
FREE = {"vocabulary_mask": False, "tag_mask": False}


def random_model(seed, spread=1.0, method="neuron"):
    torch.manual_seed(seed)
    model = Model.untrained(method, VOCABULARY, Shape(6, 8, 1 + seed % 2, 0.3, additive=seed % 3 == 0), Search())
    for weights in model.network.parameters():
        torch.nn.init.normal_(weights, std=spread)
    return model


def random_pair(chance):
    words = [*WORDS, "C800", "<arg1>", "[it]", "?", "not", "🙂"]
    question, answer = (" ".join(chance.choices(words, k=chance.randint(0, 9))) for _ in range(2))
    return Passage(f"{answer} ok", question=question)


def spelt_out(model, passage):
    """Each step's logits for a sequence, with no beam and no batch."""
    (view,) = views_of(Reading.of(passage))
    source, network = model.source(view), model.network
    memory = network.encode(Batch.of([source]))

    def logits(tokens):
        state, steps = network.start(memory), []
        for token in source.tokens(["<S>", *tokens[:-1]]):
            output, state = network.step(memory, state, network.feed(memory, torch.tensor([[token]])))
            steps.append(network.logits(memory, output)[0, 0])
        return steps

    return source, logits


@torch.no_grad()
def exhaustive(model, passage, sequences, choices):
    """Every sequence's log probability, where `choices` gives the tokens that may follow a beginning."""
    source, logits = spelt_out(model, passage)
    return {
        tokens: sum(
            float(step[source.tokens([tokens[at]])] - step[source.tokens(choices(tokens[:at]))].logsumexp(0))
            for at, step in enumerate(logits(tokens))
        )
        for tokens in sequences
    }


def assert_same(beam, scores):
    assert {one.tokens: one.log_p for one in beam} == pytest.approx(scores, abs=1e-3)
    assert [one.log_p for one in beam] == sorted((one.log_p for one in beam), reverse=True)


@pytest.mark.parametrize("seed", range(24))
def test_under_hard_constraints_every_hypothesis_is_a_tuple_of_the_pairs_words(seed):
    chance = random.Random(seed)
    model = random_model(seed, [0.01, 1, 30, 1000][seed % 4], chance.choice(["neuron", "neuralopenie"]))
    pairs = [random_pair(chance) for _ in range(5)]
    search = Search(beam=chance.choice([1, 3, 20]), longest=chance.choice([10, 13, 32]))
    for pair, beam in zip(pairs, model.top(pairs, search), strict=True):
        assert beam
        for one in beam:
            assert one.tokens == one.triple.tokens and all(one.triple)
            assert set(one.triple.words) <= {*lower_words(pair.question), *lower_words(pair.text)} - {"not"}
            assert -math.inf < one.log_p <= 0


@pytest.mark.parametrize("seed", range(3))
def test_a_wide_beam_equals_exhaustive_search(seed):
    model, pair, words = random_model(seed), Passage("C800", question="pool"), ["pool", "c800"]
    phrases = [own for size in (1, 2) for own in product(words, repeat=size)]
    relations = [*phrases, *((first, *rest) for first in (IS, HAS) for rest in [(), *phrases])]
    every = (Triple(*parts).tokens for parts in product([*phrases, (IT,), (YOU,)], relations, phrases))
    sequences = [tokens for tokens in every if len(tokens) <= 11]

    def choices(beginning):
        return list({tokens[len(beginning)] for tokens in sequences if tokens[: len(beginning)] == beginning})

    scores = exhaustive(model, pair, sequences, choices)
    assert sum(map(math.exp, scores.values())) == pytest.approx(1, abs=1e-3)
    assert_same(model.top([pair], Search(beam=500, longest=11))[0], scores)


def test_a_wide_beam_equals_exhaustive_search_with_no_tag_mask():
    model, pair = random_model(4), Passage("C800", question="pool")
    tokens = [*SYMBOLS[len(UNWRITTEN) :], "pool", "c800"]
    sequences = [(END,), *((first, END) for first in tokens if first != END)]
    beam = model.top([pair], Search(beam=500, longest=2, tag_mask=False))[0]
    assert_same(beam, exhaustive(model, pair, sequences, lambda _: tokens))


def test_each_mask_can_be_switched_off_alone():
    model, pair = random_model(1, 0.1), Passage("C800", question="pool")
    any_words = model.top([pair], Search(beam=200, vocabulary_mask=False))[0]
    assert all(one.triple for one in any_words)
    assert any("gym" in one.tokens for one in any_words)
    any_order = model.top([pair], Search(beam=200, tag_mask=False))[0]
    assert not all(one.triple for one in any_order)
    assert not any("gym" in one.tokens for one in any_order)


@pytest.mark.parametrize("masks", [{}, FREE])
def test_a_batch_gives_what_its_pairs_give_alone(masks):
    chance, model, search = random.Random(0), random_model(3, 0.7), Search(beam=5, longest=14, **masks)
    pairs = [random_pair(chance) for _ in range(8)]
    for pair, beam in zip(pairs, model.top(pairs, search), strict=True):
        assert_same(beam, {one.tokens: one.log_p for one in model.top([pair], search)[0]})


def test_training_maximises_the_probability_that_the_plain_search_gives():
    model, pair = random_model(2, 0.5), Passage("It is C800 or wifi C800", question="pool free")
    tokens = Triple(("pool",), (IS,), ("c800", "wifi")).tokens
    source, logits = spelt_out(model, pair)
    targets = source.tokens(tokens)
    expected = -sum(step.log_softmax(0)[target] for step, target in zip(logits(tokens), targets, strict=True))
    torch.nn.init.zeros_(model.network.denial.weight), torch.nn.init.zeros_(model.network.denial.bias)
    loss = model.network.loss(model.network.encode(Batch.of([source])), torch.tensor([[*targets, 0]]), torch.ones(1))
    assert loss.item() == pytest.approx(expected.item() + math.log(2), abs=1e-3)


def test_the_crf_sums_to_one_and_finds_its_best_tagging():
    crf = random_model(0, method="bilstm-crf").network
    tags = torch.tensor([[*own, 0] for own in product(range(7), repeat=3)])
    emissions, real = torch.randn(1, 4, 7), torch.tensor([[True, True, True, False]])
    scores = crf.log_p(emissions.expand(len(tags), -1, -1), real.expand(len(tags), -1), tags)
    assert scores.exp().sum().item() == pytest.approx(1, abs=1e-4)
    assert crf.viterbi(emissions, real)[0, :3].tolist() == tags[scores.argmax(), :3].tolist()


def test_the_grammar_refuses_any_sequence_with_a_tag_missing_or_a_part_empty():
    tokens = Triple(("pool",), ("is",), ("open",)).tokens
    assert tokens == (TAGS[0], "pool", *TAGS[1:3], "is", *TAGS[3:5], "open", TAGS[5], END)
    assert not any(parse(tokens[:at] + tokens[at + 1 :]) for at in range(len(tokens)))
    assert not parse(Triple((IT, "pool"), ("is",), ("open",)).tokens)


@pytest.mark.parametrize("beam", [0, 501])
def test_the_beam_has_limits(beam):
    with pytest.raises(InputError, match="from 1 to 500"):
        Search(beam=beam)
