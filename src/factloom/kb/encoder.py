"""Sentence embeddings, from a transformer in ONNX form: the mean of its last layer, at length one."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from factloom.errors import ModelError
from factloom.extractors.sessions import open_session
from factloom.kb.claims import digest

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
_GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_LONGEST = 96  # word pieces
_FOLDER = f"a folder with tokenizer.json and one of {', '.join(_GRAPHS)}"


class Encoder:
    def __init__(self, graph: Path, tokenizer: Path) -> None:
        try:
            self._session = open_session(graph)
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
        except Exception as error:  # neither library has a root exception
            raise ModelError(f"{graph.parent}: the encoder cannot be loaded ({error}). Give {_FOLDER}.") from None
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LONGEST)
        self._inputs = [one.name for one in self._session.get_inputs()]
        with graph.open("rb") as weights:
            weights.seek(max(0, graph.stat().st_size - (1 << 20)))
            self.name = digest(graph.stat().st_size, weights.read().hex())

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One text a call: under dynamic quantisation, texts that shared a call would change each other's vectors."""
        return np.stack([self._encode(text.encode(errors="replace").decode()) for text in texts])

    def _encode(self, text: str) -> NDArray[np.float32]:
        ids = np.array([self._tokenizer.encode(text[: 20 * _LONGEST]).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0].mean(axis=0)
        return np.asarray(vector / (np.linalg.norm(vector) or 1), dtype=np.float32)


@lru_cache(maxsize=2)
def load_encoder(folder: Path | None) -> Encoder:
    """The encoder in a folder, or else the default, which is downloaded once."""
    if folder is None:
        return Encoder(_downloaded(_GRAPHS[0]), _downloaded("tokenizer.json"))
    for graph in _GRAPHS:
        if Path(folder, graph).is_file():
            return Encoder(Path(folder, graph), Path(folder, "tokenizer.json"))
    raise ModelError(f"{folder}: there is no encoder here. Give {_FOLDER}.")


def _downloaded(file: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(DEFAULT_ENCODER, file), str):
        return Path(cached)
    try:
        return Path(str(hf_hub_download(DEFAULT_ENCODER, file)))
    except Exception as error:  # its own errors, its HTTP library's and the system's
        raise ModelError(
            f"{DEFAULT_ENCODER} cannot be downloaded ({type(error).__name__}). "
            f"Check the network, or give --encoder {_FOLDER}."
        ) from error
