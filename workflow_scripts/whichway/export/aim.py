"""Which tilt an export undoes, and which yaw it then turns to the centre."""

import math
from typing import Any, NamedTuple

from whichway.config.export import ExportSettings
from whichway.panorama.pose import Tilt, correction


class Aim(NamedTuple):
    """What is known of a panorama's pose. A tilt of None is whatever its tags say."""

    found_deg: Tilt | None = None  # was undone when its heading and walls were found
    wanted_deg: Tilt | None = None  # is to be undone: the same, unless the user has edited headings.csv
    walls_deg: float = math.nan

    @classmethod
    def of(cls, pose: Any) -> "Aim":
        return cls(correction(pose), correction(pose), pose.walls_deg)

    def settled(self, heading_deg: float, tagged_deg: Tilt, settings: ExportSettings) -> tuple[float, Tilt]:
        """The yaw to turn to and the tilt to undo. The yaw shows the same thing, whichever the tilt."""
        from whichway.panorama.projection import relevelled_yaw_deg  # tidying an export needs no OpenCV

        if settings.square and not math.isnan(self.walls_deg):
            heading_deg += math.remainder(self.walls_deg - heading_deg, 90)
        found_deg = self.found_deg or tagged_deg
        wanted_deg = (self.wanted_deg or tagged_deg) if settings.level else tagged_deg
        if wanted_deg != found_deg:
            heading_deg = relevelled_yaw_deg(heading_deg, found_deg, wanted_deg)
        return heading_deg, wanted_deg
