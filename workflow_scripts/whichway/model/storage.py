"""The model's folder (docs/model.md). It can be moved, and holds no pickle and no path."""

import dataclasses
import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from whichway.array_files import prefixed, read_arrays, under, write_arrays
from whichway.arrays import Arrays, Image
from whichway.errors import WhichwayError
from whichway.features import ON_BACKBONE
from whichway.features.backbone_files import IDENTITY
from whichway.files import write_text
from whichway.images.decoding import read_photo
from whichway.images.writing import write_image
from whichway.kernels.combination import Terms
from whichway.model.encoder import Encoder
from whichway.model.place import PlaceClassifier
from whichway.model.viewpoint import Viewpoint
from whichway.settings import Encoding, Part, Views

FORMAT = 1
MANIFEST = "model.json"
NOTICE = "This folder holds small copies of training panoramas. Share it only with those who may see them."


@dataclass(frozen=True)
class TrainedPlace:
    """What goes into a model for one place."""

    name: str
    symmetry: str
    flips: bool
    viewpoint: Path  # its arrays; a file of none where every direction looks alike
    average: Image
    panoramas: Mapping[int, tuple[Path, float]]  # by the viewpoint's owner numbers: small copy, heading_deg


def write_model(folder: Path, encoder: Encoder, terms: Terms, classifier: Path, places: list[TrainedPlace]) -> None:
    """The manifest comes last, so that half a model never opens."""
    learned = [prefixed(feature, arrays) for feature, arrays in encoder.learned.items()]
    write_arrays(folder / "encoder.parquet", {name: array for each in learned for name, array in each.items()})
    shutil.copyfile(classifier, folder / "place.parquet")
    for number, place in enumerate(places):
        home = folder / "places" / str(number)
        write_image(home / "average.jpg", place.average)
        shutil.copyfile(place.viewpoint, home / "viewpoint.parquet")
        for owner, (copy, _) in place.panoramas.items():
            shutil.copyfile(copy, home / f"{owner}.jpg")
        write_text(home / "headings.json", json.dumps({owner: each[1] for owner, each in place.panoramas.items()}))
    uses_backbone = any(extractor.use in ON_BACKBONE for extractor in encoder.encoding.extractors.values())
    manifest = {
        "format": FORMAT,
        "notice": NOTICE,
        "backbone": IDENTITY._asdict() if uses_backbone else None,
        **dataclasses.asdict(encoder.encoding),
        "terms": terms,
        "places": [{"name": place.name, "symmetry": place.symmetry, "flips": place.flips} for place in places],
    }
    write_text(folder / MANIFEST, json.dumps(manifest, indent=2))


class StoredModel:
    """An opened model folder. Its parts are read when they are first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._viewpoints = folder, {}  # type: Path, dict[str, Viewpoint | None]
        manifest = _read_manifest(folder)
        extractors = {feature: Part(**part) for feature, part in manifest["extractors"].items()}
        self.encoding = Encoding(Views(**manifest["views"]), extractors)
        self.terms = {feature: (kernel, weight) for feature, (kernel, weight) in manifest["terms"].items()}
        self.symmetries: dict[str, str] = {place["name"]: place["symmetry"] for place in manifest["places"]}
        self.places = list(self.symmetries)
        self.flips = any(place["flips"] for place in manifest["places"])  # whether photos' flips are needed

    @cached_property
    def encoder(self) -> Encoder:
        learned = _read(self.folder / "encoder.parquet")
        return Encoder(self.encoding, {feature: under(feature, learned) for feature in self.encoding.extractors})

    @cached_property
    def place_classifier(self) -> PlaceClassifier:
        return PlaceClassifier.from_arrays(_read(self.folder / "place.parquet"), self.terms)

    def viewpoint(self, place: str) -> Viewpoint | None:
        """None where every direction looks alike."""
        if place not in self._viewpoints:
            arrays = _read(self._home(place) / "viewpoint.parquet")
            self._viewpoints[place] = Viewpoint.from_arrays(arrays, self.terms) if arrays else None
        return self._viewpoints[place]

    def average(self, place: str) -> Image:
        """The mean of the place's training panoramas, with the front at the centre."""
        return read_photo(self._home(place) / "average.jpg")

    def training_panorama(self, place: str, owner: int) -> tuple[Image, float]:
        """A small copy, as it was given, and its heading."""
        headings_deg = json.loads((self._home(place) / "headings.json").read_bytes())
        return read_photo(self._home(place) / f"{owner}.jpg"), headings_deg[str(owner)]

    def _home(self, place: str) -> Path:
        return self.folder / "places" / str(self.places.index(place))


def _read(file: Path) -> Arrays:
    try:
        return read_arrays(file)
    except (OSError, ValueError) as error:
        raise WhichwayError(f"The model is damaged: cannot read {file} ({error}). Copy it again.") from error


def _read_manifest(folder: Path) -> dict:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        version = manifest["format"]
    except (OSError, ValueError, KeyError) as error:
        near = sorted(folder.glob(f"*/model/{MANIFEST}")) + sorted(folder.glob(f"model/{MANIFEST}"))
        hint = f"Did you mean {near[0].parent}?" if near else "`whichway train` writes one to OUT/<method>/model."
        raise WhichwayError(f"{folder} is not a model: it has no readable {MANIFEST}. {hint}") from error
    if version > FORMAT:
        raise WhichwayError(
            f"{folder} is a model of format {version}, from a newer whichway; this one reads up to {FORMAT}. "
            "Upgrade whichway."
        )
    if manifest["backbone"] not in (None, IDENTITY._asdict()):
        raise WhichwayError(f"{folder} was trained on another backbone: {manifest['backbone']}. Train it again.")
    return manifest
