"""How well a ridge regression can explain the directions that a placement gives to the views."""

from dataclasses import dataclass

import numpy as np

from whichway.alignment.aligner import Panoramas
from whichway.angles import yaws_deg
from whichway.arrays import Array
from whichway.learners.harmonics import harmonic_weights, waves
from whichway.symmetry import Symmetry

GRID = 72


@dataclass(frozen=True)
class Agreement:
    orders: Array
    factors: Array  # (orders, panoramas·2, rank)
    own: Array  # (orders, panoramas, 2, 2)

    @staticmethod
    def of(panoramas: Panoramas, penalty: float = 3.0) -> "Agreement":
        return panoramas.shared(("agreement", penalty), lambda: _build(panoramas, penalty))

    def fit(self, belief: Array, symmetry: Symmetry, blur_deg: float = 20.0) -> Array:
        """From beliefs (panoramas, 2, GRID), how well each placement agrees with the other panoramas'."""
        basis = waves(yaws_deg(GRID), self.orders)
        signed = np.stack([basis.conj(), basis])
        labels = np.einsum("pfg,fgk->kpf", belief.astype(np.float32), signed)
        flat = labels.reshape(len(labels), 1, -1)
        field = (self.factors @ (flat.conj() @ self.factors).conj().transpose(0, 2, 1)).reshape(labels.shape)
        field -= np.einsum("kpfg,kpg->kpf", self.own, labels)
        weights = harmonic_weights(self.orders, blur_deg) * (self.orders % symmetry.turns == 0)
        return np.einsum("kpf,fgk->pfg", field, signed.conj() * weights).real


def _build(panoramas: Panoramas, penalty: float) -> Agreement:
    count, views = len(panoramas), panoramas.views
    orders = np.arange(1, views // 2 + 1)
    basis = waves(yaws_deg(views), orders) / np.float32(np.sqrt(views))
    spectra = basis.T.conj() @ panoramas.similarity.coordinates.reshape(2 * count, views, -1)
    factors = []
    for k, spectrum in enumerate(spectra.transpose(1, 0, 2)):
        if panoramas.similarity.explicit:
            gram = spectrum @ spectrum.conj().T
        else:
            gram = spectrum.reshape(2 * count, 2 * count, views) @ basis[:, k]
        values, vectors = np.linalg.eigh(gram)
        values = values.clip(0)
        factors.append(vectors * np.sqrt(values / (values + penalty)))
    stacked = np.stack(factors)
    pairs = stacked.reshape(len(orders), count, 2, -1)
    return Agreement(orders, stacked, pairs @ pairs.conj().transpose(0, 1, 3, 2))
