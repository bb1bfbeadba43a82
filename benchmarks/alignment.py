"""Accuracy of headings, confidences, single views and places on real panoramas.

    python benchmarks/alignment.py DATA [--method modern] [--draws 10] [--cache DIR] [--parts pins worst ...]

Each seeded draw picks the pins, the photos, and where a part needs them the halves, by group. The table gives
the median draw and the worst. Runs with hints get no oracle, and pins are not scored. Streets and corridors
are scored modulo 180°. The cache knows the settings but not the code: empty it after changing a feature.
"""

import argparse
import tempfile
from functools import cache
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from collection import Collection, Draw, lenses, panoramas, photos, poses, saved_again
from timing import one_core
from whichway.alignment import detector, prior
from whichway.alignment.fronts import same_front
from whichway.alignment.hints import Hints
from whichway.alignment.steering import steer
from whichway.angles import direction_deg, mirrored_views, yaws_deg
from whichway.config.registry import LEARNERS, build
from whichway.evaluation.metrics import errors_deg
from whichway.evaluation.oracle import continuous_oracle
from whichway.kernels.basis import count, take
from whichway.model.place import PlaceClassifier
from whichway.model.profile import Profile
from whichway.model.viewpoint import Viewpoint
from whichway.panorama.lenses import MIXED
from whichway.stages.photo_compass import retrained
from whichway.symmetry import ASYMMETRIC, TWO_AXES

BEDROOM, STREET = "panoramas/bedroom", "panoramas/street"
KINDS = [f"places/{kind}" for kind in ("bathroom", "beach", "bedroom", "church", "corridor", "kitchen")]
EXAMPLES, PINS, NEIGHBOURS = 20, 5, 20
CONSTANTS = {(detector, "SHRINKAGE"): (3, 10, 30), (prior, "EVEN_AGREEMENT"): (0.2, 0.3, 0.4)}

whole = cache(Draw)


@cache
def half(collection, category, seed, symmetry="auto"):
    training = collection.training_half(category, seed)
    return Draw(collection, category, training, symmetry), ~training


def modulo(category):
    return TWO_AXES if category.endswith(("street", "corridor")) else ASYMMETRIC


def scored(draw, headings, pins=()):
    """The error and confidence of each labelled panorama but the pinned."""
    error_deg = errors_deg(headings.heading_deg, draw.true_deg, modulo(draw.rows.category.iloc[0]))
    table = pd.DataFrame({"error": error_deg, "confidence": headings.confidence})
    return table[np.isfinite(draw.true_deg)].drop(index=list(pins))


def pinned(draw, seed):
    chosen = draw.random_pins(PINS, seed)
    return scored(draw, draw.aligned(draw.hints(chosen)).headings, chosen)


def pins(collection, draws):
    """Five true pins in each kind of places/."""
    tables = [{kind: pinned(whole(collection, kind), seed) for kind in KINDS} for seed in range(draws)]
    pooled = [pd.concat(each).error for each in tables]
    yield "pooled: mean error", [each.mean() for each in pooled]
    yield "pooled: % within 30°", [100 * np.mean(each <= 30) for each in pooled]
    for kind in KINDS:
        yield f"{kind}: mean error", [each[kind].error.mean() for each in tables]
        everything = pd.concat(each[kind] for each in tables)
        sure = everything.error[everything.confidence >= 0.8]
        yield f"{kind}: within 15° at a confidence of 0.8", f"{sum(sure <= 15)} of {len(sure)}"


def bedrooms(collection, draws):
    examples = collection.cached(photos, "bedroom")
    halves = [half(collection, BEDROOM, seed)[0] for seed in range(draws)]
    for name, each in {"all 144": [whole(collection, BEDROOM)] * draws, "half": halves}.items():
        yield f"{name}, 5 pins: mean error", [pinned(d, seed).error.mean() for seed, d in enumerate(each)]
        chosen = (
            np.random.default_rng(seed).choice(count(examples), EXAMPLES, False) for seed in range(draws)
        )
        liked = [d.aligned(d.hints(photos=take(examples, c))) for d, c in zip(each, chosen, strict=True)]
        errors = [scored(d, found.headings).error.mean() for d, found in zip(each, liked, strict=True)]
        yield f"{name}, 20 photos: mean error", errors
    yield "all 144, Type I, oracle: mean error", [oracle_error(Draw(collection, BEDROOM, symmetry="I"))]
    yield (
        "half, Type I, oracle: mean error",
        [oracle_error(half(collection, BEDROOM, s, "I")[0]) for s in range(draws)],
    )
    yield (
        "half, defaults, no oracle: mean error",
        [scored(d, d.survey.fronts[0]).error.mean() for d in halves],
    )


def oracle_error(draw):
    found = draw.survey.fronts[0]
    oracle = continuous_oracle(found.heading_deg, found.mirrored, draw.true_deg, False, ASYMMETRIC)
    return errors_deg(
        oracle.headings_deg(found.heading_deg, found.mirrored), draw.true_deg, ASYMMETRIC
    ).mean()


def worst(collection, draws):
    """True pins on the panoramas that came out worst, and the pins of a rival."""
    for category in (BEDROOM, STREET):
        each = [whole(collection, category), *(half(collection, category, s)[0] for s in range(draws - 1))]
        plain = [(draw, scored(draw, draw.aligned().headings).error) for draw in each]
        for number in (1, 2, 5):
            rises = [rise(draw, before, before.nlargest(number).index) for draw, before in plain]
            yield f"{category}, pins on the {number} worst: rise of the others' mean error", rises
        rises = [rise(*plain[0], [pin]) for pin in plain[0][1].nlargest(12).index]
        yield f"{category}, one pin on any of the 12 worst: the same", rises
        chosen = [chooses(draw, rival) for draw in each for rival in draw.survey.fronts[1:]]
        yield f"{category}, rivals that their pins choose", f"{sum(chosen)} of {len(chosen)}"


def rise(draw, before, chosen):
    after = scored(draw, draw.aligned(draw.hints(chosen)).headings, chosen).error
    return after.mean() - before[after.index].mean()


def chooses(draw, rival):
    found = draw.aligned(Hints({pin: rival.heading_deg[pin] for pin in np.argsort(-rival.confidence)[:6]}))
    return found.front == "turned" and same_front(
        found.headings.heading_deg, rival.heading_deg, found.symmetry
    )


def streets(collection, draws):
    """With defaults: all of them, and sets of 20 neighbours."""
    everything = scored(draw := whole(collection, STREET), draw.aligned().headings).error
    yield "all 132: mean error", [everything.mean()]
    yield "all 132: median error", [everything.median()]
    sets, same = [], []
    for first in np.linspace(0, len(everything) - NEIGHBOURS, 2 * draws).astype(int):
        chosen = slice(first, first + NEIGHBOURS)
        draw, again = (Draw(collection, STREET, chosen, describe=each) for each in (panoramas, saved_again))
        found = draw.aligned().headings
        sets.append(scored(draw, found).agg({"error": "mean", "confidence": "median"}))
        same.append(same_front(found.heading_deg, again.aligned().headings.heading_deg, TWO_AXES))
    error, confidence = np.transpose(sets)
    yield "sets of 20: mean error", error
    yield "sets of 20: within 10°", f"{sum(error <= 10)} of {len(error)}"
    yield "sets of 20: over 30° off at a confidence above 0.6", f"{sum((error > 30) & (confidence > 0.6))}"
    yield "sets of 20: the same front once saved again", f"{sum(same)} of {len(same)}"


def new(collection, draws):
    """A model of one half on the other half's panoramas and single views. All but streets get five pins."""
    for category in (BEDROOM, STREET, "places/bathroom"):
        figures = pd.DataFrame(held_out(collection, category, seed) for seed in range(draws))
        yield from ((f"{category}, {name}", values) for name, values in figures.items())


def held_out(collection, category, seed):
    (draw, test), symmetry = half(collection, category, seed), modulo(category)
    found = draw.aligned(draw.hints([] if category == STREET else draw.random_pins(PINS, seed)))
    viewpoint, true_deg = (
        Viewpoint.of(found, draw.basis),
        collection.rows(category).heading_deg.to_numpy()[test],
    )
    described, added = take(collection.cached(panoramas, category), test), None
    if profile := Profile.fit(draw.panoramas, found.headings.heading_deg, found.detector_weight):
        added = profile.prior(columns(collection, category)[test], len(viewpoint.compass.linear.bias))
    placed = viewpoint.panorama_headings(
        described, collection.cached(poses, category)["walls_deg"][test], added
    )
    figures = {"new panoramas: mean error": np.nanmean(symmetry.error_deg(placed.heading_deg, true_deg))}
    if category in KINDS:
        return figures
    seen = collection.cached(lenses, category)
    if most := collection.definition.lens_panoramas:
        table, taught = draw.rows.assign(**vars(found.headings))[:most], np.flatnonzero(~test)[:most]
        learner = collection.definition.photo_learner or collection.definition.learner
        viewpoint = retrained(viewpoint, table, take(seen, taught), collection.comparison, learner)
    views = np.arange(len(MIXED))
    beside_flip = np.stack([views, mirrored_views(len(views))], axis=1)
    shots = {
        name: values[test][:, [0, 1], beside_flip].reshape(-1, 2, values.shape[-1])
        for name, values in seen.items()
    }
    pointed = viewpoint.photo_headings(shots)
    wanted_deg = direction_deg(yaws_deg(len(views)), true_deg[:, None]).ravel()
    error_deg = symmetry.error_deg(direction_deg(pointed.heading_deg, 0, pointed.mirrored), wanted_deg)
    standard, mixed = (error_deg.reshape(-1, len(MIXED))[:, which].mean() for which in (~MIXED, MIXED))
    return figures | {
        "standard views: mean error": standard,
        "mixed lenses: error over standard": mixed / standard,
    }


def columns(collection, category):
    cells = collection.encoder.cells(take(collection.cached(panoramas, category), np.s_[:, 0]))
    return detector.columns_of(cells, collection.encoding.views.fov_deg)


def place(collection, draws):
    """The place classifier of one half of panoramas/, which has five places."""
    categories = sorted(set(collection.table.query("top == 'panoramas'").category))
    learner, figures = build(LEARNERS, collection.definition.learner), []
    for seed in range(draws):
        table = pd.concat(collection.rows(each) for each in categories)
        training = np.concatenate([collection.training_half(each, seed) for each in categories])
        cached = [collection.cached(panoramas, each) for each in categories]
        views = {name: np.concatenate([each[name][:, 0] for each in cached]) for name in cached[0]}
        places, sites = pd.factorize(table.category)[0], pd.factorize(table.group)[0]
        trained = PlaceClassifier.fit(
            take(views, training), places[training], sites[training], learner, collection.comparison
        )
        right = trained.judge(take(views, ~training))[0].argmax(axis=-1) == places[~training, None]
        figures.append(
            {"own test views": pd.Series(right.mean(axis=1)).groupby(places[~training]).mean().mean()}
        )
        for name in ("bedroom", "street"):
            found = trained.judge(take(collection.cached(photos, name), np.s_[:, 0]))[0].argmax(axis=-1)
            figures[-1][f"{name} photos"] = np.mean(found == categories.index(f"panoramas/{name}"))
    yield from ((f"{name}: % right", 100 * values) for name, values in pd.DataFrame(figures).items())


def unknown(collection, draws):
    """Which panoramas the profiles of half the bedrooms and half the streets both find unfamiliar."""
    figures = {}
    for seed in range(draws):
        halves = {each: half(collection, each, seed) for each in (BEDROOM, STREET)}
        profiles = [Profile.fit(d.panoramas, d.survey.fronts[0].heading_deg, 0) for d, _ in halves.values()]
        for category in sorted(set(collection.table.category)) if all(profiles) else []:
            seen = columns(collection, category)[halves[category][1] if category in halves else slice(None)]
            strange = ~np.any([profile.familiar(seen) for profile in profiles], axis=0)
            taught = category.endswith(("bedroom", "street"))
            name = f"{category}: % {'known' if taught else 'unknown'}"
            figures.setdefault(name, []).append(100 * np.mean(strange != taught))
    yield from figures.items()


def constants(collection, draws):
    """Each kind's error with five pins, under the constants that are best for the other kinds."""
    kinds, errors = [*KINDS, BEDROOM], {}
    for values, kind in product(product(*CONSTANTS.values()), kinds):
        draw = whole(collection, kind)
        draw.panoramas._results.pop("precision", None)
        (first, second) = (patch.object(*name, value) for name, value in zip(CONSTANTS, values, strict=True))
        with first, second:
            for seed in range(draws):
                chosen = draw.random_pins(PINS, seed)
                found = steer(
                    draw.panoramas, draw.hints(chosen), draw.survey.verdict.symmetry, draw.survey.fronts
                )
                errors[str(values), kind, seed] = scored(draw, found.labels.headings, chosen).error
        draw.panoramas._results.pop("precision", None)
    table = pd.concat(errors, names=["values", "kind", "seed", "panorama"]).reset_index()
    means, left_out = table.pivot_table("error", "values", "kind"), []
    for kind in kinds:
        best = means.drop(columns=kind.replace("places", "panoramas"), errors="ignore")
        best = best.drop(columns=kind.replace("panoramas", "places"), errors="ignore").mean(axis=1).idxmin()
        left_out.append(table[(table["values"] == best) & (table.kind == kind)])
        yield f"{kind}, with {best}: mean error", left_out[-1].groupby("seed").error.mean()
    pooled = pd.concat(left_out[:-1]).groupby("seed").error
    yield "places/ pooled: mean error", pooled.mean()
    yield "places/ pooled: % within 30°", pooled.agg(lambda errors: 100 * np.mean(errors <= 30))


def main():
    parts = {part.__name__: part for part in (pins, bedrooms, worst, streets, new, place, unknown, constants)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--method", default="modern")
    parser.add_argument("--draws", type=int, default=10)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--cache", type=Path, help="a folder that keeps the features between calls")
    arguments = parser.parse_args()
    one_core()
    with tempfile.TemporaryDirectory() as scratch:
        collection = Collection(arguments.data, arguments.method, arguments.cache or Path(scratch))
        print("part;figure;median (worst)")
        for part in arguments.parts:
            for figure, values in parts[part](collection, arguments.draws):
                if not isinstance(values, str):
                    values = f"{np.median(values):.2f} ({(min if '%' in figure else max)(values):.2f})"
                print(part, figure, values, sep=";", flush=True)


if __name__ == "__main__":
    main()
