"""What the config's folders and tables hold, checked against each other before any work starts."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from whichway.backbones.loading import backbone_names
from whichway.config.methods import UNKNOWN, Encoding, SplitLabel
from whichway.config.schema import Config
from whichway.demo import catalog
from whichway.errors import WhichwayError, require_known
from whichway.io.files import digest
from whichway.io.labels import Label, Pin, label_rows, place_pins, read_labels, read_pins
from whichway.io.listing import ImageFile, list_images
from whichway.workflow.sources import Source
from whichway.workflow.unsorted import list_unsorted

DEMO_CATEGORIES = {
    "panoramas": tuple(catalog.SYMMETRY),
    "photos": tuple(catalog.SYMMETRY),
    "scenes": catalog.SCENES,
    "objects": catalog.OBJECTS,
}


@dataclass(frozen=True)
class Inputs:
    config: Config
    results: Path = Path("results")

    @property
    def is_demo(self) -> bool:
        return not (self.config.panoramas or self.config.unsorted or self.config.objects)

    def backbones_of(self, encoding: Encoding) -> list[str]:
        """The files that say that the backbones of these features have been fetched."""
        names = [name for name in encoding.extractors if backbone_names(self.config.encoding_of([name]))]
        return [f"<results>/work/backbones/{name}.json" for name in names]

    def source(self, name: str) -> Source:
        return getattr(self, name)

    def listed(self, name: str, batch_size: int) -> Source:
        """The folder that the setting `name` gives; for the demo, the one that will be rendered."""
        if folder := getattr(self.config, name):
            listing = list_images(folder)
            return Source(folder, listing.images, batch_size, listing.skipped)
        if not self.is_demo or name not in self.config.demo:
            return Source()
        names = catalog.object_file_names if name == "objects" else catalog.file_names
        count = self.config.demo[name]  # type: ignore[index]
        paths = [path for category in DEMO_CATEGORIES[name] for path in names(category, count)]
        root, images = Path("demo", name), [ImageFile(path, path.split("/")[0], 0, 0) for path in paths]
        return Source(root, images, batch_size, [], self.results / root / "labels.csv", [f"<results>/{root}"])

    @cached_property
    def _all_panoramas(self) -> Source:
        if self.config.unsorted:
            return list_unsorted(self.config.unsorted, self.config.batches.panoramas)
        return self.listed("panoramas", self.config.batches.panoramas)

    @cached_property
    def labels(self) -> dict[str, Label]:
        known = (image.path for image in self._all_panoramas.images)
        return read_labels(self.config.labels, known) if self.config.labels else {}

    @property
    def names_file(self) -> list[dict[str, str | float]]:
        """The rows of `orient`'s labels, to which its report adds."""
        known = (image.path for image in self._all_panoramas.images)
        return label_rows(self.config.labels, known) if self.config.labels and self.config.unsorted else []

    @cached_property
    def all_pins(self) -> dict[str, Pin]:
        return read_pins(self.config.pins, (image.path for image in self._all_panoramas.images))

    @cached_property
    def pins(self) -> dict[str, float]:
        """The headings that define their places' fronts."""
        return place_pins(self.all_pins)

    @property
    def corrections(self) -> dict[str, float]:
        return {path: pin.heading_deg for path, pin in self.all_pins.items() if pin.scope == "panorama"}

    @cached_property
    def panoramas(self) -> Source:
        config, source = self.config, self._all_panoramas
        if config.unsorted:  # the stage `name` gives them their categories
            return source
        renamed = {path: label.category for path, label in self.labels.items() if label.category}
        images = [
            each._replace(category=renamed[each.path]) if each.path in renamed else each
            for each in source.images
        ]
        names = {image.category for image in images}
        for name in [*config.include, *config.exclude, *config.symmetries, *config.photo_places.values()]:
            require_known("category", name, names)
        chosen = set(config.include or names) - set(config.exclude)
        if names and not chosen:
            raise WhichwayError("`include` and `exclude` leave no category.")
        if UNKNOWN in chosen:
            raise WhichwayError(
                "`unknown` is the answer for no place. Rename that category, or `exclude` it."
            )
        left_out = [(each.path, "its category is excluded") for each in images if each.category not in chosen]
        images = [image for image in images if image.category in chosen]
        return replace(
            source, images=images, skipped=source.skipped + left_out, labels=config.labels or source.labels
        )

    @property
    def all_categories(self) -> set[str]:
        """With those that are excluded."""
        return {image.category for image in [*self.panoramas.images, *self._all_panoramas.images]}

    @cached_property
    def like(self) -> Source:
        source = self.listed("like", self.config.batches.photos)
        places = {image.category for image in self.panoramas.images}
        if len(places) == 1 and not any("/" in image.path for image in source.images):
            return replace(source, images=[image._replace(category=min(places)) for image in source.images])
        known = self.all_categories
        for name in sorted({image.category for image in source.images}):
            require_known(f"category of panoramas for the examples in {source.root} called", name, known)
        return replace(source, images=[image for image in source.images if image.category in places])

    @cached_property
    def photos(self) -> Source:
        """With each photo's place as its category."""
        source = self.listed("photos", self.config.batches.photos) if self.config.experiments else Source()
        places = {image.category for image in self.panoramas.images}
        mapping = self.config.photo_places
        for name in mapping if source else []:
            require_known("category of photos", name, {image.category for image in source.images})
        images = [each._replace(category=mapping.get(each.category, each.category)) for each in source.images]
        reason = "its category is no place; `photo_places` can name one for it"
        skipped = source.skipped + [(each.path, reason) for each in images if each.category not in places]
        labels = self.results / source.root / "labels.csv"
        return replace(
            source,
            images=[image for image in images if image.category in places],
            skipped=skipped,
            labels=labels if source.made_by or (source and labels.is_file()) else None,
        )

    @cached_property
    def scenes(self) -> Source:
        return self.listed("scenes", self.config.batches.photos) if self.config.experiments else Source()

    @cached_property
    def halve(self) -> bool:
        return self.config.experiments and not any(label.split for label in self.labels.values())

    @cached_property
    def split_labels(self) -> dict[str, SplitLabel]:
        """By path. A site that spans categories gets its side here, since each category is split alone."""
        sites = defaultdict(list)
        for image in self.panoramas.images:
            group = self.labels.get(image.path, Label()).group
            if group or image.path in self.labels or image.path in self.pins:
                sites[group, None if group else image.path].append(image)
        found: dict[str, SplitLabel] = {}
        for (group, _), images in sites.items():
            splits = {self.labels.get(image.path, Label()).split for image in images}
            split = next((each for each in ("test", "train") if each in splits), None)
            if self.halve and len({image.category for image in images}) > 1:
                split = "test" if int(digest([self.config.seed, group]), 16) % 2 else "train"
            pinned = any(image.path in self.pins for image in images)
            found |= {image.path: SplitLabel(group, split, pinned) for image in images}
        return found
