"""What the user says of the front. Every kind of hint becomes a score for each heading of each panorama."""

from dataclasses import dataclass, field, replace

import numpy as np

from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.detector import like_examples, like_headings, standardised
from whichway.alignment.headings import peak_deg
from whichway.angles import wrap_deg
from whichway.errors import WhichwayError
from whichway.io.arrays import Array


@dataclass(frozen=True)
class Hints:
    pins: dict[int, float] = field(default_factory=dict)  # panorama index -> heading_deg
    examples: Array | None = None  # photos of the front, in the form that `like_examples` takes
    words: Array | None = None  # (panoramas, HEADINGS) from `like_words`; NaN for those that it did not score

    def __post_init__(self) -> None:
        if not np.isfinite(list(self.pins.values())).all():
            raise WhichwayError("Every pin needs a heading in degrees.")

    def __bool__(self) -> bool:
        return bool(self.pins) or self.examples is not None or self.words is not None

    @property
    def pinned(self) -> Array:
        return np.array(list(self.pins), int)

    @property
    def pins_deg(self) -> Array:
        return np.array(list(self.pins.values()), float)

    def scores(self, panoramas: Panoramas) -> Array:
        """The sum of what each kind of hint says, (panoramas, HEADINGS), with a standard deviation of 1."""
        if outside := [index for index in self.pins if not 0 <= index < len(panoramas)]:
            raise WhichwayError(
                f"A pin is on panorama {outside[0]}, but they run from 0 to {len(panoramas) - 1}."
            )
        kinds = [like_headings(panoramas, self.pinned, self.pins_deg)] if self.pins else []
        kinds += [] if self.examples is None else [like_examples(panoramas, self.examples)]
        kinds += [] if self.words is None else [_completed(panoramas, self.words)]
        return standardised(np.sum(kinds, axis=0))

    def imposed(self, headings: Headings) -> Headings:
        """The same headings, but each pinned panorama has exactly its pin."""
        heading_deg = wrap_deg(headings.heading_deg)
        in_range = np.abs(self.pins_deg) < 180  # wrapping these would change their last digits
        heading_deg[self.pinned] = np.where(in_range, self.pins_deg, wrap_deg(self.pins_deg))
        return replace(headings, heading_deg=heading_deg)


def _completed(panoramas: Panoramas, words: Array) -> Array:
    """The panoramas that words scored teach a detector for the others."""
    scored = np.isfinite(words[:, 0])
    if scored.all():
        return words
    taught = like_headings(panoramas, np.flatnonzero(scored), peak_deg(words[scored]))
    return np.where(scored[:, None], words, taught)
