"""Every command and Python function, on small and large inputs, beside its floor or peer. It takes an hour.

    python benchmarks/commands.py SCRATCH [--methods modern paper] [--only train predict ...] [--small]

A floor is decoding, features and the bare matrix products; for a command also one start of Python with the
libraries, and for a workflow one of Snakemake.
"""

import argparse
import shutil
import sys
from collections import Counter
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import PIL.Image

import floors
import whichway
from features import PlainGist
from incremental import hog_panoramas, plain_svc
from inputs import Inputs, files
from running import whichway as command
from timing import best_seconds, one_core, wall_seconds
from views import py360convert_views
from whichway.alignment.aligner import Panoramas
from whichway.config.loading import load_config
from whichway.kernels.similarity import Similarity
from whichway.model.encoder import Encoder, stack
from whichway.symmetry import ASYMMETRIC

WIDE, TWELVE_MEGAPIXELS = 9104, (4000, 3000)


def row(interface, method, case, seconds, floor_seconds, peer=""):
    beside = f"{floor_seconds:.3g} {peer}".strip()
    print(f"| `{interface}` | {method} | {case} | {seconds:.3g} | {beside} | {seconds / floor_seconds:.2g} |")
    sys.stdout.flush()


def fresh(out):
    shutil.rmtree(out, ignore_errors=True)
    return out


class Method:
    """The interfaces that take a method. Those that need a model use the ones that `train` left."""

    INTERFACES = ("train", "align", "predict", "canonical", "reproduce")

    def __init__(self, name, inputs):
        self.name, self.inputs, self.config = name, inputs, load_config()
        self.comparison, self.views = self.config.comparison(name), self.config.views.count
        self.small, self.wide = inputs.panoramas(10), inputs.panoramas(10, WIDE)
        self.trained = [self.wide, self.small, *inputs.if_large(inputs.panoramas, 1000)]

    def train(self):
        compiling = {"NUMBA_CACHE_DIR": str(fresh(self.inputs.scratch / "numba"))}
        for folder, note, environment in [
            (self.small, ", first run", compiling),
            *((folder, "", {}) for folder in self.trained),
        ]:
            fresh(self._out(folder))
            seconds = self._train(folder, **environment)
            places = floors.kernel(len(files(folder)) * self.views, self._values, self.comparison)
            floor = floors.snakemake() + floors.python() + self._aligning(folder) + places
            floor += self._lenses(self._model(folder), folder)
            row("train", self.name, folder.name + note, seconds, floor)
        row("train", self.name, f"{folder.name}, again", self._train(folder), floors.snakemake())

    def align(self):
        larger = self.inputs.if_large(self.inputs.panoramas, 100)
        encoder = Encoder(self.config.encoding_of(["gist"]), {})
        whichway.align(self.small, self.name)  # imports, and loads the backbone
        for folder in (self.small, self.wide, *larger):
            seconds = wall_seconds(partial(whichway.align, folder, self.name))
            row("align()", self.name, folder.name, seconds, self._aligning(folder))
        for folder in (self.small, *larger):
            own = stack([encoder.panorama(encoder.read_panorama(file)) for file in files(folder)])["gist"]
            seconds = wall_seconds(partial(whichway.align_features, own, self.name))
            floor = floors.kernel(own[..., 0].size, own.shape[-1], self.comparison)
            row("align_features()", self.name, folder.name, seconds, floor)

    def predict(self):
        model, make = self._model(self.trained[-1]), self.inputs.photos
        landmarks = len(model.place_classifier.rows)
        reading = floors.reading(model.folder / "place.safetensors")
        photos = [make(1), make(50, TWELVE_MEGAPIXELS), *self.inputs.if_large(make, 2000)]
        for folder in [*photos, self.wide]:
            if folder in photos:
                floor, images = floors.photo_features(model.encoder, folder, model.flips), 1
            else:
                floor = floors.lines(folder) + floors.panorama_features(model.encoder, folder)
                images = self.views
            floor += floors.products(len(files(folder)) * images, landmarks, self._values)
            seconds = command("predict", model.folder, folder).seconds
            row("predict", self.name, folder.name, seconds, floors.python() + reading + floor)
            model.predict(files(folder)[0])  # reads the model
            seconds = wall_seconds(partial(model.predict, folder))
            row("load().predict()", self.name, folder.name, seconds, floor)

    def canonical(self):
        encoder, make = Encoder(self.config.describing(self.name).encoding, {}), self.inputs.objects
        for folder in (make(20), make(50, TWELVE_MEGAPIXELS), *self.inputs.if_large(make, 2000)):
            floor = floors.photo_features(encoder, folder, False)
            (values,) = encoder.photo(encoder.read_photo(files(folder)[0])).values()
            floor += floors.products(len(files(folder)), len(files(folder)) / 2, values.shape[-1])
            seconds = command(
                "canonical", folder, "-o", fresh(self._out(folder)), "--method", self.name
            ).seconds
            row("canonical", self.name, folder.name, seconds, floors.snakemake() + floors.python() + floor)
            whichway.canonical_views(make(20), self.name)  # imports
            seconds = wall_seconds(partial(whichway.canonical_views, folder, self.name))
            row("canonical_views()", self.name, folder.name, seconds, floor)

    def reproduce(self):
        """With Table 1's baselines, which need the paper's features whatever the method."""
        settings, study = self.inputs.scratch / "settings.yaml", self.inputs.scratch / "study"
        settings.write_text(f"methods: [{self.name}]")
        used = {
            each
            for method in [self.name, *self.config.baselines]
            for each in self.config.encoding(method).extractors
        }
        encoder = Encoder(self.config.encoding_of(list(used)), {})
        encoder = encoder.fitted_to_panoramas(map(encoder.read_panorama, files(self.small)))
        for folder in (self.small, *self.inputs.if_large(self.inputs.panoramas, 200)):
            options = "--labels", folder / "labels.csv", "--configfile", settings
            seconds = command("reproduce", folder, "-o", fresh(study), *options).seconds
            floor = floors.snakemake() + floors.python() + floors.panorama_features(encoder, folder)
            row("reproduce", self.name, folder.name, seconds, floor)

    def _out(self, folder):
        return self.inputs.scratch / "out" / self.name / folder.name

    def _train(self, folder, **environment):
        return command("train", folder, "-o", self._out(folder), "--method", self.name, **environment).seconds

    def _model(self, folder):
        return whichway.load(self._out(folder) / self.name / "model")

    def _aligning(self, folder):
        sizes = Counter(file.parent for file in files(folder)).values()
        kernels = sum(floors.kernel(2 * size * self.views, self._values, self.comparison) for size in sizes)
        features = floors.panorama_features(self._model(self.small).encoder, folder)
        return floors.lines(folder) + features + kernels

    def _lenses(self, model, folder):
        most = self.config.definition(self.name).lens_panoramas
        sizes = Counter(file.parent.name for file in files(folder))
        count = sum(min(size, most) for place, size in sizes.items() if model.viewpoint(place))
        return floors.lens_features(model.encoder, files(folder)[0], count)

    @cached_property
    def _values(self):
        landmarks = self._model(self.small).place_classifier.classifier.landmarks
        return sum(values.shape[-1] for values in landmarks.values())


def orient(inputs):
    config, out = load_config(), inputs.scratch / "oriented"
    whichway.orient(files(inputs.panoramas(10))[0])  # imports, and loads the backbones
    for folder in (inputs.panoramas(10), inputs.panoramas(10, WIDE), *inputs.if_large(inputs.panoramas, 200)):
        row("level()", "", folder.name, wall_seconds(partial(whichway.level, folder)), floors.lines(folder))
        floor = floors.lines(folder) + floors.panorama_features(
            Encoder(config.encoding("modern"), {}), folder
        )
        floor += floors.unmirrored_features(Encoder(config.words.encoding, {}), folder)
        row("orient()", "", folder.name, wall_seconds(partial(whichway.orient, folder)), floor)
        seconds = command("orient", folder, "-o", fresh(out / folder.name)).seconds
        row("orient", "", folder.name, seconds, floors.snakemake() + floors.python() + floor)


def export(inputs):
    """Of what `orient` left."""
    for folder in (inputs.panoramas(10), inputs.panoramas(10, WIDE), *inputs.if_large(inputs.panoramas, 200)):
        recoding = floors.recoding(folder)
        for options, floor in {
            "--turned": recoding,
            "--viewer pannellum": recoding,
            "--thumbnails": floors.each_file(folder, partial(floors.decode, size=(2048, 1024))),
            "--tags-only": floors.each_file(folder, Path.read_bytes),
        }.items():
            places = inputs.scratch / "oriented" / folder.name, "-o", fresh(inputs.scratch / "exported")
            seconds = command("export", *places, *options.split()).seconds
            row(f"export {options}", "", folder.name, seconds, floors.python() + floor)


def azimuths(inputs):
    config, out = load_config(), inputs.scratch / "azimuths"
    for folder in (inputs.objects(20), *inputs.if_large(inputs.objects, 500)):
        floor = floors.photo_features(Encoder(config.words.describing.encoding, {}), folder, True)
        floor += floors.photo_features(Encoder(config.describing("modern").encoding, {}), folder, False)
        seconds = command("canonical", folder, "-o", fresh(out), "--azimuths").seconds
        row("canonical --azimuths", "", folder.name, seconds, floors.snakemake() + floors.python() + floor)


def functions(inputs):
    """Those that take no method, each on one core. A peer reads the file with Pillow."""

    def race(function, case, given, peer_name, peer):
        seconds, theirs = best_seconds(partial(function, given), 3), best_seconds(partial(peer, given), 3)
        row(f"{function.__name__}()", "", case, seconds, theirs, f"({peer_name})")

    def cut(file):
        picture = PIL.Image.open(file)
        picture.draft(None, (1024, 512))
        return py360convert_views(np.asarray(picture.resize((1024, 512))), 256, 192)

    def on_scipy(file):
        """Like LMgist, from every pixel of the file."""
        return plain_gist(np.asarray(PIL.Image.open(file).resize((256, 256), PIL.Image.Resampling.BILINEAR)))

    def on_svc(kernel):
        matrix, count = kernel.reshape(np.prod(kernel.shape[:3]), -1), len(kernel)
        return list(plain_svc.rounds(Panoramas(Similarity(matrix), 12, np.arange(count)), ASYMMETRIC, 0))

    row("--help", "", "", command("--help").seconds, floors.python("typer"))
    for folder, case in [
        (inputs.panoramas(10), "1,024 wide"),
        (inputs.panoramas(10, WIDE), f"{WIDE:,} wide"),
    ]:
        race(whichway.views, case, files(folder)[0], "py360convert", cut)
    race(whichway.views, case, files(folder)[0], "decoding", partial(floors.decode, size=(1024, 512)))
    plain_gist = PlainGist()
    for folder, case in [(inputs.photos(1), "0.1 MP"), (inputs.photos(50, TWELVE_MEGAPIXELS), "12 MP")]:
        race(whichway.gist, case, files(folder)[0], "SciPy", on_scipy)
    race(whichway.gist, case, files(folder)[0], "decoding", floors.decode)
    for folder in (inputs.panoramas(10), *inputs.if_large(inputs.panoramas, 100)):
        panoramas = hog_panoramas(files(folder))
        kernel = panoramas.similarity.coordinates.reshape(2 * panoramas.rows.shape)
        race(whichway.align_kernel, folder.name, kernel, "scikit-learn", on_svc)


def main():
    others = {each.__name__: each for each in (orient, export, azimuths, functions)}
    everything = [*Method.INTERFACES, *others]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--methods", nargs="+", default=["modern", "paper"])
    parser.add_argument("--only", nargs="+", choices=everything, default=everything)
    parser.add_argument("--small", action="store_true", help="leave out the large inputs")
    given = parser.parse_args()
    inputs = Inputs(given.scratch.resolve(), large=not given.small)
    one_core()
    print("| interface | method | input | seconds | floor or peer | ratio |\n|---|---|---|---|---|---|")
    for interface in (each for each in Method.INTERFACES if each in given.only):
        for method in given.methods:
            getattr(Method(method, inputs), interface)()
    for name in (each for each in others if each in given.only):
        others[name](inputs)


if __name__ == "__main__":
    main()
