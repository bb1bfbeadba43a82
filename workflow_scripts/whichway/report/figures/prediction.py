"""Figure 8 of Xiao et al. 2012: what a model says of one photo, and what may lie beyond its edges."""

from math import isnan

from whichway.io.arrays import Array, Image
from whichway.panorama.projection import paste
from whichway.report.figures.dials import score_compass
from whichway.report.figures.drawing import SOFT, column, fitted, row, text


def prediction_picture(
    photo: Image,
    title: str,
    scores: Array | None,
    heading_deg: float,
    average: Image,
    nearest: Image,
    fov_deg: float = 65.5,
    height: int = 256,
    front_deg: float = 0.0,
) -> Image:
    """The photo, the compass of its scores, and the photo pasted at its heading on two panoramas.

    `scores` are a compass's outputs; `average` and `nearest` (the most similar training panorama) have
    their front at the centre. A place without a front has no scores and a NaN heading: the photo is then
    pasted at the centre, so turn `nearest` to its most similar view. `front_deg` is the output that
    counts as the front.
    """
    frontless = isnan(heading_deg)
    yaw_deg = 0.0 if frontless else heading_deg

    def extrapolated(panorama: Image) -> Image:
        return paste(photo, fitted(panorama, 2 * height, height), yaw_deg, fov_deg)

    panels = {
        "photo": fitted(photo, height * 4 // 3, height),
        "no front" if frontless else f"{heading_deg:+z.0f}° from the front": score_compass(
            scores, yaw_deg, height, front_deg
        ),
        "on the average panorama": extrapolated(average),
        "on the nearest training panorama": extrapolated(nearest),
    }
    strip = row(
        [
            column([panel, text(label, panel.shape[1], 16, SOFT, centred=True)])
            for label, panel in panels.items()
        ],
        12,
    )
    return column([text(title, strip.shape[1], 20), strip])
