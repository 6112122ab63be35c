"""Take the commonest word pieces of a pretrained encoder, so that a model is small enough to ship."""

import json
from collections import Counter
from collections.abc import Sequence

from tokenizers import Tokenizer
from torch import nn

from factloom.extractors.srl.inputs import Tree
from factloom.training.network import Encoder
from factloom.training.pretrained import from_pretrained

MASK = "[MASK]"
_FREQUENT = 6


def trimmed(name: str, trees: Sequence[Tree], size: int) -> tuple[Encoder, Tokenizer]:
    """The encoder with `size` pieces: single signs, those common in the sentences, then those common in English."""
    network, tokenizer = from_pretrained(name)
    counts = Counter(
        piece for tree in trees for piece in tokenizer.encode(" ".join(tree.words), add_special_tokens=False).tokens
    )
    stored = json.loads(tokenizer.to_str())
    numbers: dict[str, int] = stored["model"]["vocab"]
    special = {own["content"] for own in stored["added_tokens"]}

    def rank(piece: str) -> tuple[bool, int]:  # BERT numbers its pieces from the commonest down
        needed = piece in special or len(piece.removeprefix("##")) == 1 or counts[piece] >= _FREQUENT
        return not needed, numbers[piece]

    usable = [piece for piece in numbers if counts[piece] or (piece.isascii() and not piece.startswith("[unused"))]
    kept = sorted(usable, key=rank)[:size]
    stored["model"]["vocab"] = {piece: number for number, piece in enumerate(kept)}
    stored |= {"added_tokens": [], "post_processor": None}
    encoder = network.encoder
    encoder.pieces.weight = nn.Parameter(encoder.pieces.weight[[numbers[piece] for piece in kept]], False)
    return encoder, Tokenizer.from_str(json.dumps(stored))


def symbols(trees: Sequence[Tree]) -> list[str]:
    """The tags and dependency labels that the sentences hold."""
    return sorted({symbol for tree in trees for symbol in (*tree.tags, *tree.dependencies)})
