"""Comparing a photo with a model's float16 descriptors, which are widened as they are read.

For so few rows, making a float32 copy of the others would take several times as long as comparing them.
"""

import numpy as np

from whichway.config.jit import compiled
from whichway.io.arrays import Array
from whichway.kernels.terms import Term

LEAST = np.float32(1e-20)  # never 0 / 0


@compiled(inline="always")
def _widened(half: int) -> np.float32:
    size = np.int32(((np.int32(half) & 0x7FFF) << 13) + (112 << 23)).view(np.float32)  # 112 = 127 - 15
    return min(size, size + size - np.float32(2.0**-14))  # the second if it is zero or subnormal


@compiled(fastmath=True, error_model="numpy")
def streamed(a: Array, halves: Array, term: Term) -> Array:
    """For each pair of rows, the sum of the term over their values. `halves` are float16's bits, as int16."""
    sums = np.empty((len(a), len(halves)), np.float32)
    for j in range(len(halves)):
        for i in range(len(a)):
            total = np.float32(0)
            if term == Term.LESSER:
                for k in range(a.shape[1]):
                    total += min(a[i, k], _widened(halves[j, k]))
            elif term in (Term.PRODUCT, Term.SQUARE):
                for k in range(a.shape[1]):
                    x, y = a[i, k], _widened(halves[j, k]) * np.float32(-1 if halves[j, k] < 0 else 1)
                    total += x * y if term == Term.PRODUCT else (x - y) * (x - y)
            else:
                for k in range(a.shape[1]):
                    x, y = a[i, k], _widened(halves[j, k])
                    total += ((x + x) * y if term == Term.HARMONIC else (x - y) * (x - y)) / max(x + y, LEAST)
            sums[i, j] = total
    return sums
