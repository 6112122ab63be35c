"""Signals from models that have read more than any corpus at hand: a tuple's embeddings, and how likely it sounds."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from factloom.batching import batched
from factloom.errors import ModelError, needs_extra
from factloom.mining.commonsense.corroboration import Signals
from factloom.mining.commonsense.normalising import Normal
from factloom.readers.files import PathName
from factloom.text.lemmas import third_person

DEFAULT_LANGUAGE_MODEL = "distilbert/distilgpt2"
_BATCH, _CHUNK = 64, 2048
_LONGEST = 200  # characters
# Each brings its signals to about the size of the others, which the classifier's penalty treats alike.
_SURPRISE, _COSINE, _WHOLE = 0.4, 3, 2

Floats = NDArray[np.float32]


class LanguageModel:
    """A causal language model, loaded from safetensors alone."""

    def __init__(self, folder: PathName | None) -> None:
        with needs_extra("train", "Judging tuples by a language model"):
            import torch  # noqa: F401
            from transformers import AutoModelForCausalLM, AutoTokenizer
            from transformers.utils.logging import disable_progress_bar
        if folder is not None and not Path(folder).is_dir():
            raise ModelError(
                f"{folder}: there is no such folder. Give that of a model such as {DEFAULT_LANGUAGE_MODEL}."
            )
        name = DEFAULT_LANGUAGE_MODEL if folder is None else str(folder)
        disable_progress_bar()
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            self._model = AutoModelForCausalLM.from_pretrained(name, use_safetensors=True, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise ModelError(
                f"{name} cannot be loaded ({type(error).__name__}). Check the network, or give --language-model a copy."
            ) from error

    def __call__(self, sentences: Sequence[tuple[str, str]]) -> list[tuple[Floats, int]]:
        """For each subject and the rest of its sentence: every piece's log probability, and the subject's pieces."""
        import torch

        starts = [self._tokenizer(f". {subject.capitalize()}").input_ids for subject, _ in sentences]
        ids = [
            start + self._tokenizer(f" {rest}.").input_ids for start, (_, rest) in zip(starts, sentences, strict=True)
        ]
        by_length, found = defaultdict(list), dict[int, Floats]()
        for at, own in enumerate(ids):
            by_length[len(own)].append(at)
        for batch in (batch for own in by_length.values() for batch in batched(own, _BATCH)):
            pieces = torch.tensor([ids[at] for at in batch])
            with torch.inference_mode():
                chances = self._model(pieces[:, :-1]).logits.log_softmax(-1).gather(2, pieces[:, 1:, None])
            found.update(zip(batch, chances[..., 0].float().numpy(), strict=True))
        return [(found[at], len(start) - 1) for at, start in enumerate(starts)]


@dataclass(frozen=True)
class Readers:
    encode: Callable[[Sequence[str]], Floats]
    likelihoods: Callable[[Sequence[tuple[str, str]]], list[tuple[Floats, int]]]

    @classmethod
    def load(cls, encoder: PathName | None, language_model: PathName | None) -> Self:
        from factloom.kb.encoder import load_encoder

        return cls(
            load_encoder(None if encoder is None else Path(encoder).absolute()).encode, LanguageModel(language_model)
        )

    def signals(self, tuples: Sequence[Normal]) -> Iterator[Signals]:
        for chunk in batched(tuples, _CHUNK):
            sentences = [(one.subject[:_LONGEST], _predication(one)[:_LONGEST]) for one in chunk]
            texts = [
                (" ".join(said), one.subject, one.object, f"{one.said} {one.object}")
                for one, said in zip(chunk, sentences, strict=True)
            ]
            distinct = list(dict.fromkeys(text for own in texts for text in own))
            vectors = dict(zip(distinct, self.encode(distinct), strict=True))
            for own, likelihood in zip(texts, self.likelihoods(sentences), strict=True):
                yield _embedded([vectors[text] for text in own]) | _sounded(*likelihood)


def _predication(one: Normal) -> str:
    verb, *rest = one.said.split() or ["be"]
    return " ".join([verb if verb == "can" else third_person(verb), *["not"] * one.negated, *rest, one.object]).strip()


def _embedded(vectors: list[Floats]) -> Signals:
    found = {
        f"cosine {one}{other}": _COSINE * float(vectors[one] @ vectors[other])
        for one in range(4)
        for other in range(one)
    }
    values = np.concatenate([_WHOLE * vectors[0], *vectors[1:]]).tolist()
    return found | {f"e{at}": value for at, value in enumerate(values)}


def _sounded(chances: Floats, subject: int) -> Signals:
    rest = chances[subject:]
    named = {"all": chances.mean(), "end": chances[-1], "last word": chances[-2], "verb": rest[0]}
    named |= {"predication": rest.mean(), "worst piece": rest.min()}
    return {f"likelihood of {name}": _SURPRISE * (float(value) + 6) for name, value in named.items()}
