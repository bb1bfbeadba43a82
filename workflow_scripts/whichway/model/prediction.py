"""A trained model as users meet it: images in, a table of places and headings out."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np
import pandas as pd

from whichway.config.cores import workers
from whichway.config.methods import UNKNOWN
from whichway.errors import PhotoError, UnusableImageError, WhichwayError, require_known
from whichway.io.arrays import Descriptors
from whichway.io.given import Given, Images, given_images, warn_of_note, warn_of_skipped
from whichway.model.encoder import stack
from whichway.model.judgement import judge_panoramas, judge_photos
from whichway.model.storage import StoredModel
from whichway.panorama.levelling import read_pose
from whichway.panorama.pose import Pose, correction
from whichway.panorama.recognition import recognise
from whichway.panorama.source import Source

Kind = Literal["photo", "panorama"]
JUDGES: dict[str, Callable[..., pd.DataFrame]] = {"photo": judge_photos, "panorama": judge_panoramas}
ABOUT_THE_PLACE = [
    "place_probability",
    "heading_deg",
    "other_headings_deg",
    "mirrored",
    "confidence",
    "symmetry",
]
COLUMNS = ["path", "kind", "place", *ABOUT_THE_PLACE, "nearest_place"]
UPSIDE_DOWN = "upside down, so its heading is that of the panorama turned upright"
AT_ONCE = 64  # images, whatever their number


@dataclass(frozen=True)
class Described:
    given: Given
    kind: Kind
    descriptors: Descriptors
    note: str = ""  # what was assumed or done in reading it
    pose: Pose = Pose()  # noqa: RUF009  (a tuple cannot change)


class Model(StoredModel):
    """What `whichway.load` returns. `places` lists the places that it knows."""

    def predict(self, images: Images, kind: Kind | None = None, place: str | None = None) -> pd.DataFrame:
        """The place and heading of each photo or panorama, in the columns that `whichway predict` prints.

        images: a file, a folder, an RGB array or a PIL image, or several of them. For an image in memory,
            `path` is its position. A file that cannot be used is left out, with a warning.
        kind: take every image as a "photo" or a "panorama", where tags and seams should not decide.
        place: the place, where it is known, so that only the heading is asked for.
        """
        tables = [printable(table) for _, table in self.judge(given_images(images), kind, place)]
        if not tables:
            raise WhichwayError("None of the images can be used.")
        return pd.concat(tables, ignore_index=True)

    def judge(
        self,
        images: Iterable[Given],
        kind: Kind | None = None,
        place: str | None = None,
        on_skip: Callable[[str, str], None] = warn_of_skipped,
        on_note: Callable[[str, str], None] = warn_of_note,
        panoramas_only: bool = False,
    ) -> Iterator[tuple[list[Described], pd.DataFrame]]:
        """A few images at a time, in order, with judgement.py's table of them.

        With `panoramas_only`, photos are left out.
        """
        if kind is not None:
            require_known("kind of image", kind, JUDGES)
        if place is not None:
            require_known("place", place, self.places)
        self.encoder.extractors  # noqa: B018  (built once, before the threads share them)
        remaining = iter(images)
        with workers() as pool:

            def submit() -> list[tuple[Given, Future[Described]]]:
                return [
                    (each, pool.submit(self._describe, each, kind, panoramas_only))
                    for each in islice(remaining, AT_ONCE)
                ]

            upcoming = submit()
            self.place_classifier  # noqa: B018  (read while the first images are described)
            while batch := upcoming:
                upcoming = submit()  # keeps the cores busy while this batch is judged
                described = []
                for given, work in batch:
                    try:
                        described.append(work.result())
                    except UnusableImageError as error:
                        on_skip(given.name, str(error))
                    else:
                        if note := described[-1].note:
                            on_note(given.name, note)
                if described:
                    yield described, self._table(described, place)

    def _describe(self, given: Given, kind: Kind | None, panoramas_only: bool) -> Described:
        note = ""
        if kind != "photo":
            try:
                kind, note = "panorama", recognise(Source(given.image), trusted=kind == "panorama").note
            except PhotoError as error:
                if panoramas_only:
                    raise
                kind, note = "photo", f"taken for {error}" if error.doubtful else ""
        if kind == "panorama":
            pose = read_pose(given.image)[0] if self.level else Pose()
            if abs(pose.roll_deg) > 90:
                note = "; ".join(filter(None, [note, UPSIDE_DOWN]))
            panorama = self.encoder.read_panorama(given.image, correction(pose))
            return Described(given, kind, self.encoder.panorama(panorama), note, pose)
        return Described(
            given, kind, self.encoder.photo(self.encoder.read_photo(given.image), self.flips), note
        )

    def _table(self, described: list[Described], place: str | None) -> pd.DataFrame:
        table = pd.DataFrame(
            {"path": [each.given.name for each in described], "kind": [each.kind for each in described]}
        )
        table = table.join(pd.DataFrame([each.pose for each in described]))
        judged = []
        for kind, rows in table.groupby("kind").indices.items():
            descriptors = stack([described[row].descriptors for row in rows])
            places = [place] * len(rows) if place else None
            walls = {"walls_deg": table.walls_deg.to_numpy()[rows]} if kind == "panorama" else {}
            judged.append(JUDGES[kind](self, descriptors, places, **walls).set_axis(rows))
        return table.join(pd.concat(judged))


def printable(table: pd.DataFrame) -> pd.DataFrame:
    """The public columns. An image of no known place has no heading, only the nearest place."""
    table = table.rename(columns={"likeliest_place": "nearest_place"})[COLUMNS].astype(
        {"mirrored": "boolean"}
    )
    table.loc[table.place == UNKNOWN, ABOUT_THE_PLACE] = np.nan
    return table
