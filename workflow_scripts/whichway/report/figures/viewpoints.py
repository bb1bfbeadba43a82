"""Figures 5 and 7 of Xiao et al. 2012: what each viewpoint looks like, and what it is taken for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from whichway.angles import direction_deg, nearest_viewpoints, yaws_deg
from whichway.evaluation.comparison import PHOTOS
from whichway.io.arrays import Array, Image
from whichway.report.figures.dials import pointer
from whichway.report.figures.drawing import INK, SOFT, blank, column, fitted, framed, row, text
from whichway.symmetry import Symmetry

CELL = (144, 108)
STAND_IN_COLOUR = "#f0a020"
TOP_SCENES = 5


@dataclass(frozen=True)
class Typical:
    image: Image
    stand_in: bool = False  # a view cut from a panorama, where no photo faces this way


def most_typical(images: pd.DataFrame, symmetry: Symmetry, views: int) -> dict[int, pd.Series]:
    """A test image for each viewpoint that has one: a photo if possible, a labelled one, then the surest.

    Images have a `direction_deg`; one that was read `mirrored` stands where its flip would.
    """
    ranked = images.assign(is_photo=images.test_set == PHOTOS, labelled=images.true_deg.notna()).sort_values(
        ["is_photo", "labelled", "confidence", "place_probability"], ascending=False, kind="stable"
    )
    directions_deg = direction_deg(ranked.direction_deg.fillna(0).to_numpy(), 0, ranked.mirrored.to_numpy())
    viewpoints, unused = nearest_viewpoints(directions_deg, views), np.ones(len(ranked), bool)
    # A predicted heading stands for all those that the symmetry makes equal to it.
    classes = np.where(ranked.labelled, views, symmetry.classes(views))
    chosen = {}
    for viewpoint in range(views):
        for best in np.flatnonzero(unused & ((viewpoints - viewpoint) % classes == 0))[:1]:
            chosen[viewpoint], unused[best] = ranked.iloc[best], False
    return chosen


def typical_photos(places: Mapping[str, Mapping[int, Typical]], views: int, fov_deg: float) -> Image:
    """Figure 5. Each place, under its title, has an image for some of its viewpoints."""

    def cell(typical: Typical | None) -> Image:
        if typical is None:
            return blank(*CELL, shade=240)
        image = fitted(typical.image, *CELL)
        return framed(image, STAND_IN_COLOUR) if typical.stand_in else image

    strips = {
        title: [cell(images.get(view)) for view in _left_to_right(views)] for title, images in places.items()
    }
    return _under_pointers(strips, views, fov_deg)


def scene_categories(
    responses: Mapping[str, pd.DataFrame], pictures: Mapping[str, Array], views: int, fov_deg: float
) -> Image:
    """Figure 7. Each place has mean scores (a row per viewpoint, a column per scene) and a picture a row."""

    def cell(picture: Image, scores: pd.Series) -> Image:
        names = scores.nlargest(TOP_SCENES).index
        lines = [
            text(name, CELL[0], 15, SOFT if rank else INK, centred=True) for rank, name in enumerate(names)
        ]
        return column([fitted(picture, *CELL), *lines], gap=1)

    strips = {
        place: [cell(pictures[place][view], scores.loc[view]) for view in _left_to_right(views)]
        for place, scores in responses.items()
    }
    return _under_pointers(strips, views, fov_deg)


def _left_to_right(views: int) -> Array:
    """Viewpoints as they lie in a panorama that has its front at the centre."""
    return np.argsort(yaws_deg(views))


def _under_pointers(strips: Mapping[str, Sequence[Image]], views: int, fov_deg: float) -> Image:
    def heading(yaw_deg: float) -> Image:
        label = text(f"{yaw_deg:+.0f}°" if yaw_deg else "front", CELL[0], 16, SOFT, centred=True)
        return column([fitted(pointer(yaw_deg, fov_deg, 56), CELL[0], 56), label])

    header = row([heading(yaw_deg) for yaw_deg in np.sort(yaws_deg(views))], gap=4)
    titled = [
        column([text(title, header.shape[1], 20), row(cells, gap=4)]) for title, cells in strips.items()
    ]
    return column([header, *titled], gap=16)
