"""Kernel ridge regression, as a classifier of places and as a compass."""

from dataclasses import dataclass

import numpy as np

from whichway.angles import yaws_deg
from whichway.errors import WhichwayError
from whichway.io.arrays import Array
from whichway.kernels.similarity import Similarity
from whichway.learners.harmonics import gaussian_harmonics, waves
from whichway.learners.learner import Linear
from whichway.symmetry import Symmetry

OUTPUTS_PER_VIEW = 6  # 5° apart with 12 views: fine enough to interpolate between
BLOCK_ROWS = 4096


@dataclass(frozen=True)
class Ridge:
    penalty: float = 0.5  # λ, as a share of the kernel's mean diagonal
    blur_deg: float = 40.0  # the standard deviation of a compass's target; half that where the period is half

    def __post_init__(self) -> None:
        if not (self.penalty > 0 and self.blur_deg >= 0):
            raise WhichwayError("The ridge learner needs a positive penalty and a blur_deg of 0 or more.")

    def fit_classes(self, similarity: Similarity, rows: Array, labels: Array, classes: int) -> Linear:
        members = labels[:, None] == np.arange(classes)
        fitted = regress(similarity, rows, np.where(members, 1.0, -1.0), self.penalty)
        return Linear(fitted.weights, np.where(members.any(axis=0), fitted.bias, -1e3).astype(np.float32))

    def fit_directions(
        self, similarity: Similarity, rows: Array, directions_deg: Array, symmetry: Symmetry, views: int
    ) -> Linear:
        """Regress the circular harmonics of the direction, and sum them on a fine grid."""
        orders, weights = gaussian_harmonics(symmetry, views, self.blur_deg / max(symmetry.turns, 1))
        fitted = regress(similarity, rows, _parts(waves(directions_deg, orders)), self.penalty)
        grid = waves(yaws_deg(views * OUTPUTS_PER_VIEW), orders) * weights
        synthesis = _parts(grid).T.astype(np.float32)
        return Linear(fitted.weights @ synthesis, fitted.bias @ synthesis)


def regress(similarity: Similarity, rows: Array, targets: Array, penalty: float) -> Linear:
    """Penalised least squares with a free bias, from the images `rows` to targets (rows, outputs)."""
    mean_target = targets.mean(axis=0)
    solve = similarity.solver(primal=_primal, dual=_dual)
    weights, mean_score = solve(similarity, rows, (targets - mean_target).astype(np.float32), penalty)
    return Linear(weights, (mean_target - mean_score).astype(np.float32))


def _dual(similarity: Similarity, rows: Array, targets: Array, penalty: float) -> tuple[Array, Array]:
    kernel = similarity.block(rows, rows).astype(np.float32, copy=False)
    means, diagonal = kernel.mean(axis=0), kernel.diagonal().mean()
    kernel -= means
    kernel -= (means - means.mean())[:, None]
    duals = _solve(kernel, targets, penalty * (diagonal or 1))
    weights = np.zeros((len(similarity), targets.shape[1]), np.float32)
    weights[rows] = duals - duals.mean(axis=0)
    return weights, means @ weights[rows]


def _primal(similarity: Similarity, rows: Array, targets: Array, penalty: float) -> tuple[Array, Array]:
    """Linear in the number of images, and never holds more than a block of them twice."""
    blocks = [slice(first, first + BLOCK_ROWS) for first in range(0, len(rows), BLOCK_ROWS)]
    mean = sum(similarity.coordinates[rows[block]].sum(axis=0, dtype=float) for block in blocks) / len(rows)
    mean = np.asarray(mean, np.float32)
    scatter = np.zeros((len(mean), len(mean)), np.float32)
    moments = np.zeros((len(mean), targets.shape[1]), np.float32)
    for block in blocks:
        centred = similarity.coordinates[rows[block]] - mean
        scatter += centred.T @ centred
        moments += centred.T @ targets[block]
    diagonal = scatter.trace() / len(rows) + mean @ mean
    weights = _solve(scatter, moments, penalty * (diagonal or 1))
    return weights, mean @ weights


def _solve(gram: Array, right: Array, penalty: float) -> Array:
    """(gram + penalty·I)⁻¹ right. Overwrites `gram`."""
    from scipy.linalg import LinAlgError, cho_factor, cho_solve  # slow to import, and only training needs it

    gram[np.diag_indices_from(gram)] += penalty
    try:
        return cho_solve(cho_factor(gram.T, overwrite_a=True, check_finite=False), right, check_finite=False)
    except LinAlgError as error:
        raise WhichwayError(
            "The similarity is not positive semi-definite, or the ridge penalty is too small for it. "
            "Use a true kernel, such as exp(-distance²), or raise the penalty."
        ) from error


def _parts(values: Array) -> Array:
    return np.concatenate([values.real, values.imag], axis=-1)
