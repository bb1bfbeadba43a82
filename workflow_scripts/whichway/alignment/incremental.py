"""Aligning panoramas while training their viewpoint classifier (Xiao et al. 2012, sections 4 and 5).

The paper gives no formula for confidence. Here a panorama's is the sum of its views' decision values in its
best pose, and an axis's is the margin of its SVMs: the lower their objective, the better.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.shifts import Shifts, spread
from whichway.angles import mirrored_views
from whichway.errors import WhichwayError
from whichway.io.arrays import Array
from whichway.learners.growing_svm import GrowingSvm
from whichway.learners.short_kernel import ShortKernel
from whichway.learners.svm import Svm
from whichway.symmetry import Symmetry

Order = Literal["greedy", "random", "all_at_once"]


@dataclass(frozen=True)
class Round:
    """What a classifier trained on the panoramas `in_use` makes of all of them."""

    in_use: Array  # in the order in which they joined
    scores: Array  # (panoramas, poses)
    shifts: Shifts

    @property
    def placement(self) -> Headings:
        return self.shifts.headings(self.scores)


@dataclass(frozen=True)
class Incremental:
    """Train on one panorama, add the one that is aligned most confidently, and train again."""

    max_starts: int = 150  # every panorama is a start, up to this many
    max_panoramas: int = 700  # a run learns from at most this many, and its classifier aligns the rest
    order: Order = "greedy"  # the others are the baselines of the paper's Figure 9(a)
    cost: float = 1.0  # the SVMs' C
    tolerance: float = 1e-2  # and their stopping tolerance

    def __post_init__(self) -> None:
        if self.order not in get_args(Order):
            raise WhichwayError(
                f"The aligner's order {self.order!r} is none of {', '.join(get_args(Order))}."
            )
        if min(self.max_starts, self.max_panoramas) < 1:
            raise WhichwayError("The aligner's max_starts and max_panoramas must be at least 1.")
        Svm(self.cost, self.tolerance)  # refuses bad values

    def starts(self, panoramas: Panoramas) -> Sequence[int]:
        sample = spread(len(panoramas), self.max_panoramas)
        return sample[spread(len(sample), self.max_starts)].tolist()

    def align(self, panoramas: Panoramas, symmetry: Symmetry, start: int) -> Headings:
        panoramas.require_start(start)
        if len(panoramas) > self.max_panoramas:
            return self._align_by_sample(panoramas, symmetry, start)
        return deque(self.rounds(panoramas, symmetry, start), maxlen=1).pop().placement

    def rounds(self, panoramas: Panoramas, symmetry: Symmetry, start: int) -> Iterator[Round]:
        """One run over all the panoramas, round by round. There are as many rounds as panoramas."""
        count, shifts = len(panoramas), Shifts(panoramas, symmetry)
        kernel, shares = _kernel(panoramas), _shares(panoramas, symmetry)
        classifier = GrowingSvm(Svm(self.cost, self.tolerance), kernel, shares, rivals=shifts.axes)

        random = np.random.default_rng(start)
        lots = random.random(count)
        in_use, poses = np.array([start]), np.zeros(count, int)
        if self.order == "all_at_once":
            in_use, poses = np.arange(count), random.integers(shifts.poses, size=count)

        for _ in range(count):
            # Train under every axis, and predict with the best.
            axis, values = classifier.fit(*shifts.examples(in_use, poses[in_use]))
            scores = shifts.scores(values)
            yield Round(in_use, scores, shifts)

            # Turn every panorama, those in use too, and add the most confident new one.
            poses = shifts.turned(scores.argmax(axis=1), -axis)
            if len(in_use) < count:
                priority = scores.max(axis=1) if self.order == "greedy" else lots
                priority[in_use] = -np.inf
                in_use = np.append(in_use, priority.argmax())

    def _align_by_sample(self, panoramas: Panoramas, symmetry: Symmetry, start: int) -> Headings:
        """Bounds a run's memory. A start outside the evenly spaced sample gives way to the nearest within."""
        chosen = spread(len(panoramas), self.max_panoramas)
        sample = panoramas.shared(("sample", len(chosen)), lambda: panoramas.among(chosen))
        headings = self.align(sample, symmetry, int(np.abs(chosen - start).argmin()))
        rows, directions_deg = headings.examples(sample, symmetry, np.arange(len(sample)))
        rows = panoramas.rows[chosen].ravel()[rows]
        svm, similarity = Svm(self.cost, self.tolerance), panoramas.similarity
        compass = svm.fit_directions(similarity, rows, directions_deg, symmetry, panoramas.views)
        shifts = Shifts(panoramas, symmetry)
        return shifts.headings(shifts.scores(compass.scores(similarity.coordinates).T[: shifts.classes]))


def _kernel(panoramas: Panoramas) -> ShortKernel:
    return panoramas.shared("short kernel", lambda: ShortKernel.of(panoramas.similarity))


def _shares(panoramas: Panoramas, symmetry: Symmetry) -> Array:
    """How often each class counts. Where flipping both images leaves the kernel unchanged, the classes on
    either side of an axis pose the same problem, so one of them is trained and counted twice."""
    labels = np.arange(symmetry.classes(panoramas.views))
    if symmetry.reflects and panoramas.shared("mirror invariant", lambda: _mirror_invariant(panoramas)):
        return np.bincount(np.minimum(labels, mirrored_views(len(labels))), minlength=len(labels))
    return np.ones_like(labels)


def _mirror_invariant(panoramas: Panoramas) -> bool:
    """To within one level of rounding."""
    levels, rows = _kernel(panoramas).levels, panoramas.rows
    flips = rows[:, ::-1, mirrored_views(panoramas.views)]
    return all(
        np.abs(levels[own].astype(np.int32) - levels[flipped].take(flips.ravel(), axis=1)).max() <= 1
        for own, flipped in zip(rows[:, 0], flips[:, 0], strict=True)
    )
