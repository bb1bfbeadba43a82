"""Accuracy of headings, single views and places on real panoramas, for any configured methods.

    python benchmarks/alignment.py DATA [--methods modern paper] [--draws 10] [--cache DIR] [--parts street]

Each seeded draw rolls every panorama, halves each category by group, and picks the anchors. The table gives
the median draw and the worst. Anchored runs get no oracle, and pins are not scored. The cache knows the
settings but not the code: empty it after changing a feature.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from collection import Collection, Draw, photos
from timing import one_core
from whichway.alignment.aligner import Headings
from whichway.alignment.compass import PseudoLabels
from whichway.alignment.hints import Hints
from whichway.angles import direction_deg, mirrored_views, yaws_deg
from whichway.config.registry import LEARNERS, build
from whichway.evaluation.metrics import errors_deg
from whichway.evaluation.oracle import Oracle, continuous_oracle
from whichway.kernels.basis import flatten, take
from whichway.model.classifier import Classifier
from whichway.model.encoder import stack
from whichway.model.place import PlaceClassifier
from whichway.model.viewpoint import Viewpoint
from whichway.panorama.views import view
from whichway.symmetry import ASYMMETRIC, ONE_AXIS, TWO_AXES

EXAMPLES, PINS = 20, 5
FACING_DEG = 30  # a front is the bed if half of its headings lie this near, with no oracle
LENS_YAWS_DEG = (0, 135, 270, 45)  # of the files, which are rolled at random
LENSES = {  # horizontal field, portrait, pitch
    "standard": (65.5, False, 0),
    "40° field": (40, False, 0),
    "100° field": (100, False, 0),
    "15° up": (65.5, False, 15),
    "15° down": (65.5, False, -15),
    "portrait": (51.5, True, 0),  # the standard lens on its side
    "all mixed": None,
}
HIGHER_IS_BETTER = ("%", "confident")


def bedroom(collection, seed):
    draw, random = Draw(collection, "bedroom", seed), np.random.default_rng(seed)
    true_deg = draw.true_deg[~draw.test]
    examples = flatten(take(collection.cached(photos, "bedroom"), example_numbers(collection, seed)))
    liked = draw.aligned(Hints({}, draw.basis.coordinates(examples).reshape(EXAMPLES, 2, -1)))
    pins = random.choice(len(true_deg), PINS, replace=False)
    pinned = draw.aligned(Hints(dict(zip(pins, true_deg[pins], strict=True))))
    plain = draw.aligned(Hints())
    errors, new = heading_errors(draw, liked.headings), new_panoramas(draw, liked)
    new_errors = ASYMMETRIC.error_deg(new.heading_deg, draw.true_deg[draw.test])
    type_i = draw.aligned(Hints(), symmetry=ASYMMETRIC.name).headings
    facing = [np.median(heading_errors(draw, each)) <= FACING_DEG for each in (plain.headings, *plain.rivals)]
    plain_errors = heading_errors(draw, plain.headings, oracle(draw, plain.headings))
    return {
        "20 examples: mean error": errors.mean(),
        "5 pins: mean error": np.delete(heading_errors(draw, pinned.headings), pins).mean(),
        "Type I: mean error": heading_errors(draw, type_i, oracle(draw, type_i)).mean(),
        "defaults: mean error": plain_errors.mean(),
        "defaults: type": plain.symmetry.name,
        "defaults: the bed is the front": "yes" if facing[0] else "rival" if any(facing) else "no",
        "defaults: median move when rolled": moved_deg(draw, plain, ASYMMETRIC),
        "new panoramas, 20 examples: mean error": new_errors.mean(),
        "views, 20 examples: mean error": view_error(draw, viewpoint(draw, liked)),
        "views, 5 pins: mean error": view_error(draw, viewpoint(draw, pinned)),
        "views, true headings: mean error": view_error(draw, taught_truth(draw, ONE_AXIS)),
        "least confident fifth's error ratio, 20 examples": doubt_ratio(errors, liked.headings),
        "least confident fifth's error ratio, defaults": doubt_ratio(plain_errors, plain.headings),
        "least confident fifth's error ratio, new panoramas": doubt_ratio(new_errors, new),
    }


def street(collection, seed):
    """All modulo 180°."""
    draw = Draw(collection, "street", seed)
    plain = draw.aligned(Hints())
    mapping, learned = oracle(draw, plain.headings, TWO_AXES), viewpoint(draw, plain)
    errors = heading_errors(draw, plain.headings, mapping, TWO_AXES)
    lens_errors = {}
    for lens, described in enumerate_lenses(collection, draw.test):
        true_deg = direction_deg(LENS_YAWS_DEG, (draw.true_deg + draw.rolls_deg)[draw.test, None]).ravel()
        lens_errors[lens] = photo_errors(learned, described, true_deg, mapping, TWO_AXES).mean()
    standard = lens_errors.pop("standard")
    return {
        "defaults: mean error": errors.mean(),
        "defaults: % within 15°": 100 * np.mean(errors <= 15),
        "defaults: type": plain.symmetry.name,
        "defaults: median move when rolled": moved_deg(draw, plain, TWO_AXES),
        "views: mean error": view_error(draw, learned, mapping, TWO_AXES),
        "views, true headings: mean error": view_error(draw, taught_truth(draw, TWO_AXES), symmetry=TWO_AXES),
        "least confident fifth's error ratio": doubt_ratio(errors, plain.headings),
    } | {f"error over standard views', {lens}": error / standard for lens, error in lens_errors.items()}


def place(collection, seed):
    training, groups, tests = [], [], []
    for category in collection.categories:
        test = collection.halves(category, seed)
        described = take(collection.rolled(category, np.random.default_rng([seed, 0]))[0], np.s_[:, 0])
        training.append(take(described, ~test))
        groups.append(collection.rows(category).group[~test])
        tests.append(take(described, test))
    described = {feature: np.concatenate([each[feature] for each in training]) for feature in training[0]}
    places = np.repeat(np.arange(len(groups)), [len(each) for each in groups])
    learner = build(LEARNERS, collection.config.definition(collection.method).learner)
    sites = pd.factorize(pd.concat(groups))[0]
    classifier = PlaceClassifier.fit(described, places, sites, learner, collection.comparison)

    def accuracy(descriptors, category):
        return 100 * np.mean(
            classifier.judge(descriptors)[0].argmax(-1) == collection.categories.index(category)
        )

    bedrooms, streets = (take(collection.cached(photos, each), np.s_[:, 0]) for each in ("bedroom", "street"))
    return {
        "test views: % right": np.mean(list(map(accuracy, tests, collection.categories))),
        "bedroom photos: % right": accuracy(bedrooms, "bedroom"),
        "street photos: % right": accuracy(streets, "street"),
    }


def others(collection, seed):
    """The symmetry of the categories that have no true headings."""
    unlabelled = [each for each in collection.categories if collection.rows(each).heading_deg.isna().all()]
    return {
        f"{each}: type": Draw(collection, each, seed).aligned(Hints()).symmetry.name for each in unlabelled
    }


def example_numbers(collection, seed):
    count = len(next(iter(collection.cached(photos, "bedroom").values())))
    return np.random.default_rng(seed).choice(count, EXAMPLES, replace=False)


def lenses(collection, category):
    """Descriptors (panoramas, lenses, yaws, 2, values) of views through each lens."""
    random, size = np.random.default_rng(0), collection.encoding.views.size

    def through(panorama, lens, yaw_deg):
        fov_deg, portrait, pitch_deg = lens or (
            random.uniform(40, 100),
            random.random() < 0.5,
            random.uniform(-15, 15),
        )
        return collection.encoder.photo(
            view(panorama, yaw_deg, fov_deg, size[::-1] if portrait else size, pitch_deg)
        )

    return stack(
        [
            stack(
                [stack([through(panorama, lens, yaw) for yaw in LENS_YAWS_DEG]) for lens in LENSES.values()]
            )
            for panorama in collection.read(collection.rows(category).path)
        ]
    )


def enumerate_lenses(collection, chosen):
    described = take(collection.cached(lenses, "street"), chosen)
    return [(lens, take(described, np.s_[:, number])) for number, lens in enumerate(LENSES)]


def oracle(draw, headings, symmetry=ASYMMETRIC):
    return continuous_oracle(
        headings.heading_deg, headings.mirrored, draw.true_deg[~draw.test], False, symmetry
    )


def heading_errors(draw, headings, mapping=None, symmetry=ASYMMETRIC):
    found_deg = (mapping or Oracle()).headings_deg(headings.heading_deg, headings.mirrored)
    return errors_deg(found_deg, draw.true_deg[~draw.test], symmetry)


def moved_deg(draw, alignment, symmetry):
    again = Draw(draw.collection, draw.category, draw.seed, roll=1)
    before_deg = alignment.headings.heading_deg + draw.rolls_deg[~draw.test]
    after_deg = again.aligned(Hints()).headings.heading_deg + again.rolls_deg[~draw.test]
    return np.median(errors_deg(after_deg, before_deg, symmetry))


def viewpoint(draw, alignment):
    return Viewpoint.of(alignment, draw.basis)


def taught_truth(draw, symmetry):
    true_deg = draw.true_deg[~draw.test]
    labels = PseudoLabels(
        Headings(true_deg, np.zeros(len(true_deg), bool), np.ones(len(true_deg))), symmetry, False
    )
    compass = labels.compass(draw.panoramas, build(LEARNERS, draw.search.learner), np.arange(len(true_deg)))
    return Viewpoint(Classifier.of(draw.basis, compass), symmetry, False)


def new_panoramas(draw, alignment):
    return viewpoint(draw, alignment).panorama_headings(take(draw.described, draw.test))


def view_error(draw, learned, mapping=None, symmetry=ASYMMETRIC):
    views = draw.panoramas.views
    with_flips = {
        feature: np.stack([values[:, 0], values[:, 1, mirrored_views(views)]], axis=2)
        for feature, values in take(draw.described, draw.test).items()
    }
    true_deg = direction_deg(yaws_deg(views), draw.true_deg[draw.test, None]).ravel()
    return photo_errors(learned, with_flips, true_deg, mapping, symmetry).mean()


def photo_errors(learned, described, true_deg, mapping, symmetry):
    """From descriptors (..., 2, values). A photo that fits better flipped is turned the other way."""
    if learned is None:
        return errors_deg(np.full(len(true_deg), np.nan), true_deg, symmetry)
    found = learned.photo_headings(
        {name: each.reshape(len(true_deg), 2, -1) for name, each in described.items()}
    )
    found_deg = direction_deg(found.heading_deg, (mapping or Oracle()).offset_deg, found.mirrored)
    return errors_deg(found_deg, true_deg, symmetry)


def doubt_ratio(errors, headings):
    errors, fifth = errors[np.argsort(headings.confidence, kind="stable")], len(errors) // 5
    return errors[:fifth].mean() / errors[fifth:].mean()


def summary(values):
    """The median and the worst of a figure's draws, or a count of each outcome."""
    if isinstance(values.iloc[0], str):
        return ", ".join(f"{outcome} {count}" for outcome, count in values.value_counts().items())
    worst = values.min() if any(word in values.name for word in HIGHER_IS_BETTER) else values.max()
    return f"{values.median():.2f} ({worst:.2f})"


def main():
    parts = {part.__name__: part for part in (bedroom, street, place, others)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--methods", nargs="+", default=["modern", "paper"])
    parser.add_argument("--draws", type=int, nargs="+", default=[10, 3], help="for each method in turn")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--cache", type=Path, help="a folder that keeps the features between calls")
    arguments = parser.parse_args()
    one_core()
    columns = {}
    with tempfile.TemporaryDirectory() as scratch:
        for number, method in enumerate(arguments.methods):
            collection = Collection(arguments.data, method, arguments.cache or Path(scratch))
            draws = arguments.draws[min(number, len(arguments.draws) - 1)]
            columns[f"{method}: median (worst) of {draws}"] = {
                f"{part}, {figure}": summary(values)
                for part in arguments.parts
                for figure, values in pd.DataFrame(
                    parts[part](collection, seed) for seed in range(draws)
                ).items()
            }
    print(pd.DataFrame(columns).to_csv(index_label="figure", sep=";"))


if __name__ == "__main__":
    main()
