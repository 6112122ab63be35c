"""The twin of `BiLstm` for ONNX."""

from typing import cast

import torch
from torch import Tensor, nn
from torch.onnx.ops import symbolic

from factloom.extractors.bilstm import BiLstm

_ONNX_GATES = [0, 3, 1, 2]  # torch has input, forget, cell, output; ONNX has input, output, forget, cell


class OnnxBiLstm(nn.Module):
    """Takes a trained `BiLstm`'s place in a network that is exported. It reads rows without padding."""

    def __init__(self, trained: BiLstm) -> None:
        super().__init__()
        self.hidden = trained.hidden
        self.inward, self.recurrent, self.biases = nn.ParameterList(), nn.ParameterList(), nn.ParameterList()
        for pair in zip(trained.directions[::2], trained.directions[1::2], strict=True):
            inward, recurrent, *biases = (
                torch.stack([cast(Tensor, getattr(own, name)).detach().unflatten(0, (4, -1)) for own in pair])[
                    :, _ONNX_GATES
                ].flatten(1, 2)
                for name in ("weight_ih_l0", "weight_hh_l0", "bias_ih_l0", "bias_hh_l0")
            )
            self.inward.append(inward)
            self.recurrent.append(recurrent)
            self.biases.append(torch.cat(biases, 1))

    def forward(self, states: Tensor, _mask: None = None) -> Tensor:
        states = states.transpose(0, 1)
        for weights in zip(self.inward, self.recurrent, self.biases, strict=True):
            both = symbolic(
                "LSTM",
                (states, *weights),
                {"direction": "bidirectional", "hidden_size": self.hidden},
                dtype=states.dtype,
                shape=(states.shape[0], 2, states.shape[1], self.hidden),
            )
            states = both.transpose(1, 2).flatten(2)
        return states.transpose(0, 1)
