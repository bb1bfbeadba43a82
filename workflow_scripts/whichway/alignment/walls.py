"""Walls as a hint. They are found to within a degree, but say nothing of which wall, if any, is the front."""

from dataclasses import replace

import numpy as np

from whichway.alignment.aligner import Headings
from whichway.angles import wrap_deg
from whichway.io.arrays import Array

GATHERED_DEG = 4.0  # the median angle to the nearest normal; by chance it is 22.5°, and for beds about 15°
REACH_DEG = 7.5  # about three times such headings' error; a wall further off is more likely an odd one
FEWEST = 3  # headings that can show whether they gather


def gather_on_walls(heading_deg: Array, walls_deg: Array | None) -> bool:
    """Whether these headings face their walls squarely. A panorama without walls counts against it."""
    if walls_deg is None or len(heading_deg) < FEWEST:
        return False
    apart_deg = np.nan_to_num(np.abs(wrap_deg(walls_deg - heading_deg, 90)), nan=45)
    return bool(np.median(apart_deg) <= GATHERED_DEG)


def squared(headings: Headings, walls_deg: Array | None) -> Headings:
    """Each heading moved onto the nearest wall's normal, where one is within reach."""
    if walls_deg is None:
        return headings
    apart_deg = wrap_deg(walls_deg - headings.heading_deg, 90)
    moved_deg = np.where(np.abs(apart_deg) <= REACH_DEG, apart_deg, 0)
    return replace(headings, heading_deg=wrap_deg(headings.heading_deg + moved_deg))
