"""The schema of config.yaml. The defaults, and what each setting means, stand there alone."""

import dataclasses
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from whichway.alignment import ALIGNERS
from whichway.canonical.settings import Describing, ModeSearch
from whichway.errors import WhichwayError, require_known, suggestion
from whichway.export.settings import ExportSettings
from whichway.features import EXTRACTORS, LEARNED
from whichway.home import HOME
from whichway.learners import LEARNERS
from whichway.parts import build, part_class
from whichway.settings import Comparison, Encoding, Part, Search, Views

Count = Annotated[int, Field(gt=0)]
Location = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())] | None
Names = Annotated[list[str], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)]
SymmetryChoice = Literal["auto", "I", "II", "III", "IV"]
RESERVED = {"demo", "figures", "logs", "tables", "work"}  # folders beside those of the methods


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class Feature(Section):
    use: str
    kernel: str
    options: dict[str, Any] = {}

    @property
    def extractor(self) -> Part:
        return Part(self.use, self.options)


class Definition(Section):
    features: dict[str, Annotated[float, Field(ge=0)]]
    learner: Part
    aligner: Part
    symmetry: SymmetryChoice = "auto"
    exact_views: Count = 4096
    rank: Count = 2048

    @property
    def weights(self) -> dict[str, float]:
        return {feature: weight for feature, weight in self.features.items() if weight}


class Batches(Section):
    panoramas: Count
    photos: Count
    starts: Count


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
    labels: Location
    pins: Location
    like: Location
    photos: Location
    scenes: Location
    objects: Location
    include: Names
    exclude: Names
    photo_places: dict[str, str]
    methods: Annotated[Names, Field(min_length=1)]
    baselines: Names
    experiments: bool
    seed: Annotated[int, Field(ge=0)]
    symmetry: SymmetryChoice
    symmetries: dict[str, SymmetryChoice]
    mirror: bool
    freeze_vocabularies: bool
    views: Views
    batches: Batches
    definitions: dict[str, Definition]
    features: dict[str, Feature]
    canonical: Canonical
    export: ExportSettings
    demo: dict[Literal["panoramas", "photos", "scenes", "objects"], Count]

    def definition(self, method: str) -> Definition:
        require_known("method", method, self.definitions)
        return self.definitions[method]

    def encoding_of(self, features: list[str]) -> Encoding:
        return Encoding(self.views, {name: self.features[name].extractor for name in sorted(features)})

    def encoding(self, method: str) -> Encoding:
        return self.encoding_of(list(self.definition(method).weights))

    def comparison(self, method: str) -> Comparison:
        definition = self.definition(method)
        terms = {name: (self.features[name].kernel, weight) for name, weight in definition.weights.items()}
        return Comparison(terms, definition.exact_views, definition.rank)

    @property
    def canonical_methods(self) -> list[str]:
        """If no method that aligns panoramas has a namesake for canonical views, the first that is defined."""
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


def load_config(*changes: Mapping[str, Any]) -> Config:
    """The defaults with each set of changes merged over them, checked as far as can be without any image."""
    settings = defaults()
    for change in changes:
        settings = _merged(settings, change)
    try:
        config = Config.model_validate(settings)
    except ValidationError as error:
        raise WhichwayError(" ".join(_explained(problem) for problem in error.errors())) from None
    _check_names(config)
    _check_canonical(config)
    _check_parts(config)
    return config


def read_settings(file: Path) -> dict[str, Any]:
    try:
        settings = yaml.load(file.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)) or {}
    except (OSError, yaml.YAMLError) as error:
        raise WhichwayError(f"Cannot read the settings in {file}: {error}") from None
    if not isinstance(settings, dict):
        raise WhichwayError(f"{file} must hold settings as `name: value` lines.")
    return settings


@cache
def defaults() -> dict[str, Any]:
    return read_settings(HOME / "config.yaml")


def _merged(base: dict[str, Any], change: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    if change.get("use", base.get("use")) != base.get("use"):
        merged.pop("options", None)  # they were another class's
    for key, value in change.items():
        nested = isinstance(value, Mapping) and isinstance(merged.get(key), dict)
        merged[key] = _merged(merged[key], value) if nested else value
    return merged


def _explained(problem: Any) -> str:
    *parents, last = (str(key) for key in problem["loc"])
    setting = ".".join([*parents, last])
    if problem["type"] not in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"The setting {setting} is wrong: {problem['msg'].removeprefix('Value error, ')}."
    section: Any = defaults()
    for parent in parents:  # a section that the user added takes the keys of its first sibling
        section = section.get(parent) or next(iter(section.values()), {})
    return f"There is no setting {setting}.{suggestion(last, [*section, 'options', 'symmetry'])}"


def _check_names(config: Config) -> None:
    for name in [*config.definitions, *config.canonical.definitions, *config.features]:
        if not re.fullmatch(r"\w+", name, re.ASCII) or name in RESERVED:
            raise WhichwayError(
                f"{name!r} cannot name a method or feature: use letters, digits and _, "
                f"and none of {', '.join(sorted(RESERVED))}."
            )
    for method in [*config.methods, *config.baselines]:
        require_known("method", method, config.definitions)
    for method, definition in config.definitions.items():
        if not definition.weights:
            raise WhichwayError(f"The method {method} needs a feature with a weight above 0.")
        for feature in definition.features:
            require_known("feature", feature, config.features)


def _check_canonical(config: Config) -> None:
    for method in [*config.canonical.methods, *config.canonical.definitions]:
        feature = config.canonical.definition(method).feature
        require_known("feature", feature, config.features)
        if config.features[feature].use in LEARNED:
            raise WhichwayError(
                f"{feature} learns a vocabulary from panoramas, so it cannot serve canonical views."
            )


def _check_parts(config: Config) -> None:
    """Build the parts that differ from the defaults'. Only these, because importing them is slow."""
    standard = Config.model_validate(defaults())
    for registry, part in _parts(config):
        if (registry, part) not in _parts(standard):
            options = [field.name for field in dataclasses.fields(part_class(registry, part.use))]
            for option in part.options:
                require_known(f"option of {part.use} called", option, options)
            build(registry, part)
    for kernel in {each.kernel for each in config.features.values()} - {
        e.kernel for e in standard.features.values()
    }:
        from whichway.kernels.functions import kernel_function

        kernel_function(kernel)


def _parts(config: Config) -> list[tuple[Mapping[str, str], Part]]:
    return [
        *((EXTRACTORS, feature.extractor) for feature in config.features.values()),
        *((LEARNERS, definition.learner) for definition in config.definitions.values()),
        *((ALIGNERS, definition.aligner) for definition in config.definitions.values()),
    ]
