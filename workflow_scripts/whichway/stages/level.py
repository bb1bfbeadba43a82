"""Finding each panorama's tilt and the direction of its walls."""

from typing import Any

import pandas as pd

from whichway.config.cores import in_parallel
from whichway.io.files import digest
from whichway.panorama.identity import PREVIEW_WIDTH
from whichway.panorama.levelling import read_pose
from whichway.panorama.pose import Pose, correction
from whichway.panorama.reading import read_panorama
from whichway.stages.inspect import preview_jpeg
from whichway.workflow.code import code_digest
from whichway.workflow.earlier import Earlier

COLUMNS = [*Pose._fields, "preview", "stamp"]


def level(panoramas: pd.DataFrame, enabled: bool = True, earlier: Earlier | None = None) -> pd.DataFrame:
    """Adds the columns of a Pose to inspected panoramas, and levels their previews.

    Unless `enabled`, every pose is left unknown, so that only tags level a panorama.
    """

    def examine(row: Any) -> dict[str, Any]:
        unknown = Pose()._asdict() | {"preview": row.preview, "stamp": ""}
        if row.reason or not enabled:
            return unknown
        stamp = digest([code_digest(__name__), row.content])
        if earlier and (found := earlier.row(stamp)):
            return found
        pose, tagged = read_pose(row.image)
        found = unknown | pose._asdict() | {"stamp": stamp}
        if correction(pose) not in (None, tagged):
            found["preview"] = preview_jpeg(read_panorama(row.image, PREVIEW_WIDTH, correction(pose)))
        return found

    found = pd.DataFrame(in_parallel(examine, list(panoramas.itertuples())), panoramas.index, COLUMNS)
    return panoramas.assign(**found)
