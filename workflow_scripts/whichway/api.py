"""The Python functions. Wherever they take an image, a path, an RGB array or a PIL image will do."""

import math
import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from whichway.alignment import MINIMUM_PANORAMAS
from whichway.alignment.aligner import Panoramas
from whichway.alignment.headings import no_headings
from whichway.config.loading import load_config
from whichway.config.methods import Comparison, Encoding, Part, Search
from whichway.config.places import given_names, phrases_of, read_kinds
from whichway.config.registry import ALIGNERS, build
from whichway.errors import WhichwayError, require_known
from whichway.io.array_files import content_digest
from whichway.io.arrays import Array
from whichway.io.boxes import Box, read_boxes
from whichway.io.decoding import read_photo
from whichway.io.feature_tables import Features
from whichway.io.given import (
    Given,
    Images,
    OneImage,
    given_image,
    given_images,
    warn_of_note,
    warn_of_skipped,
)
from whichway.io.listing import list_images
from whichway.io.tables import HEADING_COLUMNS, stacked
from whichway.kernels.similarity import Similarity
from whichway.model.prediction import Model
from whichway.panorama import views as cutting
from whichway.panorama.pose import Pose
from whichway.panorama.reading import read_sphere
from whichway.panorama.recognition import recognise
from whichway.panorama.source import Source
from whichway.stages.align import align as align_from_starts
from whichway.stages.features import features, photo_features, vocabulary
from whichway.stages.inspect import inspect
from whichway.stages.level import level as find_poses
from whichway.stages.modes import modes as find_modes
from whichway.stages.name import name
from whichway.stages.orient import orient as orient_kinds
from whichway.stages.samples import samples
from whichway.stages.select import select
from whichway.stages.similarity import similarity
from whichway.stages.split import joined_groups, split
from whichway.stages.words import captions, sample, windows
from whichway.symmetry import SYMMETRIES


def gist(image: OneImage) -> Array:
    """The 512 values of Oliva and Torralba's GIST, at index 128·scale + 16·orientation + 4·column + row."""
    from whichway.features import gist

    return gist.gist(read_photo(given_image(image)))


def views(
    panorama: OneImage,
    count: int = 12,
    fov_deg: float = cutting.FOV_DEG,
    size: tuple[int, int] = cutting.SIZE,
    pitch_deg: float = 0,
    kind: Literal["panorama"] | None = None,
) -> Array:
    """Ordinary views of a panorama, (count, height, width, 3) in RGB. View v looks at yaw v·360/count.

    `fov_deg` is horizontal, `size` is (width, height), and positive pitch looks up. A 2:1 array is taken
    as it is. Anything else that looks like a photo is refused, unless `kind` is "panorama".
    """
    if min(count, *size) < 1:
        raise WhichwayError("count, width and height must be at least 1.")
    image = given_image(panorama)
    if isinstance(image, Path) or image.shape[1] != 2 * image.shape[0]:
        source = Source(image)
        layout = recognise(source, trusted=kind == "panorama")
        image = read_sphere(source, layout, cutting.panorama_width(fov_deg, size))
    return cutting.views(image, count, fov_deg, size, pitch_deg)


def level(panoramas: Images, kind: Literal["panorama"] | None = None) -> pd.DataFrame:
    """Each panorama's path, pitch_deg, roll_deg and walls_deg; NaN where the picture does not show them.

    The pitch and roll are the camera's, as in GPano's tags. `walls_deg`, in (-45, 45], is the yaw at which
    the levelled panorama faces a wall squarely.

    panoramas: a folder, or one or several images. For an image in memory, `path` is its position.
        A file that cannot be used is left out, with a warning.
    kind: "panorama" takes every image for one, even if it looks like a photo.
    """
    table = _usable(inspect(_table(given_images(panoramas)), trusted=kind == "panorama"))
    if table.empty:
        raise WhichwayError("There is no usable panorama.")
    return find_poses(table)[["path", "pitch_deg", "roll_deg", "walls_deg"]].reset_index(drop=True)


def orient(
    panoramas: Images,
    *,
    place: str | None = None,
    places: str | os.PathLike | None = None,
    labels: Mapping[str | int, str] | None = None,
    pins: Mapping[str | int, float] | None = None,
    kind: Literal["panorama"] | None = None,
    config: Mapping[str, Any] | None = None,
) -> pd.DataFrame:
    """Level and name panoramas of any kinds, and find their fronts. Returns the columns of headings.csv.

    panoramas: a folder, or one or several images. For an image in memory, `path` is its position.
        A file that cannot be used is left out, with a warning.
    place: the kind of all of them, if you know it.
    places: a file that extends or replaces the built-in kinds.
    labels: the kind of a few panoramas, by `path`.
    pins: the front's yaw in a few panoramas, by `path`.
    kind: "panorama" takes every image for one, even if it looks like a photo.
    config: any other settings, nested as in config.yaml.
    """
    given = {"place": place, "places": places, "as_panoramas": True if kind else None}
    settings = load_config(
        {"methods": "modern", "level": True}, config or {}, {key: each for key, each in given.items() if each}
    )
    kinds, method, reading = read_kinds(settings.places), settings.methods[0], settings.words.encoding
    table = _table(given_images(panoramas)).drop_duplicates("path")
    labelled = {str(path): label for path, label in (labels or {}).items()}
    pinned = {str(path): heading_deg for path, heading_deg in (pins or {}).items()}
    if not np.isfinite(list(pinned.values())).all():
        raise WhichwayError("Every pin needs a heading in degrees.")
    pinned = {path: math.remainder(heading_deg, 360) for path, heading_deg in pinned.items()}
    for path in [*labelled, *pinned]:
        require_known("panorama", path, set(table.path))
    names = given_names(kinds, dict.fromkeys(table.path) | labelled, settings.place)
    with threadpool_limits(1):
        if (table := _usable(inspect(table, trusted=settings.as_panoramas))).empty:
            raise WhichwayError("There is no usable panorama.")
        table, encoding = find_poses(table, settings.level), settings.encoding(method)
        vocabularies = vocabulary(table.assign(split="train").sort_values("content"), encoding, settings.seed)
        described, read = (
            features(table, vocabularies, encoding, settings.level),
            captions(phrases_of(kinds), reading),
        )
        seen = windows(table, sample(table, described, settings.words.sample, names), reading, settings.level)
        named = name(table, described, seen, read, kinds, names)
        found = orient_kinds(
            named, described, seen, read, kinds, encoding, settings.comparison(method), pinned, {}
        )
    return table[["path"]].merge(found.headings)


def align(
    panoramas: Images,
    method: str = "modern",
    *,
    symmetry: str = "auto",
    pins: Mapping[str | int, float] | None = None,
    like: Images | None = None,
    mirror: bool = True,
    config: Mapping[str, Any] | None = None,
) -> pd.DataFrame:
    """Turn the panoramas of one kind of place to face the same way. Returns the columns of headings.csv.

    panoramas: a folder, or several images. For an image in memory, `path` is its position.
        A file that cannot be used is left out, with a warning.
    symmetry: "auto", "I", "II", "III" or "IV".
    pins: the front's yaw in a few panoramas, by `path`.
    like: photos of what the front looks like.
    mirror: whether a panorama may be flipped to fit.
    config: any other settings, nested as in config.yaml.
    """
    settings = load_config({"level": True}, config or {}, {"symmetry": symmetry, "mirror": mirror})
    is_folder = isinstance(panoramas, str | os.PathLike) and Path(panoramas).is_dir()
    category = Path(str(panoramas)).resolve().name if is_folder else "panoramas"
    pinned = {str(path): heading_deg for path, heading_deg in (pins or {}).items()}
    encoding, comparison = settings.encoding(method), settings.comparison(method)
    with threadpool_limits(1):  # as in the workflow's jobs, whose sums would otherwise differ
        table = _usable(inspect(_table(given_images(panoramas), category), trusted=settings.as_panoramas))
        table = _to_align(split(find_poses(table, settings.level), {}, False, settings.seed), pinned)
        vocabularies = vocabulary(table, encoding, settings.seed)
        described, examples = (
            features(table, vocabularies, encoding, settings.level),
            _table(given_images([] if like is None else like)),
        )
        if len(examples):
            examples, theirs = photo_features(examples, vocabularies, encoding)
            described = Features([*described.tables, *theirs.tables])
        search = settings.search(method, category)
        found = _aligned(table, described, examples, comparison, search, pinned, encoding)
    return found.join(table.sort_index()[list(Pose._fields)].reset_index(drop=True))


def align_features(
    features: Array,
    method: str = "modern",
    *,
    symmetry: str = "auto",
    pins: Mapping[int, float] | None = None,
    groups: Sequence[Hashable] | None = None,
    kernel: str = "rbf",
    mirror: bool = True,
    config: Mapping[str, Any] | None = None,
) -> pd.DataFrame:
    """The whole search of `align`, on your own embeddings. Returns its columns but the pose; `path` is p.

    features[p, mirrored, v, :] describes view v of m of panorama p, which looks at yaw v·360/m. View v of a
        mirrored panorama is the flip of its view -v mod m.
    method: gives the aligner and the learner; its own features play no part.
    groups: each panorama's site. Those of one site stay together in cross-validation.
    kernel: how two embeddings are compared: rbf, linear, or for histograms intersection, chi2 or exp_chi2.
    """
    values = np.asarray(features, np.float32)
    if values.ndim != 4 or values.shape[1] != 2 or values.shape[2] % 4 or not values.size:
        raise WhichwayError(f"Features have the shape (n, 2, a multiple of 4, values), not {values.shape}.")
    if not np.isfinite(values).all():
        raise WhichwayError("The features hold values that are not finite.")
    if groups is not None and len(groups) != len(values):
        raise WhichwayError(f"There are {len(groups)} groups for {len(values)} panoramas. Give one for each.")
    settings = load_config(config or {}, {"symmetry": symmetry, "mirror": mirror})
    table = pd.DataFrame({"path": range(len(values)), "content": map(content_digest, values)})
    described = Features.of(table, [{"own": each} for each in values], {"own": ""})
    sites = joined_groups(list(table.content), list(table.content if groups is None else groups))
    table = table.assign(category="panoramas", reason="", split="train", group=sites).sort_values("content")
    table = table.assign(path=table.path.astype(str), walls_deg=np.nan)
    pinned = {str(number): heading_deg for number, heading_deg in (pins or {}).items()}
    comparison = replace(settings.comparison(method), terms={"own": (kernel, 1.0)})
    search = settings.search(method, "panoramas")
    with threadpool_limits(1):
        found = _aligned(_to_align(table, pinned), described, pd.DataFrame(), comparison, search, pinned)
    return found.astype({"path": int})


def align_kernel(
    kernel: Array, aligner: str = "incremental", symmetry: str = "I", start: int = 0, **options: Any
) -> pd.DataFrame:
    """One run of an aligner on your own similarity. Returns the columns of `align_features`; `path` is p.

    kernel[p, mirrored, v, q, mirrored, w] compares view v of panorama p with view w of panorama q.
    View v of a mirrored panorama is the flip of its view -v mod m. `options` go to the aligner.
    """
    kernel = np.asarray(kernel, np.float32)
    if kernel.ndim != 6 or kernel.shape[:3] != kernel.shape[3:] or kernel.shape[1] != 2 or not kernel.size:
        raise WhichwayError(f"A kernel has the shape (n, 2, m, n, 2, m), not {kernel.shape}.")
    if not np.isfinite(kernel).all():
        raise WhichwayError("The kernel holds values that are not finite.")
    if not np.allclose(kernel, kernel.transpose(3, 4, 5, 0, 1, 2), atol=1e-3 * np.abs(kernel).max()):
        raise WhichwayError("The kernel must be symmetric: exchanging its two views may change nothing.")
    count, _, view_count = kernel.shape[:3]
    require_known("symmetry", symmetry, SYMMETRIES)
    group = SYMMETRIES[symmetry]
    if group.reflects and group.turns and view_count % (2 * group.turns):
        raise WhichwayError(f"Type {symmetry} needs a multiple of {2 * group.turns} views, not {view_count}.")
    matrix = kernel.reshape(2 * count * view_count, -1)
    if (scale := matrix.diagonal().mean()) <= 0:
        raise WhichwayError("The kernel must be a similarity, with a positive diagonal, and not a distance.")
    matrix = np.ascontiguousarray(matrix / scale)  # the aligners' C is meant for a diagonal of 1
    panoramas = Panoramas(Similarity(matrix), view_count, np.arange(count))
    panoramas.require_start(start)
    chosen = build(ALIGNERS, Part(aligner, options))
    placement = no_headings(count) if group.isotropic else chosen.align(panoramas, group, start)
    return placement.table(group).assign(path=range(count), category="panoramas")[HEADING_COLUMNS]


def canonical_views(
    photos: Images,
    method: str = "modern",
    *,
    boxes: str | os.PathLike | None = None,
    modes: int | None = None,
    mirror_as_one: bool | None = None,
    config: Mapping[str, Any] | None = None,
) -> pd.DataFrame:
    """The views that dominate a collection of photos, each with its nearest photos. Returns modes.csv.

    photos: a folder with a folder for each category, or several images of one. For an image in memory,
        `path` is its position. A file that cannot be used is left out, with a warning.
    boxes: a folder of VOC XML files, a COCO JSON file, or a table. Each box is then a sample of its label.
    modes: how many to find in each category; 2 unless `config` says otherwise.
    mirror_as_one: whether mirror images count as one view.
    config: any other settings, nested as in config.yaml.
    """
    given = {"boxes": boxes, "modes": modes, "mirror_as_one": mirror_as_one}
    settings = load_config(
        config or {}, {"canonical": {key: each for key, each in given.items() if each is not None}}
    )
    images, boxed = _photos(photos, settings.canonical.boxes)
    found = []
    with threadpool_limits(1):
        for _, rows in images.groupby("category"):
            table, described = samples(rows, boxed, settings.describing(method))
            found.append(
                find_modes(_usable(table), described, settings.canonical.search(method), settings.seed).modes
            )
    if (table := stacked(found)).empty:
        raise WhichwayError("There is no usable photo.")
    return table


def load(folder: str | os.PathLike) -> Model:
    """Open a trained model, such as "OUT/modern/model". Its `predict` takes photos and panoramas."""
    return Model(Path(folder))


def _table(images: Iterable[Given], category: str = "photos") -> pd.DataFrame:
    return pd.DataFrame(images, columns=["path", "image"]).assign(category=category)


def _usable(table: pd.DataFrame) -> pd.DataFrame:
    for row in table[table.reason != ""].itertuples():
        warn_of_skipped(row.path, row.reason)
    for path, note in zip(table.path, table.get("note", []), strict=False):  # photos have none
        if note:
            warn_of_note(path, note)
    return table[table.reason == ""]


def _aligned(
    table: pd.DataFrame,
    described: Features,
    examples: pd.DataFrame,
    comparison: Comparison,
    search: Search,
    pins: dict[str, float],
    encoding: Encoding | None = None,
) -> pd.DataFrame:
    """The headings, in the order in which the panoramas were given."""
    compared, basis = similarity(table, described, comparison)
    runs = align_from_starts(compared, search)
    selected = select(table, described, compared, basis, runs, examples, comparison, search, pins, encoding)
    return selected.headings.sort_index().reset_index(drop=True)


def _to_align(table: pd.DataFrame, pins: Mapping[str, float]) -> pd.DataFrame:
    if len(table) < MINIMUM_PANORAMAS:
        raise WhichwayError(
            f"Aligning needs {MINIMUM_PANORAMAS} usable panoramas, and there are {len(table)}."
        )
    for path in pins:
        require_known("usable panorama", path, set(table.path))
    return table


def _photos(photos: Images, boxes: Path | None) -> tuple[pd.DataFrame, list[Box] | None]:
    """A folder has categories, as for the command. With boxes, a photo is in the category of each label."""
    if isinstance(photos, str | os.PathLike) and (root := Path(photos)).is_dir():
        rows = [(each.path, root / each.path, each.category) for each in list_images(root).images]
        table = pd.DataFrame(rows, columns=["path", "image", "category"])
    else:
        table = _table(given_images(photos))
    if boxes is None:
        return table, None
    boxed = read_boxes(boxes, table.path)[0]
    labels = pd.DataFrame(sorted({box[:2] for box in boxed}), columns=["path", "category"])
    return labels.merge(table[["path", "image"]]), boxed
