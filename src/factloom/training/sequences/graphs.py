"""Export a network that stands on a `BiLstm` as an ONNX graph."""

import copy
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from factloom.extractors.bilstm import BiLstm
from factloom.extractors.folders import GRAPH
from factloom.training.export import write_module
from factloom.training.sequences.bilstm import OnnxBiLstm

_LARGE_BYTES = 20_000


def export_graph(network: nn.Module, sample: Mapping[str, tuple[Tensor, int]], outputs: list[str]) -> bytes:
    """The graph with its weights inside.

    `sample` has, under each input's name, an example and the number of its leading dimensions that may vary.
    """
    network = copy.deepcopy(network)
    for name, module in list(network.named_modules()):
        if isinstance(module, BiLstm):
            network.set_submodule(name, OnnxBiLstm(module))
    shapes = [dict.fromkeys(range(free), torch.export.Dim.DYNAMIC) for _, free in sample.values()]
    with TemporaryDirectory() as folder:
        path = Path(folder) / GRAPH
        write_module(network, tuple(example for example, _ in sample.values()), list(sample), outputs, shapes, path)
        model = onnx.load(path)
    _halve(model.graph)
    return bytes(model.SerializeToString())


def _halve(graph: onnx.GraphProto) -> None:
    """Store large float weights in 16 bits. onnxruntime widens them once, when it loads the graph."""
    for tensor in graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT and len(tensor.raw_data) > _LARGE_BYTES:
            name = tensor.name
            tensor.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(tensor).astype("float16"), f"{name}.half"))
            graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
