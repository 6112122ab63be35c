"""Run the exported network under onnxruntime."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from factloom.extractors.sessions import Floats, Integers, open_session
from factloom.extractors.tagger.inputs import Inputs

STYLE = "style"  # a further input of a network that has several


class Outputs(NamedTuple):
    """Probabilities for each word that may be an anchor, the likeliest first."""

    anchors: Integers  # [anchor, (word, kind)]
    chances: Floats  # [anchor]
    tags: Floats  # [anchor, word, tag]
    breaks: Floats  # [anchor, word]: the word's tag differs from that of the word before
    flags: Floats  # [anchor, (negated, hedged)]


class Runtime:
    """One window a call, on one core.

    Activations are quantised with one scale per tensor, so windows that shared a call would change each other's
    facts. Alone, a window also needs no padding and no mask.
    """

    def __init__(self, graph: Path) -> None:
        self._session = open_session(graph)
        self._styled = any(given.name == STYLE for given in self._session.get_inputs())

    def run(self, inputs: Inputs, style: int = 0) -> Outputs:
        feed = inputs._asdict() | ({STYLE: np.array([style], np.int64)} if self._styled else {})
        return Outputs(*self._session.run(None, feed))
