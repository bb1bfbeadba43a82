"""Simultaneous alignment and viewpoint training (Xiao et al. 2012, section 4, with section 5's axis search)."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from whichway.alignment.aligner import Panoramas, Placement
from whichway.alignment.shifts import Shifts, spread
from whichway.arrays import Array
from whichway.errors import WhichwayError
from whichway.learners.growing_svm import GrowingSvm
from whichway.learners.svm import Svm
from whichway.symmetry import Symmetry

Order = Literal["greedy", "random", "all_at_once"]


@dataclass(frozen=True)
class Round:
    """The state after one round: every panorama as placed by a classifier trained on those `in_use`."""

    in_use: Array  # panorama numbers, in the order in which they joined
    scores: Array  # (panoramas, poses)
    shifts: Shifts

    @property
    def placement(self) -> Placement:
        return self.shifts.placement(self.scores)


@dataclass(frozen=True)
class Incremental:
    """Train on one panorama, add the one that is placed most confidently, and train again."""

    max_starts: int = 150  # every panorama is a start, up to this many
    order: Order = "greedy"  # the others are the baselines of the paper's Figure 9(a)
    cost: float = 1.0  # the SVMs' C
    tolerance: float = 1e-2  # and their stopping tolerance

    def __post_init__(self) -> None:
        if self.order not in get_args(Order):
            raise WhichwayError(
                f"The aligner's order {self.order!r} is none of {', '.join(get_args(Order))}."
            )
        if self.max_starts < 1:
            raise WhichwayError(f"The aligner's max_starts must be at least 1, not {self.max_starts}.")

    def starts(self, panoramas: Panoramas) -> Sequence[int]:
        return spread(len(panoramas), self.max_starts).tolist()

    def align(self, panoramas: Panoramas, symmetry: Symmetry, start: int) -> Placement:
        return deque(self.rounds(panoramas, symmetry, start), maxlen=1)[0].placement

    def rounds(self, panoramas: Panoramas, symmetry: Symmetry, start: int) -> Iterator[Round]:
        """One run, round by round. There are as many rounds as panoramas."""
        count, shifts = len(panoramas), Shifts(panoramas, symmetry)
        similarity = panoramas.similarity
        kernel = (
            similarity.coordinates @ similarity.coordinates.T
            if similarity.explicit
            else similarity.coordinates
        )
        classifier = GrowingSvm(
            Svm(self.cost, self.tolerance),
            np.ascontiguousarray(kernel, np.float32),
            shifts.classes,
            shifts.axes,
        )

        random = np.random.default_rng(start)
        lots = random.random(count)
        in_use, poses = np.array([start]), np.zeros(count, int)
        if self.order == "all_at_once":
            in_use, poses = np.arange(count), random.integers(shifts.poses, size=count)

        for _ in range(count):
            axis, values = classifier.fit(*shifts.examples(in_use, poses[in_use]))
            scores = shifts.scores(values)
            yield Round(in_use, scores, shifts)

            poses = shifts.turned(scores.argmax(axis=1), -axis)
            if len(in_use) < count:
                priority = scores.max(axis=1) if self.order == "greedy" else lots
                priority[in_use] = -np.inf
                in_use = np.append(in_use, priority.argmax())
