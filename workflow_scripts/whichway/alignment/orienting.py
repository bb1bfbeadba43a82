"""Headings for any number of panoramas of one kind, from one upwards, whose front words describe.

The kind gives the symmetry and the words give the front, so nothing is searched for, and nothing is flipped.
"""

from dataclasses import dataclass, replace

import numpy as np

from whichway.alignment.agreement import HEADINGS, TINY, Agreement, belief_from
from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.fronts import same_front
from whichway.alignment.headings import best_headings, mass_near, peak_deg, softmax
from whichway.alignment.hints import Hints
from whichway.alignment.prior import COMPANY, INVERSE_TEMPERATURE, ROUNDS, from_prior, prior_weight
from whichway.alignment.steering import FEWEST_TO_TEACH
from whichway.alignment.walls import gather_on_walls, squared
from whichway.angles import yaws_deg
from whichway.io.arrays import Array
from whichway.learners.harmonics import waves
from whichway.symmetry import ONE_AXIS, Symmetry

AXIS_WEIGHT = 0.35  # of a panorama's likeness to its own mirror image, beside the words' 1
SHARPNESS = 6.0  # turns the mean of the two into log-probabilities


@dataclass(frozen=True)
class Orientation:
    headings: Headings
    symmetry: Symmetry
    by_pins: bool = False  # whether the pins chose the front
    on_walls: bool = False


def orient_kind(
    panoramas: Panoramas, symmetry: Symmetry, words: Array, pins: dict[int, float]
) -> Orientation:
    """`words` are as in `Hints`: for the front, or where the symmetry leaves none, for the place itself.

    People pin what came out wrong, so pins take over only if enough of them ask for another front.
    """
    scores = Hints(words=words).scores(panoramas)
    if symmetry.isotropic:
        nothing = np.zeros(len(panoramas))
        found = Orientation(Headings(peak_deg(scores), nothing > 0, nothing), symmetry)
    else:
        found = Orientation(_by_words(panoramas, symmetry, scores), symmetry)
    if len(pins) >= FEWEST_TO_TEACH:
        hints = Hints(pins)
        theirs = from_prior(panoramas, hints.scores(panoramas), hints).headings
        if symmetry.isotropic or not same_front(theirs.heading_deg, found.headings.heading_deg, symmetry):
            return Orientation(theirs, ONE_AXIS, by_pins=True)
    # A corridor or a street runs along its walls, however few there are to show it.
    if symmetry.turns > 1 or gather_on_walls(found.headings.heading_deg, panoramas.walls_deg):
        return replace(found, headings=squared(found.headings, panoramas.walls_deg), on_walls=True)
    return found


def _by_words(panoramas: Panoramas, symmetry: Symmetry, scores: Array) -> Headings:
    prior = np.mean(
        [np.roll(scores, n * HEADINGS // symmetry.turns, axis=1) for n in range(symmetry.turns)], 0
    )
    if symmetry.reflects:
        prior = prior + AXIS_WEIGHT * _like_its_mirror_image(panoramas)
    if len(panoramas) > 1:
        prior = _with_agreement(panoramas, symmetry if symmetry.reflects else ONE_AXIS, prior)
    heading_deg = symmetry.nearest_equivalent_deg(peak_deg(prior), peak_deg(scores))  # the better end
    confidence = mass_near(softmax(SHARPNESS * prior), heading_deg, symmetry)
    return Headings(heading_deg, np.zeros(len(panoramas), bool), confidence)


def _with_agreement(panoramas: Panoramas, axes: Symmetry, prior: Array) -> Array:
    """The weighted mean of the prior and of what the other panoramas say of each heading."""
    both, agreement = INVERSE_TEMPERATURE * np.stack([prior, prior], axis=1), Agreement.of(panoramas, axes)

    def relaxed(weight: float) -> Array:
        weight += COMPANY / len(panoramas)
        start, temperatures = belief_from(weight * both, axes, False), [INVERSE_TEMPERATURE] * ROUNDS
        return (agreement.relax(start, temperatures, False, weight * both) + weight * both) / (1 + weight)

    # Where the layout predicts the first result well, as in streets, the words count for less.
    weight = min(1, prior_weight(panoramas, best_headings(relaxed(1), axes, False), axes))
    return relaxed(weight).mean(axis=1) / INVERSE_TEMPERATURE


def _like_its_mirror_image(panoramas: Panoramas) -> Array:
    """(panoramas, HEADINGS), each standardised: how nearly each heading is a mirror axis of its panorama.

    Words find the sea or the altar, and this finds its middle.
    """
    orders, turns_deg = np.arange(1, panoramas.views // 2), yaws_deg(panoramas.views)
    blocks = np.array([panoramas.similarity.block(*rows) for rows in panoramas.rows])
    # View v is like the mirror image's view w if the axis lies at half of v - w.
    spectra = np.tensordot(blocks, waves(turns_deg[:, None] - turns_deg, orders), 2)
    curves = (spectra @ waves(2 * yaws_deg(HEADINGS), orders).conj().T).real
    return curves / np.maximum(curves.std(axis=1, keepdims=True), TINY)
