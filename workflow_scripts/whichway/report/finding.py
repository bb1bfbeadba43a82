"""What one method found in one place, and how to say it to a user."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from whichway.report.wording import DOUBTFUL, count
from whichway.symmetry import SYMMETRIES, Symmetry

GLIMPSES = 3  # views that stand for a place in the summary


class Front(NamedTuple):
    """A direction that a place's panoramas could face. Both fields are headings by path."""

    headings: Mapping[str, float]  # of all that were aligned
    examples: Mapping[str, float]  # of the surest few: they show the front, and as pins they choose it

    @classmethod
    def all_of(cls, table: pd.DataFrame) -> list["Front"]:
        """From the table of fronts that the stage `select` makes."""
        return [
            cls(rows.heading_deg.to_dict(), rows.heading_deg[rows.example].to_dict())
            for _, rows in table.set_index("path").groupby("front")
        ]


@dataclass(frozen=True)
class Finding:
    method: str
    headings: (
        pd.DataFrame
    )  # by path: front_deg, mirrored, and confidence, which is NaN where there is no front
    symmetry: Symmetry
    evidence: pd.DataFrame  # symmetry, bits, standard_error
    fronts: Sequence[Front] = ()  # the one in use, then the others
    fixed: bool = False  # whether the user chose the symmetry
    weak: bool = False
    rivals: int = 0  # other fronts between which nothing has decided
    hints: str = ""  # the pins and examples that the user gave, such as "5 front pins"
    words: str = ""  # that describe the front, such as "a bed"
    followed: bool = True  # whether the hints moved other panoramas than the pinned
    on_walls: bool = False
    certainty: float = 1.0  # that other panoramas of the place would have led to the same front

    @classmethod
    def of(
        cls, method: str, found: Mapping[str, Any], headings: pd.DataFrame, fronts: Sequence[Front] = ()
    ) -> "Finding":
        """`found` is a place's findings.json, and `headings` are those of all places."""
        hints = {"front pin": found["pins"], "example photo": found["examples"]}
        return cls(
            method,
            headings[headings.category == found["category"]],
            SYMMETRIES[found["symmetry"]],
            pd.DataFrame(found["evidence"], columns=["symmetry", "bits", "standard_error"]).dropna(),
            fronts,
            hints=" and ".join(count(number, noun) for noun, number in hints.items() if number),
            words=next(iter(found["words"]), ""),
            followed=found.get("front") != "kept",
            certainty=found.get("certainty", 1.0),
            **{name: found[name] for name in ("fixed", "weak", "rivals", "on_walls")},
        )

    @property
    def steered(self) -> bool:
        return bool(self.hints or self.words)

    @property
    def frontless(self) -> bool:
        return self.symmetry.isotropic and not self.steered

    @property
    def either_end(self) -> bool:
        return self.symmetry.turns == 2 and not self.hints

    @property
    def judged(self) -> pd.DataFrame:
        """The headings, with doubtful_front and doubtful_name. Only `orient` gives a place_probability."""
        table = self.headings.assign(place_probability=self.headings.get("place_probability", 1.0))
        return table.assign(
            doubtful_front=table.confidence < DOUBTFUL, doubtful_name=table.place_probability < DOUBTFUL
        )

    @property
    def doubts(self) -> int:
        return int(self.judged[["doubtful_front", "doubtful_name"]].any(axis=1).sum())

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
            return "There is no common front, so each shows its most typical view."
        sentences = [f"The front is what looks most like {self.words}."] if self.words else []
        if self.hints and self.followed:
            sentences.append(f"The front follows {self.hints}.")
        elif not self.words:
            sentences.append(
                f"They face {'along the place' if self.either_end else 'what they have most in common'}."
            )
        if self.either_end:
            sentences.append("Its two ends look alike, so either may be the front.")
        if self.hints and not self.followed:
            sentences.append(
                f"With your {self.hints} it stays so. Another front takes three, on sure panoramas."
            )
        if self.on_walls:
            sentences.append("It is square to the walls.")
        if self.certainty < DOUBTFUL:
            sentences.append("Other panoramas might well give another front: pin the one that you mean.")
        return " ".join(sentences)

    def note(self, row: Any) -> str:
        """A few words on one row of `headings`. Only a pin is certain, so none says 100%."""
        if np.isnan(row.confidence):
            return "no front"
        words = [f"{min(int(100 * row.confidence), 99)}% sure"]
        return ", ".join(words + ["either end"] * self.either_end + ["mirrored"] * bool(row.mirrored))
