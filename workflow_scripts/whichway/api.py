"""The Python functions. Wherever they take an image, a path, an RGB array or a PIL image will do."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Panoramas
from whichway.alignment.headings import no_headings
from whichway.config.loading import load_config
from whichway.config.methods import Part
from whichway.config.registry import ALIGNERS, build
from whichway.errors import WhichwayError, require_known
from whichway.io.arrays import Array
from whichway.io.decoding import read_photo
from whichway.io.given import Images, OneImage, given_image, given_images
from whichway.io.tables import HEADING_COLUMNS
from whichway.kernels.similarity import Similarity
from whichway.model.canonical_views import modes_table, samples_of
from whichway.model.collection import align_collection
from whichway.model.prediction import Model
from whichway.panorama import views as cutting
from whichway.panorama.reading import read_panorama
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
) -> Array:
    """Ordinary views of a panorama, (count, height, width, 3) in RGB. View v looks at yaw v·360/count.

    `fov_deg` is horizontal, `size` is (width, height), and positive pitch looks up.
    """
    if min(count, *size) < 1:
        raise WhichwayError("count, width and height must be at least 1.")
    image = given_image(panorama)
    if isinstance(image, Path) or image.shape[1] != 2 * image.shape[0]:
        image = read_panorama(image, cutting.panorama_width(fov_deg, size))
    return cutting.views(image, count, fov_deg, size, pitch_deg)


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
    settings = load_config(config or {}, {"symmetry": symmetry, "mirror": mirror})
    is_folder = isinstance(panoramas, str | os.PathLike) and Path(panoramas).is_dir()
    category = Path(str(panoramas)).resolve().name if is_folder else "panoramas"
    examples = None if like is None else [each.image for each in given_images(like)]
    pinned = {str(path): heading_deg for path, heading_deg in (pins or {}).items()}
    table = align_collection(
        list(given_images(panoramas)),
        settings.encoding(method),
        settings.comparison(method),
        settings.search(method, category),
        pinned,
        examples,
        settings.seed,
    )
    return table.assign(category=category)[HEADING_COLUMNS]


def align_kernel(
    kernel: Array, aligner: str = "incremental", symmetry: str = "I", start: int = 0, **options: Any
) -> pd.DataFrame:
    """One run of an aligner on your own similarity. Returns the columns of headings.csv; `path` is p.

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
    matrix = np.ascontiguousarray(kernel.reshape(2 * count * view_count, -1))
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
    samples = samples_of(photos, settings.canonical.boxes)
    return modes_table(samples, settings.describing(method), settings.canonical.search(method), settings.seed)


def load(folder: str | os.PathLike) -> Model:
    """Open a trained model, such as "OUT/modern/model". Its `predict` takes photos and panoramas."""
    return Model(Path(folder))
