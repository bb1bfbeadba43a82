"""A front chosen by the user: pinned headings, or example photos of it."""

from dataclasses import dataclass, field

import numpy as np

from whichway.alignment.agreement import GRID, Agreement
from whichway.alignment.aligner import Panoramas, Placement
from whichway.alignment.placement import best_placement, softmax
from whichway.angles import yaws_deg
from whichway.arrays import Array
from whichway.symmetry import ONE_AXIS


@dataclass(frozen=True)
class Anchors:
    pins: dict[int, float] = field(default_factory=dict)  # panorama index -> heading_deg
    examples: Array | None = None  # (photos, 2 mirror images, coordinates), as rows of the similarity

    def __bool__(self) -> bool:
        return bool(self.pins) or (self.examples is not None and len(self.examples) > 0)


def anchored(panoramas: Panoramas, anchors: Anchors) -> Placement:
    belief = np.zeros((len(panoramas), 1, GRID))
    if anchors.examples is not None and len(anchors.examples):
        likeness = anchors.examples.mean(axis=(0, 1))
        if panoramas.similarity.explicit:
            likeness = panoramas.similarity.coordinates @ likeness
        best = likeness[panoramas.rows[:, 0]].argmax(axis=1)
        belief[np.arange(len(panoramas)), 0, best * GRID // panoramas.views] = 1
    pinned, pins_deg = list(anchors.pins), np.array(list(anchors.pins.values()))
    for _ in range(4):
        belief[pinned, 0] = softmax(200 * np.cos(np.radians(yaws_deg(GRID) - pins_deg[:, None])))
        fit = Agreement.of(panoramas).fit(belief.repeat(2, axis=1), ONE_AXIS)
        fit *= 4 / max(fit.std(), 1e-12)
        belief = softmax(fit.mean(axis=1, keepdims=True))
    placement = best_placement(fit, ONE_AXIS, False)
    placement.heading_deg[pinned], placement.confidence[pinned] = pins_deg, 1
    return placement
