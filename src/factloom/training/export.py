"""Write a network as an int8 ONNX graph, and read one back to train it further."""

import copy
import logging
import shutil
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

import onnx
import torch
from onnx import external_data_helper, numpy_helper
from onnxscript import optimizer
from torch import Tensor, nn
from torch.onnx.ops import symbolic

from factloom.extractors.tagger.inputs import Inputs
from factloom.extractors.tagger.runtime import STYLE, Outputs
from factloom.extractors.tagger.tuples import ANCHOR_KINDS
from factloom.training.network import Attention, Encoder, Network

Module = TypeVar("Module", bound=nn.Module)

_LEAST_CHANCE = 0.2  # anchors below this are not tagged
_MOST_ANCHORS = 24
# Weights take 7 bits: with 8, the sums overflow on processors that lack VNNI instructions.
_WEIGHT_LEVELS, _EMBEDDING_LEVELS = 63, 127
_FLOAT_OUTPUTS = 8  # layers this narrow give the probabilities, and stay in floating point
_SMALL_CONSTANT = 16  # in numbers; smaller than any weight matrix
_FILE_BYTES = 20_000_000


def _quantise(rows: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    scale = rows.detach().abs().amax(1).clamp_min(1e-8) / levels
    return (rows.detach() / scale[:, None]).round().to(torch.int8), scale


class _Int8Linear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        levels, scale = _quantise(layer.weight, _WEIGHT_LEVELS)
        self.columns, self.scale, self.bias = nn.Buffer(levels.T.contiguous()), nn.Buffer(scale), layer.bias

    def forward(self, states: Tensor) -> Tensor:
        return symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (states, self.columns, self.scale, None, self.bias),
            dtype=states.dtype,
            shape=(*states.shape[:-1], self.scale.shape[0]),
            version=1,
        )


class _Int8Embedding(nn.Module):
    def __init__(self, table: nn.Embedding) -> None:
        super().__init__()
        levels, scale = _quantise(table.weight, _EMBEDDING_LEVELS)
        self.rows, self.scale = nn.Buffer(levels), nn.Buffer(scale[:, None])

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.rows).float() * nn.functional.embedding(ids, self.scale)


class _FusedAttention(nn.Module):
    def __init__(self, attention: Attention) -> None:
        super().__init__()
        self.head_width = attention.head_width

    def forward(self, projected: Tensor, _mask: None) -> Tensor:
        query, key, value = projected.chunk(3, -1)
        return symbolic(
            "com.microsoft::MultiHeadAttention",
            (query, key, value),
            {"num_heads": query.shape[-1] // self.head_width},
            dtype=query.dtype,
            shape=query.shape,
            version=1,
        )


def quantised(module: Module) -> Module:
    """A copy for export, with int8 weights and onnxruntime's fused attention."""
    module = copy.deepcopy(module)
    for name, own in list(module.named_modules()):
        if isinstance(own, Encoder):
            own.pieces = _Int8Embedding(own.pieces)  # type: ignore[assignment]
        elif isinstance(own, nn.Linear) and own.out_features > _FLOAT_OUTPUTS:
            module.set_submodule(name, _Int8Linear(own))
        elif isinstance(own, Attention):
            module.set_submodule(name, _FusedAttention(own))
    return module


class _OneWindow(nn.Module):
    """From one window's `Inputs` to its `Outputs`."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = quantised(network)

    def forward(
        self, pieces: Tensor, traits: Tensor, starts: Tensor, sentences: Tensor, style: Tensor
    ) -> tuple[Tensor, ...]:
        encoded = self.network.encode(pieces[None], traits[None], starts[None])
        style = style.clamp(max=self.network.shape.styles - 1)
        kinds = style * len(ANCHOR_KINDS) + torch.arange(len(ANCHOR_KINDS))
        chances = encoded.anchors.index_select(2, kinds).sigmoid().flatten()
        count = cast(int, (chances > _LEAST_CHANCE).sum().clamp(1, _MOST_ANCHORS).item())
        torch._check(count >= 1)
        torch._check(count <= chances.shape[0])
        chances, best = chances.topk(count)
        word, kind = best // len(ANCHOR_KINDS), best % len(ANCHOR_KINDS)
        tagged = self.network.tag(encoded.words, sentences[None], torch.stack([best * 0, word, kinds[kind]], 1))
        anchors = torch.stack([word, kind], 1)
        return anchors, chances, tagged.tags.softmax(-1), tagged.breaks.sigmoid(), tagged.flags.sigmoid()


def write_graph(network: Network, path: Path) -> None:
    sample = (torch.arange(40), torch.arange(40), torch.arange(30), torch.arange(30), torch.arange(1))
    shapes = [*[{0: torch.export.Dim.DYNAMIC}] * len(Inputs._fields), None]
    write_module(_OneWindow(network), sample, [*Inputs._fields, STYLE], Outputs._fields, shapes, path)


def write_module(
    module: nn.Module,
    sample: tuple[Tensor, ...],
    input_names: Sequence[str],
    output_names: Sequence[str],
    dynamic_shapes: list[Any],
    path: Path,
) -> None:
    """Write the graph at `path`, and its larger tensors beside it in files of a size that git hosts accept."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):  # the exporter's notices are about its own internals
        program = torch.onnx.export(
            module.eval(),
            sample,
            input_names=input_names,
            output_names=output_names,
            dynamic_shapes=dynamic_shapes,
            opset_version=20,
            optimize=False,  # it would fold and rename weights, and `read_graph` finds them by name
            verbose=False,
        )
    assert program is not None
    optimizer.fold_constants(
        program.model,
        onnx_shape_inference=True,
        input_size_limit=_SMALL_CONSTANT,
        should_fold=lambda node: False if node.op_type == "Transpose" else None,
    )
    optimizer.remove_unused_nodes(program.model)
    model = program.model_proto
    for holder in (model.graph, *model.graph.node, *model.graph.value_info, *model.graph.initializer):
        del holder.metadata_props[:]  # stack traces, with this machine's paths
    for stale in path.parent.glob("weights-*.bin"):
        stale.unlink()
    number = used = 0
    for tensor in model.graph.initializer:
        if (size := len(tensor.raw_data)) > 10_000:
            if used and used + size > _FILE_BYTES:
                number, used = number + 1, 0
            external_data_helper.set_external_data(tensor, f"weights-{number}.bin")
            used += size
    onnx.save(model, path)
    for weights in path.parent.glob("weights-*.bin"):  # onnx makes them readable by their owner alone
        shutil.copymode(path, weights)


def read_graph(network: Network, path: Path) -> None:
    """Load the weights of a graph that `write_graph` wrote into a network of the same shape."""
    stored = {
        tensor.name.removeprefix("network."): torch.tensor(numpy_helper.to_array(tensor))
        for tensor in onnx.load(path).graph.initializer
    }
    weights = {}
    for name in network.state_dict():
        layer = name.removesuffix(".weight")
        if f"{layer}.columns" in stored:
            weights[name] = stored[f"{layer}.columns"].T * stored[f"{layer}.scale"][:, None]
        elif f"{layer}.rows" in stored:
            weights[name] = stored[f"{layer}.rows"] * stored[f"{layer}.scale"]
        else:
            weights[name] = stored[name]
    network.load_state_dict(weights)
