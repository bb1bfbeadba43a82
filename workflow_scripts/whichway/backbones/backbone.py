"""The interface of every backbone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np

from whichway.io.arrays import Array, Image


class Tokens(NamedTuple):
    whole: Array  # (width,): describes the whole image, as a class token does
    patches: Array  # (rows, columns, width), after the last block
    halfway: Array  # the same after half of the blocks, or `patches` again if they are not to be had


def by_area(image: Image, size: tuple[int, int]) -> Array:
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


class Backbone(ABC):
    """A pretrained network. Creating one must be quick: slow work belongs in `fetch` and `load`."""

    def identity(self) -> dict[str, str]:
        """Names the weights. A model records it, and is refused if it has changed."""
        return {}

    def fetch(self) -> object:  # noqa: B027
        """Download and cache what `load` needs. A workflow calls it where there is a network."""

    def load(self) -> None:  # noqa: B027
        """Called once in each process, before `run`."""

    @abstractmethod
    def size(self, rows: int, columns: int) -> tuple[int, int]:
        """The (width, height) in pixels that gives this grid of patches, or the nearest that it can take."""

    @abstractmethod
    def run(self, image: Image) -> Tokens:
        """The tokens of an RGB image of that size. Several threads may call it at once."""

    def tokens(self, image: Image, rows: int, columns: int, resize: Callable = by_area) -> Tokens:
        """The tokens of an image of any size, with the patches on a grid of `rows` x `columns`."""
        whole, *grids = self.run(resize(image, self.size(rows, columns)))
        return Tokens(whole, *(resized_grid(grid, rows, columns, cv2.INTER_AREA) for grid in grids))


class WordBackbone(Backbone):
    """A backbone that also reads: it gives a caption and a picture that belong together similar vectors."""

    sharpness: float  # turns the cosines of several captions with one picture into log-odds
    least_cosine: float  # a caption with less does not describe the picture

    @abstractmethod
    def read(self, captions: Sequence[str]) -> Array:
        """A vector for each caption, to compare with `Tokens.whole`. It needs no `load`."""

    @abstractmethod
    def pooled(self, tokens: Array, windows: Array, attentive: Array) -> Array:
        """Such a vector for each window of a picture, from the `patches` that `run` gave.

        `windows` is (windows, rows, columns), and true for the patches of each. Where `attentive` is true,
        a window weighs its patches as the network would, and otherwise evenly.
        """


def patches(image: Image, side: int) -> Array:
    """An image cut into squares, row by row: (1, squares, side · side · 3)."""
    return image.reshape(len(image) // side, side, -1, side * 3).swapaxes(1, 2).reshape(1, -1, side**2 * 3)


def resized_grid(grid: Array, rows: int, columns: int, interpolation: int) -> Array:
    """`cv2.resize` for a grid of vectors, which have more channels than it takes."""
    if grid.shape[:2] == (rows, columns):
        return grid
    down, across = (
        cv2.resize(np.eye(old), (old, new), interpolation=interpolation)
        for old, new in zip(grid.shape, (rows, columns), strict=False)
    )
    return (across @ np.tensordot(down, grid, 1)).astype(np.float32)


def session(graph: str | bytes, optimise: bool = False) -> Any:
    """An ONNX Runtime session. Each run uses one thread, and releases the GIL."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case it was imported before whichway
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    if not optimise:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
