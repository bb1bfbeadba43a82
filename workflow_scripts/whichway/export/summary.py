"""What a user must know of an export: what is private in it, what was lost, and what is outdated."""

from collections.abc import Iterator

from whichway.export.folder import Outcome
from whichway.export.outdated import leftover_lines, removal_line


def summary_lines(outcome: Outcome) -> Iterator[str]:
    record = outcome.record
    if outcome.tours and record.of_kind("tour"):
        tour = record.folder / outcome.tours[-1]
        yield f"The tour is {tour}. Publish the folder {tour.parent}: it holds no private metadata."
    if located := sum(each.has_position for each in record.of_kind("turned")):
        yield (
            f"The turned copies in {record.folder / 'panoramas'} keep all their metadata: {located:,} with a "
            "GPS position. Thumbnails and the tour (--viewer pannellum) hold none."
        )
    if paths := outcome.levelled:
        yield f"Levelled {len(paths):,} of them, such as {min(paths)}."
    if paths := outcome.unsquared:
        yield f"No walls are known in {len(paths):,} of them, such as {min(paths)}: those face their fronts."
    for what, paths in sorted(outcome.dropped.items()):
        yield f"Dropped {what} from {len(paths):,} of the turned copies, such as {min(paths)}."
    if outcome.removed:
        yield removal_line(record.folder, outcome.removed)
    yield from leftover_lines(record)
