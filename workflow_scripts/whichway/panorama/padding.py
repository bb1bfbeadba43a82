"""Finding a sphere inside a larger frame: a download of Street View's tiles, or a letterboxed video frame."""

import cv2
import numpy as np

from whichway.io.arrays import Array, Image
from whichway.panorama.layout import Box
from whichway.panorama.source import Source

BLACK = 6  # the most that JPEG's noise makes of it, on average
SLACK = 3  # pixels beside an edge that resampling and JPEG's ringing have lit
REPEAT_DIFFERENCE = 8  # in grey levels, on average


def unpadded(source: Source) -> Box | None:
    """The 2:1 picture in a frame that is otherwise black or, at the right, repeats the picture's start.

    A black sky or nadir is part of the sphere, since it leaves no narrower 2:1 picture.
    """
    glance = source.at_hand
    if min(cv2.mean(glance[-1:])[1], cv2.mean(glance[:, -1:])[1]) > 2 * BLACK or not _box(
        source.preview, source.size
    ):
        return None
    return _box(source.scaled(source.size), source.size)  # again, to the pixel


def _box(image: Image, size: tuple[int, int]) -> Box | None:
    """In the pixels of the original, which has this size. `image` is the original at any scale."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    height, width = grey.shape
    columns, rows = grey.mean(axis=0), grey.mean(axis=1)
    if max(columns.max(), rows.max()) <= BLACK:
        return None
    (left, right), (top, bottom) = _lit(columns), _lit(rows)
    rows_per_column = height / size[1] * size[0] / width
    if right - left == width and (repeat := _repeat(grey[:bottom], round(2 * bottom / rows_per_column))):
        right = repeat
    tall = round((right - left) * rows_per_column / 2)
    slack = SLACK + height // 256
    if not height / 4 < tall <= height + slack or (right - left > 0.99 * width and tall > 0.99 * height):
        return None
    # A dark sky hides where it starts: at the top of the frame, or in its middle.
    starts = [0, (height - tall) // 2] if left == 0 else [(height - tall) // 2]
    fitting = [start for start in starts if start - slack <= top and bottom <= start + tall + slack]
    if not fitting or (right - left == width and bottom - top < tall - slack):
        return None
    start = max(0, fitting[0])
    across, down = size[0] / width, size[1] / height
    return Box(
        round(left * across),
        round(start * down),
        round(right * across),
        round(min(start + tall, height) * down),
    )


def _lit(means: Array) -> tuple[int, int]:
    """The first line that is not padding, and the one after the last."""

    def start(lines: Array) -> int:
        first = int(np.argmax(lines > min(BLACK, lines.max() / 2)))
        near = lines[first : first + 16]  # ringing reaches as far as a JPEG block does
        return first and first + int(np.argmax(near > near.max() / 5))

    return start(means), len(means) - start(means[::-1])


def _repeat(grey: Array, about: int) -> int | None:
    """The column near `about` from which the picture repeats its start, as Street View's last tile does."""
    width, grey = grey.shape[1], grey[:: max(1, len(grey) // 256)]
    candidates = range(max(about - SLACK, width // 2), min(about + SLACK + 1, width - width // 64))

    def difference(column: int) -> float:
        return cv2.absdiff(grey[:, column:], grey[:, : width - column]).mean()

    best = min(candidates, key=difference, default=None)
    if best is None or difference(best) > min(REPEAT_DIFFERENCE, difference(max(best - width // 32, 0)) / 2):
        return None
    return best
