"""NeurON (Bhutani, Suhara, Tan, Halevy and Jagadish, 2019): two encoders and a constrained decoder write a tuple.

One BiLSTM reads the question and another the answer. An LSTM that attends to both writes the tuple word by word, held
to the pair's words and to a tuple's grammar, and a knowledge embedding reranks the beam. Each module says where it
departs from the paper. No weights ship.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from factloom.errors import ModelError, needs_extra

if TYPE_CHECKING:
    from factloom.extractors.neuron.engine import NeuronEngine


def load(model: Path | None) -> "NeuronEngine":
    if model is None:
        raise ModelError(
            "The engine neuron ships no weights. Train it on your pairs, labelled or not, with "
            "`factloom train neuron FILE... -o DIR`, then add --model DIR."
        )
    with needs_extra("train", "The engine neuron"):
        from factloom.extractors.neuron.engine import NeuronEngine
    return NeuronEngine(model)
