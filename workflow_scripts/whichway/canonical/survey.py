"""One category's samples without their copies, and the tables of its modes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from whichway.canonical.density import bandwidth_of, density_of, require_contrast
from whichway.canonical.modes import NONE, find_modes, memberships
from whichway.canonical.space import DescriptorSpace, Space, content_order
from whichway.canonical.stability import preference, stability
from whichway.config.modes import ModeSearch
from whichway.io.arrays import Array
from whichway.io.boxes import CORNERS
from whichway.io.duplicates import photo_copies


@dataclass(frozen=True)
class Collection:
    samples: pd.DataFrame  # in the order of the space
    copies: pd.DataFrame  # with `duplicate_of`
    space: Space

    @classmethod
    def of(cls, table: pd.DataFrame, descriptors: Array) -> "Collection":
        """`table` has category, path and `samples.notes`, a row for each of the (samples, 1 or 2, values).

        Of each set of copies the largest stays.
        """
        ties = [column for column in ("content", "path", *CORNERS) if column in table]
        table = table.reset_index(drop=True).sort_values(
            ["area", *ties], ascending=[False, *[True] * len(ties)]
        )
        signatures = np.frombuffer(b"".join(table.signature), np.uint8).reshape(len(table), -1)
        first, table = photo_copies(signatures), table.drop(columns="signature")
        stays = first == np.arange(len(table))
        copies = table.assign(duplicate_of=table.path.to_numpy()[first])[~stays]
        rows = table.index[stays].to_numpy()
        rows = rows[content_order(descriptors[row] for row in rows)]
        return cls(table.loc[rows].reset_index(drop=True), copies, DescriptorSpace(descriptors, rows))


class Survey(NamedTuple):
    modes: pd.DataFrame  # as modes.csv
    images: pd.DataFrame  # as images.csv
    summary: pd.DataFrame  # as summary.csv, before any verdict
    collages: dict[str, Array]  # the samples to show as mode1, mode2... and as the rarest


def survey(collection: Collection, search: ModeSearch, seed: int = 0) -> Survey:
    space, samples = collection.space, collection.samples
    density = density_of(space, search)
    require_contrast(density, search.bandwidth)
    modes = find_modes(space, density, search)
    member = memberships(space, density, modes, search.apart)
    distances = np.array([space.distances_from(mode) for mode in modes], float)
    box = [corner for corner in CORNERS if corner in samples]

    stabilities = stability(space, modes, search, seed)
    summary = samples.loc[modes, ["category", "path", *box]].assign(
        share=[np.mean(member == number) for number in range(len(modes))],
        stability=stabilities,
        finding=preference(stabilities[0]),
        photos=len(samples),
        duplicates=len(collection.copies),
        bandwidth=bandwidth_of(space, search),
    )
    summary.insert(1, "mode", np.arange(len(modes)) + 1)

    collages, tables = {}, []
    for number, mode in enumerate(modes):
        shown = collages[f"mode{number + 1}"] = space.nearest(mode)[: 1 + search.neighbours]
        tables.append(
            samples.loc[shown].assign(
                mode=number + 1,
                rank=np.arange(len(shown)),
                density=density[shown],
                distance=distances[number, shown],
                share=summary.share[mode],
                stability=stabilities[number],
            )
        )
    collages["rarest"] = np.argsort(density, kind="stable")[: 1 + search.neighbours]
    listed = ["category", "mode", "rank", "path", "density", "distance", "share", "stability", *box]

    placed = samples.assign(
        mode=pd.Series(member + 1, dtype="Int64").mask(member == NONE),
        distance=distances.min(axis=0),
        density=density,
        density_percentile=100 * pd.Series(density).rank(pct=True),
    )
    columns = ["category", "path", *box, "mode", "distance", "density", "density_percentile", "duplicate_of"]
    images = pd.concat([placed, collection.copies])[columns].sort_values(["path", *box], ignore_index=True)
    return Survey(
        pd.concat(tables, ignore_index=True)[listed], images, summary.reset_index(drop=True), collages
    )
