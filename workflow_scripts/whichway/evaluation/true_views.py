"""Objects' true views, and trials that judge a way of finding the commonest (Mezuman and Weiss, 3.2)."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from whichway.io.arrays import Array
from whichway.io.verdicts import View

CONCENTRATION = 8  # of the window over view directions: it halves at 24°
HIT_DEG = 31
TRIAL_PHOTOS = 100
BIAS = 10


class TrueViews:
    """The views of photos that all have one: all directions, or all names."""

    def __init__(self, views: Sequence[View]) -> None:
        self.views = views
        self.named = isinstance(views[0], str)
        if self.named:
            self._codes = np.unique(views, return_inverse=True)[1]
        else:
            azimuth, elevation = np.radians(np.array(views)).T
            x, y = np.cos(elevation) * [np.cos(azimuth), np.sin(azimuth)]
            self._directions = np.column_stack([x, y, np.sin(elevation)])

    def cosines(self, rows: Array | int, columns: Array | int) -> Array:
        """The cosines of the angles between views. Named views give 1 if equal, and otherwise -1."""
        if self.named:
            return np.where(np.equal.outer(self._codes[rows], self._codes[columns]), 1.0, -1.0)
        return np.inner(self._directions[rows], self._directions[columns])

    def same(self, rows: Array | int, columns: Array | int) -> Array:
        return self.cosines(rows, columns) >= np.cos(np.radians(HIT_DEG))

    def error_deg(self, one: int, other: int) -> float:
        return np.nan if self.named else float(np.degrees(np.arccos(self.cosines(one, other).clip(-1, 1))))

    def densest(self, photos: Array) -> int:
        """The mode of the Parzen density of these photos' true views."""
        blocks = np.array_split(photos, 1 + len(photos) // 128)
        density = np.concatenate([self._window(rows, photos).sum(axis=1) for rows in blocks])
        return int(photos[density.argmax()])

    def describe(self, photo: int) -> str:
        view = self.views[photo]
        return view if isinstance(view, str) else f"azimuth {view[0]:z.0f}°, elevation {view[1]:z.0f}°"

    def trial(
        self, photos: Array, finders: Mapping[str, Callable[[Array], int]], seed: int
    ) -> dict[str, bool]:
        """Draw a collection that favours a random view. Does each finder pick its densest true view?

        A finder takes the drawn photos and returns the index of its pick among them.
        """
        random = np.random.default_rng(seed)
        weights = 1 + BIAS * self._window(random.choice(photos), photos)
        drawn = random.choice(photos, min(TRIAL_PHOTOS, len(photos) // 2), False, weights / weights.sum())
        truth = self.densest(drawn)
        return {name: bool(self.same(drawn[find(drawn)], truth)) for name, find in finders.items()}

    def _window(self, rows: Array | int, columns: Array) -> Array:
        return np.exp(CONCENTRATION * (self.cosines(rows, columns) - 1))
