"""How well each heading of a panorama agrees with the headings of the others.

A ridge regression from views to labels y explains yᴴHy of them, where the hat matrix H = K(K + λ)⁻¹ does
not depend on the labels. With the label exp(ikθ) for the direction θ, turning a panorama only multiplies its
labels by a phase. So, harmonic by harmonic, its views collapse into one Fourier coefficient for each mirror
image, and H relates those. Leaving out a panorama's own block of H leaves what the others predict for it.

A *belief* is a probability for each heading of each panorama's file, (panoramas, 2 mirror images, HEADINGS).
A *fit* has the same shape, and scores those headings.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.headings import allowed, softmax
from whichway.angles import wrap_deg, yaws_deg
from whichway.io.arrays import Array
from whichway.learners.harmonics import gaussian_harmonics, waves
from whichway.symmetry import Symmetry

HEADINGS = 72
BLUR_DEG = 40.0  # things in a place lie only roughly at the same angles from its front
PENALTY = 0.4  # λ, in units of a coefficient's mean energy times √panoramas
SHARING = 0.4  # the weight of the mirror image not in use: few places are wholly unlike their own
RANK = 256  # the components kept of each harmonic under an embedding
TINY = 1e-12


@dataclass(frozen=True)
class Agreement:
    symmetry: Symmetry
    weights: Array  # (harmonics,)
    phases: Array  # (harmonics, 2, HEADINGS): the label that a heading gives each mirror image
    factors: list[Array]  # for each harmonic Z, (panoramas·2, rank), with H = ZZᴴ
    own: Array  # (harmonics, panoramas, 2, 2): each panorama's block of H

    @classmethod
    def of(cls, panoramas: Panoramas, symmetry: Symmetry) -> "Agreement":
        """Computed once for these panoramas, however many runs ask."""

        def compute() -> "Agreement":
            orders, weights = gaussian_harmonics(symmetry, panoramas.views, BLUR_DEG / symmetry.turns)
            phases = waves(yaws_deg(HEADINGS), orders).T
            factors = [_factor(panoramas, order) for order in orders]
            pairs = (factor.reshape(len(panoramas), 2, -1) for factor in factors)
            own = np.array([pair @ pair.conj().mT for pair in pairs])
            return cls(symmetry, weights, np.stack([phases.conj(), phases], axis=1), factors, own)

        return panoramas.shared(("agreement", symmetry), compute)

    def fit(self, belief: Array) -> Array:
        """What the beliefs about all the other panoramas say of each one's headings."""
        if not self.symmetry.reflects:
            belief = belief + SHARING * belief[:, ::-1]
        field = self._predicted(self._labels(belief))
        return ((field.T * self.weights) @ self.phases.conj().swapaxes(0, 1)).real.swapaxes(0, 1)

    def score(self, headings: Headings) -> float:
        """The mean agreement of a panorama with what the others predict for it."""
        belief = belief_in_headings(headings, self.symmetry)

        def agreement(other: Array) -> Array:
            products = self._labels(belief).conj() * self._predicted(self._labels(other))
            return self.weights * products.sum(axis=(1, 2)) / belief.sum()

        if self.symmetry.reflects:
            return float(agreement(belief).sum().real)
        # The front of a place with no axis is arbitrary, so its mirror image is taken about the best one.
        with_mirror = (agreement(belief[:, ::-1]) @ self.phases[:, 1]).real.max()
        return float(agreement(belief).sum().real + SHARING * with_mirror)

    def own_axis_deg(self, panorama: int) -> float:
        """The heading about which one panorama is most like its mirror image."""
        similarity = (self.weights * self.own[:, panorama, 0, 1]) @ self.phases[:, 1] ** 2
        return float(yaws_deg(HEADINGS)[similarity.real[: HEADINGS // 2].argmax()])

    def relax(
        self, belief: Array, inverse_temperatures: Iterable[float], mirror: bool, prior: Array | float = 0.0
    ) -> Array:
        """Mean-field updates, one at each inverse temperature. Returns the last fit, as log-probabilities.

        `prior` is added to the fit as a log-probability.
        """
        for inverse_temperature in inverse_temperatures:
            fit = self.fit(belief)
            fit *= inverse_temperature / max(allowed(fit, self.symmetry, mirror).std(), TINY)
            # Half steps, since all panoramas move at once and could swing for ever.
            belief = (belief + belief_from(fit + prior, self.symmetry, mirror)) / 2
        return fit

    def _labels(self, belief: Array) -> Array:
        """The expected labels, (harmonics, panoramas, 2)."""
        return (belief.astype(np.complex64).swapaxes(0, 1) @ self.phases.transpose(1, 2, 0)).T

    def _predicted(self, labels: Array) -> Array:
        """H times the labels, less each panorama's own part."""
        fitted = [
            factor @ (each.ravel().conj() @ factor).conj()
            for factor, each in zip(self.factors, labels, strict=True)
        ]
        return np.reshape(fitted, labels.shape) - (self.own * labels[:, :, None]).sum(axis=-1)


def belief_in(heading_deg: Array) -> Array:
    """Certainty of these headings, for both mirror images. One between two of the grid's is shared."""
    steps = np.abs(wrap_deg(yaws_deg(HEADINGS) - heading_deg[:, None])) * HEADINGS / 360
    return np.clip(1 - steps, 0, 1)[:, None].repeat(2, axis=1).astype(np.float32)


def belief_in_headings(headings: Headings, symmetry: Symmetry) -> Array:
    """Certainty of these headings and, where the place has no axis, of their flips."""
    belief = belief_in(headings.heading_deg)
    if not symmetry.reflects:
        belief[np.arange(len(belief)), 1 - headings.mirrored] = 0
    return belief


def belief_from(fit: Array, symmetry: Symmetry, mirror: bool) -> Array:
    """Reads a fit as log-probabilities. A place with an axis uses both mirror images; any other, one."""
    chances = softmax(allowed(fit, symmetry, mirror), axis=(1, 2))
    belief = np.zeros(fit.shape, np.float32)
    belief[:, : 2 if symmetry.reflects or mirror else 1] = chances
    return belief


def _factor(panoramas: Panoramas, order: int) -> Array:
    def compute() -> Array:
        views, similarity = panoramas.views, panoramas.similarity
        wave = waves(yaws_deg(views), np.array([order]))[:, 0] / np.float32(views**0.5)
        coefficients, energies, mean_energy = similarity.fourier_components(wave, RANK)
        penalty = PENALTY * mean_energy * len(panoramas) ** 0.5 + TINY
        return (coefficients / np.sqrt(energies + penalty)).astype(np.complex64)

    return panoramas.shared(("factor", order), compute)
