"""Planning the jobs of rules/canonical.smk. The user's boxes, views and verdicts are checked here."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from whichway.config.modes import Describing, ModeSearch
from whichway.config.objects import Wording, wording
from whichway.config.schema import ObjectWords
from whichway.errors import WhichwayError, require_known
from whichway.io.boxes import Box, read_boxes
from whichway.io.verdicts import Verdict, View, read_verdicts, read_views
from whichway.workflow.inputs import Inputs
from whichway.workflow.sources import Source

FOR_AZIMUTHS = "for-azimuths"  # stands in paths as a method does, since all methods share the azimuths
CAPTIONS = f"<results>/work/canonical/{FOR_AZIMUTHS}/captions.safetensors"
AZIMUTH_TABLES = ["objects", "coverage", "gaps"]


@dataclass(frozen=True)
class CanonicalPlan:
    """The demo's boxes and views exist only once it is rendered, so its jobs get their table's path."""

    inputs: Inputs

    def check(self) -> None:
        settings = self.inputs.config.canonical
        if (settings.boxes or settings.views) and not self.inputs.config.objects:
            raise WhichwayError("canonical.boxes and canonical.views describe photos: set `objects` too.")
        if settings.words and not settings.azimuths:
            raise WhichwayError("canonical.words are for the azimuths: set canonical.azimuths too.")
        for category in settings.words if self.objects else []:
            require_known("category", category, {image.category for image in self.objects.images})
        _ = self.objects, self._views, self.verdicts

    @cached_property
    def objects(self) -> Source:
        """With boxes, an image is in the category of each of its labels."""
        if not self._boxes:
            return self._photos
        (boxes, skipped), files = self._boxes, {image.path: image for image in self._photos.images}
        images = sorted({files[box.path]._replace(category=box.category) for box in boxes})
        return replace(self._photos, images=images, skipped=self._photos.skipped + skipped)

    @cached_property
    def methods(self) -> list[str]:
        return self.inputs.config.canonical_methods if self.objects else []

    @cached_property
    def verdicts(self) -> list[Verdict]:
        settings, categories = self.inputs.config.canonical, {image.category for image in self.objects.images}
        return read_verdicts(settings.verdicts, categories, settings.definitions) if settings.verdicts else []

    @property
    def has_azimuths(self) -> bool:
        return bool(self.methods) and self.inputs.config.canonical.azimuths

    @property
    def describings(self) -> list[Describing]:
        config = self.inputs.config
        return [*map(config.describing, self.methods), *[config.words.describing] * self.has_azimuths]

    # Files

    @property
    def intermediates(self) -> list[str]:
        files = []
        for wildcards in ({"method": method} for method in self.methods):
            files += self.features(wildcards) + self.per_category("modes.parquet")(wildcards)
            files += self.per_category("validation.parquet")(wildcards)
        if self.has_azimuths:
            files += [CAPTIONS, *self.halves({}), *self.per_category("azimuths.parquet", FOR_AZIMUTHS)({})]
        return files

    @property
    def optional_tables(self) -> dict[str, str]:
        """The outputs of `canonical_tables` that only some settings ask for."""
        settings = self.inputs.config.canonical
        names = [*AZIMUTH_TABLES * settings.azimuths, *["balanced"] * bool(settings.balanced)]
        return {f"{name}_csv": f"<results>/{{method}}/canonical/{name}.csv" for name in names}

    def azimuths(self, wildcards: Any) -> dict[str, str]:
        """The further input of `modes`, if there are azimuths."""
        file = f"<results>/work/canonical/{FOR_AZIMUTHS}/{wildcards.category}/azimuths.parquet"
        return {"azimuths": file} if self.has_azimuths else {}

    def wheels(self, wildcards: Any) -> dict[str, list[str]]:
        """The further inputs of `canonical_tables`, in the same way."""
        files = {name: f"{name}.parquet" for name in AZIMUTH_TABLES} | {"wheels": "wheel"}
        files = files if self.has_azimuths else {}
        return {name: self.per_category(file, FOR_AZIMUTHS)({}) for name, file in files.items()}

    def halves(self, wildcards: Any) -> list[str]:
        return self._tables("features", dict(wildcards.items()) | {"method": FOR_AZIMUTHS})

    def halved_samples(self, wildcards: Any) -> list[str]:
        return self._tables("photos", dict(wildcards.items()) | {"method": FOR_AZIMUTHS})

    def per_method(self, pattern: str) -> list[str]:
        return [pattern.format(method=method) for method in self.methods]

    def per_category(self, name: str, method: str | None = None) -> Callable[[Any], list[str]]:
        return lambda wildcards: [
            f"<results>/work/canonical/{method or wildcards['method']}/{each}/{name}"
            for each in self.objects.categories
        ]

    def before_describing(self, wildcards: Any) -> list[str]:
        return self.objects.made_by + self.inputs.backbones_of(self.describing(wildcards).encoding)

    def samples(self, wildcards: Any) -> list[str]:
        return self._tables("photos", wildcards)

    def features(self, wildcards: Any) -> list[str]:
        return self._tables("features", wildcards)

    # Settings

    def describing(self, wildcards: Any) -> Describing:
        return self.inputs.config.describing(wildcards.method)

    def search(self, wildcards: Any) -> ModeSearch:
        return self.inputs.config.canonical.search(wildcards.method)

    def wording(self, wildcards: Any) -> Wording:
        category = self.objects.categories[wildcards["category"]][0].category
        return wording(category, self.inputs.config.canonical.words.get(category, ObjectWords()))

    def phrases(self, wildcards: Any) -> list[str]:
        wordings = (self.wording({"category": name}) for name in self.objects.categories)
        return sorted({phrase for each in wordings for phrase in each.phrases})

    def boxes(self, wildcards: Any) -> list[Box] | Path | None:
        if not self._boxes:
            return self.objects.labels
        return [
            box
            for image in self.objects.batches[wildcards.category][wildcards.batch]
            for box in self._by_image[image.path, image.category]
        ]

    def views(self, wildcards: Any) -> dict[str, View] | Path:
        paths = (image.path for image in self.objects.categories[wildcards.category])
        return self.objects.labels or {path: self._views[path] for path in paths if path in self._views}

    @cached_property
    def _photos(self) -> Source:
        return self.inputs.listed("objects", self.inputs.config.batches.photos)

    @cached_property
    def _boxes(self) -> tuple[list[Box], list[tuple[str, str]]] | None:
        location = self.inputs.config.canonical.boxes
        return read_boxes(location, (image.path for image in self._photos.images)) if location else None

    @cached_property
    def _by_image(self) -> dict[tuple[str, str], list[Box]]:
        boxes = defaultdict(list)
        for box in self._boxes[0] if self._boxes else []:
            boxes[box.path, box.category].append(box)
        return boxes

    @cached_property
    def _views(self) -> dict[str, View]:
        file = self.inputs.config.canonical.views
        return read_views(file, (image.path for image in self._photos.images)) if file else {}

    def _tables(self, kind: str, wildcards: Any) -> list[str]:
        """Those of the wildcards' method, or else the first; and of their category, or else all."""
        if category := wildcards.get("category"):
            require_known("category", category, self.objects.categories)
        methods = [wildcards["method"]] if wildcards.get("method") else self.methods[:1]
        folders = [f"<results>/work/{kind}/{method}/objects" for method in methods]
        return [file for folder in folders for file in self.objects.per_batch(folder, category)]
