"""The rules' questions, answered from the config and the listing: which files, and which settings.

A method that takes `wildcards` is meant as a rule's input function, or as a setting of its step.
"""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from whichway.config.loading import load_config
from whichway.config.methods import Comparison, Encoding, Search, Side
from whichway.config.registry import ONE_START, is_learned, on_backbone
from whichway.config.schema import Definition
from whichway.errors import ERROR_MARK, WhichwayError, require_known
from whichway.workflow.inputs import Inputs
from whichway.workflow.objects import CanonicalPlan
from whichway.workflow.sources import Batch

PHOTO_SOURCES = ("like", "photos", "scenes")


@dataclass(frozen=True)
class Plan(Inputs):
    results: Path = Path("results")

    @classmethod
    def from_snakemake(cls, config: dict[str, Any]) -> "Plan":
        """Stops with the cause, and no traceback, where the settings or the inputs are wrong."""
        settings = {name: value for name, value in config.items() if name != "pathvars"}
        results = Path(config.get("pathvars", {}).get("results", "results"))
        try:
            return cls(load_config(settings), results).checked()
        except WhichwayError as error:
            sys.exit(f"{ERROR_MARK}{error}")

    def checked(self) -> "Plan":
        for name in ("panoramas", *PHOTO_SOURCES):
            self.source(name)
        self.sides  # noqa: B018  (reading it checks the labels and pins)
        self.canonical.check()
        return self

    @cached_property
    def canonical(self) -> CanonicalPlan:
        return CanonicalPlan(self)

    # Files

    def per_category(self, pattern: str, methods: list[str] | None = None) -> list[str]:
        """The pattern for each category and, if it has {method}, each of `methods` or of the config's."""
        pairs = [
            (each, name) for each in methods or self.config.methods for name in self.panoramas.categories
        ]
        return list(dict.fromkeys(pattern.format(method=method, category=name) for method, name in pairs))

    def per_method(self, pattern: str) -> list[str]:
        return [pattern.format(method=method) for method in self.config.methods if self.panoramas]

    def of_method(self, pattern: str) -> Callable[[Any], list[str]]:
        return lambda wildcards: self.per_category(pattern, [wildcards.method])

    def made_by(self, source: str) -> list[str]:
        return self.source(source).made_by

    def inspected(self, wildcards: Any) -> list[str]:
        require_known("category", wildcards.category, self.panoramas.categories)
        batches = self.panoramas.batches[wildcards.category]
        return [f"<results>/work/inspected/{wildcards.category}/{batch}.parquet" for batch in batches]

    def encoder_files(self, wildcards: Any) -> list[str]:
        return self.files_for(self.encoding(wildcards))

    def files_for(self, encoding: Encoding) -> list[str]:
        """What must exist before these features can be computed."""
        learned = [name for name, extractor in encoding.extractors.items() if is_learned(extractor.use)]
        vocabularies = [f"<results>/work/vocabularies/{name}.parquet" for name in learned]
        return vocabularies + ["<results>/work/backbone.json"] * on_backbone(encoding)

    @property
    def needs_backbone(self) -> bool:
        encodings = [self.config.encoding(method) for method in self.config.methods if self.panoramas]
        return any(map(on_backbone, encodings)) or self.canonical.needs_backbone

    def described_files(self, source: str, method: str, category: str | None = None) -> list[str]:
        """The outputs of the jobs that put a source's features, or one category's, into the cache."""
        needed = self.config.definition(method).weights.keys()
        # A baseline shares the jobs of a method that has all of its features.
        sharers = self.config.methods if method in [*self.config.methods, *self.config.baselines] else []
        owner = next((m for m in sharers if needed <= self.config.definition(m).weights.keys()), method)
        return [
            f"<results>/work/described/{owner}/{source}/{name}/{batch}.parquet"
            for name, batches in self.source(source).batches.items()
            if category in (None, name)
            for batch in batches
        ]

    def described(self, source: str) -> Callable[[Any], list[str]]:
        return lambda wildcards: self.described_files(source, wildcards.method)

    def described_category(self, wildcards: Any) -> list[str]:
        return self.described_files("panoramas", wildcards.method, wildcards.category)

    def examples(self, wildcards: Any) -> list[str]:
        return self.described_files("like", wildcards.method, wildcards.category)

    def runs(self, wildcards: Any) -> list[str]:
        jobs = math.ceil(self.most_starts(wildcards.method, wildcards.category) / self.config.batches.starts)
        folder = f"<results>/work/alignment/{wildcards.method}/{wildcards.category}"
        return [f"{folder}/runs/{job}.parquet" for job in range(jobs)]

    @property
    def tables_with_reasons(self) -> list[str]:
        """Every table that says of its images, in a column `reason`, why some were left out."""
        photos = [
            file for name in PHOTO_SOURCES for file in self.described_files(name, self.config.methods[0])
        ]
        return (
            ["<results>/work/panoramas.parquet"] * bool(self.panoramas)
            + photos
            + self.canonical.tables_with_reasons
        )

    @property
    def unfrozen_features(self) -> str:
        """A pattern for the features whose vocabularies may be learned. A frozen one has no rule."""
        folder = self.results / "work" / "vocabularies"
        frozen = [file.stem for file in folder.glob("[!.]*.parquet") if self.config.freeze_vocabularies]
        return "|".join(name for name in self.config.features if name not in frozen) or "-"

    # Settings

    @property
    def unlisted(self) -> list[tuple[str, str]]:
        return [
            row for name in ("panoramas", *PHOTO_SOURCES) for row in self.source(name).skipped
        ] + self.canonical.objects.skipped

    def panorama_batch(self, wildcards: Any) -> Batch:
        return self.panoramas.batch(wildcards.category, wildcards.batch)

    def photo_batch(self, wildcards: Any) -> Batch:
        return self.source(wildcards.source).batch(wildcards.category, wildcards.batch)

    def category_sides(self, wildcards: Any) -> dict[str, Side]:
        return {path: self.sides[path] for path in self._paths(wildcards) if path in self.sides}

    def category_pins(self, wildcards: Any) -> dict[str, float]:
        return {path: self.pins[path] for path in self._paths(wildcards) if path in self.pins}

    def definition(self, wildcards: Any) -> Definition:
        return self.config.definition(wildcards.method)

    def encoding(self, wildcards: Any) -> Encoding:
        return self.config.encoding(wildcards.method)

    def feature_encoding(self, wildcards: Any) -> Encoding:
        return self.config.encoding_of([wildcards.feature])

    def comparison(self, wildcards: Any) -> Comparison:
        return self.config.comparison(wildcards.method)

    def search(self, wildcards: Any) -> Search:
        return self.config.search(wildcards.method, self.panoramas.categories[wildcards.category][0].category)

    def starts(self, wildcards: Any) -> tuple[int, int]:
        """Which of the aligner's starts one job tries, as the ends of a slice."""
        first = int(wildcards.batch) * self.config.batches.starts
        return first, first + self.config.batches.starts

    def most_starts(self, method: str, category: str) -> int:
        """Jobs are planned before the split is known, so this is a bound, and the last may find no work."""
        aligner, untested = self.config.definition(method).aligner, max(1, self._untested(category))
        return 1 if aligner.use in ONE_START else min(untested, aligner.options.get("max_starts", untested))

    def training_count(self, category: str) -> int:
        """About how many of a category's panoramas will train."""
        return math.ceil(self._untested(category) / (2 if self.halve else 1))

    def _untested(self, category: str) -> int:
        sides = (self.sides.get(image.path) for image in self.panoramas.categories[category])
        return sum(not (side and side.split == "test" and not side.pinned) for side in sides)

    def _paths(self, wildcards: Any) -> list[str]:
        return [image.path for image in self.panoramas.categories[wildcards.category]]
