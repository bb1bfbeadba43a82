"""One place's viewpoint classifier (Xiao et al. 2012, section 4)."""

from dataclasses import dataclass, replace

import numpy as np

from whichway.alignment.aligner import Headings
from whichway.alignment.headings import panorama_headings, photo_headings
from whichway.alignment.selection import Alignment
from whichway.alignment.walls import squared
from whichway.io.arrays import Array, Arrays, Descriptors
from whichway.kernels.basis import Basis, take
from whichway.kernels.combination import Terms
from whichway.model.classifier import Classifier
from whichway.symmetry import SYMMETRIES, Symmetry


@dataclass(frozen=True)
class Viewpoint:
    compass: Classifier  # output g scores the direction yaws_deg(outputs)[g]
    symmetry: Symmetry  # the compass's own: with hints it tells apart what the place's rotations exchange
    mirror: bool  # whether a panorama may be flipped to fit
    also: Symmetry | None = None  # as in the `PseudoLabels` that it learned from
    on_walls: bool = False  # whether a panorama's heading is moved onto the nearest wall's normal
    certainty: float = 1.0  # the probability of the front itself: a factor of every confidence

    @classmethod
    def of(cls, alignment: Alignment, basis: Basis) -> "Viewpoint | None":
        """None where every direction looks alike."""
        if alignment.compass is None or (labels := alignment.labels) is None:
            return None
        compass = Classifier.of(
            basis, alignment.compass, keep=np.unique(alignment.compass.weights.nonzero()[0])
        )
        return cls(
            compass, labels.symmetry, labels.mirror, labels.also, alignment.on_walls, alignment.certainty
        )

    @property
    def flips(self) -> bool:
        """Whether the place has a handedness, so that an image may fit better flipped."""
        return self.mirror and not self.symmetry.reflects

    def panorama_headings(
        self, descriptors: Descriptors, walls_deg: Array | None = None, prior: Array | None = None
    ) -> Headings:
        """From descriptors (panoramas, 2, views, values)."""
        found = self._doubted(
            panorama_headings(self.compass.scores(descriptors), self.symmetry, self.mirror, prior)
        )
        return squared(found, walls_deg) if self.on_walls else found

    def photo_headings(self, descriptors: Descriptors) -> Headings:
        """From descriptors (photos, 1 or 2, values). A mirrored photo's heading is that of its flip."""
        scores = self.compass.scores(take(descriptors, np.s_[:, : 1 + self.flips]))
        return self._doubted(photo_headings(scores, self.symmetry))

    def _doubted(self, headings: Headings) -> Headings:
        return replace(headings, confidence=self.certainty * headings.confidence)

    def arrays(self) -> Arrays:
        return self.compass.arrays() | {
            "symmetry": np.array(self.symmetry.name),
            "mirror": np.array(self.mirror),
            "also": np.array(self.also.name if self.also else ""),
            "on_walls": np.array(self.on_walls),
            "certainty": np.array(self.certainty),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, terms: Terms) -> "Viewpoint":
        """Models of format 1 have only the first two facts."""
        names = arrays.keys() & {"symmetry", "mirror", "also", "on_walls", "certainty"}
        facts = {name: arrays[name].item() for name in names}
        facts |= {"symmetry": SYMMETRIES[facts["symmetry"]], "also": SYMMETRIES.get(facts.get("also", ""))}
        return cls(Classifier.from_arrays(arrays, terms), **facts)
