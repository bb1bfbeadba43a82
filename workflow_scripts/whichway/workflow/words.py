"""The part of the plan that uses words: `orient`, and the fronts of `train --front`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from whichway.config.places import Kind, front_phrases, given_names, phrases_of, read_kinds
from whichway.errors import WhichwayError, require_known
from whichway.io.labels import Label
from whichway.workflow.inputs import Inputs
from whichway.workflow.sources import folder_name
from whichway.workflow.unsorted import UNSORTED

CAPTIONS = "<results>/work/words/captions.safetensors"
NOT_WITH_UNSORTED = ("panoramas", "experiments", "like", "include", "exclude", "fronts", "symmetries")


@dataclass(frozen=True)
class WordsPlan:
    inputs: Inputs

    def check(self) -> None:
        config = self.inputs.config
        for setting in NOT_WITH_UNSORTED if config.unsorted else ["place"]:
            if getattr(config, setting):
                raise WhichwayError(
                    f"The setting `{setting}` is {'not' if config.unsorted else 'only'} for `orient`, whose "
                    "panoramas are `unsorted`. Turn it off, or leave it out."
                )
        self.phrases, self.names  # noqa: B018  (reading them checks the places, and the names that were given)

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return read_kinds(self.inputs.config.places) if self.inputs.config.unsorted else {}

    @cached_property
    def names(self) -> dict[str, str]:
        """By path, the names that the user gave to unsorted panoramas."""
        paths = [image.path for image in self.inputs.panoramas.images if self.inputs.config.unsorted]
        labels = {path: self.inputs.labels.get(path, Label()).category for path in paths}
        return given_names(self.kinds, labels, self.inputs.config.place)

    @cached_property
    def fronts(self) -> dict[str, list[str]]:
        """The phrases for the fronts of `train`, by the names of the categories' folders in the results."""
        config, found = self.inputs.config, {}
        for category, phrases in config.fronts.items():
            require_known("category", category, self.inputs.all_categories)
            found[folder_name(category)] = phrases or front_phrases(category, read_kinds(config.places))
        return {name: phrases for name, phrases in found.items() if name in self.inputs.panoramas.categories}

    @cached_property
    def phrases(self) -> list[str]:
        """All that the run compares panoramas with."""
        return sorted({*phrases_of(self.kinds), *(each for front in self.fronts.values() for each in front)})

    @property
    def categories(self) -> list[str]:
        """Those whose panoramas are compared with words."""
        return [UNSORTED] if self.inputs.config.unsorted else list(self.fronts)

    def front(self, wildcards: Any) -> list[str]:
        return self.fronts.get(wildcards.category, [])

    def of_front(self, wildcards: Any) -> dict[str, Any]:
        """The further inputs of a category that has words."""
        return {"windows": self.windows(wildcards), "captions": CAPTIONS} if self.front(wildcards) else {}

    def windows(self, wildcards: Any) -> list[str]:
        """The tables of the wildcards' category if they have one, and none if it needs no words."""
        chosen = [name for name in self.categories if wildcards.get("category") in (name, None)]
        folder = "<results>/work/features/for-words"
        return [file for name in chosen for file in self.inputs.panoramas.per_batch(folder, name)]

    @property
    def found(self) -> list[str]:
        """What `orient` found of each kind."""
        config = self.inputs.config
        return [f"<results>/{method}/places.json" for method in config.methods if config.unsorted]

    @property
    def intermediates(self) -> list[str]:
        samples = [f"<results>/work/words/samples/{name}.parquet" for name in self.categories]
        return samples + [CAPTIONS] * bool(samples) + self.windows({})
