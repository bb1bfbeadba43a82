"""A photo's label counts from the reference that it was matched against."""

import numpy as np
import pandas as pd
import pytest

from whichway.errors import WhichwayError
from whichway.evaluation.references import tied

NAN = np.nan


def panoramas(true_deg=(NAN, NAN), split="train"):
    return pd.DataFrame(
        {"path": ["a.jpg", "b.jpg"], "category": "room", "true_deg": true_deg, "split": split}
    )


def photos(*references):
    table = pd.DataFrame(references, columns=["reference_path", "reference_deg"])
    return table.assign(path="photo.jpg", category="room", true_deg=20.0)


def test_a_label_looks_the_same_way_when_true_headings_move_the_front():
    # The photo looks at yaw 120 of a.jpg, whose true front turns out to be at 17.
    _, found = tied(panoramas([17, 0]), photos(("a.jpg", 100), (None, NAN)))
    assert list(found.true_deg) == [103, 20]


def test_the_reference_stands_in_for_a_missing_truth():
    table, found = tied(panoramas(), photos(("b.jpg", 100)))
    np.testing.assert_array_equal(table.reference_deg, [NAN, 100])
    assert list(found.true_deg) == [20]


@pytest.mark.parametrize(
    ("table", "references", "cause"),
    [
        (panoramas(), [("gone.jpg", 0)], "no usable panorama"),
        (panoramas([NAN, 5]), [("a.jpg", 0)], "no true heading"),
        (panoramas(split="test"), [("a.jpg", 0)], "held out"),
        (panoramas(), [("a.jpg", 0), ("b.jpg", 0)], "another front"),
    ],
)
def test_a_label_that_cannot_be_related_to_the_front_is_refused(table, references, cause):
    with pytest.raises(WhichwayError, match=cause):
        tied(table, photos(*references))
