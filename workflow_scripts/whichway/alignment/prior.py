"""The panoramas' agreement under a prior: a score for each heading of each panorama, from any source."""

from dataclasses import dataclass, replace

import numpy as np

from whichway.alignment.agreement import Agreement, belief_from, belief_in, belief_in_headings
from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.detector import like_headings
from whichway.alignment.headings import best_headings
from whichway.alignment.hints import Hints
from whichway.io.arrays import Array
from whichway.symmetry import ASYMMETRIC, ONE_AXIS, Symmetry

INVERSE_TEMPERATURE = 4.0  # midway in the joint aligner's annealing
ROUNDS = 4  # more would drift towards the front that the panoramas would choose for themselves
ROUNDS_FOR_FLIPS = 20
EVEN_AGREEMENT = 0.3  # where the layout predicts this share of the labels, it counts as much as the prior
MOST_WEIGHT = 2.0
COMPANY = 12  # among this many panoramas or fewer, words count for more than the agreement


@dataclass(frozen=True)
class Posterior:
    headings: Headings  # with the pins imposed
    fit: Array  # (panoramas, 2, HEADINGS): log-probabilities that leave out each panorama's own pin


def from_prior(panoramas: Panoramas, scores: Array, hints: Hints) -> Posterior:
    """Start from the standardised `scores` (panoramas, HEADINGS) alone; the agreement corrects them."""
    prior = _prior(scores) * (1 + weight_among_few(panoramas, hints))
    return _relaxed(panoramas, belief_from(prior, ONE_AXIS, False), prior, hints, ONE_AXIS)


def refined(
    panoramas: Panoramas, start: Headings, scores: Array, hints: Hints, symmetry: Symmetry
) -> Posterior:
    """Improve the headings `start` under the prior `scores`."""
    weight = prior_weight(panoramas, start, symmetry) + weight_among_few(panoramas, hints)
    return _relaxed(panoramas, belief_in_headings(start, symmetry), weight * _prior(scores), hints, symmetry)


def prior_weight(panoramas: Panoramas, headings: Headings, symmetry: Symmetry) -> float:
    """Beside the agreement's 1. It grows as the square of the odds against the layout's prediction."""
    agreement = np.clip(Agreement.of(panoramas, symmetry).score(headings), 0.01, 0.99)
    return float(min(MOST_WEIGHT, ((1 / agreement - 1) / (1 / EVEN_AGREEMENT - 1)) ** 2))


def weight_among_few(panoramas: Panoramas, hints: Hints) -> float:
    """What words count for besides. Unlike the agreement, they are no worse for few panoramas."""
    return 0 if hints.words is None else COMPANY / len(panoramas)


def with_flips(panoramas: Panoramas, headings: Headings) -> Headings:
    """The same headings, with the flips that agree best, given that the most typical panorama has none."""
    if not panoramas.mirror:
        return headings
    prior, seed = _certain(headings.heading_deg), panoramas.typical_first[0]
    belief = np.zeros_like(prior)
    belief[seed, 0] = belief_in(headings.heading_deg)[seed, 0]
    temperatures = [INVERSE_TEMPERATURE] * ROUNDS_FOR_FLIPS
    fit = Agreement.of(panoramas, ASYMMETRIC).relax(belief, temperatures, True, prior)
    return replace(headings, mirrored=best_headings(fit + prior, ASYMMETRIC, True).mirrored)


def centred(panoramas: Panoramas, front: Headings) -> Headings:
    """A Type I front, moved in each panorama onto the thing that stands there in most of them.

    A layout without an axis is found as a whole, and holds the bed only roughly at one angle.
    """
    if panoramas.columns is None:
        return front
    scores = like_headings(panoramas, np.arange(len(panoramas)), front.heading_deg)
    return _relaxed(
        panoramas, belief_in_headings(front, ASYMMETRIC), _prior(scores), Hints(), ASYMMETRIC
    ).headings


def _relaxed(
    panoramas: Panoramas, belief: Array, prior: Array, hints: Hints, symmetry: Symmetry
) -> Posterior:
    pinned_prior, mirror = prior.copy(), panoramas.mirror
    belief[hints.pinned], pinned_prior[hints.pinned] = belief_in(hints.pins_deg), _certain(hints.pins_deg)
    fit = Agreement.of(panoramas, symmetry).relax(
        belief, [INVERSE_TEMPERATURE] * ROUNDS, mirror, pinned_prior
    )
    return Posterior(hints.imposed(best_headings(fit + pinned_prior, symmetry, mirror)), fit + prior)


def _prior(scores: Array) -> Array:
    """Log-probabilities for both mirror images, spread as widely as the agreement's."""
    return INVERSE_TEMPERATURE * np.stack([scores, scores], axis=1)


def _certain(heading_deg: Array) -> Array:
    """A prior that no fit outweighs."""
    return np.where(belief_in(heading_deg) >= 0.499, 0, -1e3).astype(np.float32)
