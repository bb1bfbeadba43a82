from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KernelDensity

from whichway.canonical import space as spaces
from whichway.canonical.baselines import clutter, nearest_the_mean
from whichway.canonical.density import density_of, mutual_ranks, parzen, parzen_bandwidth
from whichway.canonical.modes import find_modes
from whichway.canonical.survey import Collection, survey
from whichway.config.modes import ModeSearch
from whichway.errors import WhichwayError
from whichway.evaluation.controls import Controls

PAPER = ModeSearch("parzen", None, peaks_first=False, modes=2, neighbours=11, apart=0.1)
MODERN = replace(PAPER, density="mutual_ranks", peaks_first=True)


def space_of(points):
    return spaces.DescriptorSpace(np.float32(points).reshape(len(points), 1, -1), np.arange(len(points)))


def clumps(*sizes):
    """Points around one corner each, and the number of each point's clump."""
    labels = np.repeat(np.arange(len(sizes)), sizes)
    return 10 * np.eye(16)[labels] + np.random.default_rng(0).standard_normal((len(labels), 16)), labels


def collection_of(points, paths=None, **columns):
    paths = paths or [f"{number:03d}" for number in range(len(points))]
    random = np.random.default_rng(1)
    table = {
        "category": "thing",
        "path": paths,
        "content": paths,
        "area": 1,
        "clutter": random.random(len(paths)),
    }
    table["signature"] = [random.bytes(3072) for _ in paths]
    return Collection.of(pd.DataFrame(table | columns), np.float32(points)[:, None])


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(spaces, "BLOCK", 37)
    monkeypatch.setattr(spaces, "REFERENCES", 120)


def test_parzen_is_scikit_learns_density_up_to_a_constant(small_blocks):
    points = clumps(120, 80)[0] + 1000
    theirs = KernelDensity(bandwidth=2).fit(np.float32(points)).score_samples(np.float32(points))
    assert np.ptp(np.log(parzen(space_of(points), 2)) - theirs) < 1e-4


def test_the_bandwidth_follows_the_scale():
    points, _ = clumps(50, 50)
    assert parzen_bandwidth(space_of(7 * points)) == pytest.approx(
        7 * parzen_bandwidth(space_of(points)), 1e-4
    )


def test_mutual_ranks_follow_their_definition_beyond_the_references(small_blocks):
    points = np.random.default_rng(0).standard_normal((200, 5))
    distances = cdist(points, points[:120])
    theirs = (distances[:, None, :] < distances[:, :, None]).sum(axis=2)
    own = (distances[None, :120, :] < distances[:, None, :]).sum(axis=1)
    expected = np.exp(-np.maximum(theirs, own) / 30).mean(axis=1)
    assert mutual_ranks(space_of(points), 0.25) == pytest.approx(expected, abs=5e-4)


def test_ranks_count_photos_where_parzen_rewards_likeness():
    points, labels = clumps(70, 30)
    points[labels == 1] *= 0.5
    found = [labels[density_of(space_of(points), search).argmax()] for search in (PAPER, MODERN)]
    assert found == [1, 0]


def test_the_second_mode_is_the_densest_outside_the_firsts_nearest_tenth():
    points, _ = clumps(70, 30)
    density = density_of(space_of(points), PAPER)
    first, second = find_modes(space_of(points), density, PAPER)
    outside = np.argsort(cdist(points[[first]], points)[0])[11:]
    assert (first, second) == (density.argmax(), outside[density[outside].argmax()])


@pytest.mark.parametrize("references", [2048, 120])
def test_each_clump_is_a_mode_with_its_share(monkeypatch, references):
    monkeypatch.setattr(spaces, "REFERENCES", references)
    points, labels = clumps(100, 60, 40)
    found = survey(collection_of(points), replace(MODERN, modes=3))
    assert sorted(labels[found.summary.path.astype(int)]) == [0, 1, 2]
    for mode in found.summary.itertuples():
        own = labels == labels[int(mode.path)]
        assert 2 / 3 * own.mean() < mode.share <= own.mean()  # a second peak in a clump keeps its photos
        assert own[found.images["mode"].fillna(0) == mode.mode].all()
    collage = found.modes[found.modes["mode"] == 1]
    assert list(collage["rank"]) == list(range(12))
    assert collage.distance.is_monotonic_increasing


def test_photos_of_an_unlisted_view_have_no_mode_and_strays_are_rarest():
    points, labels = clumps(100, 40, 1)
    images = survey(collection_of(points), replace(MODERN, modes=1)).images
    assert images["mode"][labels > 0].isna().all()
    assert images.density_percentile.idxmin() == 140


@pytest.mark.parametrize("search", [PAPER, MODERN])
def test_a_later_mode_of_the_same_view_says_so_and_leaves_it_its_photos(search):
    random = np.random.default_rng(0)
    points = np.vstack([random.normal(0, 1, (160, 12)), random.normal(9, 1, (40, 12))])
    summary = survey(collection_of(points), replace(search, modes=6)).summary
    repeats = summary.finding.str.startswith("same view as mode")
    assert repeats.any() and not summary.share[repeats].any()
    assert summary.share[summary.path.astype(int) < 160].idxmax() == summary.index[summary.path < "160"][0]
    assert not summary.finding[1:].str.contains("preferred").any()


def test_no_photo_is_both_in_a_collage_and_among_the_rarest():
    collages = survey(collection_of(clumps(12, 8)[0]), replace(MODERN, neighbours=7)).collages
    rarest = collages.pop("rarest")
    assert len(rarest) and not np.isin(rarest, list(collages.values())).any()


def test_a_balanced_list_evens_out_clumps_without_azimuths():
    points, labels = clumps(150, 25, 25)
    found = survey(collection_of(points), MODERN, balanced=24)
    assert np.bincount(labels[found.chosen.path.astype(int)]).min() >= 3
    assert found.images.weight.mean() == pytest.approx(1)
    assert found.images.weight[labels == 0].sum() < 0.7 * len(points)


def test_only_a_biased_ring_of_views_has_a_preferred_one():
    random = np.random.default_rng(0)
    even = random.uniform(0, 2 * np.pi, 200)
    biased = np.concatenate([even[:120], random.normal(1, 0.2, 80)])
    rings = [np.stack([np.cos(angles), np.sin(angles)], axis=1) for angles in (even, biased)]
    findings = [survey(collection_of(ring), PAPER).summary.finding[0] for ring in rings]
    assert findings == ["no preferred view", "preferred view"]


@pytest.mark.parametrize("search", [PAPER, MODERN])
def test_names_and_order_decide_nothing(search):
    points, _ = clumps(30, 20)
    one, other = (survey(collection_of(each), search).modes for each in (points, points[::-1]))
    assert list(one.path.astype(int)) == list(49 - other.path.astype(int))
    assert one.drop(columns="path").equals(other.drop(columns="path"))


@pytest.mark.parametrize("search", [PAPER, MODERN])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_tiny_collection_is_said_to_be_too_small(search, count):
    collection = collection_of(clumps(count)[0])
    found = survey(collection, search)
    assert found.summary.finding[0] == "too few photos"
    assert found.summary.share.sum() == pytest.approx(1)
    assert len(Controls(collection, search, {}, None).validation()) == 3


def test_the_largest_copy_stays():
    same = np.random.default_rng(0).bytes(3072)
    found = collection_of(clumps(3)[0], signature=[same, same, same[::-1]], area=[1, 9, 1])
    images = survey(found, PAPER).images
    assert list(images.duplicate_of.fillna("")) == ["001", "", ""]
    assert list(images.density.isna()) == [True, False, False]


def test_a_bandwidth_out_of_scale_is_refused():
    with pytest.raises(WhichwayError, match="bandwidth"):
        survey(collection_of(clumps(30)[0]), replace(PAPER, bandwidth=1e-3))


def test_flipping_a_photo_changes_no_distance_when_mirror_images_are_one_view():
    pairs = np.random.default_rng(0).standard_normal((10, 2, 8), np.float32)
    both = np.concatenate([pairs, pairs[:, ::-1]])
    squared = spaces.DescriptorSpace(both, np.arange(20)).among_references
    assert squared[:10, :10] == pytest.approx(squared[:10, 10:], abs=1e-4)
    assert squared[0, 1] > 1


def test_the_baselines():
    points, _ = clumps(30, 20)
    assert nearest_the_mean(space_of(points)) == np.linalg.norm(points - points.mean(axis=0), axis=1).argmin()
    noise = np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)
    assert clutter(np.pad(noise, ((32, 32), (32, 32), (0, 0)))) == 0 < clutter(noise)


def test_controls_tell_a_source_that_differs_and_score_the_truth():
    points, labels = clumps(60, 25)
    paths = [f"thing/{'c' if label else 'ab'[number % 2]}/{number}" for number, label in enumerate(labels)]
    views = {path: (90.0 * label, 0.0) for path, label in zip(paths, labels, strict=True)}
    controls = Controls(collection_of(points, paths), PAPER, views, None)
    pairs = controls.sources().set_index(["source", "other_source"])
    assert pairs.agrees.to_dict() == {("a", "b"): True, ("a", "c"): False, ("b", "c"): False}
    assert list(pairs.error_deg) == pytest.approx([0, 90, 90])
    assert controls.validation().set_index("finder").hit[["first mode", "source c"]].all()


def test_trials_are_won_by_a_descriptor_that_is_the_view():
    azimuths_deg = np.linspace(0, 360, 200, endpoint=False)
    ring = np.stack([np.cos(np.radians(azimuths_deg)), np.sin(np.radians(azimuths_deg))], axis=1)
    views = {f"{number:03d}": (azimuth_deg, 0.0) for number, azimuth_deg in enumerate(azimuths_deg)}
    rates = Controls(collection_of(ring), PAPER, views, None).trials(40, seed=0).set_index("finder").hit_rate
    assert rates["first mode"] > 0.8
    assert rates["plainest background"] < 0.5


def test_a_mode_that_is_not_the_commonest_named_view_is_a_miss():
    points, labels = clumps(60, 25)
    views = {
        f"{number:03d}": "side" if label else f"view {number % 3}" for number, label in enumerate(labels)
    }
    first = Controls(collection_of(points), PAPER, views, None).validation().iloc[0]
    assert (first.true_view, first.hit) == ("side", False)
