"""What a model has to show of one photo that it has judged."""

import math
from typing import Any

import numpy as np

from whichway.evaluation.oracle import Oracle
from whichway.io.arrays import Descriptors, Image
from whichway.kernels.basis import take
from whichway.model.storage import StoredModel
from whichway.panorama.turning import turn
from whichway.panorama.views import FOV_DEG
from whichway.report.figures.prediction import prediction_picture


def explain(
    model: StoredModel,
    photo: Image,
    descriptors: Descriptors,
    judged: Any,
    oracle: Oracle | None = None,
    own_views: bool = False,
) -> Image:
    """Figure 8, from the photo's descriptors (1 or 2, values) and its row from `judge_photos`.

    Where the photo fits the place's mirror image, the place is flipped and the photo stays as it is.
    With an `oracle`, angles count from the true front and not from the one that was found.
    `own_views` is what `judge_photos` was given.
    """
    place = judged.likeliest_place
    viewpoint = model.viewpoint(place, for_photos=not own_views)
    heading_deg, average = judged.heading_deg, model.average(place)
    scores = viewpoint.compass.scores(take(descriptors, int(judged.mirrored))) if viewpoint else None
    if scores is not None and judged.mirrored:
        heading_deg, average, scores = -heading_deg, average[:, ::-1], np.roll(scores[::-1], 1)
    title = (
        f"{place} ({judged.place_probability:.0%})"
        if judged.place == place
        else f"unknown (most like {place})"
    )
    nearest = model.nearest(take(descriptors, 0), place, heading_deg)
    fov_deg = model.encoding.views.fov_deg if own_views else _assumed_fov_deg(photo)
    true_deg = float(oracle.turns_deg(judged.heading_deg, judged.mirrored)) if oracle else heading_deg
    front_deg = float(np.nan_to_num(heading_deg - true_deg))
    average, nearest = turn(average, front_deg), turn(nearest, front_deg)
    return prediction_picture(photo, title, scores, true_deg, average, nearest, fov_deg, front_deg=front_deg)


def _assumed_fov_deg(photo: Image) -> float:
    """A portrait photo's longer side is taken to span a standard view's field."""
    shape = min(1, photo.shape[1] / photo.shape[0])
    return 2 * math.degrees(math.atan(shape * math.tan(math.radians(FOV_DEG / 2))))
