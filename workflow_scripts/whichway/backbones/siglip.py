"""SigLIP (Zhai et al. 2023): a backbone that also puts words, and parts of a picture, into one space."""

import string
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from whichway.backbones.backbone import Tokens, WordBackbone, patches, session
from whichway.backbones.hub import HubFile, cached
from whichway.config.cores import in_parallel
from whichway.io.arrays import Array, Arrays, Image
from whichway.io.files import digest

if TYPE_CHECKING:
    from whichway.backbones.graph import Graph

PATCH, GRID, BLOCKS, HEADS = 16, 14, 12, 12
WEIGHTS = HubFile(
    "google/siglip-base-patch16-224",
    "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8",
    megabytes=813,
    instead="do without words: `train` needs them only for --front",
)
PIECES = replace(
    WEIGHTS,
    name="spiece.model",
    sha256="1e5036bed065526c3c212dfbe288752391797c4bb1a284aa18c9a0b23fcaf8ec",
    megabytes=1,
)
TEXT_GRAPH = "text-1"
CAPTION_LENGTH, END = 64, 1  # in pieces of words; the piece that ends a caption also pads it


class Siglip(WordBackbone):
    sharpness = 117.3  # its learned logit scale
    least_cosine = 0.04  # real places have 0.05 to 0.12 with their names, and 0 with most others

    def identity(self) -> dict[str, str]:
        return WEIGHTS.identity

    def fetch(self) -> Arrays:
        return WEIGHTS.built(_build_image, "image-1")

    def load(self) -> None:
        built = self.fetch()
        self.tower, self.head = session(built["tower"].tobytes()), session(built["head"].tobytes())

    def size(self, rows: int, columns: int) -> tuple[int, int]:
        return GRID * PATCH, GRID * PATCH

    def run(self, image: Image) -> Tokens:
        (last,), (halfway,) = self.tower.run(None, {"patches": patches(image, PATCH)})
        whole = self.pooled(last, np.ones((1, GRID, GRID), bool), np.ones(1, bool))[0]
        return Tokens(whole, last.reshape(GRID, GRID, -1), halfway.reshape(GRID, GRID, -1))

    def pooled(self, tokens: Array, windows: Array, attentive: Array) -> Array:
        inputs = {
            "tokens": tokens.reshape(GRID**2, -1),
            "outside": np.where(windows, 0, -np.inf).reshape(len(windows), -1).astype(np.float32),
            "attentive": attentive[:, None].astype(np.float32),
        }
        return self.head.run(None, inputs)[0]

    def read(self, captions: Sequence[str]) -> Array:
        """Each caption's vector is kept in the user's cache, so the text's tower runs only for new ones."""
        reader = Reader()

        def vector(caption: str) -> Array:
            name = f"siglip-captions/{digest([WEIGHTS.sha256, TEXT_GRAPH, caption])}"
            return cached(name, partial(reader.read, caption))["vector"]

        return np.array(in_parallel(vector, captions))


class Reader:
    """The text's tower, loaded when the first caption needs it."""

    def __init__(self) -> None:
        self.loading = Lock()

    def read(self, caption: str) -> Arrays:
        with self.loading:
            tokeniser, tower = self._loaded
        plain = caption.lower().translate(str.maketrans("", "", string.punctuation))
        pieces = tokeniser.encode(plain)[: CAPTION_LENGTH - 1]
        padded = np.array([pieces + [END] * (CAPTION_LENGTH - len(pieces))], np.int64)
        return {"vector": tower.run(None, {"pieces": padded})[0][0]}

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from sentencepiece import SentencePieceProcessor

        pieces = PIECES.built(lambda file: {"model": np.fromfile(file, np.uint8)}, "pieces")["model"]
        tower = WEIGHTS.built(_build_text, TEXT_GRAPH)["tower"]
        return SentencePieceProcessor(model_proto=pieces.tobytes()), session(tower.tobytes())


def _encoder(graph: "Graph", tokens: str, tower: str) -> list[str]:
    """Add the blocks of the image's or the text's tower. Returns the tokens after each."""
    after = []
    for block in (f"{tower}.encoder.layers.{number}" for number in range(BLOCKS)):
        parts = (f"{block}.self_attn.{part}_proj" for part in "qkv")
        mixed = graph.attend(graph.normalise(tokens, f"{block}.layer_norm1"), *parts)
        tokens = graph.add("Add", tokens, graph.linear(mixed, f"{block}.self_attn.out_proj"))
        tokens = _with_mlp(graph, tokens, f"{block}.layer_norm2", f"{block}.mlp")
        after.append(tokens)
    return after


def _with_mlp(graph: "Graph", tokens: str, norm: str, mlp: str) -> str:
    hidden = graph.add("Gelu", graph.linear(graph.normalise(tokens, norm), f"{mlp}.fc1"), approximate="tanh")
    return graph.add("Add", tokens, graph.linear(hidden, f"{mlp}.fc2"))


def _build_image(file: Path) -> Arrays:
    from whichway.backbones.graph import Graph

    graph = Graph(file)
    tokens = graph.embed("vision_model.embeddings.patch_embedding", (0.5,) * 3, (0.5,) * 3)
    tokens = graph.add("Add", tokens, graph.weight("vision_model.embeddings.position_embedding.weight"))
    after = _encoder(graph, tokens, "vision_model")
    outputs = (
        graph.normalise(after[block], "vision_model.post_layernorm") for block in (-1, BLOCKS // 2 - 1)
    )
    return {"tower": graph.serialised(*outputs), "head": _head(Graph(file, in_float=("",)))}


def _head(graph: "Graph") -> Array:
    """One learned query attends to each window's tokens, and an MLP follows."""
    head = "vision_model.head"
    matrices = np.split(graph.weight(f"{head}.attention.in_proj_weight"), 3)
    biases = np.split(graph.weight(f"{head}.attention.in_proj_bias"), 3)
    query = (matrices[0] @ graph.weight(f"{head}.probe").ravel() + biases[0]).reshape(HEADS, 1, -1)
    keys, values = (matrix.reshape(HEADS, query.shape[2], -1) for matrix in matrices[1:])
    # The query is fixed, so it is folded into the keys. Their bias cancels in the softmax.
    tokens, probes = graph.input("tokens", "float32"), query @ keys / query.shape[2] ** 0.5
    logits = graph.add("MatMul", probes, graph.add("Transpose", tokens, perm=[1, 0]))
    logits = graph.add("Mul", logits, graph.input("attentive", "float32"))
    weights = graph.add("Softmax", graph.add("Add", logits, graph.input("outside", "float32")))
    mixed = graph.add("MatMul", graph.add("MatMul", weights, tokens), np.ascontiguousarray(values.mT))
    mixed = graph.add("Add", graph.add("Flatten", graph.add("Transpose", mixed, perm=[1, 0, 2])), biases[2])
    pooled = graph.linear(mixed, f"{head}.attention.out_proj")
    return graph.serialised(_with_mlp(graph, pooled, f"{head}.layernorm", f"{head}.mlp"))


def _build_text(file: Path) -> Arrays:
    from whichway.backbones.graph import Graph

    graph = Graph(file, in_float=("fc2", "head"))  # with 8 bits there, the cosine to float32 falls to 0.97
    table = graph.weight("text_model.embeddings.token_embedding.weight")
    tokens = graph.add("Gather", table, graph.input("pieces", "int64"))
    tokens = graph.add("Add", tokens, graph.weight("text_model.embeddings.position_embedding.weight"))
    last = graph.add("Gather", _encoder(graph, tokens, "text_model")[-1], np.array(-1), axis=1)
    vector = graph.linear(graph.normalise(last, "text_model.final_layer_norm"), "text_model.head")
    return {"tower": graph.serialised(vector)}
