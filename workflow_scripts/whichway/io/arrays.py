"""The kinds of array that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Image = NDArray[np.uint8]  # (height, width, 3), RGB
Arrays = dict[str, Array]
Descriptors = dict[str, Array]  # feature name -> (images, values)

_HALVES = np.arange(2**16, dtype=np.uint16).view(np.float16).astype(np.float32)
_CHUNK = 2**15  # values whose indices stay in the processor's cache


def single(values: Array) -> Array:
    """As contiguous float32. A table converts float16 several times as fast as NumPy does."""
    if values.dtype != np.float16:
        return np.ascontiguousarray(values, np.float32)
    bits, widened = values.ravel().view(np.uint16), np.empty(values.size, np.float32)
    for start in range(0, len(bits), _CHUNK):
        _HALVES.take(bits[start : start + _CHUNK], out=widened[start : start + _CHUNK], mode="wrap")
    return widened.reshape(values.shape)
