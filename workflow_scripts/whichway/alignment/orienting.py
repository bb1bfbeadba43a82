"""Headings for any number of panoramas of one kind, from one upwards, whose front words describe.

The kind gives the symmetry and the words give the front, so nothing is searched for, and nothing is flipped.
"""

import numpy as np

from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.headings import peak_deg
from whichway.alignment.hints import Hints
from whichway.alignment.prior import from_prior
from whichway.alignment.walls import gather_on_walls, squared
from whichway.symmetry import Symmetry


def orient_kind(panoramas: Panoramas, symmetry: Symmetry, hints: Hints) -> tuple[Headings, bool]:
    """Returns the headings, and whether they were moved onto the walls."""
    scores = hints.scores(panoramas)
    headings = from_prior(panoramas, scores, hints).headings
    on_walls = symmetry.turns > 1 or gather_on_walls(headings.heading_deg, panoramas.walls_deg)
    return hints.imposed(squared(headings, panoramas.walls_deg) if on_walls else headings), on_walls


def typical_views(panoramas: Panoramas, hints: Hints) -> Headings:
    """Where a kind has no front: the best heading of each panorama by itself, with no confidence."""
    return Headings(
        peak_deg(hints.scores(panoramas)), np.zeros(len(panoramas), bool), np.zeros(len(panoramas))
    )
