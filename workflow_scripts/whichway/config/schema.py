"""The schema of config.yaml. The defaults, and what each setting means, stand there alone."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from whichway.config.export import ExportSettings
from whichway.config.methods import WORD_VIEWS, Comparison, Encoding, Part, Search, Views
from whichway.config.modes import Describing, ModeSearch
from whichway.config.registry import HALVES, WINDOWS, backbone_of, is_onnx_file
from whichway.errors import require_known

Count = Annotated[int, Field(gt=0)]
Absolute = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]
Location = Absolute | None
OneOrSeveral = BeforeValidator(lambda one: one if isinstance(one, list) else [one] * bool(one))
Locations = Annotated[list[Absolute], OneOrSeveral]
Names = Annotated[list[str], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)]
SymmetryChoice = Annotated[
    Literal["auto", "I", "II", "III", "IV"],
    BeforeValidator(lambda name: str(name).upper().replace("AUTO", "auto")),
]


def _phrase(text: str) -> str:
    if len(text) > 200 or not any(map(str.isalnum, text)):
        raise ValueError("it needs words, such as `a bed`, of up to 200 characters")
    return " ".join(text.split())


Phrases = Annotated[list[Annotated[str, AfterValidator(_phrase)]], Field(max_length=20), OneOrSeveral]


def _keeping_its_name(path: Path) -> Path:
    """Absolute. A link keeps its own name, which is the one that tables know it by."""
    path = path.expanduser()
    return path.parent.resolve() / path.name if path.is_symlink() else path.resolve()


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class Feature(Section):
    use: str
    kernel: str
    options: dict[str, Any] = {}

    @property
    def extractor(self) -> Part:
        return Part(self.use, self.options)

    @model_validator(mode="after")
    def _locate_files(self) -> Self:
        """Jobs run in another folder than the command."""
        if (backbone := backbone_of(self.extractor)) and is_onnx_file(backbone):
            self.options["backbone"] = str(Path(backbone).expanduser().absolute())
        for name, value in self.options.items():
            if ":" in self.use and isinstance(value, str) and os.path.isfile(value):  # noqa: PTH113  (never raises)
                self.options[name] = str(Path(value).absolute())
        return self


class OwnViews(Section):
    fov_deg: float | None = None
    width: int | None = None
    height: int | None = None
    pitch_deg: float | None = None


class Definition(Section):
    features: dict[str, Annotated[float, Field(ge=0)]]
    learner: Part
    aligner: Part
    symmetry: SymmetryChoice = "auto"
    exact_views: Count = 4096
    rank: Count = 2048
    views: OwnViews = OwnViews()
    lens_panoramas: Annotated[int, Field(ge=0)] = 0
    busy_by: str | None = None
    photo_learner: Part | None = None

    @property
    def weights(self) -> dict[str, float]:
        return {feature: weight for feature, weight in self.features.items() if weight}


class Batches(Section):
    panoramas: Count
    photos: Count
    starts: Count


class Words(Section):
    backbone: str
    sample: Count

    @property
    def encoding(self) -> Encoding:
        return Encoding(WORD_VIEWS, {"windows": Part(WINDOWS, {"backbone": self.backbone})})

    @property
    def describing(self) -> Describing:
        """What objects' azimuths are found from, whatever the method."""
        extractors = {"halves": Part(HALVES, {"backbone": self.backbone}), "part_layout": Part("part_layout")}
        return Describing(Encoding(WORD_VIEWS, extractors), mirror_as_one=True)


class ObjectWords(Section):
    name: Phrases = Field(default_factory=list)
    front: Phrases = Field(default_factory=list)
    back: Phrases = Field(default_factory=list)


class CanonicalDefinition(Section):
    feature: str
    density: Literal["parzen", "mutual_ranks"] = "parzen"
    bandwidth: Annotated[float, Field(gt=1e-9, lt=1e9)] | None = None
    peaks_first: bool = False


class Canonical(Section):
    boxes: Location
    views: Location
    verdicts: Location
    methods: Names
    modes: Count
    neighbours: Annotated[int, Field(ge=0, lt=400)]
    apart: Annotated[float, Field(ge=0, lt=1)]
    mirror_as_one: bool
    azimuths: bool
    words: dict[str, ObjectWords]
    balanced: Count | None
    trials: Annotated[int, Field(ge=0)]
    definitions: dict[str, CanonicalDefinition]

    def definition(self, method: str) -> CanonicalDefinition:
        require_known("method for canonical views called", method, self.definitions)
        return self.definitions[method]

    def search(self, method: str) -> ModeSearch:
        own = self.definition(method)
        return ModeSearch(
            own.density, own.bandwidth, own.peaks_first, self.modes, self.neighbours, self.apart
        )


class Config(Section):
    panoramas: Location
    unsorted: Annotated[list[Annotated[Path, AfterValidator(_keeping_its_name)]], OneOrSeveral]
    labels: Location
    pins: Locations
    like: Location
    photos: Location
    scenes: Location
    objects: Location
    include: Names
    exclude: Names
    as_panoramas: bool
    photo_places: dict[str, str]
    places: Location
    place: str | None
    fronts: dict[str, Phrases]
    words: Words
    methods: Annotated[Names, Field(min_length=1)]
    baselines: Names
    experiments: bool
    seed: Annotated[int, Field(ge=0)]
    symmetry: SymmetryChoice
    symmetries: dict[str, SymmetryChoice]
    mirror: bool
    level: bool
    freeze_vocabularies: bool
    views: Views
    batches: Batches
    definitions: dict[str, Definition]
    features: dict[str, Feature]
    canonical: Canonical
    export: ExportSettings
    demo: dict[Literal["panoramas", "photos", "scenes", "objects"], Count]

    @property
    def given(self) -> list[Path]:
        """Every file and folder that the settings name."""
        values = [*dict(self).values(), *dict(self.canonical).values(), *self.pins, *self.unsorted]
        return [value for value in values if isinstance(value, Path)]

    def definition(self, method: str) -> Definition:
        require_known("method", method, self.definitions)
        return self.definitions[method]

    def encoding_of(self, features: list[str]) -> Encoding:
        return Encoding(self.views, {name: self.features[name].extractor for name in sorted(features)})

    def encoding(self, method: str) -> Encoding:
        definition = self.definition(method)
        views = replace(self.views, **definition.views.model_dump(exclude_none=True))
        return replace(self.encoding_of(list(definition.weights)), views=views)

    def comparison(self, method: str) -> Comparison:
        definition = self.definition(method)
        terms = {name: (self.features[name].kernel, weight) for name, weight in definition.weights.items()}
        return Comparison(terms, definition.exact_views, definition.rank)

    @property
    def canonical_methods(self) -> list[str]:
        """Those named for canonical views; else the namesakes of `methods`; else the first defined."""
        namesakes = [method for method in self.methods if method in self.canonical.definitions]
        return list(dict.fromkeys(self.canonical.methods or namesakes or [*self.canonical.definitions][:1]))

    def describing(self, method: str) -> Describing:
        encoding = self.encoding_of([self.canonical.definition(method).feature])
        return Describing(encoding, self.canonical.mirror_as_one)

    def search(self, method: str, category: str) -> Search:
        definition = self.definition(method)
        chosen = self.symmetries.get(category, self.symmetry)
        symmetry = chosen if definition.symmetry == "auto" else definition.symmetry
        return Search(definition.aligner, definition.learner, symmetry, self.mirror)
