"""From taught pairs to a model's folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from factloom.errors import InputError
from factloom.extractors.folders import claim_folder
from factloom.extractors.neuron.model import ENGINE, Method, Model
from factloom.extractors.neuron.network import EncoderDecoder
from factloom.extractors.neuron.search import Search
from factloom.extractors.relevance import embeddings
from factloom.training.embeddings import train_embeddings
from factloom.training.neuron.fitting import examples, fit
from factloom.training.neuron.instances import TaughtPair
from factloom.training.neuron.presets import PRESETS, Preset
from factloom.training.neuron.vectors import count_vocabulary, first_vectors
from factloom.training.steps import OnStep

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_FEWEST_STEPS = 200


@dataclass(frozen=True, kw_only=True)
class Recipe:
    method: Method = "neuron"
    preset: Preset = PRESETS["small"]
    steps: int | None = None  # None is the preset's
    vectors: Path | str | None = ENCODER  # a file in GloVe's format, an encoder's name, or None for random ones
    relevance: embeddings.Method | None = "transe"
    beam: int = Search.beam
    seed: int = 0
    threads: int | None = None  # None leaves torch's choice


def train(
    pairs: Sequence[TaughtPair],
    held_out: Sequence[TaughtPair],
    folder: Path,
    recipe: Recipe,
    on_step: OnStep = lambda *_: None,
) -> Model:
    """The folder holds the best model so far from the first check on, so a run that is stopped leaves one."""
    if not pairs:
        raise InputError("There is nothing to learn from. Name pairs whose facts have a subject, relation and object.")
    claim_folder(folder, ENGINE)
    if recipe.threads:
        torch.set_num_threads(recipe.threads)
    preset, search = recipe.preset, Search(beam=recipe.beam)
    vocabulary = count_vocabulary(pairs, preset.read, preset.written)
    torch.manual_seed(recipe.seed)
    vectors = first_vectors(vocabulary.words, preset.shape.width, recipe.vectors)
    relevance = None if recipe.method == "bilstm-crf" else recipe.relevance  # a tagging has no rivals to rerank
    ranker = train_ranker(pairs, relevance, recipe.seed) if relevance else None
    torch.manual_seed(recipe.seed)
    model = Model.untrained(recipe.method, vocabulary, preset.shape, search, ranker)
    for table in model.network.embeddings:
        table.load_state_dict({"weight": vectors})
    if isinstance(model.network, EncoderDecoder):
        model.network.token_embedding.load_state_dict({"weight": vectors[: vocabulary.written]})
    if not (taught := examples(model, pairs)):
        raise InputError("No fact's words stand near enough to each other to learn from. Name shorter pairs.")
    steps = recipe.steps or _steps(preset, len(taught))
    fit(model, taught, examples(model, held_out), preset, steps, on_step, lambda: model.save(folder))
    return model


def train_ranker(pairs: Sequence[TaughtPair], method: embeddings.Method, seed: int = 0) -> embeddings.Embeddings:
    """The soft constraint's knowledge embedding, from the training tuples as in the paper's section 4.4."""
    triples = dict.fromkeys(triple for pair in pairs for triple in pair.tuples)
    return train_embeddings((triple.candidate for triple in triples), method, seed=seed)


def _steps(preset: Preset, instances: int) -> int:
    if preset.most_epochs is None:
        return preset.steps
    return min(preset.steps, max(_FEWEST_STEPS, preset.most_epochs * instances // preset.batch))
