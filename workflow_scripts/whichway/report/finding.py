"""What one method found in one place, and how to say it to a user."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from whichway.symmetry import Symmetry

DOUBT = 0.5  # a panorama with less confidence is in doubt
GLIMPSES = 3  # views that stand for a place in the summary


class Front(NamedTuple):
    """A direction that a place's panoramas could face. Both fields are headings by path."""

    headings: Mapping[str, float]  # of all that were aligned
    examples: Mapping[str, float]  # of the surest few: they show the front, and as pins they choose it


@dataclass(frozen=True)
class Finding:
    method: str
    headings: pd.DataFrame  # by path: heading_deg, mirrored, confidence, and front_deg, which is never NaN
    symmetry: Symmetry
    evidence: pd.DataFrame  # symmetry, bits, standard_error
    fronts: Sequence[Front] = ()  # the one in use, then the others
    fixed: bool = False  # whether the user chose the symmetry
    weak: bool = False
    rivals: int = 0  # other fronts between which nothing has decided
    hints: str = ""  # what the user gave, such as "5 pins"
    followed: bool = True  # whether the hints moved other panoramas than the pinned
    on_walls: bool = False
    certainty: float = 1.0  # that other panoramas of the place would have led to the same front

    @property
    def frontless(self) -> bool:
        return self.symmetry.isotropic and not self.hints

    @property
    def either_end(self) -> bool:
        return self.symmetry.turns == 2 and not self.hints

    @property
    def doubtful(self) -> pd.Series:
        return self.headings.confidence < DOUBT

    @property
    def doubts(self) -> int:
        return int(self.doubtful.sum())

    @property
    def glimpses(self) -> list[tuple[str, float]]:
        """The paths and fronts of the surest panoramas, of different sites where that is known."""
        surest = self.headings.sort_values("confidence", ascending=False, kind="stable")
        paths = list(self.fronts[0].examples if self.fronts else surest.index)[:GLIMPSES]
        return [(path, float(self.headings.front_deg[path])) for path in paths]

    @property
    def story(self) -> str:
        """Where the front comes from, in a sentence or two."""
        if self.frontless:
            return "No direction stands out, so each panorama shows its most typical view."
        if self.hints and self.followed:
            sentences = [f"The front follows {self.hints}."]
        elif self.either_end:
            sentences = ["They face along the place. Its two ends look alike, so either may be the front."]
        else:
            sentences = ["They face what they have most in common."]
        if self.hints and not self.followed:
            sentences.append(
                f"Your {self.hints} moved no others. Another front takes three, on sure panoramas."
            )
        if self.on_walls:
            sentences.append("They are square to the walls.")
        if self.certainty < DOUBT:
            sentences.append("Other panoramas might well give another front: pin the one that you mean.")
        return " ".join(sentences)

    def note(self, row: Any) -> str:
        """A few words on one row of `headings`. Only a pin is certain, so none says 100%."""
        if np.isnan(row.heading_deg):
            return "no front"
        words = [f"{min(int(100 * row.confidence), 99)}% sure"]
        return ", ".join(words + ["either end"] * self.either_end + ["mirrored"] * bool(row.mirrored))
