"""The SVM of smo.py on an explicit embedding, by dual coordinate descent (Hsieh et al. 2008).

Time is linear in the examples and the embedding is only read. Coordinate descent cannot keep the weights'
sum at 0, so the bias is that constraint's multiplier in an augmented Lagrangian, and is not regularised.
"""

import numpy as np

from whichway.config.jit import compiled
from whichway.io.arrays import Array

MOST_SWEEPS = 1000
STIFFNESS = 0.1  # of the constraint, as a share of an example's mean squared length


def solve(embedding: Array, limits: Array, tolerance: float) -> tuple[Array, float]:
    """The normal, (rank,), and bias of one SVM. `limits` is y·C for each row, and 0 for rows left out."""
    examples = np.flatnonzero(limits)
    lengths = np.einsum("ij,ij->i", embedding, embedding)
    stiffness = STIFFNESS * float(lengths[examples].mean()) or 1.0
    weights, normal, bias = np.zeros(len(limits)), np.zeros(embedding.shape[1], np.float32), 0.0
    random = np.random.default_rng(0)

    active, slack, goal = examples, np.inf, np.inf
    for _ in range(MOST_SWEEPS):
        order, whole = random.permutation(active), len(active) == len(examples)
        urges = _sweep(embedding, lengths, limits, order, weights, normal, bias, stiffness)
        drift = stiffness * weights.sum()
        bias += drift
        slack = 2 * max(urges.max(initial=0), abs(drift))
        if whole:
            if slack < tolerance:
                break
            goal = max(slack / 10, tolerance)
        # Weights pressed firmly against a bound sit out until the others have settled.
        active = examples if slack < goal else order[urges > -slack]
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
    stiffness: float,
) -> Array:
    """Optimise each weight in turn. Returns how hard each was pulled; negative where against its bound."""
    urges = np.empty(len(order))
    for weight in weights:
        bias += stiffness * weight
    for turn in range(len(order)):
        i = order[turn]
        row, score = embedding[i], np.float32(0)
        for k in range(len(normal)):
            score += row[k] * normal[k]
        residual = (1.0 if limits[i] > 0 else -1.0) - score - bias
        wanted = weights[i] + residual / (lengths[i] + stiffness)
        moved = min(max(wanted, min(limits[i], 0.0)), max(limits[i], 0.0))
        step = moved - weights[i]
        urges[turn] = abs(residual) if step else -abs(residual)
        if step:
            weights[i] = moved
            bias += stiffness * step
            for k in range(len(normal)):
                normal[k] += np.float32(step) * row[k]
    return urges
