"""A front chosen by the user, through pinned headings or example photos of it.

The anchors give first beliefs, which a few rounds of agreement spread and correct. More rounds would only
drift towards the front that the panoramas would have chosen for themselves.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from whichway.alignment.agreement import BLUR_DEG, HEADINGS, TINY, Agreement, belief_from, belief_in
from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.compass import PseudoLabels
from whichway.alignment.headings import best_headings
from whichway.angles import direction_deg, turned_heading_deg, wrap_deg, yaws_deg
from whichway.errors import WhichwayError
from whichway.io.arrays import Array
from whichway.learners.harmonics import gaussian_harmonics, waves
from whichway.symmetry import ASYMMETRIC, ONE_AXIS, Symmetry

INVERSE_TEMPERATURE = 4.0
ROUNDS_FROM_PINS = 8
ROUNDS_FROM_EXAMPLES = 4  # fewer, since examples give every panorama a belief at once
EXAMPLE_WEIGHT = 0.15  # of the similarity to the examples, beside the agreement with other panoramas
ROUNDS_FOR_FLIPS = 20
PIN_DOUBT_DEG = 30.0  # how far one pin may lie from the axis that its owner meant


@dataclass(frozen=True)
class Anchors:
    pins: dict[int, float] = field(default_factory=dict)  # panorama index -> heading_deg
    examples: Array | None = None  # (photos, 2 mirror images, coordinates), as rows of the similarity

    def __post_init__(self) -> None:
        if not np.isfinite(list(self.pins.values())).all():
            raise WhichwayError("Every pin needs a heading in degrees.")

    def __bool__(self) -> bool:
        return bool(self.pins) or (self.examples is not None and len(self.examples) > 0)

    @property
    def pinned(self) -> Array:
        return np.array(list(self.pins), int)

    @property
    def pins_deg(self) -> Array:
        return np.array(list(self.pins.values()), float)

    def moved(self, headings: Headings, heading_deg: Array) -> Headings:
        """`headings` with new angles. Pinned panoramas get their pins instead."""
        heading_deg = wrap_deg(heading_deg)
        in_range = np.abs(self.pins_deg) < 180  # wrapping these would change their last digits
        heading_deg[self.pinned] = np.where(in_range, self.pins_deg, wrap_deg(self.pins_deg))
        return replace(headings, heading_deg=heading_deg)


def anchored(
    panoramas: Panoramas, anchors: Anchors, symmetry: Symmetry, run: Headings | None
) -> PseudoLabels:
    """Full-circle headings for a place of this symmetry, whose best alignment without anchors is `run`.

    Learning from both mirror images is best, and is right wherever the front lies on an axis or may lie to
    either side of one. Only where the run, turned, fits the pins much better does it take over.
    """
    if outside := [index for index in anchors.pins if not 0 <= index < len(panoramas)]:
        raise WhichwayError(
            f"A pin is on panorama {outside[0]}, but they run from 0 to {len(panoramas) - 1}."
        )
    headings, fit = _spread(panoramas, anchors)
    if run is not None and anchors.pins:
        turn_deg, miss_deg = _turn_to_pins(run, anchors, symmetry)
        if miss_deg + PIN_DOUBT_DEG / len(anchors.pins) ** 0.5 < _expected_miss_deg(fit, anchors, symmetry):
            mirror = panoramas.mirror and not symmetry.reflects
            return PseudoLabels(_turned(panoramas, run, turn_deg, anchors, symmetry), ASYMMETRIC, mirror)
    if symmetry.turns > 1:
        return PseudoLabels(
            _sharpened(panoramas, headings, symmetry, anchors), ONE_AXIS, False, also=symmetry
        )
    if symmetry.reflects:
        return PseudoLabels(headings, ONE_AXIS, False)
    return PseudoLabels(_with_flips(panoramas, headings), ASYMMETRIC, panoramas.mirror, also=ONE_AXIS)


def _spread(panoramas: Panoramas, anchors: Anchors) -> tuple[Headings, Array]:
    """Headings that keep the pins, and the fit of each panorama to the others alone."""
    prior: Array = np.zeros((len(panoramas), 2, HEADINGS), np.float32)
    belief, rounds = np.zeros_like(prior), ROUNDS_FROM_PINS
    if anchors.examples is not None and len(anchors.examples):
        example_fit = INVERSE_TEMPERATURE * _example_fit(panoramas, anchors.examples)
        prior, belief = EXAMPLE_WEIGHT * example_fit, belief_from(example_fit, ONE_AXIS, False)
        rounds = ROUNDS_FROM_EXAMPLES
    prior[anchors.pinned], belief[anchors.pinned] = _insisting(anchors.pins_deg), belief_in(anchors.pins_deg)
    fit = Agreement.of(panoramas, ONE_AXIS).relax(belief, [INVERSE_TEMPERATURE] * rounds, False, prior)
    headings = best_headings(fit + prior, ONE_AXIS, False)
    return anchors.moved(headings, headings.heading_deg), fit


def _expected_miss_deg(fit: Array, anchors: Anchors, symmetry: Symmetry) -> float:
    """A front off the axis fits twice, once on each side, so the best heading alone could hide the miss."""
    belief = belief_from(2 * fit[anchors.pinned], ONE_AXIS, False)[:, 0]
    return (belief * symmetry.error_deg(yaws_deg(HEADINGS), anchors.pins_deg[:, None])).sum(axis=1).mean()


def _turn_to_pins(run: Headings, anchors: Anchors, symmetry: Symmetry) -> tuple[float, float]:
    """The turn of the run's front that best fits the pins, and the mean miss that remains."""
    wanted_deg = direction_deg(
        anchors.pins_deg, run.heading_deg[anchors.pinned], run.mirrored[anchors.pinned]
    )
    turn_deg = np.angle(waves(wanted_deg, np.array([symmetry.turns])).sum(), deg=True) / symmetry.turns
    return float(turn_deg), symmetry.error_deg(turn_deg, wanted_deg).mean()


def _turned(
    panoramas: Panoramas, run: Headings, turn_deg: float, anchors: Anchors, symmetry: Symmetry
) -> Headings:
    """The run with its front turned. Among headings that rotations exchange, the pins choose."""
    heading_deg = turned_heading_deg(run.heading_deg, run.mirrored, turn_deg)
    if symmetry.turns > 1:
        on_axis = Anchors({index: pin_deg - turn_deg for index, pin_deg in anchors.pins.items()})
        rough_deg = _spread(panoramas, on_axis)[0].heading_deg + turn_deg
        heading_deg = symmetry.nearest_equivalent_deg(heading_deg, rough_deg)
    return anchors.moved(run, heading_deg)


def _sharpened(panoramas: Panoramas, headings: Headings, symmetry: Symmetry, anchors: Anchors) -> Headings:
    """A place's rotations fix its axis more exactly than the little that tells the axis's ends apart."""
    belief = belief_in(headings.heading_deg)
    fit = Agreement.of(panoramas, symmetry).relax(belief, [INVERSE_TEMPERATURE] * ROUNDS_FROM_EXAMPLES, False)
    axis_deg = best_headings(fit, symmetry, False).heading_deg
    return anchors.moved(headings, symmetry.nearest_equivalent_deg(axis_deg, headings.heading_deg))


def _with_flips(panoramas: Panoramas, headings: Headings) -> Headings:
    """The same headings, with the flips that agree best, given that the most typical panorama has none."""
    if not panoramas.mirror:
        return headings
    prior, seed = _insisting(headings.heading_deg), panoramas.typical_first[0]
    belief = np.zeros_like(prior)
    belief[seed, 0] = belief_in(headings.heading_deg)[seed, 0]
    fit = Agreement.of(panoramas, ASYMMETRIC).relax(
        belief, [INVERSE_TEMPERATURE] * ROUNDS_FOR_FLIPS, True, prior
    )
    return replace(headings, mirrored=best_headings(fit + prior, ASYMMETRIC, True).mirrored)


def _insisting(heading_deg: Array) -> Array:
    """A prior that no fit outweighs."""
    return np.where(belief_in(heading_deg) >= 0.499, 0, -1e3).astype(np.float32)


def _example_fit(panoramas: Panoramas, examples: Array) -> Array:
    """A fit with unit spread: how like the examples each heading looks."""
    alike = panoramas.similarity.kernel_rows(examples.mean(axis=(0, 1), dtype=np.float32))
    orders, weights = gaussian_harmonics(ONE_AXIS, panoramas.views, BLUR_DEG)
    views, headings = (waves(yaws_deg(count), orders) for count in (panoramas.views, HEADINGS))
    spectra = alike[panoramas.rows] @ views
    spectra[:, 1] = spectra[:, 1].conj()  # a mirrored panorama's yaws run backwards
    curves = ((spectra * weights) @ headings.conj().T).real
    return curves / max(curves.std(), TINY)
