"""The kinds of array that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Image = NDArray[np.uint8]  # (height, width, 3), RGB
Arrays = dict[str, Array]
Descriptors = dict[str, Array]  # feature name -> (images, values)

_HALVES = np.arange(2**16, dtype=np.uint16).view(np.float16).astype(np.float32)


def single(values: Array) -> Array:
    """As contiguous float32. A table converts float16 several times as fast as NumPy does."""
    widened = _HALVES[values.view(np.uint16)] if values.dtype == np.float16 else values
    return np.ascontiguousarray(widened, np.float32)
