"""Which azimuths a collection covers: its eight views, the gaps between them, and a collage's type."""

import numpy as np
import pandas as pd

from whichway.angles import nearest_viewpoints, wrap_deg, yaws_deg
from whichway.io.arrays import Array

# By azimuth, from 0 in steps of 45°, with their types in the paper's tally.
VIEWS = {
    "front": "frontal",
    "front facing right": "off-axis",
    "side facing right": "side",
    "rear facing right": "off-axis",
    "rear": "rear",
    "rear facing left": "off-axis",
    "side facing left": "side",
    "front facing left": "off-axis",
}
VIEW_DEG = 360 / len(VIEWS)
RARE = 0.25  # of what an even spread would give
# A window of one view turns thin only once most of it lies in a gap, so the gap is wider by this each way.
MARGIN_DEG = (0.5 - RARE) * VIEW_DEG
DIP_DEG = 5
GAP_COLUMNS = ["from_deg", "to_deg", "views", "photos", "finding"]


def view_numbers(azimuths_deg: Array) -> Array:
    return nearest_viewpoints(azimuths_deg, len(VIEWS))


def coverage(azimuths_deg: Array) -> pd.DataFrame:
    """A row for each view, which is `missing`, `rare` or `present`."""
    photos = np.bincount(view_numbers(azimuths_deg), minlength=len(VIEWS))
    finding = np.select([photos == 0, photos < RARE * photos.mean()], ["missing", "rare"], "present")
    columns = {"view": list(VIEWS), "azimuth_deg": yaws_deg(len(VIEWS)), "photos": photos}
    return pd.DataFrame(columns | {"share": photos / photos.sum(), "finding": finding})


def gaps(azimuths_deg: Array) -> pd.DataFrame:
    """The arcs that are rare or missing, wherever they lie, the widest first. Azimuths grow along each."""
    degrees = yaws_deg(360)
    counts = np.bincount(nearest_viewpoints(azimuths_deg, 360), minlength=360)
    thin = (_apart_deg(degrees[:, None], degrees) <= VIEW_DEG / 2) @ counts < RARE * counts.sum() / len(VIEWS)
    # Gaps that would overlap are one, and a dip of a few degrees is none.
    thin = _widened(_widened(_widened(thin, MARGIN_DEG), -MARGIN_DEG - DIP_DEG), DIP_DEG)
    rows = []
    for start in np.flatnonzero(thin & ~np.roll(thin, 1)):
        width = np.roll(thin, -start).argmin() - 1
        middle_deg = start + width / 2
        reach_deg = width / 2 + MARGIN_DEG
        photos = np.count_nonzero(_apart_deg(azimuths_deg, middle_deg) <= max(width / 2, VIEW_DEG / 4))
        offsets_deg = wrap_deg(yaws_deg(len(VIEWS)) - middle_deg)
        inside = np.abs(offsets_deg) <= max(reach_deg - VIEW_DEG / 4, VIEW_DEG / 2)
        names = ", ".join(list(VIEWS)[view] for view in np.argsort(offsets_deg) if inside[view])
        ends_deg = wrap_deg(np.round([middle_deg - reach_deg, middle_deg + reach_deg]))
        rows.append((-width, [*ends_deg, names, photos, "rare" if photos else "missing"]))
    return pd.DataFrame([row for _, row in sorted(rows)], columns=GAP_COLUMNS)


def suggested_type(azimuths_deg: Array) -> str:
    """The type that most of a collage's photos have, if any. One without an azimuth is of the type other."""
    known = azimuths_deg[~np.isnan(azimuths_deg)]
    types = [
        *np.array(list(VIEWS.values()))[view_numbers(known)],
        *["other"] * (len(azimuths_deg) - len(known)),
    ]
    return next((str(each) for each in types if types.count(each) > len(types) / 2), "")


def _widened(degrees: Array, by_deg: float) -> Array:
    """A mask of the 360 degrees with each run grown at both ends, or shrunk if `by_deg` is negative."""
    shifted = [np.roll(degrees, step) for step in range(-int(abs(by_deg)), int(abs(by_deg)) + 1)]
    return np.any(shifted, axis=0) if by_deg > 0 else np.all(shifted, axis=0)


def _apart_deg(one_deg: Array, other_deg: Array | float) -> Array:
    return np.abs(wrap_deg(one_deg - other_deg))
