"""Start from a pretrained encoder, on the Hugging Face hub or in a folder."""

from collections.abc import Sequence
from typing import Any

import torch
from tokenizers import Tokenizer

from factloom.errors import ModelError, needs_extra
from factloom.training.network import Network, Shape

_BLOCK_NAMES = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "narrow_norm": "output.LayerNorm",
}


def load_pretrained(name: str, architectures: Sequence[str] = ("bert",)) -> tuple[Any, Tokenizer]:
    """The encoder as transformers has it, from safetensors alone, and a tokenizer that neither pads nor cuts."""
    with needs_extra("train", "A pretrained encoder"):
        from transformers import AutoConfig, AutoModel, AutoTokenizer  # it takes seconds
        from transformers.utils import logging
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        if (kind := AutoConfig.from_pretrained(name, trust_remote_code=False).model_type) not in architectures:
            raise ModelError(f"{name} is a {kind} model. Name an encoder of the kind {' or '.join(architectures)}.")
        encoder = AutoModel.from_pretrained(
            name, add_pooling_layer=False, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
        )
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False).backend_tokenizer
    except (OSError, ValueError) as error:
        raise ModelError(f"Cannot load the encoder {name}: {error}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return encoder, tokenizer


def from_pretrained(name: str) -> tuple[Network, Tokenizer]:
    """The tagger's network, with a BERT model's weights in its encoder."""
    encoder, tokenizer = load_pretrained(name)
    config, weights = encoder.config, encoder.state_dict()
    network = Network(
        Shape(
            vocabulary=config.vocab_size,
            positions=config.max_position_embeddings,
            width=config.hidden_size,
            head_width=config.hidden_size // config.num_attention_heads,
            heads=[config.num_attention_heads] * config.num_hidden_layers,
            neurons=[config.intermediate_size] * config.num_hidden_layers,
        )
    )
    first_segment = weights["embeddings.token_type_embeddings.weight"][0]
    ours = {
        "pieces.weight": weights["embeddings.word_embeddings.weight"],
        "positions.weight": weights["embeddings.position_embeddings.weight"] + first_segment,
        "traits": network.encoder.traits,
    }
    for kind in ("weight", "bias"):
        ours[f"norm.{kind}"] = weights[f"embeddings.LayerNorm.{kind}"]
        for layer in range(config.num_hidden_layers):
            theirs = f"encoder.layer.{layer}"
            ours[f"blocks.{layer}.project.{kind}"] = torch.cat(
                [weights[f"{theirs}.attention.self.{role}.{kind}"] for role in ("query", "key", "value")]
            )
            for our_name, their_name in _BLOCK_NAMES.items():
                ours[f"blocks.{layer}.{our_name}.{kind}"] = weights[f"{theirs}.{their_name}.{kind}"]
    network.encoder.load_state_dict(ours)
    return network, tokenizer
