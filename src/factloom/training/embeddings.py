"""Train TransE (Bordes et al., 2013) or HolE (Nickel et al., 2016) on triples of phrases, with PyKEEN.

Both papers train with a margin against one corrupted triple. Here a true triple competes with several under a softmax,
which converges in far fewer epochs, and the entities' vectors are not held to length one.
"""

import logging
import math
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace

from factloom.errors import ModelError, needs_extra
from factloom.extractors.relevance.embeddings import METHODS, Embeddings, Method, phrase_key

_NARROWEST, _WIDEST = 48, 512
_NEGATIVES = 16
_BATCH = 256
_LEARNING_RATE = 0.02
_MEASURED = 20_000  # triples, for TransE's margin
_STEPS = 800  # a small graph gets more epochs, up to the most
_MOST_EPOCHS = 60
_STAGES = 6  # PyKEEN collects garbage after each of its epochs, so each of those is several of ours


def train_embeddings(
    triples: Iterable[Sequence[str]], method: Method = "transe", *, epochs: int | None = None, seed: int = 0
) -> Embeddings:
    """Vectors for the phrases of some (subject, relation, object) triples. An object may be empty."""
    if method not in METHODS:
        raise ModelError(f"There is no embedding method {method!r}. Choose from: {', '.join(METHODS)}.")
    given = {(phrase_key(one[0]), phrase_key(one[1]), phrase_key(one[2])): one for one in triples}
    keyed = sorted(given)
    entities = {key: at for at, key in enumerate(sorted({key for head, _, tail in keyed for key in (head, tail)}))}
    relations = {key: at for at, key in enumerate(sorted({link for _, link, _ in keyed}))}
    if len(entities) < 2:
        raise ModelError("There are no facts to learn relevance from. Accept some first.")
    with needs_extra("train", "Training TransE or HolE"):
        import torch
        from pykeen.models import ERModel
        from pykeen.training import SLCWATrainingLoop
        from pykeen.triples import CoreTriplesFactory

    logging.getLogger("pykeen").setLevel(logging.ERROR)
    numbered = torch.tensor([(entities[head], relations[link], entities[tail]) for head, link, tail in keyed])
    epochs = epochs or min(_MOST_EPOCHS, _STEPS // math.ceil(len(keyed) / _BATCH))
    numbered = numbered.repeat(max(1, round(epochs / _STAGES)), 1)
    graph = CoreTriplesFactory(numbered, num_entities=len(entities), num_relations=len(relations))
    # To fit a dense graph, translations need far more room than correlations do.
    width = min(_WIDEST, max(_NARROWEST, 8 * len(keyed) // len(entities))) if method == "transe" else _NARROWEST
    vectors = {"shape": width, "initializer": "normal", "initializer_kwargs": {"std": 0.1}}
    model = ERModel(
        triples_factory=graph,
        interaction=method,
        interaction_kwargs={"p": 1} if method == "transe" else None,
        entity_representations_kwargs=vectors,
        relation_representations_kwargs=vectors,
        loss="crossentropy",
        random_seed=seed,
    )
    loop = SLCWATrainingLoop(
        model=model,
        triples_factory=graph,
        optimizer_kwargs={"lr": _LEARNING_RATE},
        lr_scheduler="cosineannealing",
        lr_scheduler_kwargs={"T_max": _STAGES},
        negative_sampler_kwargs={"num_negs_per_pos": _NEGATIVES},
        automatic_memory_optimization=False,
    )
    with warnings.catch_warnings(action="ignore"):  # about accelerators, which this does not need
        loop.train(
            graph,
            num_epochs=_STAGES,
            batch_size=min(_BATCH, len(keyed)),
            use_tqdm=False,
            pin_memory=False,
            drop_last=False,
        )
    entity_vectors, relation_vectors = (
        table[0](indices=None).detach().numpy().copy()
        for table in (model.entity_representations, model.relation_representations)
    )
    trained = Embeddings(method, tuple(entities), tuple(relations), entity_vectors, relation_vectors)
    if method == "hole":
        return trained
    return replace(trained, margin=-float(trained.scores(list(given.values())[:_MEASURED]).mean()))
