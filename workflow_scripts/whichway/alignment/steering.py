"""Which front the hints mean: the one in use, a rival, or another. Then every panorama's heading for it.

People pin the panoramas that came out wrong, so pins that contradict the front in use need not ask for
another. docs/alignment.md gives the rules in order.
"""

from dataclasses import dataclass, replace

import numpy as np

from whichway.alignment.agreement import HEADINGS, Agreement, belief_from, belief_in, belief_in_headings
from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.compass import PseudoLabels
from whichway.alignment.detector import like_headings
from whichway.alignment.fronts import APART_DEG, same_front
from whichway.alignment.headings import mass_near
from whichway.alignment.hints import Hints
from whichway.alignment.prior import (
    INVERSE_TEMPERATURE,
    Posterior,
    from_prior,
    prior_weight,
    refined,
    weight_among_few,
    with_flips,
)
from whichway.angles import direction_deg, turned_heading_deg, yaws_deg
from whichway.io.arrays import Array
from whichway.learners.harmonics import waves
from whichway.symmetry import ASYMMETRIC, ONE_AXIS, Symmetry

FEWEST_TO_TEACH = 3  # pins; a detector from fewer is worse than the front in use
PASSES = 2  # each teaches the detector anew, and weighs it by the agreement reached so far
FEWEST_TO_OUTVOTE = 12  # panoramas; the front of fewer is too unsteady to stand against a pin
COPIED_DEG = 1.0  # pins this near to a front's own headings were copied from it
ELSEWHERE_DEG = 45.0  # a pin further than this from its heading is nearer to another wall
UNSURE_SHARE = 1 / 3  # of the panoramas; a pin on one of the least confident is taken for a correction,
UNSURE_RATIO = 0.9  # unless its confidence is above this share of the median


@dataclass(frozen=True)
class Steered:
    labels: PseudoLabels
    turned: bool = False  # whether the hints chose another front than the one found without them
    kept: bool = False  # whether they left the front in use as it was
    chances: tuple[Array | float, ...] = ()  # other estimates of the confidence, beside the compass's
    detector_weight: float = 0.0  # what a detector of the front counted for, beside the layout


def steer(panoramas: Panoramas, hints: Hints, symmetry: Symmetry, fronts: list[Headings]) -> Steered:
    """Full-circle headings. `fronts` were found without hints: the one in use, then its rivals, or none."""
    scores = hints.scores(panoramas)
    free = from_prior(panoramas, scores, hints).headings
    axes = symmetry if symmetry.turns > 1 else ONE_AXIS

    def labelled(headings: Headings) -> PseudoLabels:
        if symmetry.turns > 1:  # the rotations fix the axis more exactly, and the hints choose its end
            heading_deg = symmetry.nearest_equivalent_deg(headings.heading_deg, free.heading_deg)
            headings = replace(free, heading_deg=heading_deg)
            return PseudoLabels(hints.imposed(headings), ONE_AXIS, False, also=symmetry)
        headings = hints.imposed(replace(headings, mirrored=free.mirrored))
        if symmetry.reflects:
            return PseudoLabels(headings, ONE_AXIS, False)
        return PseudoLabels(with_flips(panoramas, headings), ASYMMETRIC, panoramas.mirror, also=ONE_AXIS)

    def improved(start: Headings, prior: Array | None) -> Posterior:
        """Without a prior, the headings themselves teach the detector."""
        start = replace(start, mirrored=free.mirrored)
        for _ in range(PASSES):
            everyone = np.arange(len(panoramas))
            taught = like_headings(panoramas, everyone, start.heading_deg) if prior is None else prior
            posterior = refined(panoramas, start, taught, hints, axes)
            start = posterior.headings
        return posterior

    front, posterior = fronts[0] if fronts else None, improved(free, scores)
    agrees = front is not None and same_front(front.heading_deg, posterior.headings.heading_deg, axes)
    start = posterior.headings
    if front is not None and not replace(hints, pins={}):
        misses_deg = [axes.error_deg(each.heading_deg[hints.pinned], hints.pins_deg) for each in fronts]
        copied = [np.median(each) <= COPIED_DEG for each in misses_deg]
        if any(copied) and not copied[0]:
            return Steered(labelled(fronts[copied.index(True)]), turned=True)
        if copied[0] or _only_corrections(panoramas, hints, symmetry, front, agrees, misses_deg[0]):
            own = PseudoLabels(hints.imposed(front), symmetry, panoramas.mirror)
            return Steered(own if symmetry.turns == 1 else labelled(front), kept=True)
        if agrees and misses_deg[0].min() > APART_DEG:  # pins on the worst panoramas are a poor start
            start = front
        elif not agrees and np.median(misses_deg[0]) <= APART_DEG:  # they fit the front, yet led away
            posterior = improved(front, scores)
    if agrees and weight_among_few(panoramas, hints) < 1:  # then all teach a better detector than the hints
        posterior = improved(start, None)

    found = posterior.headings
    chance = mass_near(belief_from(posterior.fit, ONE_AXIS, False)[:, 0], found.heading_deg, axes)
    labels, chances, weight = labelled(found), [chance], prior_weight(panoramas, found, axes)
    if len(hints.pins) >= FEWEST_TO_TEACH:
        chances.append(chance[hints.pinned].mean())  # how well each pin is predicted without itself
        if front is not None and (
            aside := _off_the_axis(panoramas, hints, symmetry, front, scores, posterior.fit)
        ):
            labels, chances, weight = aside, [], 0.0
    turned = front is not None and not same_front(front.heading_deg, labels.headings.heading_deg, axes)
    return Steered(labels, turned, chances=tuple(chances), detector_weight=weight)


def passed_over(fronts: list[Headings], chosen: Headings, hints: Hints, symmetry: Symmetry) -> list[Headings]:
    """Those of the fronts that the pins did not choose. Beside other hints, pins cannot choose one."""
    if not hints.pins or replace(hints, pins={}):
        return []
    return [each for each in fronts if not same_front(each.heading_deg, chosen.heading_deg, symmetry)]


def _only_corrections(
    panoramas: Panoramas, hints: Hints, symmetry: Symmetry, front: Headings, agrees: bool, miss_deg: Array
) -> bool:
    """Whether the pins neither teach the front in use nor ask for another. `agrees`: they lead to it."""
    if len(panoramas) < FEWEST_TO_OUTVOTE:
        return False
    teaches = len(hints.pins) >= FEWEST_TO_TEACH
    if agrees:
        return not teaches
    confidence = _confidence(panoramas, front, symmetry)
    sure = confidence[hints.pinned] >= min(
        np.quantile(confidence, UNSURE_SHARE), UNSURE_RATIO * np.median(confidence)
    )
    return not (sure.any() if teaches else (sure & (miss_deg > ELSEWHERE_DEG)).any())


def _confidence(panoramas: Panoramas, front: Headings, symmetry: Symmetry) -> Array:
    """How firmly the other panoramas bear out each one's heading."""
    belief = belief_in_headings(front, symmetry)
    fit = Agreement.of(panoramas, symmetry).relax(belief, [INVERSE_TEMPERATURE], panoramas.mirror)
    return mass_near(belief_from(fit, symmetry, panoramas.mirror).mean(axis=1), front.heading_deg, symmetry)


def _off_the_axis(
    panoramas: Panoramas, hints: Hints, symmetry: Symmetry, front: Headings, scores: Array, fit: Array
) -> PseudoLabels | None:
    """The front in use, turned by one angle to the pins, if that fits them much better than `fit` does.

    `fit` learned from both mirror images, so it cannot tell a front right of an axis from one left of it.
    """
    pinned, pins_deg = hints.pinned, hints.pins_deg
    wanted_deg = direction_deg(pins_deg, front.heading_deg[pinned], front.mirrored[pinned])
    turn_deg = np.angle(waves(wanted_deg, np.array([symmetry.turns])).sum(), deg=True) / symmetry.turns
    belief = belief_from(2 * fit[pinned], ONE_AXIS, False)[:, 0]
    expected_deg = (belief * symmetry.error_deg(yaws_deg(HEADINGS), pins_deg[:, None])).sum(axis=1).mean()
    if symmetry.error_deg(turn_deg, wanted_deg).mean() + APART_DEG / len(pinned) ** 0.5 >= expected_deg:
        return None
    heading_deg = turned_heading_deg(front.heading_deg, front.mirrored, turn_deg)
    turns_deg = symmetry.period_deg * np.arange(symmetry.turns)
    before, after = (
        sum(np.vdot(scores, belief_in(each + turn)[:, 0]) for turn in turns_deg)
        for each in (front.heading_deg, heading_deg)
    )
    if abs(turn_deg) > APART_DEG and before > after:  # the pins look like the front in use: they correct it
        return None
    if symmetry.turns > 1:
        on_axis = Hints(dict(zip(pinned, pins_deg - turn_deg, strict=True)))
        rough = from_prior(panoramas, on_axis.scores(panoramas), on_axis).headings
        heading_deg = symmetry.nearest_equivalent_deg(heading_deg, rough.heading_deg + turn_deg)
    mirror = panoramas.mirror and not symmetry.reflects
    return PseudoLabels(hints.imposed(replace(front, heading_deg=heading_deg)), ASYMMETRIC, mirror)
