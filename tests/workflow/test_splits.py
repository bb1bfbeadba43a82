import numpy as np
import pandas as pd
import PIL.Image

from whichway.config.methods import SplitLabel
from whichway.io.listing import list_images
from whichway.stages.inspect import inspect
from whichway.stages.split import collect, is_test, joined_groups, split

FREE = SplitLabel(None, None, pinned=False)


def test_groups_join_through_either_labelling():
    assert list(joined_groups(["a", None, "a", None, None], [0, 1, 2, 2, 4])) == [0, 1, 0, 0, 2]


def test_halves_keep_groups_whole_and_follow_the_seed():
    groups, names = np.arange(24) // 2, [f"{number:02d}" for number in range(24)]
    first, second = (is_test(groups, [FREE] * 24, names, True, seed) for seed in (0, 1))
    assert first.sum() == 12
    assert (first[::2] == first[1::2]).all()
    assert (first != second).any()
    assert not is_test(groups, [FREE] * 24, names, False, 0).any()


def test_a_test_mark_takes_its_group_along_unless_it_is_pinned():
    sides = [
        SplitLabel(None, "test", False),
        SplitLabel(None, "train", False),
        SplitLabel(None, "test", True),
        FREE,
    ]
    assert list(is_test(np.array([0, 0, 1, 1]), sides, "abcd", False, 0)) == [True, True, False, False]


def test_copies_never_lie_on_both_sides(own_panoramas):
    for original, copy in (("street/0000.jpg", "street/copy.png"), ("street/0001.jpg", "theatre/copy.png")):
        rolled = np.roll(np.asarray(PIL.Image.open(own_panoramas / original)), 100, axis=1)
        PIL.Image.fromarray(rolled).resize((800, 400)).save(own_panoramas / copy)
    images = pd.DataFrame(list_images(own_panoramas).images)
    images = inspect(images.assign(image=[own_panoramas / path for path in images.path]))
    labels = dict.fromkeys(["street/copy.png", "theatre/copy.png"], SplitLabel(None, "test", False))
    categories = [split(rows, labels, False, 0) for _, rows in images.groupby("category")]
    splits = collect(pd.concat(categories)).set_index("path").split
    expected = {"street/0000.jpg": "test", "street/copy.png": "test", "theatre/copy.png": "unscored"}
    assert dict(splits[splits != "train"]) == expected
