"""One category's samples without their copies, and the tables of its modes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from whichway.canonical.balance import Strata
from whichway.canonical.coverage import suggested_type
from whichway.canonical.density import bandwidth_of, density_of, require_contrast
from whichway.canonical.modes import NONE, find_modes, memberships, same_views
from whichway.canonical.space import DescriptorSpace, Space, content_order
from whichway.canonical.stability import findings, stability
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
        """`table` has category, path and `samples.notes`, a row for each of the (samples, 1 or 2, values)."""
        table, copies = distinct(table)
        rows = table.index.to_numpy()
        rows = rows[content_order(descriptors[row] for row in rows)]
        return cls(table.loc[rows].reset_index(drop=True), copies, DescriptorSpace(descriptors, rows))


def distinct(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The largest sample of each set of copies, and the others with its `content` and `duplicate_of`.

    The index of each is its row.
    """
    ties = [column for column in ("content", "path", *CORNERS) if column in table]
    table = table.reset_index(drop=True).sort_values(["area", *ties], ascending=[False, *[True] * len(ties)])
    signatures = np.frombuffer(b"".join(table.signature), np.uint8).reshape(len(table), -1)
    first, table = photo_copies(signatures), table.drop(columns="signature")
    stays = first == np.arange(len(table))
    copies = table.assign(duplicate_of=table.path.to_numpy()[first], content=table.content.to_numpy()[first])
    return table[stays], copies[~stays]


class Survey(NamedTuple):
    modes: pd.DataFrame  # as modes.csv
    images: pd.DataFrame  # as images.csv
    summary: pd.DataFrame  # as summary.csv, before any verdict
    chosen: pd.DataFrame  # as balanced.csv
    collages: dict[str, Array]  # the samples to show as mode1, mode2... and as the rarest


def survey(
    collection: Collection,
    search: ModeSearch,
    seed: int = 0,
    azimuths: pd.DataFrame | None = None,
    balanced: int | None = None,
) -> Survey:
    """`azimuths`, from the stage of that name, and `balanced` add columns. Neither moves a mode."""
    space, samples, copies = collection.space, collection.samples, collection.copies
    density = density_of(space, search)
    require_contrast(density, search.bandwidth)
    modes = find_modes(space, density, search)
    owners = same_views(space, modes, search.apart)
    member = np.append(owners, NONE)[memberships(space, density, modes, search.apart)]
    distances = np.array([space.distances_from(mode) for mode in modes], float)
    box = [corner for corner in CORNERS if corner in samples]
    samples = samples.assign(
        mode=pd.Series(member + 1, dtype="Int64").mask(member == NONE),
        distance=distances.min(axis=0),
        density=density,
        density_percentile=100 * pd.Series(density).rank(pct=True),
    )
    added = [] if azimuths is None else list(azimuths.columns.drop("content"))
    if azimuths is not None:
        samples, copies = (each.merge(azimuths, "left", "content") for each in (samples, copies))

    stabilities = stability(space, modes, search, seed)
    summary = samples.loc[modes, ["category", "path", *box]].assign(
        share=[np.mean(member == number) for number in range(len(modes))],
        stability=stabilities,
        finding=findings(stabilities, owners),
        photos=len(samples),
        duplicates=len(copies),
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
                distance=distances[number, shown],
                share=summary.share[mode],
                stability=stabilities[number],
            )
        )
    listed = ["category", "mode", "rank", "path", "density", "distance", "share", "stability", *box]
    usable = ~samples.set_apart.to_numpy(bool) if added else np.ones(len(samples), bool)
    azimuths_deg = np.where(usable, samples.get("azimuth_deg", np.nan), np.nan)
    has_azimuths = not np.isnan(azimuths_deg).all()
    if added:
        summary["suggested_type"] = [
            suggested_type(azimuths_deg[shown]) * has_azimuths for shown in collages.values()
        ]
    others = np.setdiff1d(np.flatnonzero(usable), np.concatenate(list(collages.values())))
    collages["rarest"] = others[np.argsort(density[others], kind="stable")[: 1 + search.neighbours]]

    chosen = pd.DataFrame()
    if balanced:
        strata = (
            Strata.by_azimuth(azimuths_deg, samples.azimuth_confidence.to_numpy())
            if has_azimuths
            else Strata.by_looks(space, density, usable)
        )
        chosen = samples.loc[strata.chosen(balanced), ["category", "path", *box, *added[:1]]]
        samples["weight"] = strata.weights()
        added.append("weight")
    columns = ["category", "path", *box, "mode", "distance", "density", "density_percentile", "duplicate_of"]
    images = pd.concat([samples, copies.assign(weight=0.0)])[columns + added]
    images = images.sort_values(["path", *box], ignore_index=True)
    return Survey(
        pd.concat(tables, ignore_index=True)[listed], images, summary.reset_index(drop=True), chosen, collages
    )
