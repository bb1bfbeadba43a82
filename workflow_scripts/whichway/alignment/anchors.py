"""A front chosen by the user, through pinned headings or example photos of it.

The anchors give first beliefs, which a few rounds of agreement spread and correct. More rounds would only
drift towards the front that the panoramas would have chosen for themselves.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from whichway.alignment.agreement import BLUR_DEG, HEADINGS, TINY, Agreement, belief_from, belief_in
from whichway.alignment.aligner import Panoramas, Placement
from whichway.alignment.compass import Lesson
from whichway.alignment.placement import best_placement
from whichway.angles import direction_deg, turned_heading_deg, wrap_deg, yaws_deg
from whichway.arrays import Array
from whichway.errors import WhichwayError
from whichway.learners.harmonics import bump, waves
from whichway.symmetry import ASYMMETRIC, ONE_AXIS, Symmetry

SHARPNESS = 4.0
ROUNDS_FROM_PINS = 8
ROUNDS_FROM_EXAMPLES = 4  # fewer, since examples give every panorama a belief at once
EXAMPLE_WEIGHT = 0.15  # of the likeness to the examples, beside the agreement with other panoramas
OFF_AXIS_DEG = 15.0  # the front is off the axis if assuming one misses the pins by so much more


@dataclass(frozen=True)
class Anchors:
    pins: dict[int, float] = field(default_factory=dict)  # panorama index -> heading_deg
    examples: Array | None = None  # (photos, 2 mirror images, coordinates), as rows of the similarity

    def __post_init__(self) -> None:
        if not np.isfinite(list(self.pins.values())).all():
            raise WhichwayError("Every pin needs a heading in degrees.")

    def __bool__(self) -> bool:
        return bool(self.pins) or self.has_examples

    @property
    def has_examples(self) -> bool:
        return self.examples is not None and len(self.examples) > 0

    @property
    def pinned(self) -> Array:
        return np.array(list(self.pins), int)

    @property
    def pins_deg(self) -> Array:
        return np.array(list(self.pins.values()), float)


def anchored(panoramas: Panoramas, anchors: Anchors, symmetry: Symmetry) -> Lesson:
    """Full-circle headings for a place of this symmetry.

    Learning from both mirror images is best, and is right wherever the front lies on an axis or may lie to
    either side. Only pins that it cannot explain make a single image take its place.
    """
    if outside := [index for index in anchors.pins if not 0 <= index < len(panoramas)]:
        raise WhichwayError(
            f"A pin is on panorama {outside[0]}, but they run from 0 to {len(panoramas) - 1}."
        )
    placement, miss_deg = _spread(panoramas, anchors, ONE_AXIS, False)
    if miss_deg > OFF_AXIS_DEG:
        mirror = panoramas.mirror and not symmetry.reflects
        other, other_miss_deg = _spread(panoramas, anchors, ASYMMETRIC, mirror)
        if other_miss_deg < min(miss_deg / 2, miss_deg - OFF_AXIS_DEG):
            return Lesson(other, ASYMMETRIC, mirror)
    if symmetry.turns > 1:
        return Lesson(_sharpened(panoramas, placement, symmetry, anchors), ONE_AXIS, False, also=symmetry)
    if symmetry.reflects:
        return Lesson(placement, ONE_AXIS, False)
    return Lesson(_with_flips(panoramas, placement), ASYMMETRIC, panoramas.mirror, also=ONE_AXIS)


def _spread(
    panoramas: Panoramas, anchors: Anchors, assumed: Symmetry, mirror: bool
) -> tuple[Placement, float]:
    """A placement that keeps the pins, and by how much the other panoramas would have missed them."""
    pinned, pins_deg = anchors.pinned, anchors.pins_deg
    prior = np.zeros((len(panoramas), 2, HEADINGS), np.float32)
    belief = np.zeros_like(prior)
    if anchors.examples is not None and anchors.has_examples:
        likeness = SHARPNESS * _likeness(panoramas, anchors.examples)
        prior, belief = EXAMPLE_WEIGHT * likeness, belief_from(likeness, assumed, mirror)
    prior[pinned], belief[pinned] = _insisting(pins_deg), belief_in(pins_deg)
    belief = _one_handed(panoramas, belief) if mirror else belief * [[1], [assumed.reflects]]

    rounds = ROUNDS_FROM_EXAMPLES if anchors.has_examples else ROUNDS_FROM_PINS
    fit = Agreement.of(panoramas, assumed).relax(belief, [SHARPNESS] * rounds, mirror, prior)
    free, placement = (best_placement(each, assumed, mirror) for each in (fit, fit + prior))
    if not len(pinned):
        return placement, 0.0
    misses_deg = direction_deg(pins_deg, free.heading_deg[pinned], free.mirrored[pinned])
    heading_deg = placement.heading_deg
    if not assumed.reflects:  # no axis holds the front, which may have drifted
        drift_deg = np.median(misses_deg)
        heading_deg = turned_heading_deg(heading_deg, placement.mirrored, drift_deg)
        misses_deg = wrap_deg(misses_deg - drift_deg)
    heading_deg[pinned] = pins_deg
    return replace(placement, heading_deg=heading_deg), float(np.abs(misses_deg).mean())


def _sharpened(panoramas: Panoramas, placement: Placement, symmetry: Symmetry, anchors: Anchors) -> Placement:
    """A place's rotations fix its axis more exactly than the little that tells the axis's ends apart."""
    fit = Agreement.of(panoramas, symmetry).fit(belief_in(placement.heading_deg))
    axis_deg = best_placement(fit, symmetry, False).heading_deg
    correction_deg = wrap_deg(axis_deg - placement.heading_deg, symmetry.period_deg)
    correction_deg[np.abs(correction_deg) > symmetry.period_deg / 4] = 0  # the anchors meant the other axis
    heading_deg = wrap_deg(placement.heading_deg + correction_deg)
    heading_deg[anchors.pinned] = anchors.pins_deg
    return replace(placement, heading_deg=heading_deg)


def _with_flips(panoramas: Panoramas, placement: Placement) -> Placement:
    """The same headings, with the mirror images that agree best."""
    if not panoramas.mirror:
        return placement
    belief, prior = (
        _one_handed(panoramas, belief_in(placement.heading_deg)),
        _insisting(placement.heading_deg),
    )
    fit = Agreement.of(panoramas, ASYMMETRIC).relax(belief, [SHARPNESS] * 30, True, prior)
    return replace(placement, mirrored=best_placement(fit + prior, ASYMMETRIC, True).mirrored)


def _one_handed(panoramas: Panoramas, belief: Array) -> Array:
    """Only the most typical panorama's belief, unflipped: the others will take their hand from it."""
    order = panoramas.typical_first
    seed = order[belief[order].any(axis=(1, 2)).argmax()]
    seeded = np.zeros_like(belief)
    seeded[seed, 0] = belief[seed, 0]
    return seeded


def _insisting(heading_deg: Array) -> Array:
    """A prior that no fit outweighs."""
    return np.where(belief_in(heading_deg) >= 0.499, 0, -1e3).astype(np.float32)


def _likeness(panoramas: Panoramas, examples: Array) -> Array:
    """A fit with unit spread: how like the examples each heading looks."""
    alike = examples.mean(axis=(0, 1), dtype=np.float32)
    if panoramas.similarity.explicit:
        alike = panoramas.similarity.coordinates @ alike
    orders, weights = bump(ONE_AXIS, panoramas.views, BLUR_DEG)
    views, headings = (waves(yaws_deg(count), orders) for count in (panoramas.views, HEADINGS))
    spectra = alike[panoramas.rows] @ views
    spectra[:, 1] = spectra[:, 1].conj()  # a mirrored panorama's yaws run backwards
    curves = ((spectra * weights) @ headings.conj().T).real
    return curves / max(curves.std(), TINY)
