"""The SVM of smo.py on an explicit embedding, by dual coordinate descent (Hsieh et al. 2008).

Time is linear in the examples and the embedding is only read. Coordinate descent cannot keep the weights'
sum at 0, so the bias is that constraint's multiplier in an augmented Lagrangian, and is not regularised.
"""

import numpy as np

from whichway.config.jit import compiled
from whichway.io.arrays import Array

MOST_SWEEPS = 1000
PENALTY = 0.1  # of the augmented Lagrangian, as a share of an example's mean squared length


def solve(embedding: Array, limits: Array, tolerance: float) -> tuple[Array, Array]:
    """Normals (problems, rank) and biases. `limits` (problems, rows) is y·C, and 0 for rows left out."""
    normals, biases = zip(*(_solve_one(embedding, each, tolerance) for each in limits), strict=True)
    return np.array(normals), np.array(biases)


def _solve_one(embedding: Array, limits: Array, tolerance: float) -> tuple[Array, float]:
    examples = np.flatnonzero(limits)
    lengths = np.einsum("ij,ij->i", embedding, embedding)
    penalty = PENALTY * float(lengths[examples].mean()) or 1.0
    weights, normal, bias = np.zeros(len(limits)), np.zeros(embedding.shape[1], np.float32), 0.0
    random = np.random.default_rng(0)

    active, goal = examples, np.inf
    for _ in range(MOST_SWEEPS):
        order, full_sweep = random.permutation(active), len(active) == len(examples)
        violations = _sweep(embedding, lengths, limits, order, weights, normal, bias, penalty)
        drift = penalty * weights.sum()
        bias += drift
        gap = 2 * max(violations.max(initial=0), abs(drift))
        if full_sweep:
            if gap < tolerance:
                break
            goal = max(gap / 10, tolerance)
        # Shrinking: weights held firmly at a bound are skipped until the others have converged.
        active = examples if gap < goal else order[violations > -gap]
    return normal, bias


@compiled(fastmath=True, error_model="numpy")
def _sweep(
    embedding: Array,
    lengths: Array,
    limits: Array,
    order: Array,
    weights: Array,
    normal: Array,
    bias: float,
    penalty: float,
) -> Array:
    """Optimise each weight. Returns the size of each gradient, negated where a bound holds it."""
    violations = np.empty(len(order))
    for weight in weights:
        bias += penalty * weight
    for turn in range(len(order)):
        i = order[turn]
        row, score = embedding[i], np.float32(0)
        for k in range(len(normal)):
            score += row[k] * normal[k]
        residual = (1.0 if limits[i] > 0 else -1.0) - score - bias
        wanted = weights[i] + residual / (lengths[i] + penalty)
        moved = min(max(wanted, min(limits[i], 0.0)), max(limits[i], 0.0))
        step = moved - weights[i]
        violations[turn] = abs(residual) if step else -abs(residual)
        if step:
            weights[i] = moved
            bias += penalty * step
            for k in range(len(normal)):
                normal[k] += np.float32(step) * row[k]
    return violations
