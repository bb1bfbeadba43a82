"""From descriptors to a place and a heading: the one scoring path of `predict`, headings and evaluation.

Each function returns a row an image: `place` (or unknown), `place_probability`, `likeliest_place` (never
unknown), and within that place `heading_deg`, `other_headings_deg`, `mirrored`, `confidence`, `symmetry`.
`places` gives each image's place, where it is known.
"""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Headings
from whichway.alignment.detector import columns_of
from whichway.alignment.headings import log_softmax
from whichway.angles import yaws_deg
from whichway.config.methods import UNKNOWN
from whichway.io.arrays import Array, Descriptors
from whichway.kernels.basis import count, take
from whichway.model.storage import StoredModel
from whichway.model.viewpoint import Viewpoint


def judge_photos(
    model: StoredModel, descriptors: Descriptors, places: Sequence[str] | None = None, own_views: bool = False
) -> pd.DataFrame:
    """From descriptors (photos, 2, values). `own_views`: they are views that the model's encoder cut."""
    log_probabilities, familiarity = model.place_classifier.judge(
        take(descriptors, np.s_[:, 0]), not own_views
    )
    table = _places(model, log_probabilities, familiarity >= model.least_photo_familiarity, places)

    def locate(place: str, rows: Array) -> tuple[Viewpoint, Headings] | None:
        viewpoint = model.viewpoint(place, for_photos=not own_views)
        return (viewpoint, viewpoint.photo_headings(take(descriptors, rows))) if viewpoint else None

    return _with_headings(model, table, locate)


def judge_panoramas(
    model: StoredModel,
    descriptors: Descriptors,
    places: Sequence[str] | None = None,
    walls_deg: Array | None = None,
) -> pd.DataFrame:
    """From descriptors (panoramas, 2, views, values).

    `front_deg` is the heading or, where there is none, the yaw of the view most like the place.
    """
    log_probabilities, familiarity = model.place_classifier.judge(take(descriptors, np.s_[:, 0]))
    # The views of one panorama are no independent witnesses, so their evidence is averaged, not summed.
    pooled = log_softmax(log_probabilities.mean(axis=1))
    known = familiarity.mean(axis=1) >= model.place_classifier.least_familiarity
    for number in np.unique(likeliest := pooled.argmax(axis=1)):
        if profile := model.profile(model.places[number]):
            known[likeliest == number] &= profile.familiar(
                _columns(model, take(descriptors, likeliest == number))
            )
    table = _places(model, pooled, known, places)
    chosen = [model.places.index(place) for place in table.likeliest_place]
    typicality = log_probabilities[np.arange(len(table)), :, chosen] + familiarity
    typical_deg = pd.Series(yaws_deg(typicality.shape[1])[typicality.argmax(axis=1)])
    table = _with_panorama_headings(model, table, descriptors, walls_deg)
    return table.assign(front_deg=table.heading_deg.fillna(typical_deg))


def find_fronts(
    model: StoredModel, descriptors: Descriptors, place: str, walls_deg: Array | None = None
) -> pd.DataFrame:
    """`judge_panoramas` within one place, sparing the place classifier where the viewpoint's will do."""
    places = [place] * count(descriptors)
    if model.viewpoint(place) is None:
        return judge_panoramas(model, descriptors, places, walls_deg)
    table = pd.DataFrame({"likeliest_place": places})
    table = _with_panorama_headings(model, table, descriptors, walls_deg)
    return table.assign(front_deg=table.heading_deg)


def _columns(model: StoredModel, descriptors: Descriptors) -> Array:
    cells = model.encoder.cells(take(descriptors, np.s_[:, 0]))
    assert cells is not None  # or the place would have no profile
    return columns_of(cells, model.encoding.views.fov_deg)


def _places(
    model: StoredModel, log_probabilities: Array, known: Array, given: Sequence[str] | None
) -> pd.DataFrame:
    if given is None:
        chosen = log_probabilities.argmax(axis=1)
    else:
        chosen, known = np.array([model.places.index(place) for place in given]), np.array(True)
    names = np.array(model.places)[chosen]
    probabilities = np.exp(log_probabilities[np.arange(len(chosen)), chosen])
    columns = {"place": np.where(known, names, UNKNOWN), "place_probability": probabilities}
    return pd.DataFrame(columns | {"likeliest_place": names})


def _with_panorama_headings(
    model: StoredModel, table: pd.DataFrame, descriptors: Descriptors, walls_deg: Array | None
) -> pd.DataFrame:
    def locate(place: str, rows: Array) -> tuple[Viewpoint, Headings] | None:
        if (viewpoint := model.viewpoint(place)) is None:
            return None
        own, profile = take(descriptors, rows), model.profile(place)
        prior = profile.prior(_columns(model, own), len(viewpoint.compass.linear.bias)) if profile else None
        walls = None if walls_deg is None else np.asarray(walls_deg, float)[rows]
        return viewpoint, viewpoint.panorama_headings(own, walls, prior)

    return _with_headings(model, table, locate)


def _with_headings(
    model: StoredModel, table: pd.DataFrame, locate: Callable[[str, Array], tuple[Viewpoint, Headings] | None]
) -> pd.DataFrame:
    """`locate` gives the headings of some rows within a place, or None if the place has no front."""
    heading_deg, confidence = np.full((2, len(table)), np.nan)
    mirrored, others = np.zeros(len(table), bool), np.full(len(table), "", object)
    for place, rows in table.groupby("likeliest_place").indices.items():
        if located := locate(place, rows):
            viewpoint, found = located
            heading_deg[rows], mirrored[rows], confidence[rows] = (
                found.heading_deg,
                found.mirrored,
                found.confidence,
            )
            equivalents = map(viewpoint.symmetry.equivalents_deg, found.heading_deg)
            others[rows] = [" ".join(f"{angle:.6g}" for angle in each) for each in equivalents]
    symmetry = table.likeliest_place.map(model.symmetries)
    return table.assign(
        heading_deg=heading_deg,
        other_headings_deg=others,
        mirrored=mirrored,
        confidence=confidence,
        symmetry=symmetry,
    )
