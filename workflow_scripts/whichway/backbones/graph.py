"""Building a transformer's ONNX graph, with 8-bit matrix products, from the publisher's weights."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper
from safetensors import safe_open

from whichway.io.arrays import Array

HEAD_WIDTH = 64
RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's fused operators


def quantise(matrix: Array) -> tuple[Array, Array]:
    """An (inputs, outputs) matrix as int8 and a scale for each output.

    Processors without VNNI add the products of neighbouring inputs in 16 bits, and saturate. No
    pair of weights here exceeds 128 together, so that no sum can.
    """
    pairs = np.abs(matrix[0::2] + matrix[1::2])
    scale = np.maximum(np.abs(matrix).max(axis=0), pairs.max(axis=0)) / 127
    scale = np.maximum(scale, np.finfo(np.float32).tiny)
    return np.rint(matrix / scale).astype(np.int8), scale


class Graph:
    """Collects nodes. Methods take and return the names of tensors; a `layer` is a name in the weights' file.

    Run it on one image at a time, because the 8-bit products take their scale from all that they are given.
    """

    def __init__(self, file: Path, in_float: tuple[str, ...] = ()) -> None:
        """Layers whose names end in any of `in_float` are not quantised."""
        self.weight, self.in_float = safe_open(file, "numpy").get_tensor, in_float
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.inputs: list[ValueInfoProto] = []

    def input(self, name: str, dtype: str) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self.inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def add(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"{operator}{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def constant(self, value: Array) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def parameters(self, layer: str) -> tuple[Array, Array]:
        return self.weight(f"{layer}.weight"), self.weight(f"{layer}.bias")

    def embed(self, layer: str, mean: tuple[float, ...], deviation: tuple[float, ...]) -> str:
        """A token for each of the input `patches`. The colours' normalisation is folded in."""
        filters, bias = self.parameters(layer)
        filters = filters.transpose(2, 3, 1, 0) / (255 * np.array(deviation, np.float32)[:, None])
        bias = bias - np.einsum("yxco,c->o", filters, 255 * np.array(mean, np.float32))
        pixels = self.add("Cast", self.input("patches", "uint8"), to=TensorProto.FLOAT)
        return self.add("Add", self.add("MatMul", pixels, filters.reshape(-1, len(bias))), bias)

    def normalise(self, tokens: str, layer: str) -> str:
        return self.add("LayerNormalization", tokens, *self.parameters(layer), epsilon=1e-6)

    def linear(self, tokens: str, layer: str, gain: Array | float = 1.0) -> str:
        matrix, bias = self.parameters(layer)
        if layer.endswith(self.in_float):
            return self.add("Add", self.add("MatMul", tokens, matrix.T * gain), bias * gain)
        weights = quantise(matrix.T * gain)
        return self.add("DynamicQuantizeMatMul", tokens, *weights, "", bias * gain, domain=RUNTIME)

    def attend(self, tokens: str, *layers: str) -> str:
        """Multi-head attention, with the layers that give the queries, the keys and the values."""
        heads = len(self.weight(f"{layers[0]}.bias")) // HEAD_WIDTH
        parts = [self.linear(tokens, layer) for layer in layers]
        return self.add("MultiHeadAttention", *parts, domain=RUNTIME, num_heads=heads)

    def serialised(self, *outputs: str) -> Array:
        """The ONNX file's bytes."""
        declared = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "backbone", self.inputs, declared, self.constants)
        operators = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=10)
        return np.frombuffer(model.SerializeToString(), np.uint8)
