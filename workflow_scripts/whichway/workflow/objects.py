"""Planning the jobs of rules/canonical.smk. The user's boxes, views and verdicts are checked here."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from whichway.config.modes import Describing, ModeSearch
from whichway.config.registry import on_backbone
from whichway.errors import WhichwayError, require_known
from whichway.io.boxes import Box, read_boxes
from whichway.io.verdicts import Verdict, View, read_verdicts, read_views
from whichway.workflow.inputs import Inputs
from whichway.workflow.sources import Batch, Source

WORK = "<results>/work/canonical"


@dataclass(frozen=True)
class CanonicalPlan:
    """The demo's boxes and views exist only once it is rendered, so its jobs get their table's path."""

    inputs: Inputs

    def check(self) -> None:
        settings = self.inputs.config.canonical
        if (settings.boxes or settings.views) and not self.inputs.config.objects:
            raise WhichwayError("canonical.boxes and canonical.views describe photos: set `objects` too.")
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

    # Files

    @property
    def sections(self) -> list[str]:
        return self.per_method(f"{WORK}/{{method}}/section.html")

    @property
    def tables_with_reasons(self) -> list[str]:
        return [
            file
            for method in self.methods[:1]
            for name in self.objects.batches
            for file in self._samples(method, name)
        ]

    @property
    def needs_backbone(self) -> bool:
        return any(map(self._on_backbone, self.methods))

    def per_method(self, pattern: str) -> list[str]:
        return [pattern.format(method=method) for method in self.methods]

    def per_category(self, name: str) -> Callable[[Any], list[str]]:
        return lambda wildcards: [
            f"{WORK}/{wildcards.method}/{each}/{name}" for each in self.objects.categories
        ]

    def before_describing(self, wildcards: Any) -> list[str]:
        return self.objects.made_by + ["<results>/work/backbone.json"] * self._on_backbone(wildcards.method)

    def samples(self, wildcards: Any) -> list[str]:
        require_known("category", wildcards.category, self.objects.categories)
        return self._samples(wildcards.method, wildcards.category)

    # Settings

    def describing(self, wildcards: Any) -> Describing:
        return self.inputs.config.describing(wildcards.method)

    def search(self, wildcards: Any) -> ModeSearch:
        return self.inputs.config.canonical.search(wildcards.method)

    def batch(self, wildcards: Any) -> Batch:
        return self.objects.batch(wildcards.category, wildcards.batch)

    def boxes(self, wildcards: Any) -> list[Box] | Path | None:
        if not self._boxes:
            return self.objects.labels
        return [
            box
            for image in self.batch(wildcards).images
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

    def _samples(self, method: str, category: str) -> list[str]:
        return [
            f"{WORK}/{method}/{category}/samples/{batch}.parquet" for batch in self.objects.batches[category]
        ]

    def _on_backbone(self, method: str) -> bool:
        return on_backbone(self.inputs.config.describing(method).encoding)
