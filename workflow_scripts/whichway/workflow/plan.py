"""The rules' questions, answered from the config and the listing: which files, and which settings.

A method that takes `wildcards` is meant as a rule's input function, or as a setting of its stage.
"""

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from whichway.config.loading import load_config, read_settings
from whichway.config.methods import Comparison, Encoding, Part, Search, SplitLabel
from whichway.config.registry import ONE_START, is_learned
from whichway.errors import ERROR_MARK, WhichwayError, require_known
from whichway.workflow.inputs import Inputs
from whichway.workflow.last_training import LastTraining
from whichway.workflow.objects import CanonicalPlan
from whichway.workflow.words import WordsPlan

PHOTO_SOURCES = ("like", "photos", "scenes")


@dataclass(frozen=True)
class Plan(Inputs):
    @classmethod
    def from_snakemake(cls, config: dict[str, Any], files: list[Path]) -> "Plan":
        """Stops with the cause, and no traceback, where the settings or the inputs are wrong."""
        settings = {name: value for name, value in config.items() if name != "pathvars"}
        results = Path(config.get("pathvars", {}).get("results", "results"))
        try:
            for file in map(Path, files):
                if file.suffix != ".json":
                    read_settings(file)  # Snakemake's own reading lets a repeated key pass
            return cls(load_config(settings), results).checked()
        except WhichwayError as error:
            sys.exit(f"{ERROR_MARK}{error}")

    def checked(self) -> "Plan":
        for name in ("panoramas", *PHOTO_SOURCES):
            self.source(name)
        self.split_labels  # noqa: B018  (reading it checks the labels and pins)
        self.canonical.check()
        self.words.check()
        return self

    @cached_property
    def canonical(self) -> CanonicalPlan:
        return CanonicalPlan(self)

    @cached_property
    def words(self) -> WordsPlan:
        return WordsPlan(self)

    @property
    def trained_categories(self) -> list[str]:
        """`orient` has none: its kinds are known only after naming, and it makes no model."""
        return [] if self.config.unsorted else list(self.panoramas.categories)

    # Files

    def per_category(self, pattern: str, methods: list[str] | None = None) -> list[str]:
        """The pattern for each category and, if it has {method}, each of `methods` or of the config's."""
        pairs = [(each, name) for each in methods or self.config.methods for name in self.trained_categories]
        return list(dict.fromkeys(pattern.format(method=method, category=name) for method, name in pairs))

    def per_method(self, pattern: str) -> list[str]:
        return [pattern.format(method=method) for method in self.config.methods if self.panoramas]

    def of_method(self, pattern: str) -> Callable[[Any], list[str]]:
        return lambda wildcards: self.per_category(pattern, [wildcards.method])

    def levelled(self, wildcards: Any) -> list[str]:
        """Those of the wildcards' category, if they have one."""
        if category := wildcards.get("category"):
            require_known("category", category, self.panoramas.categories)
        return self.panoramas.per_batch("<results>/work/levelled", category)

    def vocabularies(self, wildcards: Any) -> list[str]:
        learned = [name for name, part in self.encoding(wildcards).extractors.items() if is_learned(part.use)]
        return [
            f"<results>/work/vocabularies/{self._frozen.get(name, name + '.safetensors')}" for name in learned
        ]

    def backbone(self, wildcards: Any) -> list[str]:
        return self.backbones_of(self.encoding(wildcards))

    @property
    def encodings(self) -> list[Encoding]:
        """Those of all that the run describes."""
        methods = [*self.config.methods, *self.config.baselines * self.config.experiments]
        encodings = [self.config.encoding(method) for method in methods if self.panoramas]
        encodings += [self.config.words.encoding] * bool(self.words.categories)
        return encodings + [describing.encoding for describing in self.canonical.describings]

    def features(self, *sources: str) -> Callable[[Any], list[str]]:
        """The feature tables of these sources: those of the wildcards' category, if they have one."""
        return lambda wildcards: self._tables("features", sources, wildcards)

    def photo_tables(self, *sources: str) -> Callable[[Any], list[str]]:
        """The tables of the photos themselves, in the same way."""
        return lambda wildcards: self._tables("photos", sources, wildcards)

    def _tables(self, kind: str, sources: Sequence[str], wildcards: Any) -> list[str]:
        # A baseline shares the tables of a method that has all of its features.
        methods, method = self.config.methods, wildcards.get("method", self.config.methods[0])
        needed = self.config.definition(method).weights.keys()
        sharers = methods if method in [*methods, *self.config.baselines] else []
        sharers = [
            each for each in sharers if self.config.encoding(each).views == self.config.encoding(method).views
        ]
        owner = next(
            (each for each in sharers if needed <= self.config.definition(each).weights.keys()), method
        )
        folders = {source: f"<results>/work/{kind}/{owner}/{source}" for source in sources}
        category = wildcards.get("category")
        return [file for name in sources for file in self.source(name).per_batch(folders[name], category)]

    def runs(self, wildcards: Any) -> list[str]:
        return self._runs(wildcards.method, wildcards.category)

    def _runs(self, method: str, category: str) -> list[str]:
        jobs = math.ceil(self.most_starts(method, category) / self.config.batches.starts)
        return [f"<results>/work/alignment/{method}/{category}/runs/{job}.parquet" for job in range(jobs)]

    def examined(self, kind: str) -> list[str]:
        """Every table that says of its images, in a column `reason`, why some were left out."""
        if kind == "objects":
            return self.canonical.samples({})
        table = f"<results>/work/{'named' if self.config.unsorted else 'panoramas'}.parquet"
        return [table] * bool(self.panoramas) + self.photo_tables(*PHOTO_SOURCES)({})

    def per_kind(self, pattern: str) -> list[str]:
        """The file for panoramas and that for objects, if this run makes it or an earlier one left it."""
        names = {pattern.format(kind=kind): methods for kind, methods in self.methods_by_kind.items()}
        return [
            f"<results>/{name}"
            for name, methods in names.items()
            if methods or (self.results / name).exists()
        ]

    def if_run(self, *kinds: str) -> str:
        """A pattern for those of these kinds of input that this run has."""
        return "|".join(kind for kind in kinds if self.methods_by_kind[kind]) or "-"

    @property
    def intermediates(self) -> list[str]:
        """Unless they are targets, Snakemake overlooks that one is missing, as it is after its job failed."""
        folder = "<results>/work/alignment/{method}/{category}"
        patterns = [
            "<results>/work/split/{category}.parquet",
            f"{folder}/similarity.parquet",
            f"{folder}/viewpoint.safetensors",
            f"{folder}/photo_compass.safetensors",
            f"{folder}/profile.safetensors",
            "<results>/work/models/{method}/place.safetensors",
            "<results>/{method}/model",
            "<results>/work/features/{method}/lenses/{category}.parquet",
        ]
        files = [file for pattern in patterns for file in self.per_category(pattern)]
        files += self.panoramas.per_batch("<results>/work/inspected", None)
        files += self.levelled({}) + self.words.intermediates
        for method in self.methods_by_kind["panoramas"]:
            files += self.features("panoramas", *PHOTO_SOURCES)({"method": method})
            files += [file for name in self.trained_categories for file in self._runs(method, name)]
        return files + self.canonical.intermediates

    @property
    def unfrozen_features(self) -> str:
        """A pattern for the features whose vocabularies may be learned. A frozen one has no rule."""
        return "|".join(name for name in self.config.features if name not in self._frozen) or "-"

    @cached_property
    def _frozen(self) -> dict[str, str]:
        """File names by feature. Those that came with models of format 1 are Parquet."""
        files = (
            sorted(self.results.glob("work/vocabularies/[!.]*")) if self.config.freeze_vocabularies else []
        )
        return {file.stem: file.name for file in files}

    # Settings

    @property
    def methods_by_kind(self) -> dict[str, list[str]]:
        return {"panoramas": self.config.methods if self.panoramas else [], "objects": self.canonical.methods}

    @property
    def training(self) -> LastTraining:
        return LastTraining(self.config.methods, list(map(str, self.config.pins)), sorted(self.all_pins))

    def unlisted(self, kind: str) -> list[tuple[str, str]]:
        if kind == "objects":
            return self.canonical.objects.skipped
        return [row for name in ("panoramas", *PHOTO_SOURCES) for row in self.source(name).skipped]

    def fronts_folder(self, wildcards: Any) -> Path:
        return self.results / wildcards["method"] / "alignment" / wildcards["category"] / "fronts"

    def given_fronts(self, wildcards: Any) -> list[str]:
        """The names of the pins files that were given from this category's own folder of fronts."""
        return [
            file.name for file in self.config.pins if file.parent == self.fronts_folder(wildcards).resolve()
        ]

    def photo_batch(self, wildcards: Any) -> dict[str, Any]:
        return self.source(wildcards.source).batch(wildcards)

    def category_labels(self, wildcards: Any) -> dict[str, SplitLabel]:
        return {path: self.split_labels[path] for path in self._paths(wildcards) if path in self.split_labels}

    def category_pins(self, wildcards: Any) -> dict[str, float]:
        return {path: self.pins[path] for path in self._paths(wildcards) if path in self.pins}

    def learner(self, wildcards: Any) -> Part:
        return self.config.definition(wildcards.method).learner

    def photo_learner(self, wildcards: Any) -> Part:
        return self.config.definition(wildcards.method).photo_learner or self.learner(wildcards)

    def busy_by(self, wildcards: Any) -> str | None:
        definition = self.config.definition(wildcards.method)
        return definition.busy_by if definition.busy_by in definition.weights else None

    def lens_panoramas(self, wildcards: Any) -> int:
        return self.config.definition(wildcards.method).lens_panoramas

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
        labels = (
            self.split_labels.get(each.path, SplitLabel()) for each in self.panoramas.categories[category]
        )
        return sum(label.split != "test" or label.pinned for label in labels)

    def _paths(self, wildcards: Any) -> list[str]:
        return [image.path for image in self.panoramas.categories[wildcards.category]]
