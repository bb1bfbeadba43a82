"""The model's folder (docs/outputs.md). It can be moved, and holds no pickle and no path."""

import dataclasses
import json
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from safetensors import SafetensorError

from whichway.angles import wrap_deg, yaws_deg
from whichway.config.methods import Encoding, Part, Views
from whichway.config.registry import DEFAULT_BACKBONE
from whichway.errors import WhichwayError
from whichway.io.array_files import prefixed, read_arrays, under, write_arrays
from whichway.io.arrays import Arrays, Descriptors, Image
from whichway.io.decoding import read_photo
from whichway.io.files import file_digest, write_text
from whichway.io.tables import write_table
from whichway.io.writing import write_image
from whichway.kernels.combination import Terms
from whichway.model.backbones import open_backbones, save_backbones
from whichway.model.classifier import LANDMARKS
from whichway.model.encoder import Encoder
from whichway.model.place import PlaceClassifier
from whichway.model.profile import Profile
from whichway.model.viewpoint import Viewpoint
from whichway.panorama.turning import turn

FORMAT = 2
MANIFEST = "model.json"
NOTICE = "This folder holds small copies of training panoramas. Share it only with those who may see them."


@dataclass(frozen=True)
class TrainedPlace:
    """What goes into a model for one place."""

    name: str
    symmetry: str
    flips: bool
    viewpoint: Path  # its arrays; a file of none where every direction looks alike
    photo_compass: Path  # the same for photos; a file of none where `viewpoint` serves them too
    profile: Path
    average: Image


def write_model(
    folder: Path,
    encoder: Encoder,
    terms: Terms,
    classifier: Path,
    places: list[TrainedPlace],
    training: pd.DataFrame,
    level: bool,
    least_photo_familiarity: float | None,
) -> None:
    """`training` has each panorama's category, heading_deg and `preview`, in the classifier's order.

    `level` says whether they were levelled from their pixels, as new panoramas then must be.
    The manifest is written last, so that half a model never opens.
    """
    learned = [prefixed(feature, arrays) for feature, arrays in encoder.learned.items()]
    write_arrays(
        folder / "encoder.safetensors", {name: array for each in learned for name, array in each.items()}
    )
    shutil.copyfile(classifier, folder / "place.safetensors")
    for number, place in enumerate(places):
        write_image(folder / "places" / str(number) / "average.jpg", place.average)
        shutil.copyfile(place.viewpoint, folder / "places" / str(number) / "viewpoint.safetensors")
        shutil.copyfile(place.photo_compass, folder / "places" / str(number) / "photo_compass.safetensors")
        shutil.copyfile(place.profile, folder / "places" / str(number) / "profile.safetensors")
    write_table(folder / "panoramas" / "headings.parquet", training[["category", "heading_deg"]])
    landmarks, views = read_arrays(classifier, without=LANDMARKS)["rows"], encoder.encoding.views.count
    for number in np.unique(landmarks // views):
        (folder / "panoramas" / f"{number}.jpg").write_bytes(training.preview[number])
    encoding, backbones = save_backbones(encoder.encoding, folder)
    manifest = {
        "format": FORMAT,
        "notice": NOTICE,
        "backbones": backbones,
        "own_files": _own_files(encoding),
        **dataclasses.asdict(encoding),
        "level": level,
        "terms": terms,
        "training_views": len(training) * views,
        "landmark_views": len(landmarks),
        "least_photo_familiarity": least_photo_familiarity,
        "places": [
            {"name": place.name, "symmetry": place.symmetry, "flips": place.flips} for place in places
        ],
    }
    write_text(folder / MANIFEST, json.dumps(manifest, indent=2))


class StoredModel:
    """An opened model folder. Its parts are read when they are first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._viewpoints: dict[Path, Viewpoint | None] = {}
        manifest = _read_manifest(folder)
        self._suffix = ".parquet" if manifest["format"] == 1 else ".safetensors"
        extractors = {feature: Part(**part) for feature, part in manifest["extractors"].items()}
        encoding = Encoding(Views(**manifest["views"]), extractors)
        self.encoding = open_backbones(encoding, manifest["backbones"], folder)
        for name, _ in manifest.get("own_files", {}).items() - _own_files(self.encoding).items():
            raise WhichwayError(f"{name} has changed or moved since {folder} was trained. Train it again.")
        self.level: bool = manifest.get("level", False)  # format 1 knew only tags
        self.terms = {feature: (kernel, weight) for feature, (kernel, weight) in manifest["terms"].items()}
        self.symmetries: dict[str, str] = {place["name"]: place["symmetry"] for place in manifest["places"]}
        self.places = list(self.symmetries)
        self.flips = any(place["flips"] for place in manifest["places"])  # whether photos' flips are needed
        self._least_for_photos = manifest.get("least_photo_familiarity")

    @classmethod
    def read(cls, folders: list[Path]) -> "StoredModel":
        return cls(*folders)

    @cached_property
    def encoder(self) -> Encoder:
        learned = self._read(self.folder / "encoder")
        return Encoder(
            self.encoding, {feature: under(feature, learned) for feature in self.encoding.extractors}
        )

    @cached_property
    def place_classifier(self) -> PlaceClassifier:
        return PlaceClassifier.from_arrays(self._read(self.folder / "place"), self.terms)

    def viewpoint(self, place: str, for_photos: bool = False) -> Viewpoint | None:
        """None where every direction looks alike. A model may have a second one for photos."""
        second = for_photos and self._suffix == ".safetensors"
        stem = self._home(place) / ("photo_compass" if second else "viewpoint")
        if stem not in self._viewpoints:
            arrays = self._read(stem)
            self._viewpoints[stem] = Viewpoint.from_arrays(arrays, self.terms) if arrays else None
        return self._viewpoints[stem] or (self.viewpoint(place) if second else None)

    @property
    def least_photo_familiarity(self) -> float:
        return self._least_for_photos or self.place_classifier.least_familiarity

    def profile(self, place: str) -> Profile | None:
        """None for features without cells, and in a model of format 1."""
        arrays = self._read(self._home(place) / "profile") if self._suffix == ".safetensors" else {}
        return Profile(**arrays) if arrays else None

    def average(self, place: str) -> Image:
        """The mean of the place's training panoramas, with the front at the centre."""
        return read_photo(self._home(place) / "average.jpg")

    def nearest(self, descriptors: Descriptors, place: str, heading_deg: float) -> Image:
        """The training panorama of a place that is most like one photo, of descriptors (values,).

        It is compared in the photo's direction, and turned to have its front at the centre.
        Without a heading it is compared in every direction, and turned to the best.
        """
        count = self.encoding.views.count
        numbers, views = np.divmod(self.place_classifier.rows, count)
        training = pd.read_parquet(self.folder / "panoramas" / "headings.parquet").iloc[numbers]
        looks_deg = yaws_deg(count)[views]
        fronts_deg = np.where(training.heading_deg.isna(), looks_deg, training.heading_deg)
        astray = np.abs(wrap_deg(looks_deg - fronts_deg - heading_deg)) > 360 / count
        likeness = self.place_classifier.classifier.similarities(descriptors)
        best = np.lexsort((-likeness, astray, training.category != place))[0]
        return turn(read_photo(self.folder / "panoramas" / f"{numbers[best]}.jpg"), fronts_deg[best])

    def _home(self, place: str) -> Path:
        return self.folder / "places" / str(self.places.index(place))

    def _read(self, stem: Path) -> Arrays:
        file = stem.with_suffix(self._suffix)
        try:
            return read_arrays(file)
        except (OSError, ValueError, SafetensorError) as error:
            raise WhichwayError(
                f"The model is damaged: cannot read {file} ({error}). Copy it again."
            ) from error


def _own_files(encoding: Encoding) -> dict[str, str]:
    """The digest of each file that the options of the user's own extractors name."""
    own = (part for part in encoding.extractors.values() if ":" in part.use)
    return {str(file): file_digest(file) for part in own for file in part.files()}


def _read_manifest(folder: Path) -> dict:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        version = manifest["format"]
    except (OSError, ValueError, KeyError) as error:
        near = sorted(folder.glob(f"*/model/{MANIFEST}")) + sorted(folder.glob(f"model/{MANIFEST}"))
        hint = (
            f"Did you mean {near[0].parent}?"
            if near
            else "`whichway train` writes one to OUT/<method>/model."
        )
        raise WhichwayError(f"{folder} is not a model: it has no readable {MANIFEST}. {hint}") from error
    if version > FORMAT:
        raise WhichwayError(
            f"{folder} is a model of format {version}, from a newer whichway; this one reads up to {FORMAT}. "
            "Upgrade whichway."
        )
    if version == 1:
        manifest["backbones"] = {DEFAULT_BACKBONE: manifest["backbone"]}
        for part in manifest["extractors"].values():
            if part["use"] == "dinov2":
                part["options"] |= {"columns": 12, "second_pass": True}
    return manifest
