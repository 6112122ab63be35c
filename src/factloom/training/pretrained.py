"""Start a network from a pretrained BERT encoder, on the Hugging Face hub or in a folder."""

import torch
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoTokenizer, BertModel
from transformers.utils import logging

from factloom.errors import ModelError
from factloom.training.network import Network, Shape

_BLOCK_NAMES = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "narrow_norm": "output.LayerNorm",
}


def from_pretrained(name: str) -> tuple[Network, Tokenizer]:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
        if config.model_type != "bert":
            raise ModelError(f"{name} is a {config.model_type} model. Name an encoder of the BERT architecture.")
        weights = BertModel.from_pretrained(name, add_pooling_layer=False, use_safetensors=True).state_dict()
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False).backend_tokenizer
    except (OSError, ValueError) as error:
        raise ModelError(f"Cannot load the encoder {name}: {error}") from error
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
