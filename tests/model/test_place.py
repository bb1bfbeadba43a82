import numpy as np

from whichway.config.methods import Comparison
from whichway.learners.svm import Svm
from whichway.model.place import PlaceClassifier, busiest

COMPARISON = Comparison({"x": ("rbf", 1)}, 4096, 64)


def test_a_small_place_gives_a_larger_share_of_its_views():
    edges = np.tile(np.arange(12.0)[:, None], (40, 1, 1))
    panorama, view = np.divmod(busiest(edges, np.repeat([0, 1], [30, 10])), 12)
    assert set(view[panorama < 30]) == {10, 11}
    assert set(view[panorama >= 30]) == {8, 9, 10, 11}


def test_photos_are_judged_by_the_busy_views_also_after_saving():
    # Only busy views show a bed or a sofa. The others show a bare wall in a bedroom, and clutter elsewhere.
    places, busy = np.repeat([0, 1], 20), np.arange(12) < 2
    bed, sofa, wall, clutter = [1, 0, 2], [0, 1, 2], [0, 0, 0], [0.3, 0, 2]
    views = np.where(
        busy[:, None], np.array([bed, sofa])[places, None], np.array([wall, clutter])[places, None]
    )
    views = views + np.random.default_rng(0).normal(0, 0.02, views.shape)
    photos = Svm(), busiest(views, places)
    fitted = PlaceClassifier.fit({"x": views}, places, np.arange(40), Svm(10), COMPARISON, photos)
    opened = PlaceClassifier.from_arrays(fitted.arrays(), COMPARISON.terms)
    distant_bed = {"x": np.array([[0.4, 0, 2]])}
    assert [opened.judge(distant_bed, photos)[0].argmax() for photos in (False, True)] == [1, 0]
