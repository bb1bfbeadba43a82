"""`whichway predict`."""

import sys
from pathlib import Path

from whichway.cli.progress import progress_bar
from whichway.cli.skipped import Skipped, print_note
from whichway.config.methods import UNKNOWN
from whichway.errors import WhichwayError
from whichway.io.given import given_images
from whichway.io.tables import csv_text
from whichway.model.prediction import Kind, Model, printable


def predict(
    folder: Path, images: list[Path], kind: Kind | None, place: str | None, pictures: Path | None
) -> None:
    skipped, unknown = Skipped(), 0
    model, given, done = Model(folder), list(given_images(images, skipped)), 0
    if pictures:
        from whichway.cli.pictures import check_destination, write_pictures

        check_destination(pictures, images)
    with progress_bar("images") as on_progress:
        for described, table in model.judge(given, kind, place, skipped, print_note):
            print(csv_text(printable(table), header=not done), end="", flush=True)
            if pictures:
                write_pictures(pictures, model, described, table)
            done += len(table)
            unknown += (table.place == UNKNOWN).sum()
            on_progress(done, len(given))
    if not done:
        raise WhichwayError("None of the images can be used.")
    if unknown:
        print(
            f"{unknown} of {done} are unlike every trained place. nearest_place names the nearest; "
            "for a heading within it, add --place NAME.",
            file=sys.stderr,
        )
    if skipped.count:
        print(f"{skipped.count} of {skipped.count + done} files were left out.", file=sys.stderr)
