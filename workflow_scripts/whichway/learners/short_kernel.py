"""A kernel in 16-bit integers: reading the kernel is what retraining spends its time on."""

from dataclasses import dataclass

import numpy as np

from whichway.errors import WhichwayError
from whichway.io.arrays import Array
from whichway.kernels.similarity import Similarity

BLOCK = 32  # rows rounded at a time


@dataclass(frozen=True)
class ShortKernel:
    """The kernel is `levels · unit` plus a constant, which an SVM with a bias ignores.

    Rounding to 65,535 levels moves decision values by far less than the solver's tolerance does.
    """

    levels: Array  # (images, images), int16
    unit: float

    @classmethod
    def of(cls, similarity: Similarity) -> "ShortKernel":
        kernel = similarity.kernel_rows(similarity.coordinates)
        least, most = float(kernel.min()), float(kernel.max())
        if not np.isfinite(most - least):
            raise WhichwayError("The similarity holds NaN or infinite values, so nothing can be learned.")
        unit, levels = (most - least) / 65534 or 1.0, np.empty(kernel.shape, np.int16)
        for start in range(0, len(kernel), BLOCK):
            block = slice(start, start + BLOCK)
            levels[block] = np.rint((kernel[block] - least) / unit) - 32767
        return cls(levels, unit)
