"""One place's viewpoint classifier (Xiao et al. 2012, section 4)."""

from dataclasses import dataclass

import numpy as np

from whichway.alignment.aligner import Headings
from whichway.alignment.headings import panorama_headings, photo_headings
from whichway.alignment.selection import Alignment
from whichway.io.arrays import Arrays, Descriptors
from whichway.kernels.basis import Basis, take
from whichway.kernels.combination import Terms
from whichway.model.classifier import Classifier
from whichway.symmetry import SYMMETRIES, Symmetry


@dataclass(frozen=True)
class Viewpoint:
    compass: Classifier  # output g scores the direction yaws_deg(outputs)[g]
    symmetry: Symmetry  # the compass's own: with anchors it tells apart what the place's rotations exchange
    mirror: bool  # whether a panorama may be flipped to fit

    @classmethod
    def of(cls, alignment: Alignment, basis: Basis) -> "Viewpoint | None":
        """None where every direction looks alike."""
        if alignment.compass is None:
            return None
        compass = Classifier.of(
            basis, alignment.compass, keep=np.unique(alignment.compass.weights.nonzero()[0])
        )
        return cls(compass, alignment.compass_symmetry, alignment.mirror)

    @property
    def flips(self) -> bool:
        """Whether the place has a handedness, so that an image may fit better flipped."""
        return self.mirror and not self.symmetry.reflects

    def panorama_headings(self, descriptors: Descriptors) -> Headings:
        """From descriptors (panoramas, 2, views, values)."""
        return panorama_headings(self.compass.scores(descriptors), self.symmetry, self.mirror)

    def photo_headings(self, descriptors: Descriptors) -> Headings:
        """From descriptors (photos, 1 or 2, values). A mirrored photo's heading is that of its flip."""
        return photo_headings(
            self.compass.scores(take(descriptors, np.s_[:, : 1 + self.flips])), self.symmetry
        )

    def arrays(self) -> Arrays:
        return self.compass.arrays() | {
            "symmetry": np.array(self.symmetry.name),
            "mirror": np.array(self.mirror),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, terms: Terms) -> "Viewpoint":
        symmetry = SYMMETRIES[arrays["symmetry"].item()]
        return cls(Classifier.from_arrays(arrays, terms), symmetry, arrays["mirror"].item())
