"""One place's viewpoint classifier (Xiao et al. 2012, section 4)."""

from dataclasses import dataclass

import numpy as np

from whichway.alignment.aligner import Panoramas, Placement
from whichway.alignment.placement import place, point
from whichway.alignment.selection import Alignment
from whichway.angles import direction_deg, wrap_deg, yaws_deg
from whichway.arrays import Array, Arrays, Descriptors
from whichway.kernels.basis import Basis, take
from whichway.kernels.combination import Terms
from whichway.model.classifier import Classifier
from whichway.symmetry import SYMMETRIES, Symmetry

NEAR_DEG = 30  # the nearest training view must face within this angle of the photo


@dataclass(frozen=True)
class Viewpoint:
    compass: Classifier  # output g scores the direction yaws_deg(outputs)[g]
    symmetry: Symmetry  # the compass's own: with anchors it tells apart what the place's rotations exchange
    mirror: bool  # whether a panorama may be flipped to fit
    # Where each landmark of the compass came from:
    owners: Array  # its training panorama's number
    flipped: Array
    directions_deg: Array

    @classmethod
    def of(cls, alignment: Alignment, panoramas: Panoramas, basis: Basis) -> "Viewpoint | None":
        """None where every direction looks alike."""
        if alignment.compass is None:
            return None
        keep = alignment.compass.weights.any(axis=1)
        owners, flipped, views = np.unravel_index(basis.rows[keep], panoramas.rows.shape)
        headings_deg = alignment.placement.heading_deg[owners] * np.where(flipped, -1, 1)
        directions_deg = direction_deg(yaws_deg(panoramas.views)[views], headings_deg)
        compass = Classifier.of(basis, alignment.compass, keep)
        return cls(compass, alignment.compass_symmetry, panoramas.mirror, owners, flipped == 1, directions_deg)

    @property
    def flips(self) -> bool:
        """Whether the place has a handedness, so that an image may fit better flipped."""
        return self.mirror and not self.symmetry.reflects

    def place_panoramas(self, descriptors: Descriptors) -> Placement:
        """From descriptors (panoramas, 2, views, values)."""
        return place(self.compass.scores(descriptors), self.symmetry, self.mirror)

    def place_photos(self, descriptors: Descriptors) -> Placement:
        """From descriptors (photos, 1 or 2, values). A mirrored photo's heading is that of its flip."""
        scores = self.compass.scores(take(descriptors, np.s_[:, : 1 + self.flips]))
        mirrored = scores.max(axis=-1).argmax(axis=-1)
        heading_deg, confidence = point(scores[np.arange(len(scores)), mirrored], self.symmetry)
        return Placement(heading_deg, mirrored == 1, confidence)

    def nearest(self, descriptors: Descriptors, heading_deg: float) -> tuple[int, bool]:
        """The training panorama most like one photo (values,) in its direction, and whether it is flipped."""
        off_deg = np.abs(wrap_deg(self.directions_deg - heading_deg))
        near = off_deg <= max(NEAR_DEG, off_deg.min())
        landmark = np.where(near, self.compass.likeness(descriptors), -np.inf).argmax()
        return int(self.owners[landmark]), bool(self.flipped[landmark])

    def arrays(self) -> Arrays:
        settings = {"symmetry": np.array(self.symmetry.name), "mirror": np.array(self.mirror)}
        origins = {"owners": self.owners, "flipped": self.flipped, "directions_deg": self.directions_deg}
        return self.compass.arrays() | settings | origins

    @classmethod
    def from_arrays(cls, arrays: Arrays, terms: Terms) -> "Viewpoint":
        symmetry, mirror = SYMMETRIES[arrays["symmetry"].item()], arrays["mirror"].item()
        origins = arrays["owners"], arrays["flipped"], arrays["directions_deg"]
        return cls(Classifier.from_arrays(arrays, terms), symmetry, mirror, *origins)
