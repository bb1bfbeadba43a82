"""Which direction to call the front when the user has not said, and which others would do as well."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from whichway.alignment.agreement import TINY
from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.folds import sites
from whichway.alignment.runs import Run
from whichway.angles import turned_heading_deg, wrap_deg, yaws_deg
from whichway.io.arrays import Array
from whichway.learners.harmonics import gaussian_harmonics, waves
from whichway.symmetry import Symmetry

BLUR_DEG = 20.0
RIVAL_SHARE = 0.8  # of the best score under the same symmetry
APART_DEG = 30.0  # fronts differ when most of their headings differ by more
CLEAR_LEAD = 2.0  # standard errors
HALVES = 20
MOST_RIVALS = 3
JUDGED = 200  # panoramas
RUNS_JUDGED = 16  # of each symmetry


def turned_to_front(panoramas: Panoramas, headings: Headings, symmetry: Symmetry) -> Headings:
    """The same alignment, turned to the direction that `_front_deg` names. Most panoramas stay unmirrored."""
    turn_deg = _front_deg(panoramas, headings, symmetry, panoramas.typical_sample(JUDGED))
    heading_deg = turned_heading_deg(headings.heading_deg, headings.mirrored, turn_deg)
    mirrored = headings.mirrored
    if 2 * mirrored.sum() + mirrored[panoramas.typical_first[0]] > len(mirrored):
        mirrored = ~mirrored
    return Headings(heading_deg, mirrored, headings.confidence)


def naming_chance(panoramas: Panoramas, front: Headings, symmetry: Symmetry) -> float:
    """The share of random halves of the sites that call this direction the front too.

    A half differs from the whole about as much as another collection of the same size would.
    """
    site_of = pd.factorize(sites(panoramas)[panoramas.typical_first])[0]  # numbered whatever their names
    random, count = np.random.default_rng(0), site_of.max() + 1
    halves = (panoramas.typical_first[random.permutation(count)[site_of] < count / 2] for _ in range(HALVES))
    turns_deg = [_front_deg(panoramas, front, symmetry, half) for half in halves]
    return float(np.mean(symmetry.error_deg(turns_deg, 0) <= APART_DEG))


def _front_deg(panoramas: Panoramas, headings: Headings, symmetry: Symmetry, judged: Array) -> float:
    """The most recognisable direction in the `judged` panoramas: an end of an axis, if there is one.

    Of two axes, the one whose ends look clearly more alike is taken: a road or a corridor runs on both
    ways, while the walls beside it differ.
    """
    if symmetry.turns == 2 and abs(lead := _ends_alike(panoramas, headings.heading_deg, judged)) > CLEAR_LEAD:
        return 0.0 if lead > 0 else 90.0
    if symmetry.reflects:
        turns_deg = np.append(symmetry.axes_deg, symmetry.axes_deg + 180)
    else:  # headings that lie on the views stay on them
        on_views = np.allclose(wrap_deg(headings.heading_deg, 360 / panoramas.views), 0)
        turns_deg = yaws_deg(panoramas.views if on_views else 360)
    return turns_deg[_recognisability(panoramas, headings, symmetry, judged, turns_deg).argmax()]


def _ends_alike(panoramas: Panoramas, heading_deg: Array, judged: Array) -> float:
    """By how many standard errors opposite views are more alike along the headings than across them."""
    views = np.arange(panoramas.views)
    blocks = np.array([panoramas.similarity.block(rows, rows) for rows in panoramas.rows[judged, 0]])
    opposite = blocks[:, views, views - len(views) // 2]
    leads = (opposite * np.cos(2 * np.radians(yaws_deg(len(views)) - heading_deg[judged, None]))).sum(axis=1)
    return float(leads.mean() / max(leads.std(), TINY) * (len(leads) - 1) ** 0.5)


def _recognisability(
    panoramas: Panoramas, headings: Headings, symmetry: Symmetry, judged: Array, directions_deg: Array
) -> Array:
    """How far the mean view in each direction lies from the mean of all views, in the kernel's space."""
    rows, seen_deg = headings.examples(panoramas, symmetry, judged)
    orders, weights = gaussian_harmonics(symmetry, panoramas.views, BLUR_DEG)
    contrasts = np.zeros((len(panoramas.similarity), 2 * len(orders)), np.float32)
    contrasts[rows] = waves(seen_deg, orders).view(np.float32)
    products = panoramas.similarity.kernel_rows(contrasts.T @ panoramas.similarity.coordinates) @ contrasts
    targets = (waves(directions_deg, orders) * weights).view(np.float32)
    return ((targets @ products) * targets).sum(axis=1)


def same_front(one_deg: Array, other_deg: Array, symmetry: Symmetry) -> bool:
    return bool(np.median(symmetry.error_deg(one_deg, other_deg)) <= APART_DEG)


def rivals(
    panoramas: Panoramas, front: Headings, chosen: Symmetry, runs: Mapping[Symmetry, list[Run]]
) -> list[Headings]:
    """Runs that score nearly as well as the best of their symmetry, yet face something else.

    Those of the chosen symmetry come first.
    """

    def candidates() -> Iterator[Headings]:
        for symmetry in sorted(runs, key=lambda each: each != chosen):
            for run in runs[symmetry][:RUNS_JUDGED]:
                if run.score >= RIVAL_SHARE * runs[symmetry][0].score:
                    yield turned_to_front(panoramas, run.headings, symmetry)

    kept = [front]
    for candidate in candidates():
        if not any(same_front(candidate.heading_deg, other.heading_deg, chosen) for other in kept):
            kept.append(candidate)
        if len(kept) > MOST_RIVALS:
            break
    return kept[1:]
