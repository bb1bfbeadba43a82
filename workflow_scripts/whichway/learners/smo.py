"""The dual of a kernel SVM with a bias, solved by sequential minimal optimisation.

With a signed weight w per example and targets y = ±1, the problem is LIBSVM's:

    maximise y·w - wKw / 2   where   sum(w) = 0   and   w lies between 0 and its limit, y·C.

Each step moves weight within one pair, chosen by second-order gain as in LIBSVM, whose stopping rule
this shares. A step is two branch-free float32 passes, which the compiler turns into vector instructions.
An example whose limit is 0 takes no part, so a subset of a kernel needs no copy of it.
"""

import numpy as np

from whichway.config.jit import compiled
from whichway.io.arrays import Array

BARRED = np.float32(1e15)  # moves an example's residual out of reach where its weight is at a bound
LEAST_CURVATURE = np.float32(1e-6)  # for copies of one image, and kernels that are not positive definite
MOST_STEPS_PER_EXAMPLE = 1000  # only a tolerance below float32's precision gets this far


@compiled(fastmath=True, error_model="numpy")
def solve(
    kernel: Array, diagonal: Array, limits: Array, weights: Array, residuals: Array, tolerance: float
) -> None:
    """Improve feasible `weights` and their `residuals`, y - Kw, in place until they are optimal.

    `limits`, `weights` (float64) and `residuals` (float32) are (problems, examples). The examples are the
    first rows and columns of `kernel` (float32 or int16), which may be larger.
    """
    problems, count = weights.shape
    # A search for the largest value vectorises if it is one integer maximum: a float's high bits, with
    # the example's number in the place of its low bits.
    numbers = np.int32(1)
    while numbers < count:
        numbers = np.int32(2 * numbers + 1)
    zero, two = np.float32(0), np.float32(2)
    no_rise, no_fall = np.empty(count, np.float32), np.empty(count, np.float32)

    for problem in range(problems):
        limit, weight, residual = limits[problem], weights[problem], residuals[problem]
        for t in range(count):
            no_rise[t] = zero if weight[t] < max(limit[t], 0.0) else BARRED
            no_fall[t] = zero if weight[t] > min(limit[t], 0.0) else BARRED
        i, j, step, level = 0, 0, zero, zero
        for _ in range(MOST_STEPS_PER_EXAMPLE * count):
            # Apply the last step, and find the largest residual among weights that can rise.
            risen, fallen, best = kernel[i], kernel[j], np.int32(-(2**31))
            for t in range(count):
                residual[t] -= step * (np.float32(risen[t]) - np.float32(fallen[t]))
                bits = np.float32(residual[t] - level - no_rise[t]).view(np.int32)
                ordered = np.int32(bits ^ ((bits >> 31) & 0x7FFFFFFF))
                best = max(best, np.int32((ordered & ~numbers) | t))
            i = int(best & numbers)
            level = residual[i] - no_rise[i]  # near the next winner's value, so that few bits tell it apart

            # Find the weight whose fall would gain most with it.
            risen, own, best, widest = kernel[i], diagonal[i], np.int32(0), np.int32(0)
            for t in range(count):
                gap = max(level - residual[t] - no_fall[t], zero)
                curvature = max(own + diagonal[t] - two * np.float32(risen[t]), LEAST_CURVATURE)
                best = max(best, np.int32((np.float32(gap * gap / curvature).view(np.int32) & ~numbers) | t))
                widest = max(widest, np.float32(gap).view(np.int32))
            if np.int32(widest).view(np.float32) < tolerance:
                break
            j = int(best & numbers)

            top, bottom = max(limit[i], 0.0), min(limit[j], 0.0)
            curvature = max(own + diagonal[j] - two * np.float32(risen[j]), LEAST_CURVATURE)
            room_i, room_j = top - weight[i], weight[j] - bottom
            move = min(np.float64((level - residual[j]) / curvature), room_i, room_j)
            weight[i] = top if move == room_i else weight[i] + move
            weight[j] = bottom if move == room_j else weight[j] - move
            no_rise[i], no_fall[i] = BARRED if move == room_i else zero, zero
            no_rise[j], no_fall[j] = zero, BARRED if move == room_j else zero
            step = np.float32(move)


def solve_from_zero(kernel: Array, limits: Array, tolerance: float) -> tuple[Array, Array]:
    """Each problem's weights, and its bias: the free weights' mean residual, or the middle of its range."""
    weights, residuals = np.zeros_like(limits), np.sign(limits).astype(np.float32)
    solve(kernel, kernel.diagonal().copy(), limits, weights, residuals, tolerance)
    can_rise, can_fall = weights < np.maximum(limits, 0), weights > np.minimum(limits, 0)
    free = can_rise & can_fall
    least = residuals.max(axis=1, where=can_rise, initial=-BARRED)
    most = residuals.min(axis=1, where=can_fall, initial=BARRED)
    mean = residuals.sum(axis=1, where=free) / np.maximum(free.sum(axis=1), 1)
    return weights, np.where(free.any(axis=1), mean, (least + most) / 2)
