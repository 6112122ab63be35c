"""A bidirectional LSTM for padded batches, and its twin for ONNX. A tagger with a CRF can stand on it too."""

from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.onnx.ops import symbolic

_ONNX_GATES = [0, 3, 1, 2]  # torch has input, forget, cell, output; ONNX has input, output, forget, cell


class BiLstm(nn.Module):
    """From [row, word, width] to [row, word, 2 * hidden]. Padding, on the right, changes no real word's state."""

    def __init__(self, width: int, hidden: int, layers: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.hidden, self.dropout = hidden, dropout
        # Each direction is its own LSTM, because packed sequences are several times slower on a CPU.
        self.directions = nn.ModuleList(
            nn.LSTM(2 * hidden if layer else width, hidden, batch_first=True)
            for layer in range(layers)
            for _ in range(2)
        )

    def forward(self, states: Tensor, mask: Tensor | None = None) -> Tensor:
        rows, length, _ = states.shape
        places = torch.arange(length, device=states.device).expand(rows, length)
        mirrored = places.flip(1) if mask is None else torch.where(mask, mask.sum(1, True) - 1 - places, places)
        order = (mirrored + length * torch.arange(rows, device=states.device)[:, None]).flatten()

        def mirror(own: Tensor) -> Tensor:
            return own.flatten(0, 1).index_select(0, order).unflatten(0, (rows, length))  # type: ignore[no-any-return]

        for forwards, backwards in zip(self.directions[::2], self.directions[1::2], strict=True):
            states = torch.cat([forwards(states)[0], mirror(backwards(mirror(states))[0])], -1)
            if self.training:  # one mask for all of a row's words (Gal and Ghahramani, 2016)
                states = states * functional.dropout(torch.ones_like(states[:, :1]), self.dropout)
        return states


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
