"""A bidirectional LSTM for padded batches. It needs torch."""

import torch
from torch import Tensor, nn
from torch.nn import functional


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
