"""Open an ONNX graph, and name the arrays that go in and come out."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]


def open_session(graph: Path) -> onnxruntime.InferenceSession:
    """A session that runs each call on one core."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for each length of input
    options.log_severity_level = 4  # failures are raised; they need not be printed too
    return onnxruntime.InferenceSession(
        graph,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # the fused kernel is four times slower than its parts
    )
