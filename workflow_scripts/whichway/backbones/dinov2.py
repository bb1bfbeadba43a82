"""DINOv2 (Oquab et al. 2023), for images of any size in multiples of 14 pixels."""

from functools import cache, partial
from pathlib import Path

import cv2

from whichway.backbones.backbone import Backbone, Tokens, patches, resized_grid, session
from whichway.backbones.hub import HubFile
from whichway.io.arrays import Arrays, Image

PATCH, BLOCKS = 14, 12
IMAGENET = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)  # the mean and deviation of each colour


class Small(Backbone):
    weights = HubFile(
        "facebook/dinov2-small",
        "ed25f3a31f01632728cabb09d1542f84ab7b0056",
        "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
        megabytes=88,
    )
    in_float: tuple[str, ...] = ()

    def identity(self) -> dict[str, str]:
        return self.weights.identity

    def fetch(self) -> Arrays:
        return self.weights.built(partial(_build, self.in_float), "graph-3")

    def load(self) -> None:
        built = self.fetch()
        self.session = session(built["graph"].tobytes())
        self.positions = cache(partial(resized_grid, built["positions"], interpolation=cv2.INTER_CUBIC))

    def size(self, rows: int, columns: int) -> tuple[int, int]:
        return columns * PATCH, rows * PATCH

    def run(self, image: Image) -> Tokens:
        grid = len(image) // PATCH, image.shape[1] // PATCH
        positions = self.positions(*grid).reshape(1, grid[0] * grid[1], -1)
        inputs = {"patches": patches(image, PATCH), "positions": positions}
        (last,), (halfway,) = self.session.run(None, inputs)
        return Tokens(last[0], last[1:].reshape(*grid, -1), halfway[1:].reshape(*grid, -1))


class Base(Small):
    weights = HubFile(
        "facebook/dinov2-base",
        "f9e44c814b77203eaa57a6bdbbd535f21ede1415",
        "d73036b56966966d07975d696bde331762f37297e2f095de8cea0040c3aa0841",
        megabytes=346,
    )
    in_float = ("mlp.fc2",)  # outliers in its inputs: with 8 bits, the cosine to float32 falls to 0.5


def _build(in_float: tuple[str, ...], file: Path) -> Arrays:
    """The graph, from `patches` and `positions` to the last and the halfway tokens, and the positions."""
    from whichway.backbones.graph import Graph

    graph = Graph(file, in_float)
    positions = graph.weight("embeddings.position_embeddings")
    tokens = graph.embed("embeddings.patch_embeddings.projection", *IMAGENET)
    tokens = graph.add("Add", tokens, graph.input("positions", "float32"))
    tokens = graph.add("Concat", graph.weight("embeddings.cls_token") + positions[:, :1], tokens, axis=1)
    normalised = []
    for block in (f"encoder.layer.{number}" for number in range(BLOCKS)):
        normalised.append(graph.normalise(tokens, f"{block}.norm1"))
        parts = (f"{block}.attention.attention.{part}" for part in ("query", "key", "value"))
        gains = [graph.weight(f"{block}.layer_scale{number}.lambda1") for number in (1, 2)]
        mixed = graph.attend(normalised[-1], *parts)
        tokens = graph.add("Add", tokens, graph.linear(mixed, f"{block}.attention.output.dense", gains[0]))
        hidden = graph.linear(graph.normalise(tokens, f"{block}.norm2"), f"{block}.mlp.fc1")
        tokens = graph.add(
            "Add", tokens, graph.linear(graph.add("Gelu", hidden), f"{block}.mlp.fc2", gains[1])
        )
    outputs = graph.normalise(tokens, "layernorm"), normalised[BLOCKS // 2]
    return {"graph": graph.serialised(*outputs), "positions": positions[0, 1:].reshape(37, 37, -1)}
