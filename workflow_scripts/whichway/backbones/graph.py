"""DINOv2-small as an ONNX graph with 8-bit matrix products, made from the publisher's weights."""

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from whichway.io.arrays import Array, Arrays

BLOCKS, HEADS, WIDTH = 12, 6, 384
PIXEL_MEAN = 255 * np.array([0.485, 0.456, 0.406], np.float32)
PIXEL_DEVIATION = 255 * np.array([0.229, 0.224, 0.225], np.float32)
RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's fused operators


def build_graph(weights: Arrays) -> ModelProto:
    """In: `patches` (1, n, 588) bytes, `positions` (1, n, 384). Out: `last`, `halfway` (1, 1 + n, 384)."""
    graph = _Graph(weights)
    tokens = graph.embed()
    for block in range(BLOCKS):
        if block == BLOCKS // 2:
            graph.output("halfway", graph.normalise(tokens, f"encoder.layer.{block}.norm1"))
        tokens = graph.attend(tokens, f"encoder.layer.{block}")
        tokens = graph.feed_forward(tokens, f"encoder.layer.{block}")
    graph.output("last", graph.normalise(tokens, "layernorm"))
    inputs = [
        helper.make_tensor_value_info("patches", TensorProto.UINT8, [1, "n", 14 * 14 * 3]),
        helper.make_tensor_value_info("positions", TensorProto.FLOAT, [1, "n", WIDTH]),
    ]
    return helper.make_model(
        helper.make_graph(graph.nodes, "dinov2-small", inputs, graph.outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)],
        ir_version=10,
    )


def quantise(matrix: Array) -> tuple[Array, Array]:
    """An (inputs, outputs) matrix as int8 and a scale for each output.

    Processors without VNNI add the products of neighbouring inputs in 16 bits, and saturate. No
    pair of weights here exceeds 128 together, so that no sum can, and every processor gets the same integers.
    """
    pairs = np.abs(matrix[0::2] + matrix[1::2])
    scale = np.maximum(np.abs(matrix).max(axis=0), pairs.max(axis=0)) / 127
    scale = np.maximum(scale, np.finfo(np.float32).tiny)
    return np.rint(matrix / scale).astype(np.int8), scale


class _Graph:
    """Collects nodes. Methods take and return the names of tensors."""

    def __init__(self, weights: Arrays) -> None:
        self.weights = weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.outputs: list[ValueInfoProto] = []

    def add(self, operator: str, *inputs: str | Array, domain: str = "", **attributes: float) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], None, None, domain, None, **attributes))
        return output

    def output(self, name: str, tokens: str) -> None:
        self.nodes.append(helper.make_node("Identity", [tokens], [name]))
        self.outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "n + 1", WIDTH]))

    def constant(self, value: Array) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def parameters(self, name: str) -> tuple[Array, Array]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def embed(self) -> str:
        """Patches to tokens, with ImageNet's colour normalisation folded into the weights."""
        filters, bias = self.parameters("embeddings.patch_embeddings.projection")
        filters = filters.transpose(2, 3, 1, 0) / PIXEL_DEVIATION[:, None]
        bias = bias - np.einsum("yxco,c->o", filters, PIXEL_MEAN)
        pixels = self.add("Cast", "patches", to=TensorProto.FLOAT)
        patches = self.add("Add", self.add("MatMul", pixels, filters.reshape(-1, WIDTH)), bias)
        first = self.weights["embeddings.cls_token"] + self.weights["embeddings.position_embeddings"][:, :1]
        return self.add("Concat", first, self.add("Add", patches, "positions"), axis=1)

    def normalise(self, tokens: str, name: str) -> str:
        return self.add("LayerNormalization", tokens, *self.parameters(name), epsilon=1e-6)

    def linear(self, tokens: str, name: str, gain: Array | float = 1.0) -> str:
        matrix, bias = self.parameters(name)
        return self.add(
            "DynamicQuantizeMatMul", tokens, *quantise(matrix.T * gain), "", bias * gain, domain=RUNTIME
        )

    def attend(self, tokens: str, block: str) -> str:
        normalised = self.normalise(tokens, f"{block}.norm1")
        parts = [
            self.linear(normalised, f"{block}.attention.attention.{part}")
            for part in ("query", "key", "value")
        ]
        mixed = self.add("MultiHeadAttention", *parts, domain=RUNTIME, num_heads=HEADS)
        gain = self.weights[f"{block}.layer_scale1.lambda1"]
        return self.add("Add", tokens, self.linear(mixed, f"{block}.attention.output.dense", gain))

    def feed_forward(self, tokens: str, block: str) -> str:
        hidden = self.add("Gelu", self.linear(self.normalise(tokens, f"{block}.norm2"), f"{block}.mlp.fc1"))
        gain = self.weights[f"{block}.layer_scale2.lambda1"]
        return self.add("Add", tokens, self.linear(hidden, f"{block}.mlp.fc2", gain))
